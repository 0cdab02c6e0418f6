"""Runs what has no record on onnx.reference and on onnxruntime, and says if they agree."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from relayfuzz.frontends.onnx.agreement import are_close, have_one_type
from relayfuzz.frontends.onnx.evaluation import Results
from relayfuzz.frontends.onnx.importer.loading import gist
from relayfuzz.frontends.onnx.importer.protos import Proto
from relayfuzz.frontends.onnx.runtime import Refusal, run_on_onnxruntime
from relayfuzz.program.saved_model import Answer
from relayfuzz.program.tensors import NUMPY_DTYPES, Array

OF_VALUES = "Non-zero status code returned while running"
"""The words by which onnxruntime says that it took a model, and failed on its inputs."""


def answer_on(model: Proto, feeds: Mapping[str, Array], subject: str) -> Answer:
    """Return the model's results, with sequences flattened. `subject` is what to call it."""
    own, runtime = by_reference(model, feeds), run_on_onnxruntime(model, feeds)
    disputed = f"onnx.reference and onnxruntime disagree on {subject}"
    unrun = f"neither onnx.reference nor onnxruntime can run {subject}"
    if isinstance(runtime, Refusal):
        is_of_values = OF_VALUES in runtime.message and not runtime.is_lack
        complaint = gist(runtime.message.rpartition("Status Message:")[2]) * is_of_values
        doubt = unrun if own is None else disputed * (not runtime.is_lack)
        return Answer(own or (), doubt, complaint)
    if (theirs := flattened(runtime)) is None:
        return Answer(doubt=f"{subject} gives what is no plain tensor")
    if own is None or (have_one_type(own, theirs) and all(map(are_alike, own, theirs))):
        return Answer(theirs)
    return Answer(theirs, disputed)


def by_reference(model: Proto, feeds: Mapping[str, Array]) -> Results | None:
    from onnx.reference import ReferenceEvaluator  # It takes most of a second.

    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return flattened(ReferenceEvaluator(model).run(None, dict(feeds)))
    except Exception:  # It refuses, and fails, with errors of every kind.
        return None


def flattened(values: list[Any]) -> Results | None:
    """Return the tensors in a list of tensors and sequences, or None if it has anything else."""
    items = [x for value in values for x in (value if isinstance(value, list) else [value])]
    is_plain = all(
        isinstance(x, np.ndarray | np.generic)
        and x.dtype.name in NUMPY_DTYPES
        and not x.dtype.names
        for x in items
    )
    return tuple(map(np.asarray, items)) if is_plain else None


def are_alike(x: Array, y: Array) -> bool:
    """Return whether two results of one type are equal or, if they are floats, roughly so."""
    if x.dtype.kind != "f":
        return bool(np.array_equal(x, y))
    return bool(np.array_equal(np.isfinite(x), np.isfinite(y))) and are_close(x, y)
