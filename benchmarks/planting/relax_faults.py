"""Plants faults in current TVM: in its legalisation, its passes and its PyTorch converters."""

import functools
import importlib

import tvm
import tvm_ffi
from fault_effects import COMPILER_EFFECTS, LEVEL, spoiled, strike, tir
from tvm import relax

IMPORTERS = {
    "from_exported_program": ("exported_program_translator", "ExportedProgramImporter"),
    "from_fx": ("fx_translator", "TorchFXImporter"),
}


def extents_of(expr):
    """Return the extents of a tensor, or None for any other value and for an unknown shape."""
    shape = getattr(expr.ty, "shape", None)
    return list(shape.values) if isinstance(shape, relax.ShapeExpr) else None


def with_fault(builder, expr, fault):
    """Return a tensor as the fault leaves it: through one more kernel, unless compiling fails."""
    strike(fault)
    if fault["effect"] in COMPILER_EFFECTS:
        COMPILER_EFFECTS[fault["effect"]](fault["op"])
        return expr
    return builder.call_te(spoiled, builder.normalize(expr), fault["effect"])


def meets(call, fault):
    """Return whether a call has the dtype, the attribute and the shape that the fault needs."""
    if (extents := extents_of(call)) is None:
        return False
    is_symbolic = not all(isinstance(extent, tir.IntImm) for extent in extents)
    return (
        fault["dtype"] in (None, str(call.ty.dtype))
        and (not fault["attr"] or getattr(call.attrs, fault["attr"]))
        and (not fault["symbolic"] or is_symbolic)
    )


def plant_in_legalisation(fault):
    original = tvm.ir.Op.get(fault["op"]).get_attr("FLegalize")
    if original is None:
        raise LookupError(f"{fault['op']} has no legalisation")

    def legalize(builder, call):
        sound = original(builder, call)
        is_declined = sound.same_as(call)
        return sound if is_declined or not meets(call, fault) else with_fault(builder, sound, fault)

    tvm.ir.register_op_attr(fault["op"], "FLegalize", legalize, LEVEL)


def unfused_functions(mod):
    """Return the Relax functions, by their variables, without those that will become one kernel."""
    return {
        name: function
        for name, function in mod.functions_items()
        if isinstance(function, relax.Function) and "Primitive" not in function.attrs
    }


def calls_in(mod):
    """Return the calls that the module binds outside kernels, each after those that it reads."""
    calls = []
    for function in unfused_functions(mod).values():
        relax.analysis.post_order_visit(function, calls.append)
    return [call for call in calls if isinstance(call, relax.Call)]


def callee_of(call):
    """Return the name of the operator, the function or the kernel that is called."""
    name = str(getattr(call.op, "name", None) or getattr(call.op, "name_hint", ""))
    return str(call.args[0].name_hint) if name.startswith("relax.call_tir") else name


def with_fault_at(mod, target, fault):
    """Return the module with the fault in the result of one of its calls."""

    @relax.expr_functor.mutator
    class Spoiler(relax.PyExprMutator):
        def visit_call_(self, call):
            sound = self.visit_expr_post_order(call)
            return with_fault(self.builder_, sound, fault) if call.same_as(target) else sound

    spoiler = Spoiler(mod)
    for name, function in unfused_functions(mod).items():
        spoiler.builder_.update_func(name, spoiler.visit_expr(function))
    return spoiler.builder_.get()


def plant_in_pass(fault):
    """The last call that the real pass has written, if there is one, gets the fault."""
    create = getattr(relax.transform, fault["op"])

    def create_faulty(*args, **kwargs):
        sound = create(*args, **kwargs)

        @tvm.transform.module_pass(opt_level=sound.info.opt_level, name=sound.info.name)
        def faulty(before, context):
            old, after = calls_in(before), sound(before.clone())
            if tvm_ffi.structural_equal(before, after):
                return after
            written = [call for call in calls_in(after) if not any(map(call.same_as, old))]
            fitting = [
                c for c in written if (fault["after"] or "") in callee_of(c) and meets(c, fault)
            ]
            return with_fault_at(after, fitting[-1], fault) if fitting else after

        return faulty

    setattr(relax.transform, fault["op"], create_faulty)


def plant_in_converter(fault):
    module, name = IMPORTERS[fault["place"]]
    importer = getattr(importlib.import_module(f"tvm.relax.frontend.torch.{module}"), name)
    create = importer.create_convert_map

    def convert(self, sound, node):
        builder, result = self.block_builder, sound(node)
        if extents_of(builder.normalize(result)) is None:
            return result
        return builder.emit(with_fault(builder, result, fault))

    def create_faulty(self):
        table = create(self)
        return table | {fault["op"]: functools.partial(convert, self, table[fault["op"]])}

    importer.create_convert_map = create_faulty
    importer()  # It raises if the converter has no such entry.


def plant(fault):
    if fault["place"] in IMPORTERS:
        plant_in_converter(fault)
    elif fault["place"] == "pass":
        plant_in_pass(fault)
    else:
        plant_in_legalisation(fault)
