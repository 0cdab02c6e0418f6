# from_exported_program: crash in F.interpolate (float32): ValueError: index_tensor: cannot broadcast index shapes. Mismatch at axis 0:...
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program


class Model(torch.nn.Module):
    def forward(self, x):
        out = F.interpolate(x, scale_factor=2.0)
        return out


inputs = {"x": np.array([[[[[1.0]], [[2.0]]]], [[[[3.0]], [[4.0]]]]], "float32")}
examples = [torch.tensor(x) for x in inputs.values()]
model = Model().eval()
program = torch.export.export(model, tuple(examples)).run_decompositions()
# What TVM is given still computes what the model does.
torch.testing.assert_close(program.module()(*examples), model(*examples), equal_nan=True)
mod = from_exported_program(program, run_ep_decomposition=False, unwrap_unit_return_tuple=True)
