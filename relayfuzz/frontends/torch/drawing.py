"""Draws programs that one of Relax's conversions can take whole, and picks their conversion.

A converter declines a whole program for one operator that it lacks.
"""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from relayfuzz.frontends.torch.extents import LEAST_SIZE
from relayfuzz.frontends.torch.lacking import LACKING
from relayfuzz.frontends.torch.layers import LAYERS
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.dynamic_shapes import SymbolicShapeBuilder, start_dynamic
from relayfuzz.operators.draft import Rejected
from relayfuzz.operators.dynamic import DYNAMIC
from relayfuzz.operators.record import Operator
from relayfuzz.program.graph import Node

UNRESTRICTED_SHARE = 0.05
"""The share of programs that may have any operator, for a build whose converter has gained one."""
AIMS = {"": 4, "undecomposed": 2, "fx": 3, "fx-layers": 1}
"""The weight with which a program is built for each conversion."""


class ExportedShapeBuilder(SymbolicShapeBuilder):
    """A builder whose dynamic extents have only the sizes that `torch.export` takes."""

    def __init__(self, rng: Random, config: GeneratorConfig) -> None:
        super().__init__(rng, config)
        self.other_sizes = [
            {name: max(size, LEAST_SIZE) for name, size in sizes.items()}
            for sizes in self.other_sizes
        ]

    def require_dynamic_form(self, op: Operator, node: Node, name: str) -> None:
        """Raise `Rejected` if an extent of the result would make the export hold for few sizes.

        PyTorch guards on whether an extent is 0 or 1, and on where a slice clamps.
        """
        if None in self.type_of(name).dims:
            raise Rejected
        shapes = [self.handle(name).shape, *(x.shape for x in self.resized[name])]
        for sizes in zip(*shapes, strict=True):
            if min(sizes) < min(LEAST_SIZE, max(sizes)):
                raise Rejected


def able_conversions(ops: Collection[str]) -> list[str]:
    """Return the conversions that lack none of these operators."""
    return [name for name in AIMS if LACKING[name].isdisjoint(ops)]


def useful_conversions(ops: Collection[str], *, may_lack: bool = False) -> list[str]:
    """Return the conversions for these operators. One that makes layers needs some to make."""
    able = able_conversions(() if may_lack else ops)
    return [name for name in able if name != "fx-layers" or not LAYERS.keys().isdisjoint(ops)]


def start_program(rng: Random, config: GeneratorConfig) -> ProgramBuilder:
    """Return a builder that leaves out what a random conversion lacks."""
    lacking: frozenset[str] = frozenset()
    if (able := able_conversions(config.ops)) and rng.random() >= UNRESTRICTED_SHARE:
        lacking = LACKING[rng.choices(able, [AIMS[name] for name in able])[0]]
    config = replace(config, left_out=config.left_out | lacking)
    dynamic = None if DYNAMIC in lacking else start_dynamic(ExportedShapeBuilder, rng, config)
    return dynamic or ProgramBuilder(rng, config)


def draw_conversion(rng: Random, ops: Collection[str]) -> str:
    """Return a conversion that has all these operators, or else the usual one.

    A short program may get any: little is lost with it, and some forms of an operator may convert.
    """
    is_free = len({*ops}) <= 2 and DYNAMIC not in ops and rng.random() < 0.3
    able = useful_conversions(ops, may_lack=is_free)
    return rng.choice(able) if able else ""
