"""Reads the error of a failed CUDA call out of TVM's message or log."""

from __future__ import annotations

import re

# Each table has the driver's name for an error, and the runtime's description: TVM prints either.
OF_KERNEL = {
    "CUDA_ERROR_ASSERT": "device-side assert triggered",
    "CUDA_ERROR_HARDWARE_STACK_ERROR": "hardware stack error",
    "CUDA_ERROR_ILLEGAL_ADDRESS": "an illegal memory access was encountered",
    "CUDA_ERROR_ILLEGAL_INSTRUCTION": "an illegal instruction was encountered",
    "CUDA_ERROR_INVALID_ADDRESS_SPACE": "operation not supported on global/shared address space",
    "CUDA_ERROR_INVALID_PC": "invalid program counter",
    "CUDA_ERROR_LAUNCH_FAILED": "unspecified launch failure",
    "CUDA_ERROR_MISALIGNED_ADDRESS": "misaligned address",
    "CUDA_ERROR_TENSOR_MEMORY_LEAK": "tensor memory not completely freed",
}
"""A kernel's faults, after which every CUDA call in the process fails."""
OF_MACHINE = {
    "CUDA_ERROR_CONTAINED": "Invalid access of peer GPU memory over nvlink or a hardware error",
    "CUDA_ERROR_DEVICE_UNAVAILABLE": "CUDA-capable device(s) is/are busy or unavailable",
    "CUDA_ERROR_ECC_UNCORRECTABLE": "uncorrectable ECC error encountered",
    "CUDA_ERROR_NOT_INITIALIZED": "initialization error",
    "CUDA_ERROR_NO_DEVICE": "no CUDA-capable device is detected",
    "CUDA_ERROR_NVLINK_UNCORRECTABLE": "uncorrectable NVLink error detected during the execution",
    "CUDA_ERROR_SYSTEM_NOT_READY": "system not yet initialized",
    "cudaErrorInsufficientDriver": "CUDA driver version is insufficient for CUDA runtime version",
}
"""Errors that no program causes."""
WATCHDOG, OUT_OF_MEMORY = "CUDA_ERROR_LAUNCH_TIMEOUT", "CUDA_ERROR_OUT_OF_MEMORY"
DESCRIPTIONS = {
    **OF_KERNEL,
    **OF_MACHINE,
    WATCHDOG: "the launch timed out and was terminated",
    OUT_OF_MEMORY: "out of memory",
    "CUDA_ERROR_INVALID_VALUE": "invalid argument",
}
FAILED_CALL = r"(?:CUDALaunch Error|failed with error|CUDA Error): (CUDA_ERROR_\w+)|\bCUDA: (.*\S)"
OPENCL_OUT_OF_MEMORY = ("CL_MEM_OBJECT_ALLOCATION_FAILURE", "CL_OUT_OF_HOST_MEMORY")


def error_in(text: str) -> str | None:
    """Return the first CUDA error in a message or a log: its name if known, or else its words."""
    if not (call := re.search(FAILED_CALL, text)):
        return None
    names = (name for name, words in DESCRIPTIONS.items() if (call[2] or "").startswith(words))
    return call[1] or next(names, call[2])


def is_sticky(text: str) -> bool:
    """Return whether the process that met this error can no longer use its device."""
    return error_in(text) in (*OF_KERNEL, *OF_MACHINE, WATCHDOG)


def is_out_of_memory(text: str) -> bool:
    return error_in(text) == OUT_OF_MEMORY or any(name in text for name in OPENCL_OUT_OF_MEMORY)
