"""Runs a user's script in a worker, and collects the modules that it gave to TVM."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from relayfuzz.check import onnx_models
from relayfuzz.check.importing import ImportedModel
from relayfuzz.check.inputs import InputOption
from relayfuzz.check.pasted import script_in
from relayfuzz.check.workspace import Workspace
from relayfuzz.errors import BadInput
from relayfuzz.program.case import Run
from relayfuzz.worker.check.messages import CAPTURE, ONNX, Capture, Refusal

MADE_UP = "The script gave this module no inputs, so some were made up."
AS_ONNX = "This is the ONNX model that the script gave to from_onnx."
STOPPED = "the script stopped early, so what comes after did not run"

Request = Callable[[str, str, str], tuple[list[int], str]]
"""A worker's `capture_script`."""
Importer = Callable[[Workspace, str, Capture, Sequence[InputOption], Run], ImportedModel]
"""A function that imports a captured module under a name."""


@dataclass(frozen=True)
class ScriptRun:
    """What one run of a script gave to TVM, and how it went."""

    captures: dict[str, Capture]
    """The modules by name: the file's, with a number if there are several."""
    notes: list[str]
    has_stopped: bool
    """Whether an error or a death ended it."""

    def imported(
        self, workspace: Workspace, importer: Importer, given: Sequence[InputOption], run: Run
    ) -> list[ImportedModel]:
        """Return each module as the importer gives it, with what is to be said of the script."""
        models = [
            (self.import_onnx if capture.path.endswith(ONNX) else importer)(
                workspace, name, capture, given, run
            )
            for name, capture in self.captures.items()
        ]
        for model in models:
            model.diagnoses[:0] = self.notes
        models[-1].gaps += [STOPPED] * self.has_stopped
        return models

    def import_onnx(
        self,
        workspace: Workspace,
        name: str,
        capture: Capture,
        given: Sequence[InputOption],
        run: Run,
    ) -> ImportedModel:
        """Import an ONNX model, with the inputs of its reference or else of a module that fit."""
        gaps = list(gaps_of(capture, has_own_inputs=not given))
        model = ImportedModel(name, run, [AS_ONNX], gaps)
        modules = (x for x in self.captures.values() if not x.path.endswith(ONNX))
        sets = capture.input_sets or [xs for module in modules for xs in module.input_sets]
        try:
            path, is_fixed = Path(capture.path), capture.fixes_shapes
            importer = onnx_models.Importer(workspace, path, model, is_fixed=is_fixed)
            importer.read(given, () if given else sets)
        except BadInput as refusal:  # The script's other models can still be checked.
            return ImportedModel(name, run, [AS_ONNX], [str(refusal).removeprefix(f"{name}: ")])
        model.diagnoses += [MADE_UP] * (not given and not model.own_sets)
        return model


def capture_modules(workspace: Workspace, path: Path, request: Request, entries: str) -> ScriptRun:
    """Run a script. Raise `BadInput` if no module reaches any of TVM's functions in `entries`."""
    try:
        failed_lines, ending = request(str(path.absolute()), script_in(path), str(workspace.folder))
    except Refusal as refusal:
        failed_lines, ending = [], str(refusal)
    workspace.worker.refresh()  # The script may have changed anything in that process.
    if not (files := sorted(workspace.folder.glob(f"*{CAPTURE}"))):
        stopped = f"stopped ({ending}), and " if ending else ""
        raise BadInput(
            f"{path}: the script {stopped}gave no module to TVM. It must get as far as {entries}."
        )
    captures: list[Capture] = [pickle.loads(file.read_bytes()) for file in files]  # Our own.
    notes = [
        f"The script's own assertion on line {line} failed, and the check went on."
        for line in list(dict.fromkeys(failed_lines))[:4]
    ]
    notes += [f"The script stopped early ({ending})."] * bool(ending)
    names = [f"{path}#{i + 1}" for i in range(len(captures))] if captures[1:] else [str(path)]
    return ScriptRun(dict(zip(names, captures, strict=True)), notes, bool(ending))


def gaps_of(capture: Capture, *, has_own_inputs: bool) -> Iterator[str]:
    """Yield a clause for each thing that the script did with a module, and a check does not."""
    if capture.other_settings:
        yield f"it was checked without the script's {', '.join(capture.other_settings)}"
    if capture.has_more_inputs and has_own_inputs:
        yield f"only the script's first {len(capture.input_sets)} sets of inputs were run"
