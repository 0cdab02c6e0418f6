"""Finding NVIDIA GPUs, and sharing them among workers."""

from __future__ import annotations

import ctypes
import functools
import os
from collections.abc import Mapping

TENSOR_BYTES = 1 << 30  # The device memory that one worker may use for tensors.
CONTEXT_BYTES = 768 << 20  # Set aside for what the driver takes for each process.
GPU_WAS_FOUND = "RELAYFUZZ_HAS_GPU"
"""Set for a worker with a GPU, so that one which then loses it fails, and does not simulate it."""


@functools.cache
def has_gpu() -> bool:
    """Return whether NVIDIA's driver is here and sees a GPU. Asking it starts the driver."""
    if os.environ.get(GPU_WAS_FOUND):
        return True
    try:
        driver, count = ctypes.CDLL("libcuda.so.1"), ctypes.c_int()
    except OSError:
        return False
    return not (driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count))) and bool(count)


def workers_that_fit(free_bytes: list[int]) -> int:
    """Return how many workers fit on devices with this much free memory, assigned in turn."""
    return len(free_bytes) * max(1, min(free_bytes, default=0) // (TENSOR_BYTES + CONTEXT_BYTES))


def worker_environment(worker: int, devices: int, current: Mapping[str, str]) -> dict[str, str]:
    """Return the variables to add to `current` to give a worker one of `devices` GPUs.

    `devices` is the count from a probe. The limit on tensors holds under the plug-in only, as TVM's
    own CUDA runtime has no such setting.
    """
    if not devices:
        return {}
    chosen = current.get("CUDA_VISIBLE_DEVICES")
    names = chosen.split(",") if chosen else [str(index) for index in range(devices)]
    usable = names[:devices]  # CUDA stops reading the list at its first invalid entry.
    return {
        GPU_WAS_FOUND: "1",
        "CUDA_VISIBLE_DEVICES": usable[worker % len(usable)].strip(),
        "RELAYFUZZ_CUDA_BYTES": current.get("RELAYFUZZ_CUDA_BYTES", str(TENSOR_BYTES)),
    }
