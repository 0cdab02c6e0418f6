"""Shrinks a user's own case without turning it into a case about something else.

A campaign's case may end with other operators, dtypes and signs, so that similar failures shrink to
one case. But someone who casts to bool or shifts by 699 has no use for a finding about int8 or
shifts by -1.
"""

from collections.abc import Callable

import numpy as np

from relayfuzz.program.case import Case
from relayfuzz.program.tensors import Array, extremes
from relayfuzz.reference.validate import plain_values
from relayfuzz.shrink import attributes, contents, nested, shrinker, structure

SUBSTITUTING = (structure.plainer_operators, attributes.plainer_attributes, contents.plainer_dtypes)
RENAMING = (nested.unfolded_bodies,)
PASSES = [step for step in shrinker.PASSES if step not in SUBSTITUTING + RENAMING]

Traits = set[tuple[str, str]]
"""Pairs of a dtype and a kind of value, such as "negative", that occur in a tensor."""


def faithful_to(original: Case) -> Callable[[Case], bool]:
    """Return a test that no node gets a dtype or kind of value that it lacked in the original."""
    allowed = argument_traits(original)

    def is_faithful(candidate: Case) -> bool:
        for name, args in argument_traits(candidate).items():
            original_args = allowed[name]
            if len(args) < len(original_args):  # One is gone, and the others may have moved up.
                original_args = [set().union(*original_args)] * len(args)
            if not all(now <= before for now, before in zip(args, original_args, strict=True)):
                return False
        return True

    return is_faithful


def argument_traits(case: Case) -> dict[str, list[Traits]]:
    """Return, by node, the traits that each argument has with any set of inputs."""
    nodes = case.program.nodes
    traits: dict[str, Traits] = {arg: set() for node in nodes.values() for arg in node.args}
    for values in map(plain_values, case.variants):
        for name in traits:
            traits[name] |= traits_of(values[name])
    return {name: [traits[arg] for arg in node.args] for name, node in nodes.items()}


def traits_of(x: Array) -> Traits:
    """Return the tensor's dtype paired with each kind of value that it holds."""
    lowest, highest = extremes(x.dtype.name)
    kinds = {
        "any": np.asarray(True),
        "negative": x < 0,
        "extreme": ((x == lowest) | (x == highest)) & (x != 0) & (x != 1),
        "not finite": ~np.isfinite(x),
    }
    return {(x.dtype.name, kind) for kind, where in kinds.items() if where.any()}
