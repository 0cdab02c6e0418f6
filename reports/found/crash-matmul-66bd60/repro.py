# from_pytorch: crash in torch.matmul after torch.Tensor.numel (float32): AssertionError: Tensors being multiplied do not have compatible shapes.
import os
import numpy as np
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        v1 = y.reshape(y.numel())
        out = torch.matmul(v1, x)
        return out


inputs = {
    "x": np.array([1.0, 2.0, 3.0, 4.0, 5.0, 6.0], "float32"),
    "y": np.array([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]], "float32"),
}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
