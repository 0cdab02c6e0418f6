"""The shrinker's loop: passes propose cases, and one is accepted if simpler and still failing."""

import hashlib
from collections.abc import Callable, Iterable, Sequence

from relayfuzz.program.case import Case
from relayfuzz.program.tensors import digest
from relayfuzz.reference.types import types_of
from relayfuzz.reference.validate import Invalid
from relayfuzz.shrink import attributes, contents, nested, settings, shapes, structure
from relayfuzz.shrink.order import sort_key

Pass = Callable[[Case], Iterable[Case]]
"""A function that yields candidates for a simpler case. They need not be valid."""

PASSES: list[Pass] = [
    settings.one_input_set,
    structure.fewer_nodes,
    structure.one_output,
    structure.bypassed_nodes,
    nested.unfolded_bodies,
    nested.simpler_bodies,
    settings.plainer_run,
    shapes.smaller_extents,
    shapes.fewer_axes,
    shapes.plainer_shapes,
    attributes.fewer_attributes,
    attributes.plainer_attributes,
    structure.fewer_arguments,
    structure.plainer_operators,
    contents.plainer_dtypes,
    contents.constants_as_inputs,
    contents.plainer_data,
    attributes.rounder_attributes,
    settings.usual_conversion,
]


def shrink(
    case: Case,
    fails: Callable[[Case], bool],
    go_on: Callable[[], bool] = lambda: True,
    passes: Sequence[Pass] = PASSES,
    key: Callable[[Case], tuple[int, ...]] = sort_key,
) -> Case:
    """Return the smallest case by `key` that was found to fail, searching while `go_on` holds."""
    tried: set[bytes] = set()
    least = key(case)

    def accepts(candidate: Case) -> bool:
        if not go_on() or key(candidate) >= least or not is_sound(candidate, case):
            return False
        if (mark := fingerprint(candidate)) in tried:
            return False
        tried.add(mark)
        return fails(candidate)

    previous = None
    while case is not previous:
        previous = case
        for propose in passes:
            while go_on() and (smaller := next(filter(accepts, propose(case)), None)):
                case, least = smaller, key(smaller)
    return case


def is_sound(candidate: Case, case: Case) -> bool:
    """Return whether the candidate is valid, and has an empty tensor only if `case` has one.

    Empty tensors trigger bugs of their own.
    """
    try:
        return not has_empty_value(candidate) or has_empty_value(case)
    except Invalid:
        return False


def has_empty_value(case: Case) -> bool:
    """Return whether any value is empty, with any set of inputs. Raises `Invalid`."""
    return 0 in [kind.size for program in case.variants for kind in types_of(program).values()]


def fingerprint(case: Case) -> bytes:
    """Return a hash of the case's graph, settings and data, so that none is tried twice."""
    program = case.program
    graph = repr((list(program.leaves), list(program.inputs), program.nodes, program.outputs))
    data = (digest(x) for variant in case.variants for x in variant.leaves.values())
    return hashlib.blake2b(b"".join([f"{graph} {case.run}".encode(), *data])).digest()
