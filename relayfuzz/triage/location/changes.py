"""Places a failure in the Python that differs from a baseline's."""

from collections.abc import Container, Iterator
from difflib import SequenceMatcher

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.store.identity import CHANGED, Location
from relayfuzz.triage.location.traces import function_of, trace
from relayfuzz.triage.reduction import on_fewest_engines
from relayfuzz.worker.fingerprints import fingerprints


def locate_change(worker: Worker, failure: Failure, guess: Location | None) -> Location | None:
    """Return the one change that a regression runs through, or else the best guess.

    If the C++ differs too, or several functions do, only a change in the guess's function counts.
    """
    ends = failure.symptom.kind != "hang" and not (failure.crash and failure.crash.died)
    lines = trace(worker if ends else worker.baseline, on_fewest_engines(failure))
    ran = set(map(function_of, lines))
    changes = list(changes_in(worker, sorted({file for file, _ in ran})))
    changes = [c for c in changes if (c.file, c.function) in ran] or changes
    same_library = worker.build.library_checksum == worker.baseline.build.library_checksum
    if not same_library or len({(c.file, c.function) for c in changes}) > 1:
        place = guess and (guess.file, guess.function)
        changes = [change for change in changes if (change.file, change.function) == place]
    return changes[0] if changes else guess


def locate_new_code(worker: Worker, failure: Failure, old: Container[int]) -> Location | None:
    """Return the function that a failure runs, if it is the only one with a new fingerprint."""
    ran = set(map(function_of, trace(worker, on_fewest_engines(failure))))
    files, changes = sorted({file for file, _ in ran}), {}
    for file, text in zip(files, worker.requests.read_python(files), strict=True):
        for line in (line for line, mark in fingerprints(file, text) if mark not in old):
            if (file, function := worker.requests.function_at(file, line)) in ran:
                changes[file, function] = Location(file, function, line, CHANGED)
    return next(iter(changes.values())) if len(changes) == 1 else None


def changes_in(worker: Worker, files: list[str]) -> Iterator[Location]:
    """Yield the start of each run of lines whose code differs from the baseline's."""
    texts = (side.requests.read_python(files) for side in (worker.baseline, worker))
    for file, old, new in zip(files, *texts, strict=True):
        before, after = code_of(old), code_of(new)
        if old != new and after:
            matcher = SequenceMatcher(None, [*before.values()], [*after.values()], autojunk=False)
            for tag, _, _, start, _ in matcher.get_opcodes():
                if tag != "equal":
                    line = [*after][min(start, len(after) - 1)]
                    yield Location(file, worker.requests.function_at(file, line), line, CHANGED)


def code_of(text: str) -> dict[int, str]:
    """Return by number the lines that are neither blank nor a comment."""
    lines = enumerate(text.split("\n"), 1)
    return {number: line for number, line in lines if line.partition("#")[0].strip()}
