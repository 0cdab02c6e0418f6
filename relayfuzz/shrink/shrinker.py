"""Passes propose smaller cases, and one gate accepts those that are valid and still fail."""

import hashlib
from collections.abc import Callable, Iterable, Sequence

from relayfuzz.program.case import Case
from relayfuzz.program.tensors import digest
from relayfuzz.reference.validate import Invalid, validate
from relayfuzz.shrink import attributes, contents, settings, shapes, structure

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
) -> Case:
    """The smallest case found for which `fails` holds, by the time that `go_on` says stop."""
    tried = {fingerprint(case)}

    def accepts(candidate: Case) -> bool:
        if (key := fingerprint(candidate)) in tried:
            return False
        tried.add(key)
        try:
            is_sound = go_on() and (not has_empty_value(candidate) or has_empty_value(case))
        except Invalid:
            return False
        return is_sound and fails(candidate)

    settled = None
    while case is not settled:
        settled = case
        for propose in passes:
            while go_on() and (smaller := next(filter(accepts, propose(case)), None)):
                case = smaller
    return case


def has_empty_value(case: Case) -> bool:
    """Such a one sets off bugs of its own. Raises `Invalid`."""
    sizes = [x.size for program in case.variants for x in validate(program).values()]
    return 0 in sizes


def fingerprint(case: Case) -> bytes:
    program = case.program
    outline = repr((list(program.leaves), list(program.inputs), program.nodes, program.outputs))
    data = (digest(x) for variant in case.variants for x in variant.leaves.values())
    return hashlib.blake2b(b"".join([f"{outline} {case.run}".encode(), *data])).digest()
