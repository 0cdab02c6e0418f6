"""Replayed cases as JUnit XML, for a CI to show."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from relayfuzz.errors import BadInput

OUR_START = rb"<\?xml[^>]*>\s*<testsuite name=\"relayfuzz\""


def require_replaceable(path: Path) -> None:
    """Raise `BadInput` unless a report can go to this path without destroying anything."""
    advice = "--junit takes the report's own name first, as in: --junit report.xml cases/"
    if path.is_dir() or path.suffix.lower() in (".yaml", ".yml"):
        raise BadInput(f"{path}: this names cases, and not a report. {advice}")
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if not re.match(OUR_START, file.read(200)):
                raise BadInput(f"{path}: relayfuzz did not write this file, so it stays. {advice}")


def junit_xml(rows: Sequence[tuple[str, str, str, str | None]]) -> bytes:
    """Return the report for these rows. Each is a case, its verdict, a message and its tag."""
    tags = Counter(tag for *_, tag in rows)
    suite = ElementTree.Element("testsuite", name="relayfuzz", tests=str(len(rows)))
    for attribute, tag in [("failures", "failure"), ("errors", "error"), ("skipped", "skipped")]:
        suite.set(attribute, str(tags[tag]))
    for name, verdict, message, outcome in rows:
        case = ElementTree.SubElement(suite, "testcase", classname="relayfuzz", name=xml_safe(name))
        if outcome:
            ElementTree.SubElement(case, outcome, type=verdict, message=xml_safe(message))
    ElementTree.indent(suite)
    return bytes(ElementTree.tostring(suite, "utf-8", xml_declaration=True))


def xml_safe(text: str) -> str:
    """Return the text with `?` for each character that XML cannot hold, even escaped."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", "?", text)
