"""Programs that are written directly in Relax, under the names that it registers."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import cast

from relayfuzz.frontends.native import Native, drawing
from relayfuzz.frontends.native.relax import importer
from relayfuzz.frontends.native.relax.sharing import in_relay_terms
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.operators.draft import Bounds, Tensor
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import DTYPES, Array, Dtypes
from relayfuzz.worker.check.messages import Layer


def adapt(
    builder: ProgramBuilder, x: Tensor, dtypes: Dtypes, ranks: Sequence[int], within: Bounds | None
) -> Tensor:
    """Return the tensor cast, clipped and reshaped to fit, as a Relay program's would be."""
    return drawing.adapt(cast(ProgramBuilder, in_relay_terms(builder)), x, dtypes, ranks, within)


class Relax(Native):
    name = "Relax"
    prefix = "relax."
    dtypes = DTYPES
    only_on = "upstream"
    doubling = "relax.add"
    flipping = "relax.flip", {"axis": 0}
    adapt = staticmethod(adapt)

    def draw_whole_program(self, rng: Random, config: GeneratorConfig) -> ProgramBuilder | None:
        """Return None. Relax's executors share their kernels, and so their undefined behaviour."""
        return None

    def short_name(self, op: str) -> str:
        return super().short_name(op).removeprefix(self.prefix)

    def spellings(self, layer: Layer, values: Mapping[str, Array]) -> Iterator[Node]:
        return importer.spellings(layer, values, self.operators)


FRONTEND = Relax()
