# from_exported_program: crash in F.max_pool3d (float32, ceil_mode): The input strides length is expected to be 3. However, the given strides is ()
import numpy as np
import torch
import torch.nn.functional as F
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program


class Model(torch.nn.Module):
    def forward(self, x):
        out = F.max_pool3d(x, kernel_size=[1, 1, 1], ceil_mode=True)
        return out


inputs = {"x": np.array([[[[1.0]]]], "float32")}
examples = [torch.tensor(x) for x in inputs.values()]
model = Model().eval()
program = torch.export.export(model, tuple(examples)).run_decompositions()
# What TVM is given still computes what the model does.
torch.testing.assert_close(program.module()(*examples), model(*examples), equal_nan=True)
mod = from_exported_program(program, run_ep_decomposition=False, unwrap_unit_return_tuple=True)
