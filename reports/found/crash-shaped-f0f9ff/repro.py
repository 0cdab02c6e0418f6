import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        d0 = T.int64()
        with R.dataflow():
            lv = R.negative(x)
            lv1 = R.match_cast(R.shape_of(x), R.Shape([d0]))
            lv2 = R.match_cast(R.reshape(lv, R.shape([d0])), R.Tensor((1,), dtype="float32"))
            lv3 = lv2
            gv = lv3
            R.output(gv)
        return gv

inputs = [np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    fused = relax.get_pipeline("zero")(Module)
    vm = relax.VirtualMachine(relax.build(fused, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
