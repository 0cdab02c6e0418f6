"""Says why a check is inconclusive where operators have no records."""

import re
from collections.abc import Sequence

from relayfuzz.check.comparison import Mismatch
from relayfuzz.worker.check import families
from relayfuzz.worker.check.messages import ModelSummary

MAY_LEAVE_DOMAIN = {
    "relay": r"take|gather|scatter|index|segment|shift|divide|one_hot|dyn\.",
    "onnx": r"Cast|BitShift",
    "torchscript": r"shift",
}
"""Patterns, by format, for operators whose arguments may be outside their defined domain.

The format's reference does not check that domain. Only an operator's record knows it.
"""


def why_inconclusive(mismatch: Mismatch, summary: ModelSummary) -> str:
    """Return what, other than a bug, may explain a mismatch in layers without records.

    The result is empty if nothing else can.
    """
    if mismatch.is_by_records:
        return ""
    failure, layers = mismatch.failure, summary.layers
    may_leave_domain = [
        layer for layer in layers if re.search(MAY_LEAVE_DOMAIN[mismatch.model.format], layer.op)
    ]
    is_trap = failure.crash and failure.crash.message.startswith("SIG")
    if may_leave_domain and (failure.symptom.detail == "values" or is_trap):
        return f"{may_leave_domain[0].label} may be outside its defined domain"
    if failure.symptom.detail == "values":
        for index, layer in enumerate(layers):
            is_inexact = summary.has_floats and (index > 0 or families.is_opaque(layer))
            if families.is_tie_sensitive(layer) or (is_inexact and families.jumps(layer)):
                return f"a tie or the last bit of a float may decide {layer.label}"
    return ""


def why_unreferenced(lacking: Sequence[str]) -> str:
    """Return the diagnosis for a Relay module with operators that have no record."""
    return (
        f"relayfuzz has no reference for this use of {', '.join(lacking[:6])}, so there the "
        "executors were only compared with each other. A fault that they all share would not show."
    )
