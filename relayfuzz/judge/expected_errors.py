"""Looks an error up in expected_errors.yaml, the list of those by which TVM declines a program."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import yaml

from relayfuzz.judge.crash import native_files
from relayfuzz.store.records import expected_error_name
from relayfuzz.worker.protocol import Outcome

COMPILING = ("ir/transform.py:", "relay/backend/", "relay/build_module.py:build")
"""Frames that show TVM's compiler at work. It is so within a converter too, to learn a constant's
value, and within a call of the debug executor."""


@dataclass(frozen=True)
class ExpectedError:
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
def expected_errors() -> list[ExpectedError]:
    groups = yaml.load(
        files(__package__).joinpath("expected_errors.yaml").read_bytes(), yaml.CSafeLoader
    )
    return [
        ExpectedError(
            group["tvm"],
            stage,
            place,
            words,
            group["reason"],
            *map(group.get, ["only_if", "unless"]),
        )
        for group in groups
        for stage in group["stages"]
        for place, messages in group["raised"].items()
        for words in messages
    ]


def expected_error(
    tvm: str, outcome: Outcome, message: str, facts: Collection[str]
) -> ExpectedError | None:
    """Return the entry that this TVM, stage, place and message all fit, if there is one."""
    where = tvm, stage_of(outcome), place_of(outcome)
    fitting = (
        error
        for error in expected_errors()
        if (error.tvm, error.stage, error.place) == where
        and error.words in message
        and not (error.unless and error.unless in message)
        and error.only_if in (None, *facts)
    )
    return next(fitting, None)


def stage_of(outcome: Outcome) -> str:
    is_compiling = any(frame.startswith(COMPILING) for frame in outcome.frames)
    return "compile" if is_compiling else outcome.stage


def place_of(outcome: Outcome) -> str:
    """Return the C++ file that raised the error, or else the Python file and function."""
    if outcome.is_from_torch:
        return "PyTorch"
    return next(reversed([*outcome.frames, *native_files(outcome)]), "")
