"""Loads a user's file as the models to check: one model, or each module that a script builds."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from relayfuzz.check import inputs
from relayfuzz.check.formats import Kind
from relayfuzz.check.scripts import MADE_UP, STOPPED, capture_modules, gaps_of
from relayfuzz.check.workspace import Workspace
from relayfuzz.errors import BadInput, CannotRun
from relayfuzz.judge.crash import without_colour
from relayfuzz.program.backend import default_backend
from relayfuzz.program.case import Run
from relayfuzz.program.tensors import Array
from relayfuzz.worker.check.messages import Capture, Format, Model, ModelSummary, Refusal

RUN = Run(executors=default_backend().all_executors)
INTEGERS = (range(1, 8), range(2))
"""The ranges to try for random integer inputs. Zeros and ones index nearly any table."""


@dataclass(frozen=True, eq=False)
class LoadedModel:
    """A model that is ready to check, with its sets of inputs and the settings to run it with."""

    name: str
    models: list[Model]
    """The same file, once with each set of inputs."""
    summary: ModelSummary
    run: Run
    diagnoses: list[str]
    own_sets: int = 0
    """How many of `models`, from the first, hold the user's own inputs."""
    made_up: tuple[Array, ...] = ()
    """The inputs that relayfuzz generated."""
    not_covered: str = ""
    """What the check does not cover, which keeps it from exiting with success. Often empty."""


def libraries_for(path: Path, kind: Kind) -> list[str]:
    """Return the packages that the worker must import before TVM, to open this file."""
    uses_torch = kind in ("torchscript", "exported") or (
        kind == "script" and b"torch" in path.read_bytes()
    )
    return ["torch"] if uses_torch else []


def load_models(
    workspace: Workspace, path: Path, kind: Kind, given: Sequence[inputs.InputOption]
) -> list[LoadedModel]:
    """Return the models in a file. Raise `BadInput` if the file or its inputs are refused."""
    assert kind != "exported", "Relay has no converter for it"
    file = path.absolute()
    if kind == "script":
        return load_script(workspace, path, given)
    if kind == "text":
        with refusal_as_bad_input(workspace, str(path)):
            notes = workspace.models.parse_text(
                str(file), str(parsed := workspace.new_path(".json"))
            )
        found = load_model(workspace, str(path), "relay", parsed, given)
        return [replace(found, diagnoses=notes + found.diagnoses)]
    if kind == "onnx" and (missing := workspace.models.missing_for_onnx()):
        raise CannotRun(
            f"{path}: {missing}. For ONNX models, run: pip install onnx==1.18.0 onnxruntime"
        )
    return [load_model(workspace, str(path), kind, file, given)]


def load_model(
    workspace: Workspace, name: str, format: Format, file: Path, given: Sequence[inputs.InputOption]
) -> LoadedModel:
    """Load one model file, with sets of inputs of which the reference accepts the first."""
    with refusal_as_bad_input(workspace, name):
        fitted = inputs.fitted(name, workspace.models.input_specs(format, str(file)), given)
    refusals = []
    for integers in INTEGERS:
        models = [Model(format, str(file), xs) for xs in inputs.input_sets(fitted, integers)]
        try:
            summary = workspace.models.summary(models[0])
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        names = [key for key, x in fitted.items() if x.data is None]
        made_up = tuple(model.inputs[key] for model in models for key in names)
        own_sets = int(len(names) < len(fitted))
        return LoadedModel(name, models, summary, RUN, summary.diagnoses, own_sets, made_up)
    used = " ".join(f"--input {given}" for given in fitted.values())
    raise BadInput(
        f"{name}: {refusals[0]}. That was with {used}; give the shapes and dtypes that the model "
        "was made for, or real data as FILE.npy."
    )


@contextmanager
def refusal_as_bad_input(workspace: Workspace, name: str) -> Iterator[None]:
    """Turn a `Refusal` into `BadInput`, with what Relay's parser or type checker printed."""
    try:
        yield
    except Refusal as refusal:
        # Relay's parser and type checker print their complaints, and do not raise them.
        log = without_colour(workspace.worker.process.recent_log()).strip()
        printed = (
            re.sub(r"\nnote: run with .*", "", log)[:1500] if "Relay's" in str(refusal) else ""
        )
        raise BadInput(
            f"{name}: {refusal}" + (f". Fix this:\n{printed}" if printed else "")
        ) from None


def load_script(
    workspace: Workspace, path: Path, given: Sequence[inputs.InputOption]
) -> list[LoadedModel]:
    """Run a user's script, and return each module that it gave to TVM."""
    entries = "relay.build, relay.vm.compile or an executor's evaluate()"
    ran = capture_modules(workspace, path, workspace.models.capture_script, entries)
    *loaded_models, last = (
        load_captured(workspace, name, capture, given, ran.notes)
        for name, capture in ran.captures.items()
    )
    return [*loaded_models, replace(last, not_covered=STOPPED) if ran.has_stopped else last]


def load_captured(
    workspace: Workspace,
    name: str,
    capture: Capture,
    given: Sequence[inputs.InputOption],
    notes: list[str],
) -> LoadedModel:
    """Load a script's module with the inputs that it ran on, unless `--input` overrides them.

    If the script never ran the module, inputs are generated.
    """
    run = replace(RUN, opt_level=capture.opt_level, disabled_passes=capture.disabled_passes)
    not_covered = "; ".join(gaps_of(capture, has_own_inputs=not given))
    if given or not capture.input_sets:
        notes = notes + [MADE_UP] * (not given)
        found = load_model(workspace, name, "relay", Path(capture.path), given)
        return replace(found, run=run, diagnoses=notes, not_covered=not_covered)
    models = [Model("relay", capture.path, xs) for xs in capture.input_sets]
    with refusal_as_bad_input(workspace, name):
        workspace.models.input_specs("relay", capture.path)
        summary = workspace.models.summary(models[0])
    return LoadedModel(name, models, summary, run, notes, len(models), not_covered=not_covered)
