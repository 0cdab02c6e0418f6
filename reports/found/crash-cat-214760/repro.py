# from_pytorch: crash in torch.cat (float32): Multiple args in the function have name prim::ListConstruct_0.c
import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("c", torch.tensor(np.array([1.0], "float32")))

    def forward(self):
        out = torch.cat([self.c])
        return out, self.c


inputs = {}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
mod["main"] = relay.build_module.bind_params_by_name(mod["main"], params)
