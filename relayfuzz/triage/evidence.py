"""What a person is shown of a failure: each engine's result, and the elements that differ."""

from collections.abc import Iterator

import numpy as np

from relayfuzz.judge.verdict import Failure, Judgement
from relayfuzz.operators.spelling import literal
from relayfuzz.program.graph import Program
from relayfuzz.reference.types import types_of
from relayfuzz.store.records import EngineRow, GraphNode

MAX_ROWS = 6


def engine_rows(judgement: Judgement) -> list[EngineRow]:
    return [
        EngineRow(
            executor=e.executor,
            target=e.target,
            opt_level=e.opt_level,
            status=r.status,
            note=r.note,
            simulated=e.simulated,
        )
        for e, r in judgement.results.items()
    ]


def differences(failure: Failure) -> list[list[str]]:
    """Return a table, with a header row, of the first wrong elements beside the right values."""
    expected, actual = failure.expected, failure.actual
    if expected is None:
        return []
    rows = [["element", "expected", *map(str, actual)]]
    typed = {e: x for e, x in actual.items() if x.shape == expected.centre.shape}
    if failure.symptom.detail in ("shape", "dtype"):
        types = (f"{x.dtype}{list(x.shape)}" for x in [expected.native, *actual.values()])
        rows.append(["type", *types])
    if not set(failure.engines) <= typed.keys():
        return rows
    shown = [actual[engine] for engine in failure.engines]
    undefined = failure.symptom.kind == "undefined"
    differing = (
        expected.differs_between(shown[0], shown[-1]) if undefined else expected.rejects(shown[0])
    )
    for flat in np.flatnonzero(differing)[:MAX_ROWS]:
        index = tuple(map(int, np.unravel_index(flat, differing.shape)))
        right = "undefined" if undefined else str(expected.native[index])
        cells = (str(typed[engine][index]) if engine in typed else "" for engine in actual)
        rows.append([str(list(index)), right, *cells])
    return rows


def graph_of(program: Program) -> Iterator[GraphNode]:
    for name, kind in types_of(program).items():
        node = program.nodes.get(name)
        yield GraphNode(
            name=name,
            op=node.op if node else "input" if name in program.inputs else "constant",
            args=list(node.args) if node else [],
            attrs=[f"{key}={literal(value)}" for key, value in node.attrs.items()] if node else [],
            type=str(kind),
        )
