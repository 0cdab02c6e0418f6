"""Keeps the page of a running campaign fresh."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from relayfuzz.errors import BadInput
from relayfuzz.report.page import write_page
from relayfuzz.store.known import Known
from relayfuzz.store.reading import read_campaign

QUIET_SECONDS = 30
CPU_SHARE = 0.01
"""The share of one core that writing the page may take. A larger page is written less often."""


@contextmanager
def fresh_page(
    folder: Path, known: Known, warn: Callable[[str], object]
) -> Iterator[Callable[[bool], None]]:
    """Yield a function that rewrites the page when due. Tell it whether there are new findings.

    The page is written once more at the end. Trouble with it never stops the campaign.
    """
    written, rest, is_behind, has_warned = time.monotonic(), 0.0, True, False

    def write(*, running: bool) -> None:
        nonlocal written, rest, is_behind, has_warned
        start = time.process_time()
        try:
            write_page(folder, read_campaign(folder), known, running=running)
        except Exception as error:
            if not has_warned:
                cause = error if isinstance(error, BadInput | OSError) else repr(error)
                warn(f"The page was not written: {cause}")
            has_warned = True
        written, rest = time.monotonic(), (time.process_time() - start) / CPU_SHARE
        is_behind = False

    def refresh(has_news: bool) -> None:
        nonlocal is_behind
        is_behind |= has_news
        if time.monotonic() - written >= max(rest, 0 if is_behind else QUIET_SECONDS):
            write(running=True)

    try:
        yield refresh
    finally:
        write(running=False)
