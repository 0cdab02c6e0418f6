"""What a check cannot tell where operators have no records, and why."""

import re
from collections.abc import Sequence

from relayfuzz.check.comparison import Mismatch
from relayfuzz.worker.check import families
from relayfuzz.worker.check.messages import ModelSummary

MAY_STRAY = {
    "relay": r"take|gather|scatter|index|segment|shift|divide|one_hot|dyn\.",
    "onnx": r"Cast|BitShift",
    "torchscript": r"shift",
}
"""Operators that have a domain which the reference does not guard, and only a record knows."""


def why_inconclusive(mismatch: Mismatch, summary: ModelSummary) -> str:
    """What, other than a fault, may make layers without records deviate."""
    if mismatch.is_by_records:
        return ""
    failure, layers = mismatch.failure, summary.layers
    may_stray = [layer for layer in layers if re.search(MAY_STRAY[mismatch.model.format], layer.op)]
    is_trap = failure.crash and failure.crash.message.startswith("SIG")
    if may_stray and (failure.symptom.detail == "values" or is_trap):
        return f"{may_stray[0].label} may be outside its defined domain"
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
