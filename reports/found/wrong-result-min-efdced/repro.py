import numpy as np
import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x):
        return torch.min(x, 0, keepdim=True)[0]

x = torch.tensor([1.0])
traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((1,), "float32")])
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
expected = Model().eval()(x).numpy()
np.testing.assert_array_equal(actual, expected)
