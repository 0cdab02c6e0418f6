"""A running campaign on the terminal: one live line, or plain lines where there is no terminal."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.live import Live
from rich.text import Text

from relayfuzz.cli.display import coloured, duration, out
from relayfuzz.store.records import Finding, Results
from relayfuzz.store.writing import Store

Show = Callable[[list[Finding], float | None], None]


@contextmanager
def live_view(store: Store) -> Iterator[Show]:
    """Yield a function that shows progress, given any new findings and the seconds left."""
    before, started = store.total("programs"), time.monotonic()
    shown = started

    def show(findings: list[Finding], seconds_left: float | None) -> None:
        nonlocal shown
        for finding in findings:
            out.print(Text.assemble("found ", coloured(finding.kind, 13), f" {finding.title}"))
        if (now := time.monotonic()) - shown > (1 if out.is_terminal else 30):
            shown = now
            line = progress(store.results(), before, now - started, seconds_left)
            if out.is_terminal:
                live.update(Text(line, style="cyan"), refresh=True)
            else:
                out.print(line)

    with Live(console=out, transient=True, auto_refresh=False) as live:
        yield show


def progress(results: Results, before: float, elapsed: float, seconds_left: float | None) -> str:
    programs = results.tally["programs"] - before
    clock = (
        f"{duration(elapsed)} so far" if seconds_left is None else f"{duration(seconds_left)} left"
    )
    return (
        f"{clock} | {programs:,.0f} programs, {programs / elapsed:.1f}/s | "
        f"{len(results.counts('op'))} operators reached | {len(results.entries)} findings"
    )
