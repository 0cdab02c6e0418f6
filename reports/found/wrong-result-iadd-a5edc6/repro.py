import numpy as np
import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x):
        out = x.clone()
        out[-1] += 2.0
        return out

x = torch.tensor([1.0])
program = torch.export.export(Model().eval(), (x,))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    actual = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
expected = Model().eval()(x).numpy()
np.testing.assert_array_equal(actual, expected)
