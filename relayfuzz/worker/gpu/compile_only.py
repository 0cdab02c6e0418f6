"""Compiles a module as each executor would, for a machine with no device to run it on.

Call these functions inside the PassContext under test. backends/relay/runner.py writes the same
steps for repro.py.
"""

import tvm
from tvm import relay


def compile_debug(mod: "tvm.IRModule", target: str) -> None:
    # The debug executor compiles an operator only when it runs it, so build what it lowered.
    lowered = []

    @tvm.instrument.pass_instrument
    class KeepLowered:
        def run_after_pass(self, mod: "tvm.IRModule", info: "tvm.transform.PassInfo") -> None:
            if info.name == "LowerTE":
                lowered.append(mod)

    context = tvm.transform.PassContext.current()
    instruments = list(context.instruments)
    context.override_instruments([*instruments, KeepLowered()])
    try:
        relay.create_executor("debug", mod, target=target).evaluate()
    finally:
        context.override_instruments(instruments)
    build = tvm.get_global_func("relay.backend.build")
    for name, function in lowered[-1].functions.items():
        if isinstance(function, tvm.tir.PrimFunc):
            build(tvm.IRModule({name: function}), function.attrs["target"])


def compile_graph(mod: "tvm.IRModule", target: str) -> None:
    relay.build(mod, target=target)


def compile_vm(mod: "tvm.IRModule", target: str) -> None:
    relay.vm.compile(mod, target=target)


COMPILERS = {"debug": compile_debug, "graph": compile_graph, "vm": compile_vm}
