import numpy as np
import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y, z, x4, x5, x6, x7):
        return torch.lstm(x, [y, z], [x4, x5, x6, x7], has_biases=True, num_layers=1, dropout=0.0,
                          train=False, bidirectional=False, batch_first=False)[2]

x = torch.tensor([[[1.0]]])
y = torch.tensor([[[1.0]]])
z = torch.tensor([[[1.0]]])
x4 = torch.tensor([[1.0], [2.0], [3.0], [4.0]])
x5 = torch.tensor([[1.0], [2.0], [3.0], [4.0]])
x6 = torch.tensor([1.0, 2.0, 3.0, 4.0])
x7 = torch.tensor([1.0, 2.0, 3.0, 4.0])
program = torch.export.export(Model().eval(), (x, y, z, x4, x5, x6, x7))
mod = from_exported_program(program, unwrap_unit_return_tuple=True, run_ep_decomposition=False)
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy()), tvm.runtime.tensor(y.numpy()),
                        tvm.runtime.tensor(z.numpy()), tvm.runtime.tensor(x4.numpy()),
                        tvm.runtime.tensor(x5.numpy()), tvm.runtime.tensor(x6.numpy()),
                        tvm.runtime.tensor(x7.numpy())).numpy()
expected = Model().eval()(x, y, z, x4, x5, x6, x7).numpy()
np.testing.assert_allclose(actual, expected, rtol=0, atol=5e-06)
