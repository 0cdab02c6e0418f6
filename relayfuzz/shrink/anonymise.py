"""Replaces a user's own data with generated values, so that a report gives none of it away."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from relayfuzz.program.case import Case
from relayfuzz.program.tensors import Array, digest, extremes, is_bulky, is_float
from relayfuzz.shrink.contents import converted, counting

PLAIN = 100
"""The largest whole number, such as an index, that a small tensor may reveal."""


class Anonymiser:
    """A source of generated tensors, which knows afterwards which tensors may be published."""

    def __init__(self, literals: Iterable[Array] = (), made_up: Iterable[Array] = ()) -> None:
        """Start with what is public: the literals of the model's code, and the made-up inputs.

        A made-up input counts only as a whole, since a large one holds nearly any value.
        """
        self.literals = list(literals)
        self.generated = set(map(digest, [*self.literals, *made_up]))

    def is_public(self, x: Array) -> bool:
        """Return whether the tensor was generated, or is small and holds only harmless values."""
        if digest(x) in self.generated:
            return True
        if is_bulky(x):
            return False
        with np.errstate(all="ignore"):
            is_plain = (np.abs(x.astype("float64")) <= PLAIN) & (x.astype("float64") % 1 == 0)
        known = is_plain | ~np.isfinite(x) | np.isin(x, np.array(extremes(x.dtype.name), x.dtype))
        for values in self.literals:
            known = known | np.isin(x, values)
        return bool(known.all())

    def replacements(self, tensors: Mapping[str, Array]) -> Iterator[dict[str, Array]]:
        """Yield generated values for all of these tensors at once, and then for each alone."""
        private = {name: x for name, x in tensors.items() if digest(x) not in self.generated}
        for names in dict.fromkeys([tuple(private), *((name,) for name in private)]):
            for xs in zip(*(stand_ins(private[name]) for name in names), strict=True):
                self.generated.update(map(digest, xs))
                yield dict(zip(names, xs, strict=True))

    def sort_key(self, case: Case) -> tuple[int, ...]:
        """Return a key by which a case with less of the user's data comes first."""
        private = sum(digest(x) not in self.generated for x in case.program.leaves.values())
        return len(case.more_inputs), private

    def generated_data(self, case: Case) -> Iterator[Case]:
        """Propose the case with generated values, as a pass of the shrinker."""
        for data in self.replacements(case.program.leaves):
            yield case.with_program(case.program.with_data(data))


def stand_ins(x: Array) -> Iterator[Array]:
    """Yield tensors of the same type that reveal at most which signs occur, and a power of ten."""
    rng = np.random.default_rng(x.size)
    has_negative, has_positive = bool((x < 0).any()), bool((x > 0).any())
    sign = -1 if has_negative and not has_positive else 1
    signs = rng.choice([-1, 1] if has_negative and has_positive else [sign], x.shape)
    largest = np.abs(x[np.isfinite(x)].astype("float64")).max(initial=0)
    ceiling = min(10 ** np.ceil(np.log10(largest or 1)), extremes(x.dtype.name)[1] / 2)
    small = 1 if is_float(x) else 8
    sizes = [
        counting(x.shape),
        np.round(rng.uniform(0.1 * small, small, x.shape), 2),
        rng.integers(0, 2, x.shape),
        *(np.round(rng.uniform(0.1, 1, x.shape), 2) * ceiling for _ in range(3)),
    ]
    for index, size in enumerate(sizes):
        yield converted(np.asarray(size * (signs if index else sign)), x.dtype.name)
