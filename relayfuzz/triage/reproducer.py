"""Writes a failure's repro.py, and checks that it fails in a fresh process."""

import io
import math
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from relayfuzz.execute.engine import Engine
from relayfuzz.execute.execution import target_string
from relayfuzz.execute.process import IMPORT_RELAYFUZZ, SENT_FROM_OUTSIDE, Lost
from relayfuzz.execute.worker import OwnFault, Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.operators.spelling import literal
from relayfuzz.render.repro import DATA_FILE, Repro, Setting
from relayfuzz.render.script import Script, module_script
from relayfuzz.render.tidying import names_read
from relayfuzz.worker.gpu.faults import SIMULATOR, simulator_fault
from relayfuzz.worker.protocol import last_line

ON_A_PLUGIN = """
import runpy
if "import torch" in open("repro.py").read():
    import torch
from relayfuzz.worker.gpu import enable
for target in sys.argv[1:]:
    enable(target)
runpy.run_path("repro.py", run_name="__main__")
"""
"""Code that runs repro.py with any plug-in or simulator, as the script assumes a GPU build."""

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
    worker: Worker, failure: Failure, rate: float, module: Script | None = None
) -> Reproducer:
    """Return repro.py and its data. `module` builds `mod`, if the case's program should not."""
    symptom, run, output = failure.symptom, failure.case.run, failure.output
    engines = engines_to_run(failure)
    setting = Setting(
        [(e.executor, target_string(worker, e.target, run.host_cpu)) for e in engines],
        run.backend.context(run),
        compile_only=worker.support(engines[-1].target).state == "compiles",
    )
    module = module or module_script(failure.case)
    is_built = run.passes or not failure.in_script
    if run.backend.has_tvmscript and is_built and not failure.case.converter:
        module = in_tvmscript(worker, module)
    repro, expected_message = Repro(failure.case, setting, module), "AssertionError"
    if failure.crash:
        find_line = partial(failing_line, worker, module)
        script = repro.conversion(find_line) if failure.in_script else repro.crash()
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
        expected_message = SIMULATOR + symptom.detail if repro.is_on_cuda else expected_message
    elif symptom.detail == "values":
        attempts = 1 if rate == 1 and symptom.kind == "wrong-result" else math.ceil(10 / rate)
        actual = failure.actual[engines[-1]]
        script = repro.wrong_values(output, failure.expected, actual, attempts)
    else:
        script = repro.wrong_type(output, failure.expected, symptom.detail)
    return Reproducer(
        files_of(script, module),
        expected_message,
        rate == 1 and bool(expected_message) and symptom.kind in STEADY_KINDS,
    )


def engines_to_run(failure: Failure) -> list[Engine]:
    """Return the most ordinary engine that fails, after one that differs from it if one does."""
    in_order, actual = failure.case.run.backend.script_engines, failure.actual
    failing = in_order(failure.engines)
    if failure.symptom.kind == "undefined":
        if not failure.output:  # The first engine runs, and the second traps.
            return list(failure.engines)
        first, *others = failing
        differing = (
            e for e in others if not np.array_equal(actual[e], actual[first], equal_nan=True)
        )
        return [first, next(differing, failing[-1])]
    if (expected := failure.expected) is None:
        return failing[:1]
    right = [
        engine
        for engine, x in actual.items()
        if engine not in failing and expected.has_type_of(x) and not expected.rejects(x).any()
    ]
    return [*in_order(right)[:1], failing[0]]


def in_tvmscript(worker: Worker, module: Script) -> Script:
    """Return the script with its module as TVM prints it, or as it is if that would not do.

    A module that reads from `data` stays as it is, since those values are bulky or private.
    """
    building = module.lines[: module.passes_from]
    source = "\n".join([*module.imports, *building])
    if "data" in names_read(source):
        return module
    worker.refresh_if_damaged()
    try:
        lines = worker.risky_requests.print_module(source).splitlines()
    except Lost:
        return module
    imports = [line for line in lines if line.startswith(("from ", "import "))]
    rest = "\n".join(line for line in lines if line not in imports).strip()
    if not rest:
        return module
    lines = ["", *rest.splitlines(), ""]
    first, *others = module.lines[len(building) :] or [""]
    if first:
        lines += [first.removesuffix("(mod)") + "(Module)", *others]
    name = "mod" if first else "Module"
    return replace(module, imports=[*module.imports, *imports], lines=lines, module=name)


def failing_line(worker: Worker, module: Script, script: str) -> int | None:
    """Return the number of the line at which a script that builds this module raises, if any."""
    with saved(files_of(script, module)) as path:
        complaint = complaint_in_new_child(worker, path) or ""
    places = re.findall(r'repro\.py", line (\d+), in <module>', complaint)
    return int(places[-1]) if places else None


def files_of(script: str, module: Script) -> dict[str, bytes]:
    """Return repro.py, and the files that it reads: some of the module's tensors, and a model."""
    files = {"repro.py": script.encode()}
    if module.file:
        files[module.file.name] = module.file.path.read_bytes()
    if data := {name: x for name, x in module.data.items() if f"data[{literal(name)}]" in script}:
        archive = io.BytesIO()
        np.savez_compressed(archive, allow_pickle=False, **data)
        files[DATA_FILE] = archive.getvalue()
    return files


@contextmanager
def saved(files: dict[str, bytes]) -> Iterator[Path]:
    """Put the files in a temporary folder, and yield the path of repro.py."""
    with tempfile.TemporaryDirectory() as folder:
        for name, contents in files.items():
            Path(folder, name).write_bytes(contents)
        yield Path(folder, "repro.py")


def still_fails(worker: Worker, reproducer: Reproducer, targets: tuple[str, ...]) -> bool:
    """Return whether the script fails in a fresh process, with the expected message."""
    with saved(reproducer.files) as script:
        if reproducer.is_steady and targets == ("llvm",):
            complaint = complaint_in_new_child(worker, script)
        else:
            complaint = complaint_in_new_interpreter(worker, script, targets)
    if complaint is None or reproducer.expected_message not in complaint:
        return False
    if (fault := simulator_fault(complaint, allows_undefined=True)) and not fault.is_finding:
        return False
    return bool(reproducer.expected_message) or not re.match(BROKEN_SCRIPT, last_line(complaint))


def complaint_in_new_child(worker: Worker, script: Path) -> str | None:
    """Return the script's error in a newly forked child, or None if it raises none.

    The server has only imported TVM, and a fork takes a tenth of the time of a new interpreter.
    """
    worker.refresh()
    try:
        complaint = worker.risky_requests.run_script(str(script))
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
            env=worker.process.environment | worker.process.gpu_settings | {"TVM_BACKTRACE": "1"},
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
