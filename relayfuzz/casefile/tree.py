"""YAML as a tree of text, with the line of each key.

YAML's own guesses at types would turn the names `on` and `0` into True and zero, and leave `1e10`
a string. So scalars stay text here, and the place where one stands decides what it means.
"""

from collections.abc import Iterator
from typing import Any

import yaml

Place = tuple[str, ...]
"""The keys that lead from the root of the document to a value."""

MAX_DEPTH = 32
MAX_VALUES = 2**22

HINTS = {
    b"```": "remove the ``` lines around it",
    "\N{NO-BREAK SPACE}".encode(): "replace its no-break spaces with plain ones",
    b"\t": "indent with spaces, not tabs",
}
"""Advice for each kind of stray text that comes along when a case is copied from a web page."""


class Quoted(str):
    """Text in quotes, which is never a number."""


class Malformed(Exception):
    """The text is not YAML that a case file may hold, at `line` and for the reason in `cause`."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause


class Tree:
    """A parsed YAML document, whose `root` holds dicts, lists and strings. Raises `Malformed`."""

    def __init__(self, text: bytes) -> None:
        self.lines: dict[Place, int] = {(): 1}
        self.anchors: dict[str | None, tuple[Any, int]] = {}
        self.count = 0
        self.events: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
        try:
            self.root = self.document()
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            hints = [hint for pasted, hint in HINTS.items() if pasted in text]
            cause = "; ".join([f"this is not valid YAML: {error.problem}", *hints])
            raise Malformed(line, cause) from None
        except yaml.YAMLError:
            raise Malformed(1, "this is not UTF-8 text; save it as UTF-8") from None

    def line_of(self, place: Place) -> int:
        """Return the line of the key at this place, or else of the nearest enclosing key."""
        return self.lines[place] if place in self.lines else self.line_of(place[:-1])

    def document(self) -> Any:
        """Read all events, and return the one document, or None if the text is empty."""
        root = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (value := self.value(event, ())) != "":
                if root is not None:
                    raise Malformed(line(event), "a second document starts here; keep one a file")
                root = value
        return root

    def value(self, event: Any, place: Place) -> Any:
        """Read and return the value that starts with this event."""
        before = self.count
        self.count += 1
        if len(place) > MAX_DEPTH:
            raise Malformed(line(event), f"the nesting is past the limit of {MAX_DEPTH} levels")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise Malformed(line(event), f"*{event.anchor} refers to no earlier anchor")
            value, size = self.anchors[event.anchor]
            self.count += size
        elif event.tag and not event.tag.endswith((":str", ":int", ":float", ":seq", ":map")):
            raise Malformed(line(event), f"a case holds plain data, not the tag {event.tag}")
        elif isinstance(event, yaml.ScalarEvent):
            value = Quoted(event.value) if event.style else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, (*place, str(i))) for i, item in enumerate(self.items())]
        else:
            value = self.mapping(place, bool(event.flow_style))
        if self.count > MAX_VALUES:
            cause = f"the file is past the limit of {MAX_VALUES:,} values; use `seed` or `file`"
            raise Malformed(line(event), cause)
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.count - before
        return value

    def mapping(self, place: Place, in_braces: bool) -> dict[str, Any]:
        """Read and return the rest of a mapping, with any `<<` entries merged in."""
        entries: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for event in self.items():
            if not isinstance(event, yaml.ScalarEvent):
                raise Malformed(line(event), "a key must be a name")
            key = event.value
            if key in entries:
                first = self.lines[*place, key]
                raise Malformed(line(event), f"duplicate key {key!r:.80}, first on line {first}")
            self.lines[*place, key] = line(event)
            value = self.value(next(self.events), (*place, key))
            if in_braces and type(value) is str and value.startswith("("):
                value = self.whole_tuple(value, line(event))
            if key == "<<" and not event.style and isinstance(value, dict):
                merged |= value
            else:
                entries[key] = value
        return merged | entries

    def whole_tuple(self, start: str, first_line: int) -> str:
        """Read the rest of a Python tuple, and return its text.

        YAML takes `{shape: (2, 3)}` for the keys `shape` and `3)`.
        """
        pieces, depth = [start], start.count("(") - start.count(")")
        while depth > 0:
            key, value = next(self.events), next(self.events)
            if not isinstance(key, yaml.ScalarEvent) or getattr(value, "value", None) != "":
                raise Malformed(first_line, "a ( is not closed; write a list as [2, 3]")
            pieces.append(key.value)
            depth += key.value.count("(") - key.value.count(")")
        return ", ".join(pieces)

    def items(self) -> Iterator[Any]:
        """Yield the first event of each item, up to the end of the current list or mapping."""
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event


def line(event: Any) -> int:
    return int(event.start_mark.line) + 1
