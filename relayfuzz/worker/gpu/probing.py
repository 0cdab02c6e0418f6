"""Finds out what a GPU target can do on this machine, by trying it."""

from __future__ import annotations

import json
import os
import signal
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from . import devices, nvrtc, plugin, sidecar
from .errors import Unavailable
from .loading import enable

CUDA_WITHOUT_DEVICE = "cuda -arch=sm_75"  # The oldest that NVRTC 13 takes. TVM would pick sm_50.
OPENCL = "opencl -keys=cuda,gpu"  # The keys select CUDA's schedules.
TIME_LIMIT_S = 120


@dataclass(frozen=True)
class Support:
    """What a GPU target can do on this machine: run, only compile, or nothing."""

    state: Literal["runs", "compiles", "unavailable"]
    reason: str = ""  # Why it does not run.
    fix: str = ""  # A command, where one helps.
    target: str = ""  # What to give TVM.
    devices: int = 0
    device_name: str = ""
    max_workers: int | None = None  # As many as device memory holds; None for any number.
    simulated: bool = False
    unsupported_dtypes: list[str] = field(default_factory=list)


def probe(target: str) -> Support:
    """Return what `target` can do. It is tried in a child, so the caller never starts a driver."""
    import tvm  # noqa: F401  Imported once here, and not again in each child.

    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Trials that fail are noisy.
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(TIME_LIMIT_S)
            os.write(writer, json.dumps(asdict(_try(target))).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        answer = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if not answer:
        return Support("unavailable", f"A trial of {target} died or hung (status {status})")
    return Support(**json.loads(answer))


def _try(target: str) -> Support:
    try:
        enable(target)
        return _try_cuda() if target == "cuda" else _try_opencl()
    except Unavailable as error:
        return Support("unavailable", error.reason, error.fix)
    except Exception as error:
        last_line = str(error).strip().rpartition("\n")[2].strip()
        # TVM's own OpenCL runtime opens libOpenCL.so, a name that only the -dev package provides.
        fix = "sudo apt-get install ocl-icd-opencl-dev" if "open libOpenCL" in last_line else ""
        return Support("unavailable", f"A trivial {target} kernel fails: {last_line}", fix)


def _try_cuda() -> Support:
    import tvm

    gpus = _devices("cuda")
    archs = sorted({"sm_" + gpu.compute_version.replace(".", "") for gpu in gpus})
    if skip_reason := _cuda_skip_reason(archs):
        fix = "export CUDA_VISIBLE_DEVICES=0" if len(archs) > 1 else ""
        if sidecar.is_current_tvm():
            raise Unavailable(skip_reason, fix)
        _build_trivial_kernel(CUDA_WITHOUT_DEVICE)
        return Support("compiles", skip_reason, fix, CUDA_WITHOUT_DEVICE)
    if not devices.has_gpu():  # With no arch in the target, a reproducer runs on any GPU.
        _run_trivial_kernel("cuda", tvm.cuda(0))
        return Support("runs", target="cuda", device_name=gpus[0].device_name, simulated=True)
    target = "cuda" if sidecar.is_current_tvm() else f"cuda -arch={archs[0]}"
    _run_trivial_kernel(target, tvm.cuda(0))
    return Support(
        "runs",
        target=target,
        devices=len(gpus),
        device_name=gpus[0].device_name,
        max_workers=devices.workers_that_fit([_free_bytes(gpu) for gpu in gpus]),
    )


def _cuda_skip_reason(archs: list[str]) -> str:
    """Return why no kernel can run on GPUs of these architectures, or an empty string."""
    if len(archs) > 1:
        return f"The GPUs differ ({', '.join(archs)}), and one cubin cannot run on them all"
    if not sidecar.is_current_tvm() and plugin.built_in("cuda"):
        return "" if archs else "No NVIDIA GPU was found"
    if not archs:
        return "No NVIDIA GPU with a driver for CUDA 13 (release 580 or later) was found"
    if archs[0] not in nvrtc.architectures():
        return f"NVRTC 13 does not support this GPU ({archs[0]})"
    return ""


def _free_bytes(gpu: Any) -> int:
    # TVM reports the free memory of the current device, whichever it is asked about.
    gpu.sync()
    return int(gpu.available_global_memory or gpu.total_global_memory)


def _try_opencl() -> Support:
    found = _devices("opencl")
    if not found:
        raise Unavailable("No OpenCL device was found", "sudo apt-get install oclgrind")
    _run_trivial_kernel(OPENCL, found[0])
    return Support(
        "runs",
        target=OPENCL,
        devices=len(found),
        device_name=found[0].device_name,
        simulated="Oclgrind" in found[0].device_name,
        unsupported_dtypes=[t for t in ("float16", "float64") if not _runs(t, found[0])],
    )


def _devices(kind: str) -> list[Any]:
    import tvm

    found: list[Any] = []
    while (device := tvm.device(kind, len(found))).exist:
        found.append(device)
    return found


def _runs(dtype: str, device: Any) -> bool:
    """Return whether a trivial OpenCL kernel of this dtype runs on the device."""
    try:
        _run_trivial_kernel(OPENCL, device, dtype)
    except RuntimeError:
        return False
    return True


def _build_trivial_kernel(target: str, dtype: str = "float32") -> Any:
    import tvm
    from tvm import te

    x = te.placeholder((2,), dtype)
    doubled = te.compute(x.shape, lambda i: x[i] + x[i])
    if sidecar.is_current_tvm():
        schedule = tvm.s_tir.Schedule(te.create_prim_func([x, doubled]))
        schedule.bind(*schedule.get_loops(schedule.get_sblock("compute")), "threadIdx.x")
        return tvm.tirx.build(schedule.mod, target)
    schedule = te.create_schedule(doubled.op)
    schedule[doubled].bind(doubled.op.axis[0], te.thread_axis("threadIdx.x"))
    return tvm.build(schedule, [x, doubled], target=target)


def _run_trivial_kernel(target: str, device: Any, dtype: str = "float32") -> None:
    import numpy as np
    import tvm

    tensor = tvm.runtime.tensor if sidecar.is_current_tvm() else tvm.nd.array
    x, doubled = (tensor(np.array([1, 2], dtype), device) for _ in range(2))
    _build_trivial_kernel(target, dtype)(x, doubled)
    if doubled.numpy().tolist() != [2, 4]:
        raise RuntimeError(f"twice [1, 2] came out as {doubled.numpy()}")
