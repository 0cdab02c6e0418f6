"""Computes the keys that describe a failure, and the labels that group it with others."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from relayfuzz.judge.verdict import Failure
from relayfuzz.program.frontend import Frontend
from relayfuzz.program.graph import Node, Program
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.types import is_valid, types_of


def signature_of(failure: Failure) -> str:
    """Return a key that can be read off the failure with no shrinking, or "" if it has none."""
    if failure.symptom.kind == "undefined":
        reasons = domains_left(failure)
        return f"undefined: {reasons[0]}" if len(reasons) == 1 else ""
    if failure.crash and failure.crash.names_its_cause:
        return f"crash: {failure.crash.signature}"
    return ""


def key_of(failure: Failure) -> str:
    """Return the symptom of a shrunk failure, with its operators where they make a difference."""
    program = failure.case.program
    if failure.symptom.kind == "undefined":
        return f"undefined: {domains_left(failure)[-1]}"
    if failure.crash and failure.crash.has_workaround:
        return signature_of(failure)
    # What needs its loops rearranged is a fault of the schedule, whichever operators have them.
    if primitives := {step.primitive for step in failure.case.run.schedule} - {"inline"}:
        kind = failure.symptom.steady.kind
        return f"{kind} in a schedule's {', '.join(sorted(primitives))}"
    return key_from(failure.symptom.steady.label, program.frontend, program.ops)


def key_from(symptom: str, frontend: Frontend, ops: Iterable[str]) -> str:
    """Return the key for these operators and the label of a symptom."""
    families = sorted({frontend.operators[op].family or op for op in ops})
    # Executors notice one ill-typed module in different places, and in different words.
    kind = "crash" if symptom.startswith("crash") else symptom.removesuffix(": ")
    return f"{kind} in {frontend.name}'s {', '.join(families)}"


def labels_of(failure: Failure) -> list[str]:
    """Return the rules that a shrunk failure is about, and that many operators may break."""
    labels = [failure.case.program.frontend.convention(failure)]
    if loses_infinity(failure):
        labels.append("infinity comes out as the largest finite value")
    return list(filter(None, labels))


def loses_infinity(failure: Failure) -> bool:
    """Return whether the only error is a finite value for infinity."""
    if failure.expected is None or failure.symptom.label != "wrong-result: values":
        return False
    right, actual = failure.expected.native, failure.actual[failure.engines[0]]
    wrong = failure.expected.rejects(actual)
    return bool(np.isinf(right[wrong]).all() and (np.nan_to_num(right) == actual)[wrong].all())


def domains_left(failure: Failure) -> list[str]:
    """Return the kinds of undefined behaviour that feed the failing output."""
    reasons: list[str] = []
    for program in failure.case.variants:
        part = program.returning(failure.output) if failure.output else program
        reasons += Reference(part).domains_left
    return list(dict.fromkeys(reasons))


def relevant_attrs(program: Program, name: str, node: Node) -> list[str]:
    """Return the node's optional attributes. The shrinker kept them, so the failure needs them."""

    def is_optional(key: str) -> bool:
        attrs = {other: value for other, value in node.attrs.items() if other != key}
        return is_valid(program.with_node(name, replace(node, attrs=attrs)).returning(name))

    keys = sorted(node.attrs.keys() - program.frontend.axis_attributes)
    return list(filter(is_optional, keys))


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
