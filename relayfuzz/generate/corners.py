"""Goes through a frontend's corners in turn, since random programs meet each one too seldom.

A corner is an operator with one dtype, conversion or dynamic shape, or else a pass. A lap has every
corner once. The order follows from a seed, so a campaign that is continued goes on where it was.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random

from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import (
    add_operator,
    draw_case,
    drawable,
    finish_case,
    start_builder,
)
from relayfuzz.operators.construct import Construct
from relayfuzz.operators.draft import Rejected, invited_by
from relayfuzz.operators.dynamic import DYNAMIC
from relayfuzz.operators.record import Operator
from relayfuzz.program.case import Case, Run

SIDE_BY_SIDE = 6
"""The number of operators that share a module, and so the fixed costs of compiling it."""
TRIES = 8
PROGRAMS_A_PASS, PROGRAMS_A_PATTERN = 3, 10
"""A pass that has motifs gets more programs in a lap, as many of them are near misses."""
NODES_A_PASS = 4


@dataclass(frozen=True)
class OperatorCorners:
    """Operators to run side by side, each on inputs of its own."""

    ops: tuple[str, ...]
    conversion: str = ""
    dtype: str | None = None
    is_dynamic: bool = False

    def draw(self, rng: Random, config: GeneratorConfig) -> Case | None:
        """Return a case with each operator that can be drawn so, or None if none can."""
        builder = start_builder(rng, replace(config, ops=self.ops + (DYNAMIC,) * self.is_dynamic))
        builder.home_dtype = self.dtype or builder.home_dtype
        for name in self.ops:
            builder.forget_values()
            builder.attempt(partial(self.add, op=config.frontend.operators[name]), TRIES)
        if not builder.nodes:
            return None
        run = Run(config.backend, config.targets, conversion=self.conversion)
        return replace(finish_case(builder), run=run)

    def add(self, builder: ProgramBuilder, op: Operator) -> None:
        """Add a node of the operator. Raises `Rejected` if it has missed the corner."""
        earlier = len(builder.nodes)
        result = add_operator(builder, op)
        added = list(builder.nodes.values())[earlier:]
        data = builder.values[(*added[-1].args, result.name)[0]]
        is_dynamic = any(node.op == DYNAMIC for node in added)
        if self.dtype not in (None, data.dtype) or (self.is_dynamic and not is_dynamic):
            raise Rejected


@dataclass(frozen=True)
class PassCorner:
    """A pass to apply to a short program that is built to make it fire."""

    name: str

    def draw(self, rng: Random, config: GeneratorConfig) -> Case:
        return draw_case(rng, replace(config, passes=(self.name,), max_nodes=NODES_A_PASS))


Corner = OperatorCorners | PassCorner


@cache
def lap(config: GeneratorConfig, seed: int) -> list[Corner]:
    """Return every corner. Those of one dtype come last, as fewer faults need one."""
    rng, frontend, backend = Random(seed), config.frontend, config.backend
    usual: list[OperatorCorners] = []
    by_dtype: list[OperatorCorners] = []
    for op in drawable(config):
        if not op.frequency or isinstance(op, Construct):
            continue
        alone = partial(OperatorCorners, (op.name,))
        conversions = frontend.conversions_for([op.name], backend)
        usual += map(alone, conversions)
        usual += (
            alone(c, None, True) for c in frontend.conversions_for([op.name, DYNAMIC], backend)
        )
        dtypes = filter(config.allows, op.dtypes if conversions else ())
        by_dtype += (alone(rng.choice(conversions), dtype) for dtype in dtypes)
    passes = backend.pass_names if config.source == backend.native_source else []
    invited = {name for motif in frontend.motifs for name in invited_by(motif)}
    aimed = [
        PassCorner(name)
        for name in passes
        if name not in config.left_out
        for _ in range(PROGRAMS_A_PATTERN if name in invited else PROGRAMS_A_PASS)
    ]
    parts = [*grouped(rng, usual), *aimed], [*grouped(rng, by_dtype)]
    return [corner for part in parts for corner in rng.sample(part, len(part))]


def grouped(rng: Random, singles: Sequence[OperatorCorners]) -> Iterator[Corner]:
    """Yield the corners of single operators in random groups, each with one setting."""
    by_setting: dict[OperatorCorners, list[str]] = {}
    for corner in rng.sample(singles, len(singles)):
        by_setting.setdefault(replace(corner, ops=()), []).extend(corner.ops)
    for setting, ops in by_setting.items():
        for start in range(0, len(ops), SIDE_BY_SIDE):
            yield replace(setting, ops=tuple(ops[start : start + SIDE_BY_SIDE]))
