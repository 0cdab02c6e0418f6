"""Writes a failure's repro.py, and checks that it fails in a fresh process."""

import io
import math
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np

from relayfuzz.execute.execution import target_string
from relayfuzz.execute.process import IMPORT_RELAYFUZZ, SENT_FROM_OUTSIDE, Lost
from relayfuzz.execute.worker import OwnFault, Remote, Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.render.repro import DATA_FILE, Repro, Setting
from relayfuzz.render.script import Script
from relayfuzz.worker.protocol import Requests, last_line

ON_A_PLUGIN = """
import runpy
if "import torch" in open("repro.py").read():
    import torch
from relayfuzz.worker.gpu import enable
for target in sys.argv[1:]:
    enable(target)
runpy.run_path("repro.py", run_name="__main__")
"""
"""Code that runs repro.py with the wheel's GPU plug-in, as the script assumes a GPU build."""

STEADY_KINDS = ("wrong-result", "crash")
BROKEN_SCRIPT = r"(?:Import|ModuleNotFound|Syntax|Indentation|Name|FileNotFound)Error\b"
"""Errors of a script itself, which prove nothing where it was meant to die or to hang."""


@dataclass(frozen=True)
class Reproducer:
    files: dict[str, bytes]
    expected_message: str
    """What the script prints when it fails for the right reason; empty where it dies."""
    is_steady: bool = False
    """Whether the script raises every time, whatever else lies in the process's memory."""


def write_reproducer(
    worker: Worker, failure: Failure, title: str, rate: float, module: Script | None = None
) -> Reproducer:
    """Return repro.py and its data. `module` builds `mod`, if the case's program should not."""
    symptom, run, output = failure.symptom, failure.case.run, failure.output
    engines = list(
        failure.actual if symptom.detail in ("values", "shape", "dtype") else failure.engines
    )
    engines = run.backend.script_engines(failure.engines, engines)
    setting = Setting(
        [(e.executor, target_string(worker, e.target, run.host_cpu)) for e in engines],
        run.backend.context(run),
        compile_only=worker.support(engines[0].target).state == "compiles",
    )
    repro, expected_message = Repro(failure.case, setting, title, module), "AssertionError"
    if failure.crash:
        script = repro.conversion() if failure.in_script else repro.crash()
        expected_message = failure.crash.message.partition(":")[0] if failure.crash.site else ""
    elif symptom.kind == "hang":
        limits = worker.toolchain.limits
        memory = limits.memory if failure.over_memory else None
        script, expected_message = repro.hang(2 * limits.seconds, memory), ""
    elif symptom.kind == "undefined":
        script, expected_message = (
            (repro.disagreement(output), expected_message) if output else (repro.crash(), "")
        )
    elif output is None or failure.expected is None:
        script = repro.device_fault(symptom.detail)
    elif symptom.detail == "values":
        attempts = 1 if rate == 1 and symptom.kind == "wrong-result" else math.ceil(10 / rate)
        actual = failure.actual[failure.engines[0]]
        script = repro.wrong_values(output, failure.expected, actual, attempts)
    else:
        script = repro.wrong_type(output, failure.expected, symptom.detail)
    files = {"repro.py": script.encode()}
    if repro.script.data:
        archive = io.BytesIO()
        np.savez_compressed(archive, allow_pickle=False, **repro.script.data)
        files[DATA_FILE] = archive.getvalue()
    return Reproducer(
        files,
        expected_message,
        rate == 1 and bool(expected_message) and symptom.kind in STEADY_KINDS,
    )


def still_fails(worker: Worker, reproducer: Reproducer, targets: tuple[str, ...]) -> bool:
    """Return whether the script fails in a fresh process, with the expected message."""
    with tempfile.TemporaryDirectory() as folder:
        for name, contents in reproducer.files.items():
            Path(folder, name).write_bytes(contents)
        script = Path(folder, "repro.py")
        if reproducer.is_steady and targets == ("llvm",):
            complaint = complaint_in_new_child(worker, script)
        else:
            complaint = complaint_in_new_interpreter(worker, script, targets)
    if complaint is None or reproducer.expected_message not in complaint:
        return False
    return bool(reproducer.expected_message) or not re.match(BROKEN_SCRIPT, last_line(complaint))


def complaint_in_new_child(worker: Worker, script: Path) -> str | None:
    """Return the script's error in a newly forked child, or None if it raises none.

    The server has only imported TVM, and a fork takes a tenth of the time of a new interpreter.
    """
    worker.refresh()
    try:
        complaint = cast(Requests, Remote(worker.call)).run_script(str(script))
    except (Lost, OwnFault):
        return None
    finally:
        worker.refresh()
    return complaint or None


def complaint_in_new_interpreter(
    worker: Worker, script: Path, targets: tuple[str, ...]
) -> str | None:
    """Return the script's standard error in a new interpreter, or None if it does not fail."""
    before = cpu_of_children()
    try:
        ended = subprocess.run(
            [worker.process.python, *arguments_for(script, targets)],
            cwd=script.parent,
            # Without the backtrace, TVM hides what it raised.
            env=worker.process.environment | {"TVM_BACKTRACE": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=300 + 10 * worker.toolchain.limits.seconds,
        )
    except subprocess.TimeoutExpired:
        return None
    finally:
        worker.earlier_cpu += cpu_of_children() - before
    has_failed = ended.returncode and -ended.returncode not in SENT_FROM_OUTSIDE
    return ended.stderr.decode(errors="replace") if has_failed else None


def arguments_for(script: Path, targets: tuple[str, ...]) -> list[str]:
    """Return the arguments with which an interpreter in the script's folder runs it."""
    plugins = [target for target in targets if target != "llvm"]
    return ["-c", IMPORT_RELAYFUZZ + ON_A_PLUGIN, *plugins] if plugins else [script.name]


def cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system
