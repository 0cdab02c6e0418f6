"""What relayfuzz may ask of a worker whose TVM has Relax."""

from __future__ import annotations

import re
import sys
import traceback
from contextlib import suppress

import tvm
import tvm_ffi

from relayfuzz.worker.description import described
from relayfuzz.worker.gpu import Support
from relayfuzz.worker.protocol import Build, Job, Outcome
from relayfuzz.worker.relax.executors import compiled, inlined
from relayfuzz.worker.scripts import complaint_of
from relayfuzz.worker.steps import module_of, pass_watcher, recording, run_inputs

__all__ = ["complaint_of", "describe", "probe", "run", "warm_up"]

PRINTED_OPERATOR = r'ir\.Op\(.*?name="([\w.]+)".*?support_level=\d+\)'


def warm_up() -> None:
    """The first export takes seconds, and the others a tenth of that."""
    if torch := sys.modules.get("torch"):
        from tvm.relax.frontend.torch import from_exported_program

        with suppress(Exception):  # The first job will report it.
            from_exported_program(torch.export.export(torch.nn.ReLU(), (torch.ones(1),)))


def describe() -> Build:
    commit = getattr(sys.modules.get("tvm._version"), "commit_id", None) or ""
    known = {
        "GIT_COMMIT_HASH": commit.removeprefix("g"),
        "LLVM_VERSION": str(tvm.target.codegen.llvm_version_major()),
    }
    loaded = {name: library._name for name, library in tvm.base._LOADED_LIBS.items()}
    return described([loaded.pop("tvm_compiler"), *loaded.values()], known)


def probe(target: str) -> Support:
    return Support("unavailable", reason="relayfuzz runs current TVM on llvm only")


def run(job: Job) -> Outcome:
    outcome = Outcome("ran", "script")
    watchers = [pass_watcher(outcome.passes, tvm_ffi.structural_hash)] if job.watch_passes else []
    with recording(outcome, text_of):
        mod = module_of(job)
        outcome.stage = "compile"
        with tvm.transform.PassContext(**job.context, instruments=watchers):
            if job.executor == "fused-inlined":
                function = compiled(inlined(mod), "bytecode", job.target)
            else:
                function = compiled(mod, job.executor, job.target)
            run_inputs(job, function, [*job.input_sets[0]], outcome)
    return outcome


def text_of(error: Exception) -> str:
    """The message, and the line of C++ that raised it, which this TVM puts in the traceback."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    native = re.search(r"/(?:src|include)/.*\.(?:cc|h)$", last.filename)
    place = f'\n\n  File "/tvm{native[0]}", line {last.lineno}' if native else ""
    return re.sub(PRINTED_OPERATOR, r"\1", str(error)).strip() + place
