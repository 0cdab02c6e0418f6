"""Imports the functions of a script that builds Relax, or that is TVMScript."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from relayfuzz.check import inputs
from relayfuzz.check.importing import ImportedModel
from relayfuzz.check.inputs import INTEGERS, InputOption
from relayfuzz.check.scripts import MADE_UP, capture_modules, gaps_of
from relayfuzz.check.workspace import Workspace
from relayfuzz.program.case import Run
from relayfuzz.program.tensors import DTYPES, Array
from relayfuzz.worker.check.messages import Capture, Layer, Refusal
from relayfuzz.worker.protocol import ReadBack

SYMBOLIC_SIZE = 4
"""The size of each symbolic extent in inputs that are made up."""


def import_script(
    workspace: Workspace, path: Path, given: Sequence[InputOption], run: Run
) -> list[ImportedModel]:
    """Run a script, and return each Relax function that it defined or gave to TVM."""
    passes = run.backend.pass_sources()
    ran = capture_modules(
        workspace,
        path,
        lambda file, source, to: workspace.relax.capture_script(file, source, to, passes),
        "a Relax function in TVMScript, a pass, relax.build or tvm.compile",
    )
    return ran.imported(workspace, import_captured, given, run)


def import_captured(
    workspace: Workspace, name: str, capture: Capture, given: Sequence[InputOption], run: Run
) -> ImportedModel:
    """Import a script's function with the inputs that it ran on, unless `--input` gives others."""
    run = replace(
        run,
        opt_level=capture.opt_level,
        passes=capture.passes,
        disabled_passes=capture.disabled_passes,
        pipeline=capture.pipeline.replace("zero", ""),
    )
    model = ImportedModel(name, run, gaps=list(gaps_of(capture, has_own_inputs=not given)))
    sets = capture.input_sets
    steps = [*capture.passes, *[f"{capture.pipeline} pipeline"] * bool(capture.pipeline)]
    model.diagnoses += [f"It is checked with the script's {', '.join(steps)}."] * bool(steps)
    try:
        specs = workspace.relax.relax_inputs(capture, None if given or sets else SYMBOLIC_SIZE)
        if given or not sets:
            model.diagnoses += [MADE_UP] * (not given)
            model.own_sets = int(any(option.data is not None for option in given))
            sets = model.input_sets(inputs.fitted(name, specs, given, DTYPES), INTEGERS[-1])
        for tensors in sets:
            module = with_unused(workspace.relax.read_relax(capture, tensors))
            model.add(run.backend.native_source, module, tensors, partial(stand_ins, module, model))
    except Refusal as refusal:
        model.gaps.append(str(refusal))
    return model


def with_unused(module: ReadBack) -> ReadBack:
    """Return the module with its first output made to hold on to each operator that is dead."""
    used = set(module.outputs).union(*(layer.args for layer in module.layers))
    layers, outputs = list(module.layers), list(module.outputs)
    for layer in module.layers if outputs else ():
        if layer.results and used.isdisjoint(layer.results) and layer.op.startswith("relax."):
            args, outputs[0] = (outputs[0], layer.results[0]), f"unused {len(layers)}"
            layers.append(Layer("", "unused", args, (outputs[0],)))
    return replace(module, layers=layers, outputs=tuple(outputs))


def stand_ins(
    module: ReadBack, model: ImportedModel, layer: Layer, values: Mapping[str, Array]
) -> list[Array]:
    """Return made-up results for a layer that has no record, so that the rest can be judged."""
    specs = [module.types.get(name) for name in layer.results]
    options = {
        spec.name: InputOption(tuple(n or 0 for n in spec.shape or ()), spec.dtype)
        for spec in specs
        if spec and spec.dtype in DTYPES
    }
    is_typed = len(options) == len(specs)
    return list(model.input_sets(options, INTEGERS[-1])[0].values()) if is_typed else []
