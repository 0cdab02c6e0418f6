"""Reads a campaign, which may be running."""

import json
import sqlite3
from collections import Counter
from pathlib import Path

from relayfuzz.store.database import connected
from relayfuzz.store.records import Entry, Finding, Results


def read_campaign(folder: Path) -> list[Results]:
    """Return the results for each build of TVM that the campaign has run on."""
    with connected(folder, writing=False) as database:
        database.execute("BEGIN")
        builds = database.execute("SELECT id FROM builds ORDER BY rowid").fetchall()
        return [results_of(database, build) for (build,) in builds]


def results_of(database: sqlite3.Connection, build: str) -> Results:
    def rows(query: str) -> sqlite3.Cursor:
        return database.execute(query, [build])

    findings = rows("SELECT record, hits, seconds FROM findings WHERE build = ? ORDER BY rowid")
    return Results(
        build=build,
        name=rows("SELECT name FROM builds WHERE id = ?").fetchone()[0],
        tally=Counter(dict(rows("SELECT name, value FROM tallies WHERE build = ?"))),
        entries=[Entry(Finding(**json.loads(record)), build, *rest) for record, *rest in findings],
        queue=rows("SELECT kind, detail FROM suspects WHERE build = ?").fetchall(),
    )
