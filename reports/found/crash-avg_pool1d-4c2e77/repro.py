# from_exported_program: crash in F.avg_pool1d (float32): TypeError: The input Expr of shape_of should be a Tensor
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program


class Model(torch.nn.Module):
    def forward(self, x):
        out = F.avg_pool1d(x, kernel_size=1)
        return out


inputs = {"x": np.array([[1.0]], "float32")}
examples = [torch.tensor(x) for x in inputs.values()]
model = Model().eval()
program = torch.export.export(model, tuple(examples)).run_decompositions()
# What TVM is given still computes what the model does.
torch.testing.assert_close(program.module()(*examples), model(*examples), equal_nan=True)
mod = from_exported_program(program, run_ep_decomposition=False, unwrap_unit_return_tuple=True)
