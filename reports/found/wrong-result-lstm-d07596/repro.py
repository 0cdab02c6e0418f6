import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y, z, x4, x5):
        return torch.lstm(x, [y, z], [x4, x5], has_biases=False, num_layers=1, dropout=0.0,
                          train=False, bidirectional=False, batch_first=False)[1]

x = torch.tensor([[[1.0]], [[2.0]]])
y = torch.tensor([[[1.0, 2.0, 3.0]]])
z = torch.tensor([[[1.0, 2.0, 3.0]]])
x4 = torch.arange(1, 13, dtype=torch.float32).reshape(12, 1)
x5 = torch.arange(1, 37, dtype=torch.float32).reshape(12, 3)
program = torch.export.export(Model().eval(), (x, y, z, x4, x5))
mod = from_exported_program(program, unwrap_unit_return_tuple=True, run_ep_decomposition=False)
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy()), tvm.runtime.tensor(y.numpy()),
                        tvm.runtime.tensor(z.numpy()), tvm.runtime.tensor(x4.numpy()),
                        tvm.runtime.tensor(x5.numpy())).numpy()
expected = Model().eval()(x, y, z, x4, x5).numpy()
assert actual.shape == expected.shape, actual.shape
