import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        return F.max_pool2d(x, kernel_size=[1, 2], stride=[1, 1], padding=[0, 1])

x = torch.tensor([[[float("-inf")]]])
program = torch.export.export(Model().eval(), (x,))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
expected = Model().eval()(x).numpy()
np.testing.assert_array_equal(actual, expected)
