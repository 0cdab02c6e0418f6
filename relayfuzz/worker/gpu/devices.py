"""Sharing NVIDIA GPUs among workers, and reading their errors."""

from __future__ import annotations

from collections.abc import Mapping

TENSOR_BYTES = 1 << 30  # The device memory that one worker may use for tensors.
CONTEXT_BYTES = 768 << 20  # Set aside for what the driver takes for each process.

# Errors after which every CUDA call in the process fails. TVM prints the driver's name for an
# error, or the runtime's description of it.
STICKY = {
    "CUDA_ERROR_ASSERT": "device-side assert triggered",
    "CUDA_ERROR_CONTAINED": "Invalid access of peer GPU memory over nvlink or a hardware error",
    "CUDA_ERROR_ECC_UNCORRECTABLE": "uncorrectable ECC error encountered",
    "CUDA_ERROR_HARDWARE_STACK_ERROR": "hardware stack error",
    "CUDA_ERROR_ILLEGAL_ADDRESS": "an illegal memory access was encountered",
    "CUDA_ERROR_ILLEGAL_INSTRUCTION": "an illegal instruction was encountered",
    "CUDA_ERROR_INVALID_ADDRESS_SPACE": "operation not supported on global/shared address space",
    "CUDA_ERROR_INVALID_PC": "invalid program counter",
    "CUDA_ERROR_LAUNCH_FAILED": "unspecified launch failure",
    "CUDA_ERROR_LAUNCH_TIMEOUT": "the launch timed out and was terminated",
    "CUDA_ERROR_MISALIGNED_ADDRESS": "misaligned address",
    "CUDA_ERROR_TENSOR_MEMORY_LEAK": "tensor memory not completely freed",
}
OUT_OF_MEMORY = (
    "CUDA: out of memory",
    "CUDA_ERROR_OUT_OF_MEMORY",
    "CL_MEM_OBJECT_ALLOCATION_FAILURE",
    "CL_OUT_OF_HOST_MEMORY",
)


def is_sticky(error: str) -> bool:
    """Return whether the process that met this error can no longer use its device."""
    return any(name in error or f"CUDA: {text}" in error for name, text in STICKY.items())


def is_out_of_memory(error: str) -> bool:
    return any(text in error for text in OUT_OF_MEMORY)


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
        "CUDA_VISIBLE_DEVICES": usable[worker % len(usable)].strip(),
        "RELAYFUZZ_CUDA_BYTES": current.get("RELAYFUZZ_CUDA_BYTES", str(TENSOR_BYTES)),
    }
