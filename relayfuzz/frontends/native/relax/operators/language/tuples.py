"""Tuples, which may hold tuples."""

from itertools import combinations

from relayfuzz.frontends.native.operators.attributes import Natural, Widths
from relayfuzz.operators.construct import Construct
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.relax import Operand
from relayfuzz.operators.spelling import Code
from relayfuzz.program.tensors import DTYPES, Array, require


def field(*fields: Array, index: Natural = 0, groups: Widths = (), inline: bool = False) -> Array:
    """Return one of the fields, which is read out of a tuple of them all.

    Each of `groups` is the start and end of a run of fields that form an inner tuple. Each tuple is
    bound to a variable, unless they are `inline`.
    """
    require(index < len(fields), f"there is no field {index} among {len(fields)}")
    require(all(start < end <= len(fields) for start, end in groups), "a group is out of range")
    for (a, b), (c, e) in combinations(sorted(groups), 2):
        require(a == c or b <= c or e <= b, "two groups overlap, and neither holds the other")
    return fields[index]


def write_tuple(*fields: Operand, index: int, groups: Widths, inline: bool, builder: str) -> Code:
    def bound(source: str) -> str:
        return source if inline else f"{builder}.emit({source})"

    # Each entry has the range of fields that it holds, its source, and the way to field `index`.
    entries = [(i, i + 1, x.source, list[int]()) for i, x in enumerate(fields)]
    for start, end in [*sorted(groups, key=lambda group: group[1] - group[0]), (0, len(fields))]:
        inner = [entry for entry in entries if start <= entry[0] < end]
        steps = [[i, *path] for i, (a, b, _, path) in enumerate(inner) if a <= index < b]
        packed = bound(f"relax.Tuple([{', '.join(source for _, _, source, _ in inner)}])")
        others = [entry for entry in entries if entry not in inner]
        entries = sorted([*others, (start, end, packed, steps[0] if steps else [])])
    ((_, _, source, (*outer, last)),) = entries
    for step in outer:
        source = bound(f"relax.TupleGetItem({source}, {step})")
    return Code(f"relax.TupleGetItem({source}, {last})")


def draw_tuple(d: Draft) -> Call:
    fields = [d.tensor(DTYPES) for _ in range(d.rng.randint(1, 4))]
    index, start, end, groups = d.rng.randrange(len(fields)), 0, len(fields), []
    while coin_flip(d, 0.55):
        start = d.rng.randrange(start, end)
        groups.append((start, end := d.rng.randint(start + 1, end)))
    return call(*fields, index=index, groups=tuple(groups) or None, inline=maybe(d, True, 0.2))


OPERATORS = [
    Construct(
        name="tuple",
        argument_dtypes=None,
        meaning=field,
        draw=draw_tuple,
        relax=write_tuple,
        share=3,
    )
]
