import numpy as np
import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1,), dtype="float32"),
             y: R.Tensor((1,), dtype="float32")) -> R.Tensor((1,), dtype="float32"):
        d0 = T.int64()
        # from tvm.script import relax as R
        
        @R.function
        def gv() -> R.Tensor((1,), dtype="float32"):
            return y

        gv1: R.Tensor((1,), dtype="float32") = gv()
        with R.dataflow():
            lv = R.shape_of(gv1)
            lv1 = R.shape_to_tensor(lv)
            lv2 = R.match_cast(R.tensor_to_shape(lv1), R.Shape([d0]))
            lv3 = R.match_cast(R.reshape(x, R.shape([d0])), R.Tensor((1,), dtype="float32"))
            lv4 = lv3
            gv2 = lv4
            R.output(gv2)
        return gv2

mod = relax.transform.LambdaLift()(Module)
relax.analysis.well_formed(mod)
inputs = [np.array([1.0], "float32"), np.array([1.0], "float32")]
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(mod, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
