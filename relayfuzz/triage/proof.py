"""Writes a failure's repro.py, and sees it fail in a fresh process."""

import io
import math
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from relayfuzz.execute.engine import context_of
from relayfuzz.execute.process import IMPORT_RELAYFUZZ
from relayfuzz.execute.trial import target_string
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.render.module import Script
from relayfuzz.render.repro import DATA_FILE, Repro, Setting

ON_A_PLUGIN = """
import runpy
if "import torch" in open("repro.py").read():
    import torch
from relayfuzz.worker.gpu import enable
for target in sys.argv[1:]:
    enable(target)
runpy.run_path("repro.py", run_name="__main__")
"""
"""A script for a GPU assumes an ordinary GPU build of TVM. The wheel needs its plug-in first."""


@dataclass(frozen=True)
class Proof:
    files: dict[str, bytes]
    sign: str
    """What the script prints when it fails for the right reason; empty where it dies."""


def proof_of(
    worker: Worker, failure: Failure, title: str, rate: float, module: Script | None = None
) -> Proof:
    """`module` builds `mod`, where that does not come from the case's program."""
    symptom, run, output = failure.symptom, failure.case.run, failure.output
    engines = list(
        failure.actual if symptom.detail in ("values", "shape", "dtype") else failure.engines
    )
    setting = Setting(
        [(e.executor, target_string(worker, e.target, run.host_cpu)) for e in engines],
        context_of(run),
        compile_only=worker.support(engines[0].target).state == "compiles",
    )
    repro, sign = Repro(failure.case, setting, title, module), "AssertionError"
    if failure.crash:
        script = repro.conversion() if failure.in_script else repro.crash()
        sign = failure.crash.message.partition(":")[0] if failure.crash.site else ""
    elif symptom.kind == "hang":
        script, sign = repro.hang(2 * worker.toolchain.limits.seconds), ""
    elif symptom.kind == "undefined":
        script, sign = (repro.disagreement(output), sign) if output else (repro.crash(), "")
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
    return Proof(files, sign)


def holds(worker: Worker, proof: Proof, targets: tuple[str, ...]) -> bool:
    plugins = [target for target in targets if target != "llvm"]
    arguments = ["-c", IMPORT_RELAYFUZZ + ON_A_PLUGIN, *plugins] if plugins else ["repro.py"]
    with tempfile.TemporaryDirectory() as folder:
        for name, contents in proof.files.items():
            Path(folder, name).write_bytes(contents)
        before = cpu_of_children()
        try:
            ended = subprocess.run(
                [worker.process.python, *arguments],
                cwd=folder,
                env=worker.process.environment
                | {"TVM_BACKTRACE": "1"},  # Or TVM hides what it raised.
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=300 + 10 * worker.toolchain.limits.seconds,
            )
        except subprocess.TimeoutExpired:
            return False
        finally:
            worker.earlier_cpu += cpu_of_children() - before
    return ended.returncode != 0 and proof.sign.encode() in ended.stderr


def cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system
