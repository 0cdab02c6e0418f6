"""A builder that leaves an operator's defined domain, in a way that can set executors apart."""

from relayfuzz.generate import data
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.operators.draft import Bounds, Tensor, flip
from relayfuzz.program.tensors import Dtypes
from relayfuzz.reference.value import Value

INDEX_LIKE = ("int32", "int64")
"""The dtypes about which TIR's simplifier assumes the most."""


class UndefinedBuilder(ProgramBuilder):
    """While its `style` is wild, new values ignore the bounds that are asked for."""

    def dtype(self, dtypes: Dtypes) -> str:
        likely = tuple(d for d in INDEX_LIKE if d in dtypes and d in self.config.dtypes)
        return super().dtype(likely if likely and flip(self, 0.8) else dtypes)

    def partner(self, x: Tensor, dtype: str | None = None, within: Bounds | None = None) -> Tensor:
        """One kernel gives one answer, however undefined. So that the kernels differ, the operand
        is mostly a scalar that an optimiser folds, and that the debug executor computes."""
        if self.style is data.wild and flip(self, 0.85):
            return self.apply("copy", self.weights(dtype or x.dtype, ()))
        return super().partner(x, dtype, within)

    def reuse_weight(self, name: str) -> float:
        return 0 if self.values[name].unjudged.any() else super().reuse_weight(name)

    def is_within(self, name: str, within: Bounds | None) -> bool:
        return within is None if self.style is data.wild else super().is_within(name, within)

    def worth_judging(self, value: Value, args: list[Value]) -> bool:
        return self.style is data.wild if value.left_domain else super().worth_judging(value, args)
