"""Computes the key that identifies a failure's cause. Failures with one key are one finding."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from relayfuzz.judge.verdict import Failure
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.types import TensorType
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.types import is_valid, types_of


def key_without_shrinking(failure: Failure) -> str | None:
    """Return the key if it can be read off the failure with no shrinking, and else None."""
    if failure.symptom.kind == "undefined":
        reasons = domains_left(failure)
        return f"undefined: {reasons[0]}" if len(reasons) == 1 else None
    if failure.crash and failure.crash.names_its_cause:
        return f"crash: {failure.crash.signature}"
    return None


def key_of(failure: Failure, guilty_pass: str | None) -> str:
    """Return the key of a failure that has been shrunk."""
    program, symptom = failure.case.program, failure.symptom.steady
    if shared := program.frontend.shared_cause(failure):
        return f"{program.source}: {shared}"
    if key := key_without_shrinking(failure):
        return key
    if symptom.kind == "undefined":
        return f"undefined: {domains_left(failure)[-1]}"
    if loses_infinity(failure):
        return f"{program.source}: infinity comes out as the largest finite value"
    # Executors notice one ill-typed module in different places, and in different words.
    detail = "an error" if failure.crash and not failure.crash.died else symptom.detail
    # GPU targets share their schedules.
    parts = [symptom.kind, detail, "" if "llvm" in failure.case.run.targets else "gpu"]
    if guilty_pass:  # A rewrite goes wrong alike for many dtypes and attributes.
        parts += [guilty_pass, *sorted({family_of(program, op) for op in program.ops})]
    else:
        parts += [*sorted(set(operator_signatures(program))), *dtypes_of(program)]
    return ": ".join(filter(None, parts))


def loses_infinity(failure: Failure) -> bool:
    """Return whether the only error is a finite value for infinity, a bug of many operators."""
    if failure.expected is None or failure.symptom.detail != "values":
        return False
    right, actual = failure.expected.native, failure.actual[failure.engines[0]]
    wrong = failure.expected.rejects(actual)
    return bool(np.isinf(right[wrong]).all() and (np.nan_to_num(right) == actual)[wrong].all())


def family_of(program: Program, op: str) -> str:
    return program.frontend.operators[op].family or op


def domains_left(failure: Failure) -> list[str]:
    """Return the kinds of undefined behaviour that feed the failing output."""
    reasons: list[str] = []
    for program in failure.case.variants:
        part = program.returning(failure.output) if failure.output else program
        reasons += Reference(part).domains_left
    return list(dict.fromkeys(reasons))


def operator_signatures(program: Program) -> Iterator[str]:
    """Yield each node's operator family, with the attributes that the failure needs."""
    for name, node in program.nodes.items():
        attrs = ", ".join(relevant_attrs(program, name, node))
        yield family_of(program, node.op) + (f"({attrs})" if attrs else "")


def relevant_attrs(program: Program, name: str, node: Node) -> list[str]:
    """Return the node's optional attributes. The shrinker kept them, so the failure needs them."""

    def is_optional(key: str) -> bool:
        attrs = {other: value for other, value in node.attrs.items() if other != key}
        return is_valid(program.with_node(name, replace(node, attrs=attrs)).returning(name))

    keys = sorted(node.attrs.keys() - program.frontend.axis_attributes)
    return list(filter(is_optional, keys))


def dtypes_of(program: Program) -> list[str]:
    """Return the dtypes and edge cases that go into a key.

    Dtypes are exact for one operator. A longer case has more ways to shrink, so only their kinds
    count.
    """

    def named(kind: TensorType) -> str:
        exact = len(program.nodes) == 1 or kind.dtype == "float16"
        return kind.dtype if exact else kind.dtype.rstrip("0123456789")

    return sorted(set(map(named, types_of(program).values()))) + edge_cases(program)


def edge_cases(program: Program) -> list[str]:
    """Return `empty` and `scalar` where they apply. The shrinker keeps them only if it must."""
    is_empty = any(not kind.size for kind in types_of(program).values())
    return ["empty"] * is_empty + ["scalar"] * needs_scalar(program)


def needs_scalar(program: Program) -> bool:
    """Return whether it is one operator on a scalar, where a vector would have been valid too."""
    firsts = [arg for node in program.nodes.values() for arg in node.args[:1]]
    if len(program.nodes) != 1 or not firsts or program.leaves[firsts[0]].ndim:
        return False
    return is_valid(program.with_data({firsts[0]: program.leaves[firsts[0]].reshape(1)}))
