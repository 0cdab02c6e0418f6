"""A builder in which one extent is `Any`. Each node must be valid at every size it will run at."""

from random import Random
from typing import Any

from relayfuzz.frontends.native.operators.language.dynamic import DYNAMIC
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.operators import operators_of
from relayfuzz.operators.draft import Bounds, Rejected, Tensor, coin_flip, with_extent
from relayfuzz.operators.record import Dynamic
from relayfuzz.program.tensors import Array, Shape
from relayfuzz.reference.validate import result_of


class DynamicShapeBuilder(ProgramBuilder):
    def __init__(self, rng: Random, config: GeneratorConfig) -> None:
        super().__init__(rng, config)
        self.extent = rng.choice([3, 4, 5, 6])
        """The extent that is dynamic: every input axis that has it is marked so."""
        self.other_extents = (rng.choice([1, 2]), rng.choice([7, 8, 9, 12]))
        self.resized: dict[str, list[Array]] = {}
        """The data, at each of `other_extents`, of each value that depends on a dynamic input."""

    def shape(self, rank: int) -> Shape:
        shape = super().shape(rank)
        if not rank or (self.nodes and coin_flip(self)):
            return shape
        return with_extent(
            shape, 0 if coin_flip(self, 0.7) else self.rng.randrange(rank), self.extent
        )

    def input_shape(self, name: str, variant: int) -> Shape:
        others = self.resized.get(name)
        return others[variant % len(others)].shape if others else super().input_shape(name, variant)

    def add_leaf(self, prefix: str, x: Array) -> Tensor:
        leaf = super().add_leaf(prefix, x)
        self.resized.pop(leaf.name, None)  # An attempt that was undone may have used the name.
        return leaf

    def new_input(self, dtype: str, shape: Shape, within: Bounds | None) -> Tensor:
        x = super().new_input(dtype, shape, within)
        if not (axes := tuple(axis for axis, n in enumerate(shape) if n == self.extent)):
            return x
        self.resized[x.name] = [
            self.contents(dtype, tuple(other if n == self.extent else n for n in shape), within)
            for other in self.other_extents
        ]
        extents = None if self.config.backend.has_unnamed_extents else ("n",) * len(axes)
        return self.apply(DYNAMIC, x, axes=axes, extents=extents)

    def reuse_weight(self, name: str) -> float:
        """Return 0 for a dynamic input, and the usual weight for any other value.

        Such an input is used only through its `dynamic` node, which must stay in the program.
        """
        marked = name in self.resized and name not in self.nodes
        return 0 if marked else super().reuse_weight(name)

    def apply(self, op: str, /, *args: Tensor, item: int | None = None, **attrs: Any) -> Tensor:
        dynamic = any(x.name in self.resized for x in args)
        if (
            dynamic
            and op != DYNAMIC
            and (operators_of("relay")[op].needs_extents(attrs) or not self.takes(op, args))
        ):
            raise Rejected
        y = super().apply(op, *args, item=item, **attrs)
        self.resized.pop(y.name, None)
        if dynamic:
            record, node = operators_of("relay")[op], self.nodes[y.name]
            columns = zip(*map(self.at_other_extents, args), strict=True)
            results = [result_of(record, node, column) for column in columns]
            if any(x.ndim != y.rank or x.size > 16 * self.size_limit for x in results):
                raise Rejected
            self.resized[y.name] = results
        return y

    def at_other_extents(self, x: Tensor) -> list[Array]:
        """Return the value's data at each of `other_extents`."""
        return self.resized.get(x.name) or [self.values[x.name].native] * len(self.other_extents)

    def takes(self, op: str, args: tuple[Tensor, ...]) -> bool:
        """Return whether the operator accepts the dynamic axes that these arguments have."""
        if Dynamic.BATCH not in (taken := operators_of("relay")[op].takes_dynamic):
            return Dynamic.INPUT_AXES in taken
        x, *weights = args
        batch_only = all(other.shape[1:] == x.shape[1:] for other in self.at_other_extents(x))
        return batch_only and not any(weight.name in self.resized for weight in weights)
