"""A finding's identity is its cause. Two failures with one key are one finding."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from relayfuzz.judge.verdict import Failure
from relayfuzz.operators import kin_of, operators_of
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import Array
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.validate import is_valid, validate
from relayfuzz.triage.promotion import promotion_in

PLACES = ("axis", "axes", "dim", "dims", "keepdims", "keepdim", "dim0", "dim1", "start_dim")
"""Attributes that only say where the data is. A shrunk case may keep them for no deep reason."""


def evident_key(failure: Failure) -> str | None:
    """The key, where it can be read off the failure with no shrinking."""
    if failure.symptom.kind == "undefined":
        reasons = domains_left(failure)
        return f"undefined: {reasons[0]}" if len(reasons) == 1 else None
    if failure.crash and failure.crash.names_its_cause:
        return f"crash: {failure.crash.signature}"
    return None


def key_of(failure: Failure, guilty_pass: str | None) -> str:
    """For a failure that has been shrunk."""
    program, symptom = failure.case.program, failure.symptom.steady
    if promotion := promotion_in(program):
        return f"torch: {promotion}"
    if failure.crash and has_dim_of_scalar(program):
        return "torch: a scalar has dims 0 and -1"
    if key := evident_key(failure):
        return key
    if symptom.kind == "undefined":
        return f"undefined: {domains_left(failure)[-1]}"
    if slip := shared_slip(failure):
        return f"{program.source}: {slip}"
    # Executors notice one ill-typed module in different places, and in different words.
    detail = "an error" if failure.crash and not failure.crash.died else symptom.detail
    # GPU targets share their schedules.
    parts = [symptom.kind, detail, "" if "llvm" in failure.case.run.targets else "gpu"]
    if guilty_pass:  # A rewrite goes wrong alike for many dtypes and attributes.
        parts += [guilty_pass, *sorted({kin_of(program.source, op) for op in program.ops})]
    else:
        parts += [*sorted(set(outline(program))), *dtypes_of(program)]
    return ": ".join(filter(None, parts))


def shared_slip(failure: Failure) -> str | None:
    """A wrong result that points past its operator, at a convention that many operators share."""
    if failure.expected is None:
        return None
    right, actual = failure.expected.native, failure.actual[failure.engines[0]]
    if failure.symptom.detail == "dtype" and (right.dtype.name, actual.dtype.name) == (
        "int64",
        "int32",
    ):
        program = failure.case.program
        are_indices = all(x.dtype != "int64" for x in program.leaves.values())
        return "indices are int32, not int64" if program.source == "torch" and are_indices else None
    if failure.symptom.detail == "values":
        wrong = failure.expected.rejects(actual)
        if np.isinf(right[wrong]).all() and (np.nan_to_num(right) == actual)[wrong].all():
            return "infinity comes out as the largest finite value"
    return None


def domains_left(failure: Failure) -> list[str]:
    reasons: list[str] = []
    for program in failure.case.variants:
        feeding = program.returning(failure.output) if failure.output else program
        reasons += Reference(feeding).domains_left
    return list(dict.fromkeys(reasons))


def outline(program: Program) -> Iterator[str]:
    for name, node in program.nodes.items():
        attrs = ", ".join(telling_attrs(program, name, node))
        yield kin_of(program.source, node.op) + (f"({attrs})" if attrs else "")


def telling_attrs(program: Program, name: str, node: Node) -> list[str]:
    """Those that the node could do without. The shrinker kept them, so the failure needs them."""

    def is_optional(key: str) -> bool:
        attrs = {other: value for other, value in node.attrs.items() if other != key}
        return is_valid(program.with_node(name, replace(node, attrs=attrs)).returning(name))

    return [key for key in sorted(node.attrs) if key not in PLACES and is_optional(key)]


def dtypes_of(program: Program) -> list[str]:
    """Exact for one operator. A longer case has more ways to shrink, so only the kinds count."""

    def named(x: Array) -> str:
        exact = len(program.nodes) == 1 or x.dtype == "float16"
        return x.dtype.name if exact else x.dtype.name.rstrip("0123456789")

    values = validate(program).values()
    return sorted({named(x) for x in values}) + oddities(program)


def oddities(program: Program) -> list[str]:
    """Shapes that the shrinker does away with, so that a shrunk case has them for a reason."""
    is_empty = any(not x.size for x in validate(program).values())
    return ["empty"] * is_empty + ["scalar"] * needs_scalar(program)


def needs_scalar(program: Program) -> bool:
    """Whether it is one operator on a scalar, where a vector would have been valid too."""
    firsts = [arg for node in program.nodes.values() for arg in node.args[:1]]
    if len(program.nodes) != 1 or not firsts or program.leaves[firsts[0]].ndim:
        return False
    return is_valid(program.with_data({firsts[0]: program.leaves[firsts[0]].reshape(1)}))


def has_dim_of_scalar(program: Program) -> bool:
    """A convention of PyTorch's. A converter that lacks it crashes in many operators."""
    table = operators_of(program.source)
    takes_dim = any(table[op].attribute_types.keys() & {"dim", "dim0"} for op in program.ops)
    return program.source == "torch" and takes_dim and needs_scalar(program)
