"""Adds to a campaign. All that one task gave is written in one transaction."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from relayfuzz.program.pattern import Pattern
from relayfuzz.store.database import connected
from relayfuzz.store.folders import locked, write_folder
from relayfuzz.store.reading import results_of
from relayfuzz.store.records import Cause, Finding, PatternCounts, QueuedFailure, Results

if TYPE_CHECKING:
    from relayfuzz.worker.protocol import Build

MAX_QUEUED = 500
BY_BUILD = ("runs", "tallies", "cursors", "unfinished", "suspects", "findings", "patterns")


@contextmanager
def open_store(folder: Path) -> Iterator["Store"]:
    with locked(folder), connected(folder, writing=True) as database:
        store = Store(folder, database)
        store.write_folders()
        yield store


class Store:
    """A campaign that is open for writing. Rows are kept by TVM build: call `use_build` first."""

    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self.database = database
        self.build = ""

    def sql(self, statement: str, *values: Any) -> sqlite3.Cursor:
        """Execute a statement, with the build as its first parameter and `values` as the rest."""
        return self.database.execute(statement, [self.build, *values])

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.database:
            yield
        self.write_folders()

    def write_folders(self) -> None:
        """Write the findings' files, which wait in the database until they are safely on disk."""
        query = self.database.execute
        for (finding,) in query("SELECT DISTINCT finding FROM unwritten").fetchall():
            files = dict(query("SELECT name, contents FROM unwritten WHERE finding = ?", [finding]))
            write_folder(self.folder / "findings" / finding, files)
            with self.database:
                query("DELETE FROM unwritten WHERE finding = ?", [finding])

    def use_build(self, build: "Build") -> None:
        self.build = build.id
        with self.database:
            if build.is_as_installed:
                self.migrate_build(build)
            description = json.dumps(asdict(build))
            self.sql("INSERT OR IGNORE INTO builds VALUES (?, ?, ?)", build.name, description)

    def migrate_build(self, build: "Build") -> None:
        """Take over the results that were stored under the checksum of this library alone."""
        statement = "UPDATE OR IGNORE builds SET id = ? WHERE id = ? AND name = ?"
        if self.sql(statement, build.library_checksum, build.name).rowcount:
            for table in BY_BUILD:
                self.sql(f"UPDATE {table} SET build = ? WHERE build = ?", build.library_checksum)

    def results(self) -> Results:
        return results_of(self.database, self.build)

    # Runs and programs

    def last_seed(self) -> int | None:
        row = self.database.execute("SELECT seed FROM runs ORDER BY rowid DESC").fetchone()
        return int(row[0]) if row else None

    def add_run(self, seed: int, settings: Mapping[str, Any]) -> None:
        text = json.dumps(settings, default=str)
        self.sql("INSERT INTO runs VALUES (?, datetime('now'), ?, ?)", str(seed), text)

    def numbers(self, seed: int) -> Iterator[int]:
        """Yield the numbers of programs to run: those left unfinished earlier, then new ones."""
        left = self.sql("SELECT number FROM unfinished WHERE build = ? AND seed = ?", str(seed))
        yield from [number for (number,) in left]
        while True:
            with self.database:
                self.sql("INSERT OR IGNORE INTO cursors VALUES (?, ?, 0)", str(seed))
                where = "WHERE build = ? AND seed = ?"
                (number,) = self.sql(f"SELECT next FROM cursors {where}", str(seed)).fetchone()
                self.sql(f"UPDATE cursors SET next = next + 1 {where}", str(seed))
                self.sql("INSERT INTO unfinished VALUES (?, ?, ?)", str(seed), number)
            yield number

    def finish(self, seed: int, number: int) -> None:
        statement = "DELETE FROM unfinished WHERE build = ? AND seed = ? AND number = ?"
        self.sql(statement, str(seed), number)

    def count(self, amounts: Mapping[str, float]) -> None:
        statement = """INSERT INTO tallies VALUES (?, ?, ?)
            ON CONFLICT (build, name) DO UPDATE SET value = value + ?"""
        for name, amount in amounts.items():
            self.sql(statement, name, amount, amount)

    def total(self, name: str) -> float:
        row = self.sql("SELECT value FROM tallies WHERE build = ? AND name = ?", name).fetchone()
        return float(row[0]) if row else 0.0

    # Queued failures, in the table `suspects`

    def enqueue(self, queued: QueuedFailure) -> None:
        """Queue a failure. If too many wait, drop the oldest with the commonest symptom."""
        values = (queued.kind, queued.detail, queued.case)
        self.sql("INSERT INTO suspects (build, kind, detail, yaml) VALUES (?, ?, ?, ?)", *values)
        if self.sql("SELECT count(*) FROM suspects WHERE build = ?").fetchone()[0] > MAX_QUEUED:
            commonest = "GROUP BY kind, detail ORDER BY count(*) DESC LIMIT 1"
            (oldest,) = self.sql(
                f"SELECT min(id) FROM suspects WHERE build = ? {commonest}"
            ).fetchone()
            self.dequeue(oldest)
            self.count({"dropped": 1})

    def next_in_queue(self, busy: Collection[int]) -> tuple[int, QueuedFailure] | None:
        """Return the id and the failure to triage next, leaving out the ids in `busy`.

        It is the shortest case among those whose symptom has most often led to a new finding.
        """

        def one_more_than(tally: str) -> str:
            name = f"'{tally}:' || kind || ': ' || detail"
            return f"(1 + (SELECT total(value) FROM tallies WHERE build = ?1 AND name = {name}))"

        row = self.sql(
            f"""SELECT id, kind, detail, yaml FROM suspects AS s
            WHERE build = ?1 AND id NOT IN ({", ".join("?" * len(busy))})
            ORDER BY {one_more_than("shrunk")} / {one_more_than("found")}, length(yaml) LIMIT 1""",
            *busy,
        ).fetchone()
        return (row[0], QueuedFailure(*row[1:])) if row else None

    def dequeue(self, number: int) -> None:
        self.sql("DELETE FROM suspects WHERE build = ? AND id = ?", number)

    # Findings

    def add_finding(self, finding: Finding, files: Mapping[str, bytes]) -> Finding | None:
        """Store and return a finding, unless its key has one with a folder. `hit` counts it."""
        stored = self.finding_at(finding.key)
        return None if stored and self.has_folder(stored) else self.put(finding.key, finding, files)

    def add_case(self, finding: Finding, files: Mapping[str, bytes]) -> Finding:
        """Store the finding of a user's own case, beside any other case that has its key."""
        for key in numbered(finding.key, " #"):
            stored = self.finding_at(key)
            is_free = not stored or not self.has_folder(stored)
            if is_free or (stored and stored.script_checksum == finding.script_checksum):
                break
        finding = self.put(key, finding, files)
        self.hit(key)
        return finding

    def put(self, key: str, finding: Finding, files: Mapping[str, bytes]) -> Finding:
        """Store a finding under this key, and return it with an id that no other here has."""
        others = "SELECT json_extract(record, '$.id') FROM findings WHERE build != ? OR key != ?"
        taken = {name for (name,) in self.sql(others, key)}
        stored = self.finding_at(key)
        names = (name for name in numbered(finding.id, "-") if name not in taken)
        if stored and self.has_folder(stored):
            finding = replace(finding, id=stored.id)
        else:  # A folder that no finding owns is someone else's, and stays as it is.
            finding = next(f for n in names if not self.has_folder(f := replace(finding, id=n)))
        self.sql(
            """INSERT INTO findings VALUES (?, ?, 0, ?, ?)
            ON CONFLICT (build, key) DO UPDATE SET record = excluded.record""",
            *(key, self.total("seconds"), json.dumps(asdict(finding))),
        )
        rows = [(finding.id, name, contents) for name, contents in files.items()]
        self.database.executemany("INSERT OR REPLACE INTO unwritten VALUES (?, ?, ?)", rows)
        return finding

    def finding_at(self, key: str) -> Finding | None:
        row = self.sql("SELECT record FROM findings WHERE build = ? AND key = ?", key).fetchone()
        return Finding(**json.loads(row[0])) if row else None

    def has_folder(self, finding: Finding) -> bool:
        return (self.folder / finding.dir).exists()

    def hit(self, key: str) -> None:
        self.sql("UPDATE findings SET hits = hits + 1 WHERE build = ? AND key = ?", key)

    def count_pattern(self, key: str, pattern: Pattern, symptom: str, *, failed: bool) -> None:
        self.sql(
            """INSERT INTO patterns VALUES (?1, ?2, ?3, ?4, 1, ?5)
            ON CONFLICT (build, key, pattern) DO UPDATE SET met = met + 1, failed = failed + ?5""",
            *(key, pattern.as_json(), symptom, failed),
        )

    def causes(self) -> dict[str, Cause]:
        """Return the causes by key. What TVM does not support has patterns too, and no finding.

        A finding whose folder has been deleted is left out, so that it is written again when met.
        """
        fields = "json_extract(record, '$.id'), hits, json_extract(record, '$.steered')"
        rows = self.sql(f"SELECT key, {fields} FROM findings WHERE build = ?").fetchall()
        folders = {path.name for path in self.folder.glob("findings/*")}
        deleted = {key for key, name, *_ in rows if name not in folders}
        causes = {key: Cause(hits, bool(steered)) for key, _, hits, steered in rows}
        query = "SELECT key, pattern, symptom, met, failed FROM patterns WHERE build = ?"
        for key, pattern, *counts in self.sql(query):
            cause = causes.setdefault(key, Cause(0, steered=True))
            cause.patterns[Pattern.from_json(pattern)] = PatternCounts(*counts)
        return {key: cause for key, cause in causes.items() if key not in deleted}


def numbered(name: str, separator: str) -> Iterator[str]:
    """Yield the name, and then the name with 2, 3 and so on after it."""
    yield name
    yield from (f"{name}{separator}{number}" for number in count(2))
