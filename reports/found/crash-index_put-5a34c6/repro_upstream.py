# from_exported_program: crash in torch.index_put after torch.acos (int64, float32): TypeError: relax.acos requires the input tensor to have float dtype. However,...
import numpy as np
import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program


class Model(torch.nn.Module):
    def forward(self, x, y, z):
        v1 = torch.acos(x)
        out = torch.index_put(v1, [z], y)
        return out


inputs = {
    "x": np.array([1], "int64"),
    "y": np.array([1.0], "float32"),
    "z": np.array([-1], "int64"),
}
examples = [torch.tensor(x) for x in inputs.values()]
model = Model().eval()
program = torch.export.export(model, tuple(examples)).run_decompositions()
# What TVM is given still computes what the model does.
torch.testing.assert_close(program.module()(*examples), model(*examples), equal_nan=True)
mod = from_exported_program(program, run_ep_decomposition=False, unwrap_unit_return_tuple=True)
