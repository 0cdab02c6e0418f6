"""A user's model as programs, one for each set of inputs. Each format's importer makes one."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from relayfuzz.check import inputs
from relayfuzz.check.inputs import INTEGERS, InputOption
from relayfuzz.errors import BadInput
from relayfuzz.program.case import Case, ModelFile, Run
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array, IllTyped
from relayfuzz.reference.footprint import MAX_BYTES, bytes_to_judge
from relayfuzz.reference.layers import (
    Evaluate,
    Translation,
    opaque_nodes,
    opaque_program,
    translate_layers,
)
from relayfuzz.reference.types import types_of
from relayfuzz.reference.validate import Invalid
from relayfuzz.shrink.anonymise import Anonymiser
from relayfuzz.worker.check.literals import looks_typed
from relayfuzz.worker.check.messages import UNROLLED, Layer, Refusal, Tensors
from relayfuzz.worker.protocol import ReadBack

LARGE = 2**22
"""A model with more elements in all its tensors is large, and gets fewer runs."""
TOO_LARGE = "it is past the limits of a case"
WHOLE = "model"
"""The operator of the one layer that stands for a model which cannot be taken apart."""
UNKNOWN = "unknown"
"""The one output of a program that says nothing of its model's results."""


@dataclass(eq=False)
class ImportedModel:
    """A model as programs, one for each set of inputs, with all that they leave out."""

    name: str
    run: Run
    diagnoses: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    """A clause for each thing that a check of the programs does not cover."""
    file: ModelFile | None = None
    """The user's own model, if TVM can be given it. The programs are then its reference."""
    translations: list[Translation] = field(default_factory=list)
    own_sets: int = 0
    """How many of `translations`, from the first, have the user's own inputs."""
    opaque_layers: list[tuple[Layer, Case]] = field(default_factory=list)
    """The layers that have no record, each with a case whose file holds it alone."""
    inconclusive_reason: str = ""
    """Why the model cannot be said to agree, whatever its engines give."""
    literals: list[Array] = field(default_factory=list)
    """The constants that are part of the code, and not weights."""
    made_up: list[Array] = field(default_factory=list)
    """The inputs that relayfuzz generated."""

    def read(self, fitted: dict[str, InputOption], add: Callable[[Tensors], None]) -> None:
        """Call `add` with each set of inputs. It raises `Refusal` if the reference refuses one.

        Raises `BadInput` if that is the first. A made-up set that is refused is no fair test.
        """
        refusals = []
        for integers in INTEGERS:
            first, *others = self.input_sets(fitted, integers)
            try:
                add(first)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            self.own_sets = len(self.translations) * any(
                x.data is not None for x in fitted.values()
            )
            for tensors in inputs.flipped(fitted, first) if self.is_large else others:
                try:
                    add(tensors)
                except Refusal as refusal:
                    self.diagnoses.append(f"A made-up input was left out, as {refusal}.")
            return
        used = " ".join(f"--input {given}" for given in fitted.values())
        raise BadInput(
            f"{self.name}: {refusals[0]}. That was with {used}; give the shapes and dtypes that "
            "the model was made for, or real data as FILE.npy."
        )

    def input_sets(self, fitted: dict[str, InputOption], integers: range) -> list[Tensors]:
        """Return the sets of inputs for these options, and note which tensors are made up."""
        sets = inputs.input_sets(fitted, integers)
        self.made_up += [x for xs in sets for name, x in xs.items() if x is not fitted[name].data]
        return sets

    def add(
        self, source: str, module: ReadBack, given: Tensors, evaluate: Evaluate | None = None
    ) -> None:
        """Add the program for one set of inputs. `evaluate` is as `translate_layers` takes it.

        Without it, a layer that has no record gets the results that the module came with.
        """

        def look_up(layer: Layer, values: Mapping[str, Array]) -> list[Array]:
            is_known = module.results.keys() >= set(layer.results)
            return [module.results[name] for name in layer.results if is_known]

        evaluate = evaluate or look_up
        self.diagnoses += module.diagnoses
        self.gaps += [gap for gap in module.left_out if not (self.file and gap == UNROLLED)]
        code = (x for name, x in module.constants.items() if name not in module.weights)
        self.literals += [x for x in code if not x.ndim and looks_typed(x)]
        try:
            translation = translate_layers(source, module, given, evaluate)
        except IllTyped as complaint:
            translation = Translation(Program(source, {}, {}, {}, ()), [], module.outputs)
            self.gaps += [f"it cannot be taken apart: {complaint}"] * (not self.file)
        if self.file and not (translation.whole and fits(Case(translation.whole, self.run))):
            layer = Layer("", WHOLE, tuple(given), module.outputs)
            whole = one_layer(source, WHOLE, given, evaluate(layer, given))
            translation = replace(translation, whole=whole, conditions={})
            if module.layers:
                self.diagnoses.append("Its layers make no program, so it was judged only whole.")
        self.translations.append(translation)

    @property
    def is_large(self) -> bool:
        """Whether the first set of inputs shows the model to have more than `LARGE` elements."""
        elements = self.file.elements if self.file else 0
        with suppress(Invalid, IndexError):
            first = self.translations[0]
            program = first.whole if self.file and first.whole else first.program
            elements = max(elements, sum(kind.size for kind in types_of(program).values()))
        return elements > LARGE

    @property
    def repeats(self) -> int:
        """How many more times each set of inputs is run, to see whether the results vary."""
        return 1 if self.is_large else 4

    def anonymiser(self) -> Anonymiser | None:
        """Return an anonymiser, or None if no program holds weights or inputs of the user's."""
        anonymiser = Anonymiser(self.literals, self.made_up)
        programs = (p for t in self.translations for p in (t.program, t.whole) if p)
        leaves = (x for p in programs for x in p.leaves.values())
        return None if all(map(anonymiser.is_public, leaves)) else anonymiser


def one_layer(source: str, op: str, given: Tensors, results: Sequence[Array]) -> Program:
    """Return a program of one opaque layer. Without results that it can hold, it has `UNKNOWN`."""

    def giving(named: Tensors) -> Program:
        nodes = opaque_nodes(Layer("", op, (), ()), named)
        return opaque_program(source, given, {}, nodes, named, tuple(named))

    program = giving({f"output {index}": x for index, x in enumerate(results)})
    return program if fits(Case(program)) else giving({UNKNOWN: np.zeros(1, "float32")})


def fits(case: Case) -> bool:
    """Return whether the case is valid, and within the limits of what can be judged."""
    with suppress(Invalid):
        return bytes_to_judge(case) <= MAX_BYTES
    return False
