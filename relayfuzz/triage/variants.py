"""Varies a minimal case one thing at a time, and says in words what was varied."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, get_args

import numpy as np

from relayfuzz.operators.spelling import literal
from relayfuzz.program.case import Case
from relayfuzz.program.tensors import is_integer
from relayfuzz.reference.traits import traits_of
from relayfuzz.shrink import attributes, contents, settings, shapes, structure
from relayfuzz.shrink.shrinker import Pass, is_sound

OTHER_DTYPES = ("float32", "int32", "int64", "float64", "int8", "uint8")


@dataclass(frozen=True)
class Variant:
    """A case that lacks some traits of the one that it was made from."""

    case: Case
    lost: tuple[str, ...]
    change: str
    """Words to follow "it passes", such as "without `mode`"."""


def other_dtypes(case: Case) -> Iterator[Case]:
    """Yield the case with the dtype of its first input or constant replaced, wherever it occurs."""
    program = case.program
    for old in [x.dtype.name for x in program.leaves.values()][:1]:
        for new in OTHER_DTYPES:
            leaves = {name: x for name, x in program.leaves.items() if x.dtype == old}
            for convert in (contents.converted, contents.convert_keeping_extremes):
                data = {name: convert(x, new) for name, x in leaves.items()}
                yield case.with_program(program.with_data(data))


def other_data(case: Case) -> Iterator[Case]:
    """Yield the case with new values in one tensor. What may be an index also gets zeros."""
    for index, (name, x) in enumerate(case.program.leaves.items()):
        data = contents.converted(np.asarray(contents.counting(x.shape) + index + 1), x.dtype.name)
        for other in [data, np.zeros_like(x)] if index and is_integer(x) else [data]:
            yield case.with_program(case.program.with_data({name: other}))


def other_choices(case: Case) -> Iterator[Case]:
    """Yield the case with another value for an attribute that is a flag, a float or a word."""
    for name, node in case.program.nodes.items():
        types = case.program.frontend.operators[node.op].attribute_types
        for key, value in node.attrs.items():
            others: dict[type, list[Any]] = {bool: [not value], float: [2.0, 0.5]}
            for other in others.get(type(value)) or choices_in(types.get(key)):
                yield attributes.with_attrs(case, name, {**node.attrs, key: other})


def other_conversions(case: Case) -> Iterator[Case]:
    """Yield a case that needs an unusual conversion with each of the other unusual ones."""
    known = case.program.frontend.conversions.get(case.run.backend.name, ())
    yield from (case.with_run(conversion=other) for other in known if case.run.conversion)


def choices_in(annotation: Any) -> list[str]:
    """Return the strings that an attribute's type lists."""
    if isinstance(annotation, str):
        return [annotation]
    return [choice for part in get_args(annotation) for choice in choices_in(part)]


SIMPLER: list[Pass] = [
    attributes.fewer_attributes,
    attributes.plainer_attributes,
    structure.fewer_arguments,
    settings.plainer_run,
    settings.usual_conversion,
    shapes.plainer_shapes,
    contents.plainer_data,
    contents.constants_as_inputs,
    contents.plainer_dtypes,
    shapes.smaller_extents,
    shapes.fewer_axes,
]
"""The passes of the shrinker that change one thing, and no operator."""
ALL = [other_dtypes, other_data, other_choices, other_conversions, *SIMPLER]
MAX_ALIKE = 2
"""The number of variants with the same dtypes that may lack the same traits."""


def variants_of(
    case: Case, passes: Sequence[Pass] = ALL, go_on: Callable[[], bool] = lambda: True
) -> list[Variant]:
    """Return valid variants that each lack some traits, those that lack fewest first."""
    traits, found = traits_of(case), dict[tuple[str, ...], Variant]()
    counts = Counter[tuple[str, ...]]()
    candidates = (other for propose in passes for other in propose(case))
    for other in takewhile(lambda _: go_on(), candidates):
        if not is_sound(other, case):
            continue
        kept, change = set(traits_of(other)), change_between(case, other)
        lost = tuple(trait for trait in traits if trait not in kept)
        kind = lost + tuple(x.dtype.name for x in other.program.leaves.values())
        if lost and (name := (change, *sorted(kept))) not in found and counts[kind] < MAX_ALIKE:
            found[name] = Variant(other, lost, change)
            counts[kind] += 1
    return sorted(found.values(), key=lambda variant: len(variant.lost))


def change_between(case: Case, other: Case) -> str:
    """Return words for how the other case differs."""
    before, after = case.program, other.program
    changes = []
    for name, x in before.leaves.items():
        y = after.leaves.get(name, x)
        if x.dtype != y.dtype:
            changes.append(f"with {y.dtype} in place of {x.dtype}")
        elif x.shape != y.shape:
            changes.append(f"with `{name}` of shape {list(y.shape)}")
        elif x.tobytes() != y.tobytes():
            values = literal(y.tolist()) if y.size <= 4 else "other values"
            changes.append(f"with {values} in `{name}`")
        elif name in before.constants and name in after.inputs:
            changes.append(f"with `{name}` as an input")
    for name, node in before.nodes.items():
        attrs, args = (now := after.nodes.get(name, node)).attrs, now.args
        changes += [f"with {len(args)} of the arguments of {node.op}"] * (args != node.args)
        changes += [
            f"with `{key}={literal(attrs[key])}`" if key in attrs else f"without `{key}`"
            for key, value in node.attrs.items()
            if repr(attrs.get(key)) != repr(value)  # NaN differs from itself.
        ]
    words = " and ".join(dict.fromkeys([*changes, *changed_settings(case, other)]))
    return words.replace(" and with `", " and `") if words.startswith("with ") else words


def changed_settings(case: Case, other: Case) -> Iterator[str]:
    old, new = case.run, other.run
    yield from (f"without the pass {name}" for name in old.passes if name not in new.passes)
    dropped = Counter(old.schedule) - Counter(new.schedule)
    yield from (f"without the schedule's {step.primitive}" for step in dropped)
    if old.pipeline != new.pipeline:
        yield "with the usual pipeline"
    if old.conversion != new.conversion:
        yield f"with the {new.conversion or 'usual'} conversion"
    if old.opt_level != new.opt_level:
        yield f"at opt level {new.opt_level}"
    if old.targets != new.targets:
        yield f"on {', '.join(new.targets)}"
    if old.host_cpu != new.host_cpu:
        yield "for a generic CPU"


def changes_of(variants: Sequence[Variant]) -> list[str]:
    """Return how the variants differ, with all that replace one dtype in one phrase."""
    dtypes: dict[str, list[str]] = {}
    for change in dict.fromkeys(variant.change for variant in variants):
        swap = re.fullmatch(r"with (\w+) (in place of \w+)", change)
        dtypes.setdefault(swap[2] if swap else change, []).extend([swap[1]] if swap else [])
    return [
        f"with {' or '.join(filter(None, [', '.join(new[:-1]), new[-1]]))} {words}"
        if new
        else words
        for words, new in dtypes.items()
    ]
