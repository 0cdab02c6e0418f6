"""Imports Relay text, and the modules of a script that builds Relay."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from relayfuzz.check import inputs
from relayfuzz.check.importing import WHOLE, ImportedModel, one_layer
from relayfuzz.check.inputs import InputOption
from relayfuzz.check.scripts import MADE_UP, capture_modules, gaps_of
from relayfuzz.check.workspace import Workspace
from relayfuzz.program.case import Case, ModelFile, Run
from relayfuzz.program.graph import MAX_NODES
from relayfuzz.program.tensors import Array
from relayfuzz.shrink.anonymise import Anonymiser
from relayfuzz.worker.check.literals import looks_typed
from relayfuzz.worker.check.messages import Capture, Layer, Refusal, Tensors
from relayfuzz.worker.protocol import ReadBack

SOURCE = "relay"
IMPORTS = ("import tvm", "from tvm import relay")
LOADING = ("mod = tvm.ir.load_json(Path(path).read_text())",)
ONLY_COMPARED = "the executors were only compared with each other"


def import_text(
    workspace: Workspace, path: Path, given: Sequence[InputOption], run: Run
) -> ImportedModel:
    """Return the module in a file of Relay text."""
    with workspace.opening(str(path)):
        saved = workspace.new_path(".json")
        notes = workspace.relay.parse_text(str(path.absolute()), str(saved))
    return Importer(workspace, saved, ImportedModel(str(path), run, notes)).read(given)


def import_script(
    workspace: Workspace, path: Path, given: Sequence[InputOption], run: Run
) -> list[ImportedModel]:
    """Run a script, and return each module that it gave to TVM."""
    entries = "relay.build, relay.vm.compile or an executor's evaluate()"
    ran = capture_modules(workspace, path, workspace.relay.capture_script, entries)
    return ran.imported(workspace, import_captured, given, run)


def import_captured(
    workspace: Workspace, name: str, capture: Capture, given: Sequence[InputOption], run: Run
) -> ImportedModel:
    """Import a script's module with the inputs that it ran on, unless `--input` gives others."""
    if not run.backend.is_current:
        run = replace(run, opt_level=capture.opt_level, disabled_passes=capture.disabled_passes)
    notes = [MADE_UP] * (not given and not capture.input_sets)
    model = ImportedModel(name, run, notes, list(gaps_of(capture, has_own_inputs=not given)))
    importer = Importer(workspace, Path(capture.path), model)
    return importer.read(given, [] if given else capture.input_sets)


class Importer:
    """Reads one saved module into a model."""

    def __init__(self, workspace: Workspace, path: Path, model: ImportedModel) -> None:
        self.workspace, self.requests = workspace, workspace.relay
        self.path, self.model = path, model

    def read(self, given: Sequence[InputOption], sets: Sequence[Tensors] = ()) -> ImportedModel:
        """Return the model with these sets of inputs, or without any, with those of `--input`."""
        model = self.model
        with self.workspace.opening(model.name):
            specs = self.requests.relay_inputs(str(self.path))
            for tensors in sets:
                self.add(tensors)
        model.own_sets = len(model.translations)
        if not sets:
            model.read(inputs.fitted(model.name, specs, given), self.add)
        return model

    def add(self, tensors: Tensors) -> None:
        """Add the program that the module runs on one set of inputs."""
        try:
            module = self.requests.read_relay(str(self.path), tensors, MAX_NODES)
        except Refusal:  # TVM died on a branch's condition. Running the module will show that.
            module = self.requests.read_relay(str(self.path), tensors, 0)
        if not self.model.run.backend.is_current:
            self.model.file = self.model.file or self.file_of(module)
        self.model.add(SOURCE, module, tensors, lambda *args: self.evaluate(tensors, *args))

    def file_of(self, module: ReadBack) -> ModelFile:
        """Return the saved module as the file that TVM is given."""
        constants = module.constants.values()
        anonymiser = Anonymiser(x for x in constants if not x.ndim and looks_typed(x))
        shapes = (spec.shape or () for spec in module.types.values())
        elements = sum(math.prod(n or 1 for n in shape) for shape in shapes)
        is_public = all(map(anonymiser.is_public, constants))
        return ModelFile(self.path, "module.json", IMPORTS, LOADING, elements, is_public)

    def evaluate(self, tensors: Tensors, layer: Layer, values: Mapping[str, Array]) -> list[Array]:
        """Return what TVM gives for a layer with no record, and note that this is no reference."""
        model = self.model
        if layer.op == WHOLE:
            model.inconclusive_reason = (
                f"it is past the limits of the reference, so {ONLY_COMPARED}"
            )
            return self.unoptimised(self.path, tensors)
        if not all(arg in values for arg in layer.args):
            return []
        args, path = [values[arg] for arg in layer.args], self.workspace.new_path(".json")
        given = self.requests.save_layer(str(self.path), tensors, layer, args, str(path))
        results = self.unoptimised(path, given)
        if not model.file:
            return results
        model.gaps.append(f"relayfuzz has no reference for its {layer.op}")
        model.diagnoses.append(
            f"relayfuzz has no reference for this use of {layer.op}, so there {ONLY_COMPARED}. "
            "A fault that they all share would not show."
        )
        if all(
            other.op != layer.op or other.attrs != layer.attrs for other, _ in model.opaque_layers
        ):
            program = one_layer(SOURCE, layer.op, given, results)
            file = replace(model.file, path=path)
            model.opaque_layers.append((layer, Case(program, model.run, file=file)))
        return results

    def unoptimised(self, path: Path, tensors: Tensors) -> list[Array]:
        """Return a module's outputs with each operator compiled alone, or none if TVM fails."""
        with suppress(Refusal):
            return self.requests.run_unoptimised(str(path), tensors)
        return []
