import numpy as np
import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.out = torch.nn.Hardtanh(max_val=6.0)

    def forward(self, x):
        return self.out(x)

x = torch.tensor([7.0])
traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((1,), "float32")])
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
expected = Model().eval()(x).numpy()
np.testing.assert_array_equal(actual, expected)
