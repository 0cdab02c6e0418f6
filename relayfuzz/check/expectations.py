"""What a model should give on one set of inputs, by the best reference that there is for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from relayfuzz.check.translation import Translation, relay_translation
from relayfuzz.check.workspace import Workspace
from relayfuzz.program.tensors import Array, is_float
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.value import MARGIN, Unjudged, Value, widened
from relayfuzz.worker.check.messages import Expected, Model

CLEAR_MARGIN = 16
"""So many tolerances off, a value is wrong even if the tolerance rests on a poor guess."""


@dataclass(frozen=True, eq=False)
class Expectation:
    outputs: list[Value]
    """At a first look."""
    translation: Translation | None = None
    """Of a Relay module, as far as its operators have records."""
    reference: Reference | None = None
    """Of that translation, where it is whole."""

    def with_full_tolerance(self, index: int, results: Sequence[Array]) -> Value:
        """Return the output with the tolerance that decides whether these results are wrong."""
        if self.reference and self.translation and self.outputs[index].judged.any():
            return self.reference.with_full_tolerance(self.translation.outputs[index], results)
        return self.outputs[index]

    def with_wide_tolerance(self, value: Value) -> Value:
        """Return the output with an tolerance that no sound result can exceed."""
        if self.reference:
            return value
        samples = (
            value.centre + CLEAR_MARGIN * (sample - value.centre) for sample in value.samples
        )
        with np.errstate(all="ignore"):
            return replace(value, samples=tuple(map(np.asarray, samples)))


def expectation_of(workspace: Workspace, model: Model) -> Expectation:
    """Use the operators' records where they cover a Relay module, and else the worker's reference.

    Raises `Refusal` if that cannot run on these inputs.
    """
    translation = relay_translation(workspace, model) if model.format == "relay" else None
    if translation and not translation.lacking:
        reference = Reference(translation.program)
        outputs = [reference.outputs[name] for name in translation.outputs]
        branches = [(reference.outputs[name], way) for name, way in translation.conditions.items()]
        if not all(condition.judged for condition, _ in branches):
            return Expectation(list(map(wholly_unjudged, outputs)), translation, reference)
        if all(condition.centre == way for condition, way in branches):
            return Expectation(outputs, translation, reference)
    return Expectation(list(map(value_of, workspace.models.expected(model))), translation)


def wholly_unjudged(value: Value) -> Value:
    return replace(value, unjudged=np.full(value.centre.shape, Unjudged.UNSURE, "uint8"))


@np.errstate(all="ignore")
def value_of(expected: Expected) -> Value:
    centre, unjudged = widened(expected.centre), expected.unsure * np.uint8(Unjudged.UNSURE)
    if not is_float(centre):
        return Value(expected.centre.dtype.name, centre, np.asarray(unjudged))
    tolerance = expected.absolute + expected.relative * np.abs(centre)
    sample = np.asarray(centre + tolerance / MARGIN)
    return Value(expected.centre.dtype.name, centre, np.asarray(unjudged), (sample,), exact=False)
