from tvm import relax
from tvm.script import relax as R
from tvm.script import ir as I
from tvm.script import tirx as T

@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((1, 1, 1), dtype="float32"), y: R.Tensor((3,), dtype="int64"),
             z: R.Tensor((3,), dtype="int64"),
             x4: R.Tensor((3,), dtype="int64")) -> R.Tensor(dtype="float32", ndim=3):
        d0 = T.int64()
        d1 = T.int64()
        d2 = T.int64()
        with R.dataflow():
            lv = R.match_cast(R.dynamic_strided_slice(x, y, z, x4),
                              R.Tensor((d0, d1, d2), dtype="float32"))
            gv = lv
            R.output(gv)
        return gv

mod = relax.transform.LegalizeOps()(Module)
relax.analysis.well_formed(mod)
mod = relax.transform.TopologicalSort("breadth-first", "from-outputs")(mod)
relax.analysis.well_formed(mod)
