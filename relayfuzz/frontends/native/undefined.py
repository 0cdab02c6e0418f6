"""A builder that leaves an operator's defined domain, in a way that can make executors differ."""

from relayfuzz.generate import data
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.operators.draft import Bounds, Tensor, coin_flip
from relayfuzz.program.tensors import Dtypes
from relayfuzz.reference.value import Value

INDEX_LIKE = ("int32", "int64")
"""The dtypes about which TIR's simplifier assumes the most."""


class UndefinedBuilder(ProgramBuilder):
    """A builder whose new values ignore the requested bounds while its `style` is `data.wild`."""

    def dtype(self, dtypes: Dtypes) -> str:
        likely = tuple(d for d in INDEX_LIKE if d in dtypes and d in self.config.dtypes)
        return super().dtype(likely if likely and coin_flip(self, 0.8) else dtypes)

    def partner(self, x: Tensor, dtype: str | None = None, within: Bounds | None = None) -> Tensor:
        """Return a second operand: in the wild style, mostly a copy of a scalar constant.

        One kernel gives one answer, however undefined. An optimiser folds that scalar and the debug
        executor computes it, so their kernels differ.
        """
        if self.style is data.wild and coin_flip(self, 0.85):
            return self.apply("copy", self.weights(dtype or x.dtype, ()))
        return super().partner(x, dtype, within)

    def reuse_weight(self, name: str) -> float:
        return 0 if self.values[name].unjudged.any() else super().reuse_weight(name)

    def is_within(self, name: str, within: Bounds | None) -> bool:
        return within is None if self.style is data.wild else super().is_within(name, within)

    def worth_judging(self, value: Value, args: list[Value]) -> bool:
        return self.style is data.wild if value.left_domain else super().worth_judging(value, args)
