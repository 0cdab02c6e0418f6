"""Lays out a finding's graph in rows, with its inputs at the top."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from relayfuzz.store.records import GraphNode

MAX_NODES, MAX_ATTRS, MAX_LETTERS = 40, 4, 40
LETTER, LINE, PADDING, GAP, ROW_GAP = 7.3, 16, 10, 16, 30
"""These sizes are in pixels, for the page's fixed-width font."""


@dataclass
class Box:
    """A drawn node. A box with no lines keeps room for an edge that passes through its row."""

    name: str
    role: str
    lines: list[str]
    args: list[str]
    x: float = 0
    y: float = 0

    @property
    def width(self) -> float:
        return LETTER * max(map(len, self.lines)) + 2 * PADDING if self.lines else 0

    @property
    def height(self) -> float:
        return LINE * len(self.lines) + PADDING if self.lines else 0


@dataclass(frozen=True)
class Picture:
    width: float
    height: float
    boxes: list[Box]
    edges: list[tuple[str, bool]]
    """Each edge's SVG path, and whether it ends at a node."""
    omitted: int
    """How many nodes of a large graph lie too far from its end to be drawn."""


def picture_of(graph: Sequence[GraphNode]) -> Picture:
    shown = graph[-MAX_NODES:]
    rows = rows_of(shown)
    widths = [sum(box.width + GAP for box in row) + GAP for row in rows]
    width, y = max(widths, default=0), GAP
    bottoms: list[float] = []
    for row, row_width in zip(rows, widths, strict=True):
        x = (width - row_width) / 2 + GAP
        for box in row:
            box.x, box.y = x, y
            x += box.width + GAP
        bottoms.append(y + max(box.height for box in row))
        y = int(bottoms[-1]) + ROW_GAP
    edges = [
        edge
        for (upper, lower), bottom in zip(pairwise(rows), bottoms, strict=False)
        for edge in edges_between(upper, lower, bottom)
    ]
    boxes = [box for row in rows for box in row if box.lines]
    return Picture(width, y - ROW_GAP + GAP, boxes, edges, len(graph) - len(shown))


def rows_of(graph: Sequence[GraphNode]) -> list[list[Box]]:
    """Return the boxes by row. A node lies just above its first user, in argument order."""
    nodes = {node["name"]: node for node in graph}
    levels = dict.fromkeys(nodes, 0)
    for node in reversed(graph):
        for arg in filter(nodes.__contains__, node["args"]):
            levels[arg] = max(levels[arg], levels[node["name"]] + 1)

    def box_of(name: str, level: int) -> Box:
        if levels[name] > level:
            return Box(name, "edge", [], [name])
        node = nodes[name]
        role = node["op"] if node["op"] in ("input", "constant") else "operator"
        return Box(name, role, lines_of(node), [arg for arg in node["args"] if arg in nodes])

    rows: list[list[Box]] = []
    names = [name for name in nodes if not levels[name]]
    while names:
        rows.append([box_of(name, len(rows)) for name in names])
        names = list(dict.fromkeys(arg for box in rows[-1] for arg in box.args))
    return rows[::-1]


def lines_of(node: GraphNode) -> list[str]:
    attrs = node["attrs"]
    if len(attrs) > MAX_ATTRS:
        attrs = [*attrs[: MAX_ATTRS - 1], "…"]
    lines = [node["op"], *attrs, f"{node['name']}: {node['type']}"]
    return [line if len(line) <= MAX_LETTERS else f"{line[: MAX_LETTERS - 1]}…" for line in lines]


def edges_between(upper: list[Box], lower: list[Box], bottom: float) -> Iterator[tuple[str, bool]]:
    """Yield the edges between two rows. They bend only below `bottom`, where no box is."""
    sources = {box.name: box for box in upper}
    for box in lower:
        for place, arg in enumerate(box.args, 1):
            source, middle = sources[arg], (bottom + box.y) / 2
            start = source.x + source.width / 2
            end = box.x + box.width * place / (len(box.args) + 1)
            down = f"M{start:.0f} {source.y + source.height:.0f}V{bottom:.0f}"
            bend = f"C{start:.0f} {middle:.0f} {end:.0f} {middle - 6:.0f} {end:.0f} {box.y:.0f}"
            yield down + bend, bool(box.lines)
