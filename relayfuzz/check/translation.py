"""Turns a model into a program, so that the judge, the shrinker and the reports can take it."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache

from relayfuzz.check.conversion import CONVERSIONS
from relayfuzz.check.workspace import Workspace
from relayfuzz.program.backend import default_backend
from relayfuzz.program.case import Case, Run
from relayfuzz.program.frontend import FRONTENDS
from relayfuzz.program.graph import MAX_NODES, Program
from relayfuzz.program.tensors import IllTyped, digest
from relayfuzz.reference.footprint import MAX_BYTES, bytes_to_judge
from relayfuzz.reference.layers import Translation, translate_layers
from relayfuzz.reference.types import types_of
from relayfuzz.reference.validate import MAX_TOTAL_ELEMENTS, Invalid
from relayfuzz.worker.check.families import is_opaque
from relayfuzz.worker.check.messages import Model, ModelSummary, Refusal
from relayfuzz.worker.protocol import ReadBack


def translate(workspace: Workspace, model: Model, summary: ModelSummary) -> Translation | None:
    """Return the model as a program, or None for ONNX, control flow or a model that is too big."""
    if CONVERSIONS[model.format].source not in FRONTENDS or any(map(is_opaque, summary.layers)):
        return None
    if (
        summary.layers[MAX_NODES:]
        or summary.elements + summary.stored_elements > MAX_TOTAL_ELEMENTS
    ):
        return None
    with suppress(Refusal, Invalid, IllTyped):
        translation = build_translation(workspace, model, summary)
        case = Case(translation.program, Run(executors=default_backend().all_executors))
        if not case.program.outputs or bytes_to_judge(case) <= MAX_BYTES:
            return translation
    return None


def relay_translation(workspace: Workspace, model: Model) -> Translation | None:
    """Translate a Relay module. Control flow is unrolled along the path that its inputs take."""
    if not any(map(is_opaque, (summary := workspace.models.summary(model)).layers)):
        return translate(workspace, model, summary)
    with suppress(Refusal):
        unrolled_model, branches = workspace.models.unrolled(
            model, MAX_NODES, str(workspace.new_path(".json"))
        )
        if translation := translate(
            workspace, unrolled_model, workspace.models.summary(unrolled_model)
        ):
            count = len(summary.outputs)
            conditions = dict(zip(translation.outputs[count:], branches, strict=True))
            return replace(translation, outputs=translation.outputs[:count], conditions=conditions)
    return None


def cases_of(translations: Iterable[Translation], run: Run) -> list[Case]:
    """Return the translations as cases. Programs that differ only in their inputs share a case."""
    alike: dict[str, list[Program]] = defaultdict(list)
    for program in (t.program for t in translations if t.program.nodes):
        types = {name: (kind.dtype, kind.dims) for name, kind in types_of(program).items()}
        data = [digest(x) for x in program.constants.values()]
        alike[repr((types, data, program.nodes, program.outputs))].append(program)
    return [Case(first, run, tuple(p.inputs for p in more)) for first, *more in alike.values()]


def build_translation(workspace: Workspace, model: Model, summary: ModelSummary) -> Translation:
    """Match each layer to a record, and return the translation.

    Raise `IllTyped` for a tensor that is past the limits of a case.
    """
    module = ReadBack(summary.layers, workspace.models.constants(model), summary.outputs)
    results = cache(lambda: workspace.models.values(model))
    return translate_layers(CONVERSIONS[model.format].source, module, model.inputs, results)
