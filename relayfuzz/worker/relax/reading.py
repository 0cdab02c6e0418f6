"""Reads a Relax function back as a flat list of layers, as a program has its nodes.

A call of an operator is a layer whose attributes have the names of its Python constructor's
parameters. Tuples, branches, functions, casts and blocks become the layers of their constructs.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Callable

import numpy as np

from relayfuzz.worker.check.messages import FIXED_EXTENTS, InputSpec, Layer, Ref, Tensors
from relayfuzz.worker.protocol import ReadBack
from relayfuzz.worker.relax import plain, signature
from relayfuzz.worker.relax.plain import Symbolic, Unreadable, dims_of
from relayfuzz.worker.relax.snapshot import Copy, kind_of
from relayfuzz.worker.relax.values import Closure, Packed, leaves_of, mapped, tensors_in


class NeedsSizes(Exception):
    """An attribute holds a symbolic extent, for which a program has no form."""


def read_back(functions: Mapping[str, Copy], entry: str, inputs: Tensors) -> ReadBack:
    """Return one of these functions, for inputs of these shapes. Raises `Unreadable`."""
    with suppress(NeedsSizes):
        return Reader(functions).read(entry, inputs, Symbolic)
    module = Reader(functions).read(entry, inputs, int)
    module.left_out.append(FIXED_EXTENTS)
    return module


class Reader:
    """An interpreter of Relax that lists layers, and computes only shapes.

    Its values are a `Ref` for a tensor, numbers, strings, closures, and tuples of any of these.
    """

    def __init__(self, functions: Mapping[str, Copy]) -> None:
        self.functions = functions
        self.module = ReadBack([], {}, ())
        self.sizes: dict[Copy, int] = {}
        self.scope: dict[Copy, Any] = {}
        """The value of each variable."""
        self.measured: dict[Copy, Copy] = {}
        """For each variable that holds the result of `shape_of`, that call's argument."""
        self.calling: list[Copy] = []
        """The functions that have been entered and not left."""
        self.in_dataflow: bool | None = True
        """The kind of the block that the last layer is in. None in the arm of a branch."""
        self.next_block: bool | None = None
        """The kind of the block that the next layer must open, if it must open one."""

    def read(self, entry: str, inputs: Tensors, size: Callable[[int], int]) -> ReadBack:
        """Return the function's layers. `size` is the type of the sizes of its symbolic extents."""
        function, args, names = self.functions[entry], [], dict[Any, str]()
        for kind, (name, x) in zip((param.ty for param in function.params), inputs.items()):
            self.bind_sizes(kind, tuple(map(size, x.shape)))
            extents = signature.dynamic_extents(kind, x.ndim, names) if size is Symbolic else {}
            marks = {"axes": tuple(extents), "extents": tuple(extents.values())}
            args.append(self.construct("dynamic", [Ref(name)], **marks) if extents else Ref(name))
        result = self.enter(Closure(function, {}, "global"), args)
        if not all(isinstance(leaf, Ref) for leaf in leaves_of(result)):
            self.module.left_out.append("results that are no tensors were not checked")
        self.module.outputs = tuple(ref.name for ref in tensors_in(result))
        return self.module

    def value(self, expr: Any) -> Any:
        """Return the value of an expression, and list its layers. Raises `Unreadable`."""
        kind = kind_of(expr)
        if kind == "Var" and expr in self.scope:
            return self.scope[expr]
        if kind == "Constant":
            if not isinstance(expr.value, np.ndarray):
                return expr.value
            self.module.constants[name := f"constant {len(self.module.constants)}"] = expr.value
            return Ref(name)
        if kind == "Tuple":
            return Packed(tuple(map(self.value, expr.fields)))
        if kind == "ShapeExpr":
            return tuple(map(self.value, expr.values))
        if kind == "PrimValue":
            return self.value(expr.value)
        if kind.endswith("Imm"):
            return plain.plain(expr)
        if kind == "Function":
            return Closure(expr, self.scope, "local")
        if kind == "GlobalVar":
            function = self.functions[expr.name]
            is_public = "global_symbol" in plain.attribute_names(function)
            return Closure(function, {}, "global" if is_public else "private")
        if kind == "ExternFunc":
            raise Unreadable("a call of an external function")
        read = {"Call": self.call, "If": self.branch, "SeqExpr": self.body}.get(kind)
        if kind == "TupleGetItem":
            return self.field(self.value(expr.tuple_value), int(expr.index))
        return read(expr) if read else plain.evaluate(expr, self.sizes)

    def body(self, body: Any) -> Any:
        """Return the value of a sequence of blocks. What cannot be read is one opaque layer."""
        was_dataflow = False
        for block in body.blocks:
            is_dataflow = kind_of(block) == "DataflowBlock"
            # A branch or a local function is written outside dataflow blocks in any case.
            is_implied = all(kind_of(b.value) in ("If", "Function") for b in block.bindings)
            if self.in_dataflow is not None and not is_implied:
                is_new = is_dataflow != self.in_dataflow or (is_dataflow and was_dataflow)
                self.next_block = is_dataflow if is_new else None
            was_dataflow = is_dataflow
            for binding in block.bindings:
                try:
                    value = self.value(binding.value)
                    if kind_of(binding) == "MatchCast":
                        value = self.cast(value, binding.value.ty, binding.var.ty)
                except Unreadable as part:
                    value = self.opaque(str(part), binding)
                self.scope[binding.var] = value
                if plain.operator_of(binding.value) == "relax.shape_of":
                    self.measured[binding.var] = binding.value.args[0]
        return self.value(body.body)

    def call(self, call: Any) -> Any:
        if not (op := plain.operator_of(call)):
            return self.invoke(self.value(call.op), call.args)
        if op == "relax.make_closure":
            return replace(self.value(call.args[0]), captured=self.value(call.args[1]).fields)
        if op in ("relax.invoke_closure", "relax.invoke_pure_closure"):
            return self.invoke(self.value(call.args[0]), call.args[1].fields)
        if op == "relax.shape_of":
            return self.shape(call.args[0].ty)
        if op.startswith("relax.call_"):
            raise Unreadable(op)
        attrs, defaults = plain.attributes_of(call), plain.parameters_of(op)
        attrs = {key: x for key, x in attrs.items() if key in defaults or x is not None}
        given = [
            self.measured.get(arg, arg) if op == "relax.shape_to_tensor" else arg
            for arg in call.args
        ]
        args = [mapped(lambda leaf: leaf, self.value(arg)) for arg in given]
        attrs.update(zip([name for name in defaults if name not in attrs], args))
        if not all(isinstance(x, (Ref, int, float, str, type(None))) for x in leaves_of(args)):
            raise Unreadable(op)
        attrs = {key: without_symbols(op, x) for key, x in attrs.items()}
        same = {key: x for key, x in attrs.items() if key in defaults and x == defaults[key]}
        return self.add(op, tensors_in(args), call.ty, attrs, tuple(same))

    def invoke(self, callee: Any, given: Sequence[Copy]) -> Any:
        """Return the value of a call of a Relax function, whose layers become a body."""
        if not isinstance(callee, Closure) or kind_of(callee.function) != "Function":
            raise Unreadable("a call of a function that is not Relax")
        args = [*map(self.value, given), *callee.captured]
        for param, arg in zip(callee.function.params, given):
            with suppress(Unreadable):
                self.bind_sizes(param.ty, self.shape(arg.ty))

        def returned(x: Any) -> Any:
            if not isinstance(x, Ref):
                return x
            return self.construct("call", [x, *tensors_in(args)], form=callee.form)

        return mapped(returned, self.enter(callee, args))

    def enter(self, callee: Closure, args: list[Any]) -> Any:
        """Return the value of a function's body, given its arguments."""
        if (function := callee.function) in self.calling:
            raise Unreadable("a recursive call")
        outer = self.scope, self.calling, self.in_dataflow, self.next_block
        self.scope = {**callee.scope, **dict(zip(function.params, args))}
        self.calling, self.in_dataflow, self.next_block = [*outer[1], function], True, None
        try:
            return self.value(function.body)
        finally:
            self.scope, self.calling, self.in_dataflow, self.next_block = outer

    def branch(self, branch: Any) -> Any:
        condition, outer = self.value(branch.cond), (self.in_dataflow, self.next_block)
        self.in_dataflow = self.next_block = None
        try:
            arms = self.value(branch.true_branch), self.value(branch.false_branch)
        finally:
            self.in_dataflow, self.next_block = outer
        then, otherwise = (list(leaves_of(arm)) for arm in arms)
        is_of_tensors = all(isinstance(x, Ref) for x in (condition, *then, *otherwise))
        if not is_of_tensors or len(then) != len(otherwise):
            raise Unreadable("a branch on values that are no tensors")
        return mapped(lambda x: self.construct("if", [condition, x, otherwise.pop(0)]), arms[0])

    def field(self, whole: Any, index: int) -> Any:
        """Return a field of a tuple. To take a tensor out of one that the code built is a layer."""
        if not isinstance(whole, (tuple, Packed)):
            raise Unreadable("a field of an unknown tuple")
        if isinstance(whole, tuple):
            return whole[index]
        field, root = whole.fields[index], whole.root or whole
        start = whole.start + len(list(leaves_of(whole.fields[:index])))
        if isinstance(field, Packed):
            return Packed(field.fields, root, start)
        if not isinstance(field, Ref) or len(tensors_in(root)) < len(list(leaves_of(root))):
            return field
        return self.construct("tuple", tensors_in(root), index=start, groups=tuple(root.groups()))

    def cast(self, value: Any, source: Any, target: Any) -> Any:
        """Return the value of a `match_cast`, and take note of the extents that it names."""
        dims = dims_of(target)
        has_names = any(kind_of(d) == "Var" and d not in self.sizes for d in dims or ())
        with suppress(Unreadable):
            self.bind_sizes(target, value if isinstance(value, tuple) else self.shape(source))
        # A cast that restores lost extents is written with the node that lost them.
        if not isinstance(value, Ref) or dims_of(source) is None or kind_of(target) != "TensorType":
            return value
        looser = "rank" if target.ndim >= 0 else "dtype"
        through = looser if dims is None else "names" if has_names else "same"
        return self.construct("match_cast", [value], through=through)

    def shape(self, kind: Any) -> tuple[int, ...]:
        """Return the present extents of a tensor's or a shape's type. Raises `Unreadable`."""
        if (dims := dims_of(kind)) is None:
            raise Unreadable("a shape that is not known before the function runs")
        return tuple(plain.evaluate(dim, self.sizes) for dim in dims)

    def bind_sizes(self, kind: Any, shape: tuple[int, ...]) -> None:
        pairs = zip(dims_of(kind) or (), shape)
        self.sizes.update({dim: size for dim, size in pairs if kind_of(dim) == "Var"})

    def opaque(self, name: str, binding: Any) -> Any:
        """Return the results of a layer that stands for a binding which cannot be read."""
        args = [self.scope.get(var) for var in plain.variables_read(binding.value)]
        return self.add(name, tensors_in(args), binding.var.ty, {})

    def construct(self, name: str, args: list[Ref], **attrs: Any) -> Ref:
        result = Ref(f"{name} {len(self.module.layers)}")
        names = tuple(arg.name for arg in args)
        self.module.layers.append(Layer("", name, names, (result.name,), attrs))
        return result

    def add(
        self, op: str, args: list[Ref], kind: Any, attrs: Any, defaults: tuple[str, ...] = ()
    ) -> Any:
        """List a layer whose results have this type, and return them."""
        variables = [i for i, arg in enumerate(args) if arg.name not in self.module.constants]
        if self.next_block is not None and variables:
            self.in_dataflow, self.next_block, first = self.next_block, None, variables[0]
            args[first] = self.construct("block", [args[first]], dataflow=self.in_dataflow)
        results = self.results(f"layer {len(self.module.layers)}", kind)
        given, taken = (tuple(ref.name for ref in refs) for refs in (args, tensors_in(results)))
        self.module.layers.append(Layer("", op, given, taken, attrs, defaults=defaults))
        return results

    def results(self, name: str, kind: Any) -> Any:
        """Return new tensors of this type, and keep each one's shape and dtype if it has them."""
        if kind_of(kind) == "TupleType":
            return tuple(self.results(f"{name}.{i}", field) for i, field in enumerate(kind.fields))
        if kind_of(kind) == "TensorType":
            with suppress(Unreadable):
                shape = tuple(map(int, self.shape(kind)))
                self.module.types[name] = InputSpec(name, shape, plain.dtype_of(kind))
        return Ref(name)


def without_symbols(op: str, value: Any) -> Any:
    """Return an attribute with -1 for the one extent that reshape can infer, or raise."""
    count = sum(isinstance(leaf, Symbolic) for leaf in leaves_of(value))
    if count > (op == "relax.reshape" and 0 not in leaves_of(value)):
        raise NeedsSizes
    return mapped(lambda leaf: -1 if isinstance(leaf, Symbolic) else leaf, value)
