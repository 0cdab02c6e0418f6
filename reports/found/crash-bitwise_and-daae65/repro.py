# from_pytorch: crash in torch.bitwise_and (int64): In function relay.ir.cast(0: RelayExpr, 1: DataType) -> RelayExpr: error whil...
import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x):
        out = torch.bitwise_and(x, other=0)
        return out


inputs = {"x": np.array([1], "int64")}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
