"""Answers requests on a TVM that has Relax."""

from __future__ import annotations

import contextlib
import re
import sys
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import tvm
import tvm_ffi
from tvm import relax

from relayfuzz.worker.description import described
from relayfuzz.worker.probes import probing
from relayfuzz.worker.protocol import Build, Job, Outcome, ReadBack
from relayfuzz.worker.relax import models
from relayfuzz.worker.relax.printing import tvmscript_of
from relayfuzz.worker.relax.reading import read_back
from relayfuzz.worker.relax.refusals import Refusals
from relayfuzz.worker.relax.snapshot import functions_of
from relayfuzz.worker.requests import BackendRequests
from relayfuzz.worker.steps import module_of, recording, run_inputs

PRINTED_OPERATOR = r'ir\.Op\(.*?name="([\w.]+)".*?support_level=\d+\)'


class RelaxRequests(BackendRequests):
    """The requests of a worker whose TVM has Relax."""

    refusals = Refusals()
    models = models

    def warm_up(self) -> None:
        # The first export takes seconds, and the others a tenth of that.
        if torch := sys.modules.get("torch"):
            from tvm.relax.frontend.torch import from_exported_program

            with suppress(Exception):  # The first job will report it.
                from_exported_program(torch.export.export(torch.nn.ReLU(), (torch.ones(1),)))

    def describe(self) -> Build:
        commit = getattr(sys.modules.get("tvm._version"), "commit_id", None) or ""
        known = {
            "GIT_COMMIT_HASH": commit.removeprefix("g"),
            "LLVM_VERSION": str(tvm.target.codegen.llvm_version_major()),
        }
        loaded = {name: library._name for name, library in tvm.base._LOADED_LIBS.items()}
        return described([loaded.pop("tvm_compiler"), *loaded.values()], known)

    def read_back(self, job: Job) -> ReadBack | None:
        with suppress(Exception):
            return read_back(functions_of(module_of(job)), "main", job.input_sets[0])
        return None

    def print_module(self, script: str) -> str:
        return tvmscript_of(script)

    def run_job(self, job: Job) -> Outcome:
        outcome = Outcome("compiled" if job.compile_only else "ran", "script")
        self.refusals.listen(job.script)
        with recording(outcome), probing(job, outcome, tvm_ffi.structural_hash) as instruments:
            # The script applies the case's own passes.
            with tvm.transform.PassContext(instruments=instruments):
                mod = module_of(job)
            outcome.stage = "compile"
            with tvm.transform.PassContext(**job.context, instruments=instruments):
                function = compiled(mod, job)
                if not job.compile_only:
                    run_inputs(job, function, [*job.input_sets[0]], outcome)
        outcome.error = re.sub(
            PRINTED_OPERATOR, r"\1", self.refusals.explain(outcome.error)
        ).strip()
        return outcome


def compiled(mod: tvm.IRModule, job: Job) -> Any:
    """Run the job's source that builds the module, and return its main function, on arrays."""
    namespace = {"contextlib": contextlib, "tvm": tvm, "relax": relax, "mod": mod}
    exec(job.build, namespace)
    main = namespace["vm"]["main"]
    on_device = partial(tvm.runtime.tensor, device=tvm.device(job.device))
    kind = getattr(mod["main"], "ret_ty", None) or mod["main"].ret_struct_info  # Before 0.26.
    return lambda *args: with_arrays(main(*map(on_device, args)), kind)


def with_arrays(result: Any, kind: Any) -> Any:
    """Return the result with an array for each shape or scalar, as ONNX's `Shape` may become."""
    if hasattr(kind, "fields"):
        return [with_arrays(*pair) for pair in zip(result, kind.fields)]
    if isinstance(result, (int, float)):
        return np.array(result, str(getattr(kind, "dtype", "")) or None)
    return np.array(result, "int64") if isinstance(result, tvm_ffi.Shape) else result


REQUESTS = RelaxRequests()
