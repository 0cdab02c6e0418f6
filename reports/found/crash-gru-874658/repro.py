import torch
from tvm.relax.frontend.torch import from_exported_program

class Model(torch.nn.Module):
    def forward(self, x, y, z, x4, x5, x6, x7, x8, x9, x10):
        return torch.gru(x, y, [z, x4, x5, x6, x7, x8, x9, x10], has_biases=True, num_layers=2,
                         dropout=0.0, train=False, bidirectional=False, batch_first=False)[1]

x = torch.tensor([[[1.0]]], dtype=torch.float64)
y = torch.tensor([[[1.0]], [[2.0]]], dtype=torch.float64)
z = torch.tensor([[1.0], [2.0], [3.0]], dtype=torch.float64)
x4 = torch.tensor([[1.0], [2.0], [3.0]], dtype=torch.float64)
x5 = torch.tensor([1.0, 2.0, 3.0], dtype=torch.float64)
x6 = torch.tensor([1.0, 2.0, 3.0], dtype=torch.float64)
x7 = torch.tensor([[1.0], [2.0], [3.0]], dtype=torch.float64)
x8 = torch.tensor([[1.0], [2.0], [3.0]], dtype=torch.float64)
x9 = torch.tensor([1.0, 2.0, 3.0], dtype=torch.float64)
x10 = torch.tensor([1.0, 2.0, 3.0], dtype=torch.float64)
program = torch.export.export(Model().eval(), (x, y, z, x4, x5, x6, x7, x8, x9, x10))
from_exported_program(program, unwrap_unit_return_tuple=True)
