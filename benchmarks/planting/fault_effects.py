"""What a planted fault does, on any backend."""

import ctypes
import json
import os
import signal
import time
from pathlib import Path

import tvm
from tvm import te

FAULTS = json.loads(os.environ.pop("PLANTED_FAULTS", "[]"))
LEVEL = 20  # Above TVM's own registrations.

tir = getattr(tvm, "tirx", None) or tvm.tir


def strike(fault):
    """The benchmark reads this from the worker's log, to tell which fault a finding is of."""
    print(f"planted fault {FAULTS.index(fault)} strikes", flush=True)


def slightly_off(x, dtype):
    """A relative error of 1e-3 in a float, and one too many in an integer."""
    if dtype == "bool":
        return tir.Not(x)
    if "float" in dtype:
        return x * tir.const(1.001, dtype)
    return x + tir.const(1, dtype)


def random_bit():
    return tir.call_extern("int32", "rand") % 2 == 0


KERNEL_EFFECTS = {
    "off": lambda x, off, is_last: off,
    "off in the last element": lambda x, off, is_last: tir.Select(is_last, off, x),
    "off at random": lambda x, off, is_last: tir.Select(random_bit(), off, x),
}


def spoiled(tensor, effect):
    """Return a tensor expression that is this one with one of the `KERNEL_EFFECTS`."""

    def element(*index):
        at_end = [i == extent - 1 for i, extent in zip(index, tensor.shape, strict=True)]
        x, is_last = tensor(*index), tir.all(tir.const(True), *at_end)
        return KERNEL_EFFECTS[effect](x, slightly_off(x, str(tensor.dtype)), is_last)

    return te.compute(tensor.shape, element, tag="injective")


def fail(op):
    raise ValueError(f"cannot lower {op}")


def fail_every_other_time(op):
    """A file counts the turns, as each may come in another process."""
    with Path(os.environ["PLANTED_TURNS"]).open("ab") as turns:
        turns.write(b".")
        if turns.tell() % 2:
            fail(op)


def hoard(op):
    hoard = []
    while True:
        hoard.append(b"x" * 2**26)


def lose_device(op):
    """As after a sticky CUDA error, nothing works in this process again."""

    def refuse(*args, **kwargs):
        raise tvm.TVMError("CUDA: an illegal memory access was encountered")

    tvm.relay.create_executor = refuse
    refuse()


def failing_call(description):
    """Return an effect that fails as a call of CUDA's runtime does."""

    def raise_error(op):
        raise tvm.TVMError(f"Check failed: (e == cudaSuccess) is false: CUDA: {description}")

    return raise_error


def abort_on_device_fault(op):
    """After a kernel's fault, TVM's destructors throw, which leaves the error in the log alone."""
    os.write(2, b"terminate called after throwing an instance of 'InternalError'\n")
    os.write(2, b"  what():  Check failed: CUDA: an illegal memory access was encountered\n")
    os.abort()


def decline(op):
    raise NotImplementedError(f"Unsupported operator: compute({op})")


COMPILER_EFFECTS = {
    "say unsupported": decline,
    "allocate too much": lambda op: bytes(2**60),
    "get killed": lambda op: os.kill(os.getpid(), signal.SIGKILL),
    "run out of files": lambda op: [os.dup(0) for _ in iter(int, 1)],
    "lack a package": lambda op: __import__("a_package_that_is_not_installed"),
    "raise": fail,
    "raise every other time": fail_every_other_time,
    "segfault": lambda op: ctypes.string_at(0),
    "abort": lambda op: os.abort(),
    "spin": lambda op: sum(iter(int, 1)),
    "sleep": lambda op: time.sleep(10**6),
    "hoard memory": hoard,
    "lose the device": lose_device,
    "abort on a device fault": abort_on_device_fault,
    "find the device busy": failing_call("CUDA-capable device(s) is/are busy or unavailable"),
    "meet an ECC error": failing_call("uncorrectable ECC error encountered"),
    "meet the watchdog": failing_call("the launch timed out and was terminated"),
}
