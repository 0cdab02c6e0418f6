"""What a model should give on one set of inputs, by the best reference that there is for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from relayfuzz.check.translation import relay_translation
from relayfuzz.check.workspace import Workspace
from relayfuzz.program.tensors import Array, is_float
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.layers import Translation
from relayfuzz.reference.value import MARGIN, Unjudged, Value, widened
from relayfuzz.worker.check.messages import Expected, Model

CLEAR_MARGIN = 16
"""A value this many tolerances off is wrong, even if the tolerance rests on a poor guess."""


@dataclass(frozen=True, eq=False)
class Expectation:
    """The expected outputs of a model on one set of inputs, and where they came from."""

    outputs: list[Value]
    """The expected outputs, with the quick tolerance that `with_full_tolerance` may refine."""
    translation: Translation | None = None
    """The model as a program, as far as it has records. Only a Relay module has one here."""
    reference: Reference | None = None
    """The reference for `translation`, if every operator has a record."""

    def with_full_tolerance(self, index: int, results: Sequence[Array]) -> Value:
        """Return the output with the tolerance that decides whether these results are wrong."""
        if self.reference and self.translation and self.outputs[index].judged.any():
            return self.reference.with_full_tolerance(self.translation.outputs[index], results)
        return self.outputs[index]

    def with_wide_tolerance(self, value: Value) -> Value:
        """Return the output with a tolerance that no correct result can exceed."""
        if self.reference:
            return value
        samples = (
            value.centre + CLEAR_MARGIN * (sample - value.centre) for sample in value.samples
        )
        with np.errstate(all="ignore"):
            return replace(value, samples=tuple(map(np.asarray, samples)))


def expectation_of(workspace: Workspace, model: Model) -> Expectation:
    """Return the expected outputs, from the operators' records if they cover a Relay module.

    Any other model uses the worker's reference. Raise `Refusal` if that cannot run on the inputs.
    """
    translation = relay_translation(workspace, model) if model.format == "relay" else None
    if translation and not translation.lacking:
        reference = Reference(translation.program)
        outputs = [reference.outputs[name] for name in translation.outputs]
        branches = [
            (reference.outputs[name], taken) for name, taken in translation.conditions.items()
        ]
        if not all(condition.judged for condition, _ in branches):
            return Expectation(list(map(wholly_unjudged, outputs)), translation, reference)
        if all(condition.centre == taken for condition, taken in branches):
            return Expectation(outputs, translation, reference)
    return Expectation(list(map(value_of, workspace.models.expected(model))), translation)


def wholly_unjudged(value: Value) -> Value:
    return replace(value, unjudged=np.full(value.centre.shape, Unjudged.UNSURE, "uint8"))


@np.errstate(all="ignore")
def value_of(expected: Expected) -> Value:
    """Convert a worker's expected output to a `Value`, with one sample that gives its tolerance."""
    centre, unjudged = widened(expected.centre), expected.unsure * np.uint8(Unjudged.UNSURE)
    if not is_float(centre):
        return Value(expected.centre.dtype.name, centre, np.asarray(unjudged))
    tolerance = expected.absolute + expected.relative * np.abs(centre)
    sample = np.asarray(centre + tolerance / MARGIN)
    return Value(expected.centre.dtype.name, centre, np.asarray(unjudged), (sample,), exact=False)
