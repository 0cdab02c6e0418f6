"""What a model should give on one set of inputs, by the best reference that there is for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from relayfuzz.check.desk import Desk
from relayfuzz.check.translation import Translation, relay_translation
from relayfuzz.program.tensors import Array, is_float
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.value import MARGIN, Doubt, Value, widened
from relayfuzz.worker.check.messages import Expected, Model

GROSS = 16
"""So many allowances off, a value is wrong even if the allowance rests on a poor guess."""


@dataclass(frozen=True, eq=False)
class Expectation:
    outputs: list[Value]
    """At a first look."""
    translation: Translation | None = None
    """Of a Relay module, as far as its operators have records."""
    reference: Reference | None = None
    """Of that translation, where it is whole."""

    def scrutinised(self, index: int, results: Sequence[Array]) -> Value:
        """Return the output with the allowance that decides whether these results are wrong."""
        if self.reference and self.translation and self.outputs[index].judged.any():
            return self.reference.scrutinised(self.translation.outputs[index], results)
        return self.outputs[index]

    def beyond_doubt(self, value: Value) -> Value:
        """Return the output with an allowance that no sound result can exceed."""
        if self.reference:
            return value
        worlds = (value.centre + GROSS * (world - value.centre) for world in value.worlds)
        with np.errstate(all="ignore"):
            return replace(value, worlds=tuple(map(np.asarray, worlds)))


def expectation_of(desk: Desk, model: Model) -> Expectation:
    """Use the operators' records where they cover a Relay module, and else the worker's reference.

    Raises `Refusal` if that cannot run on these inputs.
    """
    translation = relay_translation(desk, model) if model.format == "relay" else None
    if translation and not translation.lacking:
        reference = Reference(translation.program)
        outputs = [reference.outputs[name] for name in translation.outputs]
        branches = [(reference.outputs[name], way) for name, way in translation.conditions.items()]
        if not all(condition.judged for condition, _ in branches):
            return Expectation(list(map(unjudged, outputs)), translation, reference)
        if all(condition.centre == way for condition, way in branches):
            return Expectation(outputs, translation, reference)
    return Expectation(list(map(value_of, desk.models.expected(model))), translation)


def unjudged(value: Value) -> Value:
    return replace(value, doubt=np.full(value.centre.shape, Doubt.UNSURE, "uint8"))


@np.errstate(all="ignore")
def value_of(expected: Expected) -> Value:
    centre, doubt = widened(expected.centre), expected.unsure * np.uint8(Doubt.UNSURE)
    if not is_float(centre):
        return Value(expected.centre.dtype.name, centre, np.asarray(doubt))
    allowance = expected.absolute + expected.relative * np.abs(centre)
    world = np.asarray(centre + allowance / MARGIN)
    return Value(expected.centre.dtype.name, centre, np.asarray(doubt), (world,), exact=False)
