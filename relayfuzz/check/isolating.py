"""Runs each layer alone on the reference's values. The layers share a module, to compile once."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from relayfuzz.check.comparison import Mismatch, compare_engines
from relayfuzz.check.loading import LoadedModel
from relayfuzz.check.workspace import Workspace
from relayfuzz.worker.check.graph import fed_by
from relayfuzz.worker.check.messages import ModelSummary, Refusal

MAX_MODULES = 32
"""The number of modules after which a group of layers that does not run is no longer split."""


def layers_to_isolate(summary: ModelSummary, inputs: Iterable[str]) -> Sequence[int]:
    """Return the indices of the layers that depend on an input and are not random."""
    varying, layers = fed_by(inputs, summary.layers), enumerate(summary.layers)
    return [i for i, layer in layers if varying.intersection(layer.args) and not layer.random]


def run_layers_alone(
    workspace: Workspace, loaded_model: LoadedModel, chosen: Sequence[int]
) -> tuple[list[tuple[int, Mismatch]], list[str]]:
    """Return the layers whose values mismatch, and the operators that would not run alone.

    One operator that does not run spoils its whole module, so the module is halved until that
    operator is found. Each layer is given as its index and its mismatch.
    """
    layers, run = loaded_model.summary.layers, replace(loaded_model.run, executors=("debug",))
    differing: list[tuple[int, Mismatch]] = []
    unrun: list[str] = []
    pending, modules = [chosen], 0
    while pending:
        group = [index for index in pending.pop() if layers[index].op not in unrun]
        if not group:
            continue
        modules += 1
        with suppress(Refusal):
            part = workspace.part(loaded_model.models[0], group, apart=True)
            apart = compare_engines(workspace, [part.model], loaded_model.summary, run, repeats=0)
            differing += [
                (part.owners[m.output], m) for m in apart.mismatches if m.failure.expected
            ]
            if apart.shares or any(result.status == "ok" for result in apart.results.values()):
                continue
        if len(group) > 1 and modules < MAX_MODULES:
            pending += [group[len(group) // 2 :], group[: len(group) // 2]]
        else:
            unrun += dict.fromkeys(layers[index].op for index in group)
    return differing, unrun
