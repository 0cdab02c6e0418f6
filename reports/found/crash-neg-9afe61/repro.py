# graph, vm on cuda: crash in torch.neg after torch.einsum (float32): RuntimeError: Memory verification failed
import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        v1 = torch.einsum("ij,jk->ik", x, y)
        out = torch.neg(v1)
        return out


inputs = {
    "x": np.array([[1.0]], "float32"),
    "y": np.array([[1.0]], "float32"),
}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)


def compile_graph(mod, target):
    relay.build(mod, target=target)


def compile_vm(mod, target):
    relay.vm.compile(mod, target=target)


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        {"graph": compile_graph, "vm": compile_vm}[executor](mod, "cuda -arch=sm_75")


for executor in ["graph", "vm"]:
    run(executor)
