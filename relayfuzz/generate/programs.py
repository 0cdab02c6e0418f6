"""Draws a whole case: the program, its sets of inputs, and how to run it."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import accumulate
from random import Random

from relayfuzz.errors import BadInput
from relayfuzz.frontends.native.operators.language.construct import Construct
from relayfuzz.frontends.native.operators.language.dynamic import DYNAMIC
from relayfuzz.generate import data
from relayfuzz.generate.dynamic import DynamicSketch
from relayfuzz.generate.focus import Focus
from relayfuzz.generate.inputs import more_inputs
from relayfuzz.generate.reckless import RecklessSketch
from relayfuzz.generate.sketch import Sketch
from relayfuzz.operators import motifs_of, operators_of
from relayfuzz.operators.draft import Rejected, Tensor, flip
from relayfuzz.operators.record import Operator
from relayfuzz.program.case import ALL_EXECUTORS, EXECUTORS, OPTIONAL_PASSES, Case, Run
from relayfuzz.program.dialect import RELAY
from relayfuzz.program.graph import Program

# Shares of the Relay programs. The graph executor takes few with constructs, and no dynamic one.
RECKLESS_SHARE = 0.25
DYNAMIC_SHARE = 0.07
LANGUAGE_SHARE = 0.12

# Shares of the steps by which a program grows.
MOTIF_SHARE = 0.2
CONSTRUCT_SHARE = 0.5


def rng_for(seed: int, index: int) -> Random:
    """Each program of a campaign has its own stream, so that any lane can draw it."""
    return Random(f"{seed}:{index}")


def drawable(focus: Focus) -> list[str]:
    ops = list(operators_of(focus.source))
    is_respelled = focus.dialect != RELAY and focus.source == "relay"
    return [op for op in ops if operators_of(focus.source)[op].relax] if is_respelled else ops


def draw_case(rng: Random, focus: Focus) -> Case:
    sketch = draw_sketch(rng, focus)
    if not sketch.nodes and focus.shunned:  # All that was asked for is known to fail.
        return draw_case(rng, replace(focus, shunned={}))
    if not sketch.nodes:
        raise BadInput("no program can be made of those operators and dtypes; widen the choice")
    program = sketch.program()
    case = Case(program, draw_run(sketch, program), tuple(more_inputs(sketch, program)))
    return case.in_dialect(focus.dialect)


def draw_sketch(rng: Random, focus: Focus) -> Sketch:
    is_relay = focus.source == "relay"
    # Reckless programs are short, and so they are the more common where all must be short.
    reckless_share = min(RECKLESS_SHARE, 2 / focus.max_nodes)
    if is_relay and focus.strays and not focus.ops and rng.random() < reckless_share:
        grow_recklessly(reckless := RecklessSketch(rng, focus))
        if reckless.nodes:
            return reckless
    sketch: Sketch
    has_language = is_relay and focus.dialect == RELAY
    if DYNAMIC in focus.ops or (has_language and not focus.ops and rng.random() < DYNAMIC_SHARE):
        sketch = DynamicSketch(rng, replace(focus, ops=tuple(o for o in focus.ops if o != DYNAMIC)))
    else:
        sketch = Sketch(rng, focus)
    size = round(focus.max_nodes ** rng.betavariate(2.2, 1.4))
    grow(sketch, size, with_constructs=has_language and flip(sketch, LANGUAGE_SHARE))
    return sketch


def grow(sketch: Sketch, size: int, *, with_constructs: bool = False) -> None:
    """Add operators and motifs until the program has about `size` nodes."""
    rng, focus = sketch.rng, sketch.focus
    table = operators_of(focus.source)
    ops, motifs = [op for op in table.values() if op.in_relay], motifs_of(focus.source)
    weights = list(accumulate(op.weight for op in ops))
    constructs = [op for op in ops if isinstance(op, Construct)]
    for _ in range(200 + 20 * size):
        if len(sketch.nodes) >= size:
            return
        if focus.ops and (not sketch.nodes or flip(sketch)):
            sketch.attempt(partial(add_operator, op=table[rng.choice(focus.ops)]))
        elif with_constructs and flip(sketch, CONSTRUCT_SHARE):
            (op,) = rng.choices(constructs, [op.share for op in constructs])
            sketch.attempt(partial(add_operator, op=op))
        elif motifs and size - len(sketch.nodes) > 1 and flip(sketch, MOTIF_SHARE):
            sketch.attempt(rng.choice(motifs))
        else:
            sketch.attempt(partial(add_any_operator, ops=ops, weights=weights), tries=50)


def add_operator(sketch: Sketch, op: Operator) -> Tensor:
    drawn = op.draw(sketch)
    return sketch.apply(op.name, *drawn.args, **drawn.attrs)


def add_any_operator(sketch: Sketch, ops: list[Operator], weights: list[float]) -> Tensor:
    return add_operator(sketch, *sketch.rng.choices(ops, cum_weights=weights))


def grow_recklessly(sketch: RecklessSketch) -> None:
    """A short program with one operator twice: outside its defined domain, and inside it."""
    grow(sketch, sketch.rng.choice([0, 0, 1, 2]))
    ops = [op for op in operators_of("relay").values() if op.strays]

    def stray(sketch: Sketch) -> None:
        op = sketch.rng.choice(ops)
        sketch.style = data.wild
        if not sketch.values[add_operator(sketch, op).name].left_domain:
            raise Rejected
        sketch.style = data.ordinary
        sketch.attempt(partial(add_operator, op=op), tries=8)

    sketch.attempt(stray, tries=20)


def draw_run(sketch: Sketch, program: Program) -> Run:
    # Only level 4 combines three or more like branches from one value.
    branches = Counter((node.op, node.args[:1]) for node in program.nodes.values())
    highest = 40 if max(branches.values()) >= 3 else 3
    (opt_level,) = sketch.rng.choices([0, 1, 2, 3, 4], [1, 1, 3, 12, highest])
    count = sketch.rng.randint(1, 2) if flip(sketch, 0.15) else 0
    unfit = {name for op in program.ops for name in operators_of(program.source)[op].spoilt_by}
    passes = tuple(sketch.rng.sample([p for p in OPTIONAL_PASSES if p not in unfit], count))
    executors = ALL_EXECUTORS if flip(sketch, 0.02) else EXECUTORS
    return Run(sketch.focus.targets, executors, opt_level, passes, host_cpu=flip(sketch, 0.25))
