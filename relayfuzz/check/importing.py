"""Imports a user's file as programs that current TVM can be judged on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from relayfuzz.check import inputs
from relayfuzz.check.inputs import InputOption
from relayfuzz.check.loading import INTEGERS, LoadedModel, refusal_as_bad_input
from relayfuzz.check.scripts import MADE_UP, STOPPED, capture_modules, gaps_of
from relayfuzz.check.translation import relay_translation, translate
from relayfuzz.check.workspace import Workspace
from relayfuzz.execute.models import import_requests
from relayfuzz.program.backend import current_backend
from relayfuzz.program.case import Run
from relayfuzz.program.tensors import DTYPES, Array, IllTyped
from relayfuzz.reference.layers import Translation, translate_layers
from relayfuzz.shrink.anonymise import Anonymiser
from relayfuzz.worker.check.families import is_opaque
from relayfuzz.worker.check.literals import looks_typed
from relayfuzz.worker.check.messages import Capture, Layer, Refusal, Tensors
from relayfuzz.worker.protocol import ReadBack

SYMBOLIC_SIZE = 4
"""The size of each symbolic extent in inputs that are made up."""
TOO_LARGE = "it is past the limits of a case"


@dataclass(eq=False)
class ImportedModel:
    """A model as programs, one for each set of inputs, with all that they leave out."""

    name: str
    run: Run
    diagnoses: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    """A clause for each thing that a check of the programs does not cover."""
    translations: list[Translation] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    literals: list[Array] = field(default_factory=list)
    """The constants that are part of the code, and not weights."""
    made_up: list[Array] = field(default_factory=list)
    """The inputs that relayfuzz generated."""

    def add(
        self, source: str, module: ReadBack, given: Tensors, results: Callable[[], Tensors]
    ) -> None:
        """Add the program for one set of inputs. `results` is as `translate_layers` takes it."""
        self.layers, self.gaps = module.layers, self.gaps + module.left_out
        self.literals = [x for x in module.constants.values() if not x.ndim and looks_typed(x)]
        try:
            self.translations.append(translate_layers(source, module, given, results))
        except IllTyped:
            self.gaps.append(TOO_LARGE)

    def input_sets(self, fitted: dict[str, InputOption], integers: range) -> list[Tensors]:
        """Return the sets of inputs for these options, and note which tensors are made up."""
        sets = inputs.input_sets(fitted, integers)
        self.made_up += [xs[name] for xs in sets for name, x in fitted.items() if x.data is None]
        return sets

    def anonymiser(self) -> Anonymiser | None:
        """Return an anonymiser, or None if no program holds weights or inputs of the user's."""
        anonymiser = Anonymiser(self.literals, self.made_up)
        leaves = (x for t in self.translations for x in t.program.leaves.values())
        return None if all(map(anonymiser.is_public, leaves)) else anonymiser


def import_script(
    workspace: Workspace, path: Path, given: Sequence[InputOption]
) -> list[ImportedModel]:
    """Run a script, and return each Relax function that it defined or gave to TVM."""
    requests, passes = import_requests(workspace.worker), current_backend().pass_sources()
    entries = "a Relax function in TVMScript, a pass, relax.build or tvm.compile"
    ran = capture_modules(
        workspace,
        path,
        lambda file, source, to: requests.capture_script(file, source, to, passes),
        entries,
    )
    models = [import_captured(workspace, *pair, given) for pair in ran.captures.items()]
    for model in models:
        model.diagnoses[:0] = ran.notes
    models[-1].gaps += [STOPPED] * ran.has_stopped
    return models


def import_captured(
    workspace: Workspace, name: str, capture: Capture, given: Sequence[InputOption]
) -> ImportedModel:
    """Import a script's function with the inputs that it ran on, unless `--input` gives others."""
    run = Run(
        current_backend(),
        opt_level=capture.opt_level,
        passes=capture.passes,
        disabled_passes=capture.disabled_passes,
        pipeline=capture.pipeline.replace("zero", ""),
    )
    model = ImportedModel(name, run, gaps=list(gaps_of(capture, has_own_inputs=not given)))
    requests, sets = import_requests(workspace.worker), capture.input_sets
    steps = [*capture.passes, *[f"{capture.pipeline} pipeline"] * bool(capture.pipeline)]
    model.diagnoses += [f"It is checked with the script's {', '.join(steps)}."] * bool(steps)
    try:
        specs = requests.relax_inputs(capture, None if given or sets else SYMBOLIC_SIZE)
        if given or not sets:
            model.diagnoses += [MADE_UP] * (not given)
            sets = model.input_sets(inputs.fitted(name, specs, given, DTYPES), INTEGERS[-1])
        for tensors in sets:
            module = with_unused(requests.read_relax(capture, tensors))
            model.add(
                run.backend.native_source, module, tensors, cache(partial(stand_ins, module, model))
            )
    except Refusal as refusal:
        model.gaps.append(str(refusal))
    return model


def with_unused(module: ReadBack) -> ReadBack:
    """Return the module with its first output made to hold on to each operator that is dead."""
    used = set(module.outputs).union(*(layer.args for layer in module.layers))
    layers, outputs = list(module.layers), list(module.outputs)
    for layer in module.layers if outputs else ():
        if layer.results and used.isdisjoint(layer.results) and layer.op.startswith("relax."):
            args, outputs[0] = (outputs[0], layer.results[0]), f"unused {len(layers)}"
            layers.append(Layer("", "unused", args, (outputs[0],)))
    return replace(module, layers=layers, outputs=tuple(outputs))


def stand_ins(module: ReadBack, model: ImportedModel) -> Tensors:
    """Return made-up results for the layers that have no record, so the rest can be judged."""
    options = {
        name: InputOption(tuple(n or 0 for n in spec.shape or ()), spec.dtype)
        for name, spec in module.types.items()
        if spec.dtype in DTYPES
    }
    return model.input_sets(options, INTEGERS[-1])[0]


def import_exported(
    workspace: Workspace, path: Path, given: Sequence[InputOption]
) -> ImportedModel:
    """Return the program in an archive from `torch.export.save`."""
    requests, file = import_requests(workspace.worker), str(path.absolute())
    with refusal_as_bad_input(workspace, str(path)):
        specs = requests.exported_inputs(file, not given)
    fitted, refusals = inputs.fitted(str(path), specs, given), []
    for integers in INTEGERS:
        model = ImportedModel(str(path), Run(current_backend()))
        try:
            for tensors in model.input_sets(fitted, integers):
                module, results = requests.read_exported(file, tensors)
                model.add("torch", module, tensors, results.copy)
        except Refusal as refusal:
            refusals.append(str(refusal))
        else:
            return model
    model.gaps.append(refusals[0])
    return model


def import_loaded(workspace: Workspace, loaded: LoadedModel) -> ImportedModel:
    """Return a model that a Relay worker has opened, as programs for current TVM."""
    summary = loaded.summary
    model = ImportedModel(loaded.name, Run(current_backend()), list(loaded.diagnoses))
    model.layers, model.literals = summary.layers, list(summary.literals.values())
    model.gaps, model.made_up = list(filter(None, [loaded.not_covered])), list(loaded.made_up)
    has_control_flow = any(map(is_opaque, summary.layers))
    for one in loaded.models:
        is_relay = one.format == "relay"
        found = (
            relay_translation(workspace, one) if is_relay else translate(workspace, one, summary)
        )
        if not found:
            model.gaps.append("it cannot be taken apart" if has_control_flow else TOO_LARGE)
            continue
        model.translations.append(found)
        model.gaps += ["its control flow was unrolled for each set of inputs"] * has_control_flow
    return model
