"""Runs a user's script in a worker, and collects the modules that it gave to TVM."""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from relayfuzz.check.importing import ImportedModel
from relayfuzz.check.pasted import script_in
from relayfuzz.check.workspace import Workspace
from relayfuzz.errors import BadInput
from relayfuzz.worker.check.messages import CAPTURE, Capture, Refusal

MADE_UP = "The script gave this module no inputs, so some were made up."
STOPPED = "the script stopped early, so what comes after did not run"

Request = Callable[[str, str, str], tuple[list[int], str]]
"""A worker's `capture_script`."""


@dataclass(frozen=True)
class ScriptRun:
    """What one run of a script gave to TVM, and how it went."""

    captures: dict[str, Capture]
    """The modules by name: the file's, with a number if there are several."""
    notes: list[str]
    has_stopped: bool
    """Whether an error or a death ended it."""

    def imported(self, importer: Callable[[str, Capture], ImportedModel]) -> list[ImportedModel]:
        """Return each module as the importer gives it, with what is to be said of the script."""
        models = [importer(name, capture) for name, capture in self.captures.items()]
        for model in models:
            model.diagnoses[:0] = self.notes
        models[-1].gaps += [STOPPED] * self.has_stopped
        return models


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
