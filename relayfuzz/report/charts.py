"""Computes the page's two charts. Every position is a share of the plot's width or height."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from relayfuzz.store.records import Entry, Results

Ticks = list[tuple[float, str]]

TIME_STEPS = (1, 5, 15, 30, 60, 120, 300, 900, 1800, *(3600 * n for n in (1, 2, 4, 8, 12, 24)))
COUNT_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
MAX_STEPS = 5


@dataclass(frozen=True)
class Timeline:
    """The chart of the number of findings against campaign time."""

    points: list[tuple[float, float, Entry]]
    x_ticks: Ticks
    y_ticks: Ticks


@dataclass(frozen=True)
class Bar:
    op: str
    count: int
    height: float
    in_finding: bool


@dataclass(frozen=True)
class Coverage:
    """The chart of how often each operator was checked."""

    bars: list[Bar]
    """One bar for each operator, the commonest first."""
    y_ticks: Ticks

    @property
    def reached(self) -> list[Bar]:
        """The operators that were checked or are in a finding, as one that always crashes is."""
        return [bar for bar in self.bars if bar.count or bar.in_finding]

    @property
    def unreached(self) -> list[str]:
        return [bar.op for bar in self.bars if not bar.count and not bar.in_finding]


def timeline_of(results: Results) -> Timeline:
    entries = sorted(results.entries, key=lambda entry: entry.seconds)
    end = max(1, results.tally["seconds"], *(entry.seconds for entry in entries))
    rise = step_for(len(entries), COUNT_STEPS)
    top = rise * max(1, math.ceil(len(entries) / rise))
    return Timeline(
        [(entry.seconds / end, count / top, entry) for count, entry in enumerate(entries, 1)],
        [(t / end, span(t)) for t in range(0, int(end) + 1, step_for(end, TIME_STEPS))],
        [(count / top, f"{count:,}") for count in range(0, top + 1, rise)],
    )


def coverage_of(results: Results) -> Coverage:
    """Return the operator counts on a logarithmic scale, on which a count of 1 is one step high."""
    in_findings = {op for entry in results.entries for op in entry.finding.ops}
    counts = dict.fromkeys(results.counts("drawable"), 0) | results.counts("op")
    steps = 1 + math.ceil(math.log10(max([10, *counts.values()])))
    bars = [
        Bar(op, count, (1 + math.log10(count)) / steps if count else 0, op in in_findings)
        for op, count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    ]
    powers = [((1 + n) / steps, f"{10 ** (n % 3)}{' kMGT'[n // 3]}") for n in range(steps)]
    return Coverage(bars, [(0, "0"), *powers])


def step_for(extent: float, steps: Sequence[int]) -> int:
    """Return the smallest tick spacing that covers the extent in at most `MAX_STEPS` steps."""
    widest = steps[-1] * math.ceil(extent / MAX_STEPS / steps[-1])
    return next((step for step in steps if extent <= MAX_STEPS * step), widest)


def span(seconds: float) -> str:
    """Return a duration as text, such as `45s`, `2m 30s` or `8h`."""
    minutes, rest = divmod(round(seconds), 60)
    parts = [(minutes // 60, "h"), (minutes % 60, "m"), (rest if minutes < 60 else 0, "s")]
    return " ".join(f"{amount}{unit}" for amount, unit in parts if amount) or "0s"
