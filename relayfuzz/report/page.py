"""index.html: a whole campaign in one file, which asks for nothing from the network."""

import base64
import hashlib
import os
from datetime import datetime
from importlib.resources import files
from pathlib import Path

import jinja2

from relayfuzz.errors import BadInput
from relayfuzz.report.charts import coverage_of, span, timeline_of
from relayfuzz.report.listing import GROUPS, listings_of
from relayfuzz.report.picture import picture_of
from relayfuzz.store.known import Known
from relayfuzz.store.records import SEVERITY, Entry, Results

PAGE = "index.html"
SIGNATURE = b"<!doctype html>\n<!-- Written by relayfuzz, which will write it again. -->\n"
FINDING_FILES = ("repro.py", "repro_upstream.py", "report.md", "case.yaml")
MAX_FILE_BYTES = 2**17

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
TEMPLATES.filters.update(span=span, grouped="{:,.0f}".format, percent="{:.2%}".format)
TEMPLATES.globals.update(picture_of=picture_of, timeline_of=timeline_of, coverage_of=coverage_of)


def write_page(folder: Path, builds: list[Results], known: Known, *, running: bool = False) -> Path:
    """Write index.html atomically, and return its path. Raises `BadInput` if that is not ours."""
    contents = SIGNATURE + page_text(folder, builds, known, running).encode(errors="replace")
    path, draft = folder / PAGE, folder / f".{PAGE}.{os.getpid()}.relayfuzz-draft"
    if os.path.lexists(path) and not is_ours(path):
        raise BadInput(f"{path}: relayfuzz did not write this file; move it away to get the page")
    try:
        with draft.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        return draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE


def page_text(folder: Path, builds: list[Results], known: Known, running: bool) -> str:
    script = files(__package__).joinpath("templates", "page.js").read_text(encoding="utf-8")
    return TEMPLATES.get_template("page.html").render(
        name=folder.resolve().name,
        listings=listings_of(builds, known),
        groups=GROUPS,
        running=running,
        written=f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S %Z}",
        kinds=SEVERITY,
        texts_of=lambda entry: texts_of(folder, entry),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def texts_of(folder: Path, entry: Entry) -> dict[str, str | None]:
    """Return the text of each file that the finding still has, or None for one too long to show."""
    texts: dict[str, str | None] = {}
    for name in FINDING_FILES:
        try:
            with (folder / entry.dir / name).open("rb") as file:
                contents = file.read(MAX_FILE_BYTES + 1)
        except OSError:
            continue
        texts[name] = contents.decode(errors="replace") if len(contents) <= MAX_FILE_BYTES else None
    return texts
