# from_pytorch: wrong result in F.cross_entropy (float32, int64)
import os
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y):
        out = F.cross_entropy(x, y)
        return out


inputs = {
    "x": np.array([[[1.0], [2.0]]], "float32"),
    "y": np.array([[1]], "int64"),
}
examples = [torch.tensor(x) for x in inputs.values()]
traced = torch.jit.trace(Model().eval(), examples, check_trace=False)
types = [(name, (x.shape, x.dtype.name)) for name, x in inputs.items()]
mod, params = relay.frontend.from_pytorch(traced, types)
args = [inputs[param.name_hint] for param in mod["main"].params]


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        function = relay.create_executor(executor, mod, tvm.device("llvm"), "llvm").evaluate()
        return function(*args)


expected = Model().eval()(*examples).numpy()
for executor in ["debug", "graph", "vm"]:
    actual = run(executor).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=2.4e-06, err_msg=executor)
