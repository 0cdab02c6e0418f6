"""Finds forms that run though the documentation rules them out. A failure on one is no bug."""

from collections.abc import Sequence

from relayfuzz.operators.record import Operator
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array
from relayfuzz.reference.stand_in import call_rule


def violations(op: Operator, attrs: Attrs, args: Sequence[Array]) -> list[str]:
    """Return the documented preconditions that a valid node breaks."""
    return [rule for rule, holds in op.documented.items() if not call_rule(op, holds, attrs, args)]
