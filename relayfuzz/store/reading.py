"""Reads a campaign, which may be running."""

import json
import sqlite3
from collections import Counter
from pathlib import Path

from relayfuzz.program.pattern import Pattern
from relayfuzz.store.database import connected
from relayfuzz.store.records import EngineRow, Entry, Finding, QueuedFailure, Results


def read_campaign(folder: Path) -> list[Results]:
    """Return the results for each build of TVM that the campaign has run on, the latest last."""
    with connected(folder, writing=False) as database:
        database.execute("BEGIN")
        builds = database.execute("SELECT id FROM builds ORDER BY rowid").fetchall()
        return [results_of(database, build) for (build,) in builds]


def results_of(database: sqlite3.Connection, build: str) -> Results:
    def rows(query: str) -> sqlite3.Cursor:
        return database.execute(query, [build])

    findings = rows("SELECT record, hits, seconds FROM findings WHERE build = ? ORDER BY rowid")
    queue = rows("SELECT kind, detail, '', old_on FROM suspects WHERE build = ?")
    return Results(
        build=build,
        name=rows("SELECT name FROM builds WHERE id = ?").fetchone()[0],
        tally=Counter(dict(rows("SELECT name, value FROM tallies WHERE build = ?"))),
        entries=[Entry(Finding.from_json(record), build, *rest) for record, *rest in findings],
        queue=[QueuedFailure(*row) for row in queue],
    )


def read_patterns(folder: Path) -> list[tuple[str, Pattern, str]]:
    """Return each pattern that the campaign has learned, between its cause's id and its symptom."""
    with connected(folder, writing=False) as database:
        rows = database.execute("SELECT cause, pattern, symptom FROM patterns")
        return [(cause, Pattern.from_json(text), symptom) for cause, text, symptom in rows]


def read_replays(folder: Path) -> dict[str, list[EngineRow]]:
    """Return how each engine fared on the cases that were recorded here, by their checksums."""
    with connected(folder, writing=False) as database:
        rows = database.execute("SELECT checksum, engines FROM replays")
        return {checksum: json.loads(engines) for checksum, engines in rows}


def read_code(folder: Path) -> dict[str, frozenset[int]]:
    """Return the fingerprints of TVM's Python that the campaign ran, by its library's checksum."""
    with connected(folder, writing=False) as database:
        rows = database.execute("SELECT library, fingerprints FROM code")
        return {library: frozenset(json.loads(text)) for library, text in rows}
