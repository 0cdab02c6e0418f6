"""The part of repro.py that runs a Relay module, as the worker's executors do."""

from relayfuzz.operators.spelling import literal
from relayfuzz.render.repro import Runner


def running(executor: str, target: str, arguments: str) -> Runner:
    """Return the source that compiles `mod` and calls it with these arguments."""
    if executor != "exported":
        made = f'relay.create_executor("{executor}", mod, target={literal(target)})'
        return Runner([f"function = {made}.evaluate()"], f"function({arguments})")
    lines = [
        "folder = utils.tempdir()",
        f'relay.build(mod, target={literal(target)}).export_library(folder.relpath("lib.so"))',
        'lib = tvm.runtime.load_module(folder.relpath("lib.so"))',
        f'module = GraphModule(lib["default"](tvm.device({literal(target)})))',
    ]
    imports = [
        "from tvm.contrib import utils",
        "from tvm.contrib.graph_executor import GraphModule",
    ]
    return Runner(lines, f"module.run({arguments})", "module.get_output", imports)


def compiling(executor: str, target: str) -> Runner:
    """Return the source that only compiles `mod`, for a machine with no device to run it on."""
    if executor != "debug":
        function = "relay.vm.compile" if executor == "vm" else "relay.build"
        return Runner([f"{function}(mod, target={literal(target)})"], None)
    lines = [
        "# The debug executor compiles an operator only when it runs it, so build what it lowered.",
        "lowered = []",
        "@tvm.instrument.pass_instrument",
        "class KeepLowered:",
        "    def run_after_pass(self, mod, info):",
        '        if info.name == "LowerTE":',
        "            lowered.append(mod)",
        "tvm.transform.PassContext.current().override_instruments([KeepLowered()])",
        f'relay.create_executor("debug", mod, target={literal(target)}).evaluate()',
        'build = tvm.get_global_func("relay.backend.build")',
        "for name, function in lowered[-1].functions.items():",
        "    if isinstance(function, tvm.tir.PrimFunc):",
        '        build(tvm.IRModule({name: function}), function.attrs["target"])',
    ]
    return Runner(lines, None)
