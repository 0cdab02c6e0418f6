import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x):
        out = x.clone()
        F.hardtanh(out, inplace=True)
        return out

x = torch.tensor([4.0])
traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((1,), "float32")])
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
expected = Model().eval()(x).numpy()
np.testing.assert_array_equal(actual, expected)
