"""`relayfuzz report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from relayfuzz.cli import options


def report(
    folder: Annotated[Path, Argument(metavar="DIR", help="A campaign's folder.")],
    known: options.KnownFolders = None,
) -> None:
    """Write DIR/index.html, a page of all that a campaign has found."""
    from relayfuzz.campaign.baselines import known_from
    from relayfuzz.campaign.migration import read_identified
    from relayfuzz.report.page import write_page

    print(write_page(folder, read_identified(folder), known_from(known)))
