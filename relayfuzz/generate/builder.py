"""A program under construction, evaluated as it grows so that its values stay worth judging."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from relayfuzz.generate import data
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.operators.draft import RANKS, Bounds, Rejected, Tensor, coin_flip
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import BFLOAT16, DTYPES, Array, Dtypes, IllTyped, Shape, is_float
from relayfuzz.reference.documented import violations
from relayfuzz.reference.evaluate import QUICK_SAMPLES, evaluate_node
from relayfuzz.reference.traits import node_traits
from relayfuzz.reference.validate import results_of
from relayfuzz.reference.value import Value

COMMON_DTYPES = {"float32": 8.0, "int32": 4.0, "int64": 2.0, "float64": 1.5}
LOOSEST, LOOSEST_BFLOAT16 = (0.05, 0.1), (0.25, 0.5)
"""The most tolerance that a value may have: a share of its size, and the least size that counts.

A single sum in bfloat16 takes 3%.
"""
EXTENTS = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8)
VECTOR_EXTENTS = (9, 15, 16, 17, 31, 32, 33, 64)
"""Extents on either side of a vector's width, where vectorised loops get a tail."""
GRID_EXTENTS = (33, 48, 63, 65, 96, 100, 128, 129, 255, 257, 513, 1024, 1025, 2050)
"""Extents that span several warps or blocks of a GPU, most of them with a part left over."""


class ProgramBuilder:
    """A random program under construction. It implements `Draft`, which documents its methods."""

    def __init__(self, rng: Random, config: GeneratorConfig) -> None:
        self.config = config
        self.use_random(rng)
        # It has a stream of its own, so that what is avoided changes no other choice.
        luck = self.noise.spawn(1)[0].random()
        self.avoided = [pattern for pattern, chance in config.avoided.items() if luck < chance]
        self.home_dtype = self.dtype(DTYPES)
        """The dtype that most new inputs get, so that they can be combined."""
        self.is_for_cuda = "cuda" in config.targets
        large, share = (8200, 0.6) if self.is_for_cuda else (20_000, 0.04)
        self.size_limit = large if coin_flip(self, share) else 600
        self.style: data.Style = data.ordinary
        self.values: dict[str, Value] = {}
        self.nodes: dict[str, Node] = {}
        self.input_bounds: dict[str, Bounds | None] = {}
        self.uses: Counter[str] = Counter()
        self.invited: list[str] = []
        """The passes that the program's motifs were built for."""
        self.forgotten = 0
        """The number of values, from the first on, that no new node may use."""

    def use_random(self, rng: Random) -> None:
        """Take all further choices and data from this generator."""
        self.rng = rng
        self.noise = np.random.default_rng(rng.getrandbits(64))

    def attempt(self, grow: Callable[["ProgramBuilder"], object], tries: int = 1) -> bool:
        """Call `grow` until it succeeds, at most `tries` times, and return whether it did.

        All that a failed call added is removed again.
        """
        kept = len(self.values)
        try:
            grow(self)
        except (Rejected, IllTyped, Inexpressible):
            while len(self.values) > kept:
                name, _ = self.values.popitem()
                if node := self.nodes.pop(name, None):
                    self.uses.subtract(node.args)
                self.input_bounds.pop(name, None)
            return tries > 1 and self.attempt(grow, tries - 1)
        return True

    def forget_values(self) -> None:
        """Keep all further nodes apart from the values that there are now."""
        self.forgotten = len(self.values)

    def program(self) -> Program:
        """Return the finished program. Each unused node is an output, as are a few used ones."""
        outputs = tuple(name for name in self.nodes if not self.uses[name] or coin_flip(self, 0.06))
        leaves = {name: v.native for name, v in self.values.items() if name not in self.nodes}
        inputs = {name: leaves.pop(name) for name in self.input_bounds}
        return Program(self.config.source, inputs, leaves, dict(self.nodes), outputs).pruned()

    def input_shape(self, name: str, variant: int) -> Shape:
        """Return the shape that this input has in the further set of inputs number `variant`."""
        return self.values[name].centre.shape

    def is_fixed(self, name: str) -> bool:
        """Return whether this input keeps its value in every set of inputs, as a shape must."""
        return False

    # Arguments

    def tensor(
        self, dtypes: Dtypes, ranks: Sequence[int] = RANKS, within: Bounds | None = None
    ) -> Tensor:
        live = self.live(lambda x: x.dtype in dtypes and x.rank in ranks, within)
        if live and coin_flip(self, 0.98):
            return live
        adapt = self.config.frontend.adapt
        if adapt and coin_flip(self, 0.95) and (x := self.live(bool, None)):
            return adapt(self, x, dtypes, ranks, within)
        at_home = self.home_dtype in dtypes and coin_flip(self, 0.8)
        dtype = self.home_dtype if at_home else self.dtype(dtypes)
        (rank,) = self.rng.choices(ranks, [1 if rank in (0, 5) else 3 for rank in ranks])
        return self.new_input(dtype, self.shape(rank), within)

    def tensor_of_type(self, dtype: str, shape: Shape, within: Bounds | None = None) -> Tensor:
        live = self.live(lambda x: (x.dtype, x.shape) == (dtype, tuple(shape)), within)
        if live and coin_flip(self, 0.5):
            return live
        return (self.new_input if coin_flip(self, 0.6) else self.weights)(dtype, shape, within)

    def partner(self, x: Tensor, dtype: str | None = None, within: Bounds | None = None) -> Tensor:
        def broadcasts(y: Tensor) -> bool:
            pairs = zip(x.shape[::-1], y.shape[::-1], strict=False)
            return y.dtype == (dtype or x.dtype) and all(1 in (a, b) or a == b for a, b in pairs)

        live = self.live(lambda y: broadcasts(y) and y != x, within)
        if live and coin_flip(self, 0.6):
            return live
        if broadcasts(x) and self.is_within(x.name, within) and coin_flip(self, 0.08):
            return x
        if coin_flip(self, 0.3):  # Many rewrites fire on scalar constants alone.
            return self.weights(dtype or x.dtype, (), within)
        shape = x.shape
        if coin_flip(self):
            shape = tuple(
                1 if coin_flip(self, 0.3) else n for n in shape[self.rng.randint(0, x.rank) :]
            )
        elif x.rank < max(RANKS) and coin_flip(self, 0.15):
            shape = self.shape(1) + shape
        return (self.new_input if coin_flip(self, 0.6) else self.weights)(
            dtype or x.dtype, shape, within
        )

    def live(self, fits: Callable[[Tensor], bool], within: Bounds | None) -> Tensor | None:
        """Return a random existing value that fits, or None. Recent, unused ones are favoured."""
        latest = list(islice(reversed(self.values), min(len(self.values) - self.forgotten, 48)))[
            ::-1
        ]
        recent = [name for name in latest if name in self.nodes or name in self.input_bounds]
        choices = [
            x for x in map(self.handle, recent) if fits(x) and self.is_within(x.name, within)
        ]
        weights = [(1 + i) * self.reuse_weight(x.name) for i, x in enumerate(choices)]
        return self.rng.choices(choices, weights)[0] if any(weights) else None

    def reuse_weight(self, name: str) -> float:
        """Return the weight with which this value is picked as an argument.

        Nodes outweigh inputs, because fusion needs a node to feed a node: two that merely share an
        input stay apart.
        """
        if name not in self.nodes or self.values[name].has_collapsed:
            return 0.2
        return 1 if self.uses[name] else 8

    def is_within(self, name: str, within: Bounds | None) -> bool:
        x = self.values[name].centre
        return within is None or bool(((within[0] <= x) & (x <= within[1])).all())

    def handle(self, name: str) -> Tensor:
        """Return the `Tensor` by which draw functions refer to this value."""
        return Tensor(name, self.values[name].dtype, self.values[name].centre.shape)

    # Leaves

    def new_input(self, dtype: str, shape: Shape, within: Bounds | None) -> Tensor:
        x = self.add_leaf("x", self.contents(dtype, shape, within))
        self.input_bounds[x.name] = within
        return x

    def weights(self, dtype: str, shape: Shape, within: Bounds | None = None) -> Tensor:
        return self.add_leaf("c", self.contents(dtype, shape, within))

    def constant(self, value: Any, dtype: str) -> Tensor:
        return self.add_leaf("c", np.asarray(value).astype(dtype))

    def contents(self, dtype: str, shape: Shape, within: Bounds | None) -> Array:
        """Return random data in the current style. Raises `Rejected` if the shape is too large."""
        if math.prod(shape) > 16 * self.size_limit:
            raise Rejected
        return self.style(self.noise, dtype, tuple(shape), within)

    def add_leaf(self, prefix: str, x: Array) -> Tensor:
        name = f"{prefix}{len(self.values)}"
        self.values[name] = Value.given(x)
        return self.handle(name)

    def shape(self, rank: int) -> Shape:
        wide = 0.5 if self.size_limit > 1000 else 0.1
        shape = [
            self.rng.choice(VECTOR_EXTENTS if coin_flip(self, wide) else EXTENTS)
            for _ in range(rank)
        ]
        if self.is_for_cuda and rank and self.size_limit > 1000 and coin_flip(self, 0.6):
            shape = [self.rng.choice(EXTENTS) for _ in shape]
            shape[self.rng.randrange(rank)] = self.rng.choice(GRID_EXTENTS)
        while math.prod(shape) > self.size_limit // 2:
            axis = self.rng.randrange(rank)
            shape[axis] = (shape[axis] + 1) // 2
        if rank and coin_flip(self, 0.002):
            shape[self.rng.randrange(rank)] = 0
        return tuple(shape)

    def dtype(self, dtypes: Dtypes) -> str:
        choices = list(filter(self.config.allows, dtypes))
        if not choices:
            raise Rejected
        return self.rng.choices(choices, [COMMON_DTYPES.get(d, 1.0) for d in choices])[0]

    # Nodes

    def apply(self, op: str, /, *args: Tensor, item: int | None = None, **attrs: Any) -> Tensor:
        record = self.config.frontend.operators[op]
        attrs = {name: value for name, value in attrs.items() if value is not None}
        given = [self.values[x.name] for x in args]
        arrays = [value.native for value in given]
        results = results_of(record, attrs, arrays)
        if op in self.config.left_out or violations(record, attrs, arrays):
            raise Rejected
        if isinstance(results, tuple):
            item = self.rng.randrange(len(results)) if item is None else item
            results = results[item]
        if results.size > 4 * self.size_limit or results.ndim > max(RANKS) + 1:
            raise Rejected
        name, node = f"v{len(self.values)}", Node(op, tuple(x.name for x in args), attrs, item)
        self.config.frontend.require_form(self, node, results)
        self.values[name] = evaluate_node(record, node, given, QUICK_SAMPLES, self.noise)
        self.nodes[name] = node
        self.uses.update(node.args)
        if not self.worth_judging(self.values[name], given) or self.is_avoided(name):
            raise Rejected
        return self.handle(name)

    def worth_judging(self, value: Value, args: list[Value]) -> bool:
        """Return whether a fault would show in this value, so that its node is worth keeping.

        It must be defined, mostly judged, of modest size and tolerance, and as a rule not all
        equal.
        """
        x = value.centre
        if value.left_domain or np.count_nonzero(value.unjudged) > 0.05 * x.size:
            return False
        if is_float(x) and not (np.abs(x) < 1e6).all():
            return False
        share, least = LOOSEST_BFLOAT16 if value.dtype == BFLOAT16 else LOOSEST
        too_loose = value.tolerance > share * np.maximum(np.abs(x), least)
        if too_loose.sum() > 0.1 * x.size:
            return False
        # A value whose elements are all equal hides every fault before it.
        had_variety = any(arg.centre.size > 1 and not arg.has_collapsed for arg in args)
        return not (value.has_collapsed and had_variety) or coin_flip(self, 0.2)

    def is_avoided(self, name: str) -> bool:
        """Return whether this node completes a pattern that the program is to avoid."""

        def traits_at(name: str) -> list[str]:
            node = self.nodes[name]
            args = [self.values[arg].native for arg in node.args]
            constants = set(node.args) - self.nodes.keys() - self.input_bounds.keys()
            return node_traits(self.config.frontend.operators[node.op], node, args, constants)

        return any(pattern.match(name, self.nodes, traits_at) for pattern in self.avoided)
