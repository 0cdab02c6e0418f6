"""A builder with dynamic extents. Each node must be valid at every size that it will run at."""

from dataclasses import replace
from random import Random
from typing import Any

from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.operators.draft import Bounds, Rejected, Tensor, coin_flip, with_extent
from relayfuzz.operators.dynamic import DYNAMIC
from relayfuzz.operators.record import Dynamic, Operator
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array, Shape
from relayfuzz.program.types import Extent, TensorType
from relayfuzz.reference.types import fit_dim
from relayfuzz.reference.validate import result_of


class DynamicShapeBuilder(ProgramBuilder):
    """A builder in which one extent is dynamic, and the compiler is told nothing of it."""

    def __init__(self, rng: Random, config: GeneratorConfig) -> None:
        super().__init__(rng, config)
        self.sizes = {"n": rng.choice([3, 4, 5, 6])}
        self.other_sizes = [{"n": rng.choice([1, 2])}, {"n": rng.choice([7, 8, 9, 12])}]
        """The sizes of the further sets of inputs."""
        self.extents = {self.sizes["n"]: Extent.parse("n")}
        """The extents that are dynamic: every input axis that has one is marked so."""
        self.resized: dict[str, list[Array]] = {}
        """The data, at each of `other_sizes`, of each value that depends on a dynamic input."""

    def shape(self, rank: int) -> Shape:
        shape = super().shape(rank)
        if not rank or (self.nodes and coin_flip(self)):
            return shape
        axis = 0 if coin_flip(self, 0.7) else self.rng.randrange(rank)
        return with_extent(shape, axis, self.dynamic_extent())

    def dynamic_extent(self) -> int:
        """Return an extent that will be marked dynamic."""
        return self.sizes["n"]

    def input_shape(self, name: str, variant: int) -> Shape:
        others = self.resized.get(name)
        return others[variant % len(others)].shape if others else super().input_shape(name, variant)

    def add_leaf(self, prefix: str, x: Array) -> Tensor:
        leaf = super().add_leaf(prefix, x)
        self.resized.pop(leaf.name, None)  # An attempt that was undone may have used the name.
        return leaf

    def new_input(self, dtype: str, shape: Shape, within: Bounds | None) -> Tensor:
        x = super().new_input(dtype, shape, within)
        if not (marked := self.dynamic_axes(shape)):
            return x
        shapes = (
            tuple(marked[axis].at(sizes) if axis in marked else n for axis, n in enumerate(shape))
            for sizes in self.other_sizes
        )
        self.resized[x.name] = [self.contents(dtype, other, within) for other in shapes]
        is_named = not self.config.backend.has_unnamed_extents
        extents = tuple(extent.source() for extent in marked.values()) if is_named else None
        return self.apply(DYNAMIC, x, axes=tuple(marked), extents=extents)

    def dynamic_axes(self, shape: Shape) -> dict[int, Extent]:
        """Return the axes to mark in a new input of this shape, each with its extent."""
        return {axis: self.extents[n] for axis, n in enumerate(shape) if n in self.extents}

    def reuse_weight(self, name: str) -> float:
        """Return 0 for a dynamic input, and the usual weight for any other value.

        Such an input is used only through its `dynamic` node, which must stay in the program.
        """
        marked = name in self.resized and name not in self.nodes
        return 0 if marked else super().reuse_weight(name)

    def apply(self, op: str, /, *args: Tensor, item: int | None = None, **attrs: Any) -> Tensor:
        dynamic, record = (
            any(x.name in self.resized for x in args),
            self.config.frontend.operators[op],
        )
        if dynamic and op != DYNAMIC and not self.takes(record, args, attrs):
            raise Rejected
        y = super().apply(op, *args, item=item, **attrs)
        self.resized.pop(y.name, None)
        if dynamic:
            columns = zip(*map(self.at_other_sizes, args), strict=True)
            results = [result_of(record, self.nodes[y.name], column) for column in columns]
            if any(x.ndim != y.rank or x.size > 16 * self.size_limit for x in results):
                raise Rejected
            self.resized[y.name] = results
            self.require_dynamic_form(record, self.nodes[y.name], y.name)
        return y

    def at_other_sizes(self, x: Tensor) -> list[Array]:
        """Return the value's data at each of `other_sizes`."""
        return self.resized.get(x.name) or [self.values[x.name].native] * len(self.other_sizes)

    def takes(self, op: Operator, args: tuple[Tensor, ...], attrs: dict[str, Any]) -> bool:
        """Return whether the operator accepts the dynamic axes that these arguments have."""
        if op.needs_extents(attrs):
            return False
        if Dynamic.BATCH not in op.takes_dynamic:
            return Dynamic.INPUT_AXES in op.takes_dynamic
        x, *weights = args
        batch_only = all(other.shape[1:] == x.shape[1:] for other in self.at_other_sizes(x))
        return batch_only and not any(weight.name in self.resized for weight in weights)

    def require_dynamic_form(self, op: Operator, node: Node, name: str) -> None:
        """Raise `Inexpressible` if the backend cannot take a new node with its dynamic axes."""


class SymbolicShapeBuilder(DynamicShapeBuilder):
    """A builder whose dynamic extents have names, and may be related: n, 2*n, n + 1 and m."""

    def __init__(self, rng: Random, config: GeneratorConfig) -> None:
        super().__init__(rng, config)
        self.other_sizes[0]["n"] = 1
        for extent in map(Extent.parse, rng.sample(["2*n", "n+1"], rng.choice([0, 0, 1, 2]))):
            self.extents[extent.at(self.sizes)] = extent
        if coin_flip(self, 0.4):
            self.sizes["m"] = m = rng.choice([n for n in (2, 3, 4, 5) if n not in self.extents])
            self.extents[m] = Extent.parse("m")
            changes = [*self.other_sizes, {"m": rng.choice([1, 7, 9])}]
            self.other_sizes = [self.sizes | change for change in changes]

    def dynamic_extent(self) -> int:
        return self.rng.choice(list(self.extents)) if self.nodes else self.sizes["n"]

    def dynamic_axes(self, shape: Shape) -> dict[int, Extent]:
        """Return the axes to mark. An extent such as 2*n waits for an input that defines n."""
        marks = (node.attrs["extents"] for node in self.nodes.values() if node.op == DYNAMIC)
        is_defined = self.sizes["n"] in shape or any("n" in extents for extents in marks)
        marked = super().dynamic_axes(shape).items()
        return {axis: e for axis, e in marked if is_defined or e.source() in self.sizes}

    def takes(self, op: Operator, args: tuple[Tensor, ...], attrs: dict[str, Any]) -> bool:
        return True

    def require_dynamic_form(self, op: Operator, node: Node, name: str) -> None:
        args = list(map(self.type_of, node.args))
        # The compiler must prove that operands fit, which it may not manage for n // 2.
        if sum(not kind.is_static for kind in args) > 1 and any(None in x.dims for x in args):
            raise Rejected
        self.config.backend.require_form(op, node, args, self.type_of(name))

    def type_of(self, name: str) -> TensorType:
        """Return a value's type, with each extent in terms of the names if it is linear in them."""
        x = self.handle(name)
        seen = list(zip(self.other_sizes, self.at_other_sizes(x), strict=True))
        dims = (
            fit_dim(self.sizes, extent, [(sizes, other.shape[axis]) for sizes, other in seen])
            for axis, extent in enumerate(x.shape)
        )
        return TensorType(x.dtype, x.shape, tuple(dims))


def start_dynamic(
    kind: type[DynamicShapeBuilder], rng: Random, config: GeneratorConfig
) -> ProgramBuilder | None:
    """Return a builder of this kind if dynamic shapes were asked for, and else now and then."""
    if DYNAMIC in config.ops or (not config.ops and rng.random() < config.backend.dynamic_share):
        return kind(rng, replace(config, ops=tuple(op for op in config.ops if op != DYNAMIC)))
    return None
