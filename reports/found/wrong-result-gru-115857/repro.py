import os
import torch
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.

class Model(torch.nn.Module):
    def forward(self, x, y, z, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17, x18):
        return torch.gru(x, y,
                         [z, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17, x18],
                         has_biases=True, num_layers=2, dropout=0.0, train=False,
                         bidirectional=True, batch_first=False)[1]

x = torch.tensor([[[1.0]]])
y = torch.arange(1, 13, dtype=torch.float32).reshape(4, 1, 3)
z = torch.arange(1, 10, dtype=torch.float32).reshape(9, 1)
x4 = torch.arange(1, 28, dtype=torch.float32).reshape(9, 3)
x5 = torch.arange(1, 10, dtype=torch.float32)
x6 = torch.arange(1, 10, dtype=torch.float32)
x7 = torch.arange(1, 10, dtype=torch.float32).reshape(9, 1)
x8 = torch.arange(1, 28, dtype=torch.float32).reshape(9, 3)
x9 = torch.arange(1, 10, dtype=torch.float32)
x10 = torch.arange(1, 10, dtype=torch.float32)
x11 = torch.arange(1, 55, dtype=torch.float32).reshape(9, 6)
x12 = torch.arange(1, 28, dtype=torch.float32).reshape(9, 3)
x13 = torch.arange(1, 10, dtype=torch.float32)
x14 = torch.arange(1, 10, dtype=torch.float32)
x15 = torch.arange(1, 55, dtype=torch.float32).reshape(9, 6)
x16 = torch.arange(1, 28, dtype=torch.float32).reshape(9, 3)
x17 = torch.arange(1, 10, dtype=torch.float32)
x18 = torch.arange(1, 10, dtype=torch.float32)
traced = torch.jit.trace(Model().eval(),
                         (x, y, z, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17,
                          x18), check_trace=False)
mod, _ = relay.frontend.from_pytorch(traced,
                                     [("x", ((1, 1, 1), "float32")), ("y", ((4, 1, 3), "float32")),
                                      ("z", ((9, 1), "float32")), ("x4", ((9, 3), "float32")),
                                      ("x5", ((9,), "float32")), ("x6", ((9,), "float32")),
                                      ("x7", ((9, 1), "float32")), ("x8", ((9, 3), "float32")),
                                      ("x9", ((9,), "float32")), ("x10", ((9,), "float32")),
                                      ("x11", ((9, 6), "float32")), ("x12", ((9, 3), "float32")),
                                      ("x13", ((9,), "float32")), ("x14", ((9,), "float32")),
                                      ("x15", ((9, 6), "float32")), ("x16", ((9, 3), "float32")),
                                      ("x17", ((9,), "float32")), ("x18", ((9,), "float32"))])
with tvm.transform.PassContext(opt_level=3):
    function = relay.create_executor("graph", mod, target="llvm").evaluate()
    actual = function(x=x.numpy(), y=y.numpy(), z=z.numpy(), x4=x4.numpy(), x5=x5.numpy(),
                      x6=x6.numpy(), x7=x7.numpy(), x8=x8.numpy(), x9=x9.numpy(), x10=x10.numpy(),
                      x11=x11.numpy(), x12=x12.numpy(), x13=x13.numpy(), x14=x14.numpy(),
                      x15=x15.numpy(), x16=x16.numpy(), x17=x17.numpy(), x18=x18.numpy()).numpy()
expected = Model().eval()(x, y, z, x4, x5, x6, x7, x8, x9, x10, x11, x12, x13, x14, x15, x16, x17,
                          x18).numpy()
assert actual.shape == expected.shape, actual.shape
