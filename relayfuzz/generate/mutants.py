"""Brings a saved program into a sketch, with a few changes."""

from random import Random

from relayfuzz.generate.sketch import Sketch
from relayfuzz.operators import operators_of
from relayfuzz.operators.draft import Rejected, Tensor, flip
from relayfuzz.operators.relay.language.dynamic import DYNAMIC
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import DTYPES, Array


def graft(sketch: Sketch, saved: Program) -> None:
    """In another dtype, on values that the sketch has, or with operators drawn anew."""
    if DYNAMIC in saved.ops or not saved.leaves:
        raise Rejected
    old = sketch.rng.choice([x.dtype.name for x in saved.leaves.values()])
    new = sketch.dtype(DTYPES) if flip(sketch) else old

    def leaf(name: str, x: Array) -> Tensor:
        dtype = new if x.dtype.name == old else x.dtype.name
        if name in saved.constants or not x.size:
            return sketch.constant(x, dtype)
        bounds = (float(x.min()), float(x.max())) if flip(sketch, 0.3) else None
        return sketch.exactly(dtype, x.shape, bounds)

    made = {name: leaf(name, x) for name, x in saved.leaves.items()}
    for name, node in saved.nodes.items():
        made[name] = mutant(sketch, node, [made[arg] for arg in node.args])


def mutant(sketch: Sketch, node: Node, args: list[Tensor]) -> Tensor:
    if flip(sketch, 0.3):
        drawn = operators_of(sketch.focus.source)[node.op].draw(sketch)
        return sketch.apply(node.op, *drawn.args, **drawn.attrs)
    return sketch.apply(node.op, *args, item=node.item, **some_of(sketch.rng, node))


def some_of(rng: Random, node: Node) -> dict[str, object]:
    return {name: value for name, value in node.attrs.items() if rng.random() < 0.85}
