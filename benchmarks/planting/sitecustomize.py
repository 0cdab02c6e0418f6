"""Python imports this at start. It plants the faults that PLANTED_FAULTS lists."""

import contextlib
import ctypes
import functools
import json
import os
import signal
import time
from pathlib import Path

FAULTS = json.loads(os.environ.pop("PLANTED_FAULTS", "[]"))

if any(fault["op"].startswith("aten::") for fault in FAULTS):
    import torch  # noqa: F401  Before TVM.

    with contextlib.suppress(ImportError):
        import triton  # noqa: F401

import tvm  # noqa: E402
from tvm import relay, te  # noqa: E402

LEVEL = 20  # Above TVM's own registrations.


def slightly_off(x):
    """A relative error of 1e-3 in a float, and one too many in an integer."""
    if x.dtype == "bool":
        return tvm.tir.Not(x)
    if "float" in x.dtype:
        return x * tvm.tir.const(1.001, x.dtype)
    return x + tvm.tir.const(1, x.dtype)


def random_bit():
    return tvm.tir.call_extern("int32", "rand") % 2 == 0


KERNEL_EFFECTS = {
    "off": lambda x, index: slightly_off(x),
    "off in the last element": lambda x, index: tvm.tir.Select(index, slightly_off(x), x),
    "off at random": lambda x, index: tvm.tir.Select(random_bit(), slightly_off(x), x),
}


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

    relay.create_executor = refuse
    refuse()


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
}


def off_in_relay(x):
    return relay.Call(relay.op.get("add"), [x, relay.ones_like(x)])


CALL_EFFECTS = {
    "wrong dtype": lambda call, args, kwargs, fault: relay.cast(call(*args, **kwargs), "float64"),
    "ignore attribute": lambda call, args, kwargs, fault: call(
        *args, **{key: value for key, value in kwargs.items() if key != fault["attr"]}
    ),
    "or equal": lambda call, args, kwargs, fault: relay.logical_or(call(*args), relay.equal(*args)),
    "swap branches": lambda call, args, kwargs, fault: call(args[0], args[2], args[1]),
}


def strike(fault):
    """The benchmark reads this from the worker's log, to tell which fault a finding is of."""
    print(f"planted fault {FAULTS.index(fault)} strikes", flush=True)


def racing_copy(attrs, inputs, out_type):
    """Right in the end, but on the way every GPU thread writes to the first element."""

    def kernel(x, y):
        builder = tvm.tir.ir_builder.create()
        source, target = builder.buffer_ptr(x), builder.buffer_ptr(y)
        thread = te.thread_axis("threadIdx.x")
        builder.scope_attr(thread, "thread_extent", int(x.shape[0]))
        target[0] = source[thread]
        target[thread] = source[thread]
        return builder.get()

    (x,) = inputs
    return [te.extern(x.shape, [x], lambda ins, outs: kernel(*ins, *outs), dtype=x.dtype)]


def plant_in_kernel(fault):
    original = relay.op.get(fault["op"]).get_attr("FTVMStrategy")

    def strategy(attrs, inputs, out_type, target):
        sound = original(attrs, inputs, out_type, target)
        if fault["dtype"] not in (None, getattr(out_type, "dtype", None)):
            return sound
        if fault["attr"] and not getattr(attrs, fault["attr"]):
            return sound
        strike(fault)
        faulty = relay.op.OpStrategy()
        if fault["effect"] == "race":
            if "gpu" not in target.keys or len(inputs[0].shape) != 1:
                return sound
            faulty.add_implementation(
                racing_copy, lambda _, outs, __: te.create_schedule(outs[0].op)
            )
            return faulty
        if fault["effect"] in COMPILER_EFFECTS:
            COMPILER_EFFECTS[fault["effect"]](fault["op"])
            return sound
        implementation = sound.specializations[0].implementations[0]

        def compute(attrs, inputs, out_type):
            first, *rest = implementation.compute(attrs, inputs, out_type)

            def element(*index):
                at_end = [i == extent - 1 for i, extent in zip(index, first.shape, strict=True)]
                is_last = tvm.tir.all(tvm.tir.const(True), *at_end)
                return KERNEL_EFFECTS[fault["effect"]](first(*index), is_last)

            return [te.compute(first.shape, element, tag="injective"), *rest]

        faulty.add_implementation(compute, implementation.schedule)
        return faulty

    relay.op.op.register_strategy(fault["op"], tvm.target.override_native_generic_func(
        f"planted {fault['op']}"
    )(strategy), level=LEVEL)  # fmt: skip


def plant_in_rewrite(fault):
    def legalize(attrs, inputs, types):
        feeder = getattr(getattr(inputs[0], "op", None), "name", None)
        if feeder != fault["after"] or types[-1].dtype == "bool":
            return None
        strike(fault)
        return off_in_relay(relay.Call(relay.op.get(fault["op"]), inputs, attrs))

    relay.op.register_legalize(fault["op"], legalize, level=LEVEL)


def plant_in_constructor(fault):
    *path, name = fault["op"].split(".")
    module = functools.reduce(getattr, path, relay)
    call = getattr(module, name)
    effect = CALL_EFFECTS[fault["effect"]]

    def faulty(*args, **kwargs):
        if fault["attr"] is None or fault["attr"] in kwargs:
            strike(fault)
        return effect(call, args, kwargs, fault)

    setattr(module, name, faulty)


def plant_in_converter(fault):
    from tvm.relay.frontend.pytorch import PyTorchOpConverter

    create = PyTorchOpConverter.create_convert_map

    def create_faulty(self):
        create(self)
        sound = self.convert_map[fault["op"]]
        self.convert_map[fault["op"]] = lambda *args: strike(fault) or off_in_relay(sound(*args))

    PyTorchOpConverter.create_convert_map = create_faulty


def plant(fault):
    if fault["op"].startswith("aten::"):
        plant_in_converter(fault)
    elif fault["after"]:
        plant_in_rewrite(fault)
    elif fault["effect"] in CALL_EFFECTS:
        plant_in_constructor(fault)
    else:
        plant_in_kernel(fault)


for fault in FAULTS:
    try:
        plant(fault)
    except Exception as error:  # Python would print it and go on, with a sound TVM.
        raise SystemExit(f"cannot plant {fault}: {error}") from error
