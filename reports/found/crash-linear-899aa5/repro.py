# from_exported_program: crash in F.linear (int64): TypeError: Binary operators must have the same datatype for both operands. H...
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program


class Model(torch.nn.Module):
    def forward(self, x, y, z):
        out = F.linear(x, y, z)
        return out


inputs = {
    "x": np.array([1], "int64"),
    "y": np.array([[1]], "int64"),
    "z": np.array([1], "int64"),
}
examples = [torch.tensor(x) for x in inputs.values()]
model = Model().eval()
program = torch.export.export(model, tuple(examples)).run_decompositions()
# What TVM is given still computes what the model does.
torch.testing.assert_close(program.module()(*examples), model(*examples), equal_nan=True)
mod = from_exported_program(program, run_ep_decomposition=False, unwrap_unit_return_tuple=True)
