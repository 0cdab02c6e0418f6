import tvm
from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I

@I.ir_module
class Module:
    @R.function
    def main() -> R.Tensor((4,), dtype="int64"):
        with R.dataflow():
            lv = R.arange(0, -6, -2, dtype="int64")
            lv1 = R.reshape(lv, R.shape([4]))
            gv = lv1
            R.output(gv)
        return gv

inputs = []
with tvm.transform.PassContext(opt_level=3):
    vm = relax.VirtualMachine(relax.build(Module, "llvm"), tvm.cpu())
    vm["main"](*map(tvm.runtime.tensor, inputs))
