"""Plants a fault in one layer of a model, on any backend: TVM reads one weight 1% too large."""

import numpy as np
import tvm
from fault_effects import strike


def plant_in_weight(fault):
    """`op` tells the weight by its size and extremes, which are the same if it is transposed."""
    size, lowest, highest = map(float, fault["op"].split())

    def read(x):
        if isinstance(x, np.ndarray) and x.size == size and (x.min(), x.max()) == (lowest, highest):
            strike(fault)
            return x * x.dtype.type(1.01)
        return x

    tensor = getattr(tvm.runtime, "Tensor", None) or tvm.runtime.NDArray
    copy_from = tensor.copyfrom
    tensor.copyfrom = lambda self, source: copy_from(self, read(source))
    if from_dlpack := getattr(tvm.runtime, "from_dlpack", None):

        def converted(source):
            x = np.from_dlpack(source)
            return from_dlpack(source) if (y := read(x)) is x else tvm.runtime.tensor(y)

        tvm.runtime.from_dlpack = converted
