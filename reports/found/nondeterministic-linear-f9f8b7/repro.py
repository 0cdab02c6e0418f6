import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("c", torch.tensor([1.0]))
        self.register_buffer("c2", torch.tensor([1.0]))

    def forward(self, x):
        return F.linear(self.c, self.c2, x)

x = torch.tensor(1.0)
program = torch.export.export(Model().eval(), (x,))
mod = from_exported_program(program, unwrap_unit_return_tuple=True)
mod = relax.transform.DataflowUseInplaceCalls()(mod)
relax.analysis.well_formed(mod)
expected = Model().eval()(x).numpy()
for _ in range(10):  # The fault comes and goes.
    with tvm.transform.PassContext(opt_level=3):
        fused = relax.get_pipeline("zero")(mod)
        vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
        actual = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
        again = vm["main"](tvm.runtime.tensor(x.numpy())).numpy()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=3e-06)
    np.testing.assert_allclose(again, expected, rtol=0, atol=3e-06)
