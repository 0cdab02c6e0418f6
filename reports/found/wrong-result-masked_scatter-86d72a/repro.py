import numpy as np
import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_fx

class Model(torch.nn.Module):
    def forward(self, x, y, z):
        return torch.masked_scatter(x, y, z)

x = torch.tensor([[1.0, 2.0], [3.0, 4.0]])
y = torch.tensor([False, True])
z = torch.tensor([1.0, 2.0])
traced = torch.fx.symbolic_trace(Model().eval())
mod = from_fx(traced, [((2, 2), "float32"), ((2,), "bool"), ((2,), "float32")])
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy()), tvm.runtime.tensor(y.numpy()),
                        tvm.runtime.tensor(z.numpy())).numpy()
expected = Model().eval()(x, y, z).numpy()
np.testing.assert_array_equal(actual, expected)
