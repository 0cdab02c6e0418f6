"""Imports an ONNX model, from its file or from a script that gave it to `from_onnx`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from relayfuzz.check import inputs
from relayfuzz.check.importing import WHOLE, ImportedModel, one_layer
from relayfuzz.check.inputs import InputOption
from relayfuzz.check.workspace import Workspace
from relayfuzz.errors import CannotRun
from relayfuzz.program.case import Run
from relayfuzz.program.frontend import frontend_named
from relayfuzz.program.tensors import Array, Shape
from relayfuzz.worker.check.messages import InputSpec, Layer, Refusal, Tensors

SOURCE = "onnx"
FIXED = "TVM was given the shapes of the inputs, in place of the model's symbolic dimensions."


def import_onnx(
    workspace: Workspace, path: Path, given: Sequence[InputOption], run: Run
) -> ImportedModel:
    """Return the model in an ONNX file. Raises `BadInput` or `CannotRun`."""
    return Importer(workspace, path, ImportedModel(str(path), run)).read(given)


class Importer:
    """Reads one ONNX file into a model."""

    def __init__(
        self, workspace: Workspace, path: Path, model: ImportedModel, *, is_fixed: bool = False
    ) -> None:
        """With `is_fixed`, even current TVM is given the shapes of the inputs."""
        self.workspace, self.model = workspace, model
        if missing := workspace.worker.requests.missing(frontend_named(SOURCE).libraries):
            raise CannotRun(f"{model.name}: TVM's interpreter lacks {missing[0]}; install it there")
        with workspace.opening(model.name):
            self.saved = frontend_named(SOURCE).open_model(path)
        self.is_fixed = is_fixed or not model.run.backend.is_current
        self.is_symbolic = False
        model.literals += self.saved.literals
        model.gaps += [f"{clause}, so it did not run whole" for clause in self.saved.obstacles]

    def read(self, given: Sequence[InputOption], sets: Sequence[Tensors] = ()) -> ImportedModel:
        """Return the model with those of these sets that fit it, or else with `--input`."""
        model, specs = self.model, self.saved.input_specs
        if fitting := [xs for xs in (named(specs, xs) for xs in sets) if xs]:
            self.fix_shapes([{name: x.shape for name, x in xs.items()} for xs in fitting])
            with self.workspace.opening(model.name):
                for tensors in fitting:
                    if self.is_symbolic or have_shapes(tensors, fitting[0]):
                        self.add(tensors, is_own=True)
                    else:
                        model.gaps.append("it was not run on the script's inputs of other shapes")
            model.own_sets = len(model.translations)
            return model
        fitted = inputs.fitted(model.name, specs, given)
        self.fix_shapes([{name: option.shape for name, option in fitted.items()}])

        def add(tensors: Tensors) -> None:
            self.add(tensors, is_own=all(x is fitted[name].data for name, x in tensors.items()))

        model.read(fitted, add)
        return model

    def fix_shapes(self, shapes: Sequence[Mapping[str, Shape]]) -> None:
        """Decide how TVM is given the file, for sets of inputs of these shapes."""
        self.is_symbolic = not self.is_fixed and all(map(self.saved.keeps_symbols, shapes))
        specs = () if self.is_symbolic else self.saved.input_specs
        fixed = {x.name: shapes[0][x.name] for x in specs if x.shape != shapes[0][x.name]}
        self.model.diagnoses += [FIXED] * bool(fixed and not self.is_fixed)
        if not self.saved.obstacles:
            spare = self.workspace.new_path(".onnx")
            self.model.file = self.saved.file(self.model.run.backend, fixed, spare)

    def add(self, tensors: Tensors, *, is_own: bool) -> None:
        """Add the program for one set of inputs. Raises `Refusal` if the model refuses them."""
        model, doubts, gaps = self.model, list[str](), list[str]()
        module = self.saved.module(is_symbolic=self.is_symbolic)
        model.add(SOURCE, module, tensors, partial(self.evaluate, is_own, doubts, gaps))
        if not is_own and model.own_sets and (new := [x for x in doubts if x not in model.gaps]):
            model.translations.pop()  # Only the user knows which values are valid.
            raise Refusal(new[0])
        model.gaps += doubts + gaps
        if doubts and model.file:
            unknown = one_layer(SOURCE, WHOLE, tensors, ())
            model.translations[-1] = replace(model.translations[-1], whole=unknown)
        if paths := [layer.path for layer in module.layers if layer.random]:
            model.diagnoses.append(
                f"The model draws random numbers, in {', '.join(paths[:3])}, so it gives another "
                "result on each run. What depends on them was not judged."
            )

    def evaluate(
        self,
        is_own: bool,
        doubts: list[str],
        gaps: list[str],
        layer: Layer,
        values: Mapping[str, Array],
    ) -> Sequence[Array]:
        """Return the results of a layer with no record, and add to the doubts and the gaps.

        The user's own inputs are refused only if both references refuse them.
        """
        is_whole = layer.op == WHOLE
        answer = self.saved.evaluate(None if is_whole else layer, values)
        if answer.complaint and not (is_own and answer.results):
            subject = "it" if is_whole else f"its {layer.op} `{layer.path}`"
            raise Refusal(f"{subject} cannot run on this input: {answer.complaint}")
        if answer.doubt:
            doubts.append(answer.doubt)
        elif answer.results and not is_whole:
            gaps.append(f"relayfuzz cannot express its {layer.op}")
        return answer.results


def named(specs: Sequence[InputSpec], given: Tensors) -> Tensors | None:
    """Return the tensors as the model's inputs, by name or else in order, if they fit."""
    has_names = all(spec.name in given for spec in specs)
    arrays = [given[spec.name] for spec in specs] if has_names else list(given.values())
    if len(arrays) != len(specs) or not all(
        inputs.fits(spec, x.shape, x.dtype.name) for spec, x in zip(specs, arrays, strict=True)
    ):
        return None
    return {spec.name: x for spec, x in zip(specs, arrays, strict=True)}


def have_shapes(tensors: Tensors, others: Tensors) -> bool:
    return all(x.shape == others[name].shape for name, x in tensors.items())
