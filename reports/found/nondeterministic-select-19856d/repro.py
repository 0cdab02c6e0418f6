# Relax: varying result in torch.select (float32)
import numpy as np
import torch
import tvm
from tvm import relax
from tvm.relax.frontend.torch import from_exported_program


class Model(torch.nn.Module):
    def forward(self, x):
        out = torch.select(x, dim=0, index=-3)
        return out


inputs = {"x": np.array([1.0, 2.0, 3.0], "float32")}
examples = [torch.tensor(x) for x in inputs.values()]
model = Model().eval()
program = torch.export.export(model, tuple(examples)).run_decompositions()
# What TVM is given still computes what the model does.
torch.testing.assert_close(program.module()(*examples), model(*examples), equal_nan=True)
mod = from_exported_program(program, run_ep_decomposition=False, unwrap_unit_return_tuple=True)
args = inputs.values()


def compiled(mod, executor, target):
    if executor.startswith('fused-'):
        mod = relax.get_pipeline('zero')(mod)
    built = relax.build(mod, target, exec_mode=executor.removeprefix('fused-'))
    main = relax.VirtualMachine(built, tvm.cpu())['main']
    return lambda *args: main(*map(tvm.runtime.tensor, args))


def run(executor):
    with tvm.transform.PassContext(opt_level=3):
        return [call(*args) for call in [compiled(mod, executor, "llvm")] * 2]


expected = Model().eval()(*examples).numpy()
for executor in ["bytecode", "compiled", "fused-bytecode", "fused-compiled"] * 10:
    for result in run(executor):
        actual = result.numpy()
        np.testing.assert_array_equal(actual, expected, err_msg=executor)
