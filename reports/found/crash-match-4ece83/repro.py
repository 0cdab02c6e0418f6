import os
import tvm
from tvm import relay

os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.
x = relay.var("x", shape=[], dtype="bool")
y = relay.var("y", shape=[1], dtype="float32")
z = relay.var("z", shape=[1], dtype="float32")
mod = tvm.IRModule()
out_adt = relay.GlobalTypeVar("out_adt")
out_one = relay.Constructor("out_one", [relay.TensorType(shape=[1], dtype="float32")], out_adt)
out_two = relay.Constructor("out_two",
                            [relay.scalar_type("int32"),
                             relay.TensorType(shape=[1], dtype="float32")], out_adt)
mod[out_adt] = relay.TypeData(out_adt, [], [out_one, out_two])
out_a, out_b = relay.var("a"), relay.var("b")
out_first = relay.PatternConstructor(out_one, [relay.PatternVar(out_a)])
out_second = relay.PatternConstructor(out_two, [relay.PatternWildcard(), relay.PatternVar(out_b)])
out_clauses = [relay.Clause(out_first, out_a), relay.Clause(out_second, out_b)]
out = relay.Match(relay.If(x, out_one(y), out_two(relay.const(0), z)), out_clauses)
mod["main"] = relay.Function([x, y, z], out)
mod = relay.transform.InferType()(mod)
relay.transform.DynamicToStatic()(relay.transform.InferType()(mod))
