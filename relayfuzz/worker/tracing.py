"""Records which lines of TVM's Python a job runs."""

from __future__ import annotations

import functools
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

import tvm

from relayfuzz.worker.protocol import Frame, Line, Outcome
from relayfuzz.worker.sources import function_at
from relayfuzz.worker.steps import TVM_FOLDER

PREFIX = f"{TVM_FOLDER}/"
UNTRACED = tuple(PREFIX + folder for folder in ("_ffi/", "runtime/", "ir/", "error.py"))
"""The folders that wrap every call into C++, and so would take most of the time."""


@contextmanager
def tracing(lines: list[Line], outcome: Outcome) -> Iterator[Any]:
    """Add each line that runs in the block to `lines`. Yield an instrument that tracks passes."""
    first_runs: dict[tuple[str, int], tuple[int, str, str, tuple[Frame, ...]]] = {}
    passes = [""]

    @tvm.instrument.pass_instrument
    class RunningPass:
        def run_before_pass(self, mod: Any, info: Any) -> None:
            passes.append(str(info.name))

        def run_after_pass(self, mod: Any, info: Any) -> None:
            passes.pop()

    def on_call(frame: FrameType, event: str, arg: object) -> Any:
        path = frame.f_code.co_filename
        return on_line if path.startswith(PREFIX) and not path.startswith(UNTRACED) else None

    def on_line(frame: FrameType, event: str, arg: object) -> Any:
        if (place := (frame.f_code.co_filename, frame.f_lineno)) not in first_runs:
            first_runs[place] = (
                frame.f_code.co_firstlineno,
                outcome.stage,
                passes[-1],
                callers_of(frame),
            )
        return on_line

    sys.settrace(on_call)
    try:
        yield RunningPass()
    finally:
        sys.settrace(None)
        for (path, number), (scope, stage, in_pass, callers) in first_runs.items():
            file = path.removeprefix(PREFIX)
            is_import = any(caller.function == "<module>" for caller in callers)
            if not is_import and (function := function_at(file, number)):
                lines.append(Line(file, number, function, scope, stage, in_pass, callers))


def callers_of(frame: FrameType) -> tuple[Frame, ...]:
    """Return the frames inside TVM that called this one, outermost first."""
    return tuple(
        frame_at(caller.f_code.co_filename.removeprefix(PREFIX), line, caller.f_code.co_name)
        for caller, line in reversed(list(traceback.walk_stack(frame))[1:])
        if caller.f_code.co_filename.startswith(PREFIX)
    )


frame_at = functools.cache(Frame)  # Equal frames are then sent once.
