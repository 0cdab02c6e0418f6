"""Plants faults in Relay: in its kernels, rewrites, constructors and PyTorch converter."""

import functools

import tvm
from fault_effects import COMPILER_EFFECTS, LEVEL, spoiled, strike
from tvm import relay, te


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
            return [spoiled(first, fault["effect"]), *rest]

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
