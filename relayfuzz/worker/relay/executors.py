"""Each executor as a function from a module to a callable.

backends/relay/runner.py writes the same steps for repro.py.
"""

import tempfile
from typing import Any

import tvm
from tvm import relay


def exported(mod: tvm.IRModule, target: str) -> Any:
    # The graph executor, on a library that was written to disk and loaded again.
    from tvm.contrib.graph_executor import GraphModule

    with tempfile.TemporaryDirectory() as folder:
        relay.build(mod, target=target).export_library(f"{folder}/lib.so")
        lib = tvm.runtime.load_module(f"{folder}/lib.so")
    module = GraphModule(lib["default"](tvm.device(target)))

    def call(*args: Any) -> Any:
        for index, arg in enumerate(args):
            module.set_input(index, arg)
        module.run()
        outputs = [module.get_output(i).copyto(tvm.cpu()) for i in range(module.get_num_outputs())]
        return outputs[0] if len(outputs) == 1 else outputs

    return call


def compiled(mod: tvm.IRModule, executor: str, target: str) -> Any:
    if executor == "exported":
        return exported(mod, target)
    return relay.create_executor(executor, mod, tvm.device(target), target).evaluate()
