"""Passes propose smaller cases, and one gate accepts those that come earlier, and still fail."""

import hashlib
from collections.abc import Callable, Iterable, Sequence

from relayfuzz.program.case import Case
from relayfuzz.program.tensors import digest
from relayfuzz.reference.types import types_of
from relayfuzz.reference.validate import Invalid
from relayfuzz.shrink import attributes, contents, settings, shapes, structure
from relayfuzz.shrink.order import sort_key

Pass = Callable[[Case], Iterable[Case]]

PASSES: list[Pass] = [
    settings.one_input_set,
    structure.fewer_nodes,
    structure.one_output,
    structure.bypassed_nodes,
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
]


def shrink(
    case: Case,
    fails: Callable[[Case], bool],
    go_on: Callable[[], bool] = lambda: True,
    passes: Sequence[Pass] = PASSES,
    key: Callable[[Case], tuple[int, ...]] = sort_key,
) -> Case:
    """Return the least case by `key` for which `fails` holds, of those found while `go_on` does."""
    tried: set[bytes] = set()
    least = key(case)

    def accepts(candidate: Case) -> bool:
        if not go_on() or key(candidate) >= least or not is_sound(candidate, case):
            return False
        if (mark := fingerprint(candidate)) in tried:
            return False
        tried.add(mark)
        return fails(candidate)

    settled = None
    while case is not settled:
        settled = case
        for propose in passes:
            while go_on() and (smaller := next(filter(accepts, propose(case)), None)):
                case, least = smaller, key(smaller)
    return case


def is_sound(candidate: Case, case: Case) -> bool:
    """Return whether it is valid, and brings in no empty value, which has bugs of its own."""
    try:
        return not has_empty_value(candidate) or has_empty_value(case)
    except Invalid:
        return False


def has_empty_value(case: Case) -> bool:
    """Raises `Invalid`."""
    return 0 in [kind.size for program in case.variants for kind in types_of(program).values()]


def fingerprint(case: Case) -> bytes:
    program = case.program
    graph = repr((list(program.leaves), list(program.inputs), program.nodes, program.outputs))
    data = (digest(x) for variant in case.variants for x in variant.leaves.values())
    return hashlib.blake2b(b"".join([f"{graph} {case.run}".encode(), *data])).digest()
