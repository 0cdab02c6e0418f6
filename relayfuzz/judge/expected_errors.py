"""Recognises the errors by which a backend declines a program. Any other error is a crash.

Each YAML file in a backend's package is a list of groups, with these keys:

    stages   Any of script (while the module is built or converted), compile and run.
    reason   Why it is no bug.
    raised   By place, words of the message. A place is a Python file and function, a C++ file, or
             another package that the script called.
    only_if  A fact about the case, from `Circumstances.facts`.
    unless   Words of the message that make it a crash after all.

List an error only where TVM's source shows that a valid program is meant to get it. A check that a
schedule makes of what was fused into its operator, for one, is a bug when it fails.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import yaml

from relayfuzz.program.backend import Backend
from relayfuzz.store.records import expected_error_name
from relayfuzz.worker.protocol import Outcome


@dataclass(frozen=True)
class ExpectedError:
    """One message that a backend lists, at one stage and place."""

    tvm: str
    stage: str
    place: str
    words: str
    reason: str
    only_if: str | None
    unless: str | None

    @property
    def name(self) -> str:
        return expected_error_name(self.tvm, self.stage, self.place, self.reason)


@cache
def expected_errors(backend: Backend) -> list[ExpectedError]:
    paths = sorted(Path(str(files(backend.package))).rglob("*.yaml"))
    return [
        ExpectedError(
            backend.name,
            stage,
            place,
            words,
            group["reason"],
            group.get("only_if"),
            group.get("unless"),
        )
        for path in paths
        for group in yaml.load(path.read_bytes(), yaml.CSafeLoader)
        for stage in group["stages"]
        for place, messages in group["raised"].items()
        for words in messages
    ]


def expected_error(
    backend: Backend, outcome: Outcome, message: str, facts: Collection[str]
) -> ExpectedError | None:
    """Return the backend's entry that this stage, place and message all fit, if there is one."""
    is_compiling = any(str(frame).startswith(backend.compiling_frames) for frame in outcome.frames)
    stage = "compile" if is_compiling else outcome.stage
    place = str(outcome.frames[-1]) if outcome.frames else outcome.raised_by
    fitting = (
        error
        for error in expected_errors(backend)
        if (error.stage, error.place) == (stage, place)
        and error.words in message
        and not (error.unless and error.unless in message)
        and error.only_if in (None, *facts)
    )
    return next(fitting, None)
