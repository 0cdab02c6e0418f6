"""Adds to a campaign. All that one task gave is written in one transaction."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple, replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from relayfuzz.program.pattern import Pattern
from relayfuzz.store.database import connected
from relayfuzz.store.folders import locked, write_folder
from relayfuzz.store.identity import Identity
from relayfuzz.store.reading import results_of
from relayfuzz.store.records import (
    Cause,
    EngineRow,
    Finding,
    PatternCounts,
    QueuedFailure,
    Results,
    cause_of,
)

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
            # A new row, since their order tells which build is the latest.
            self.sql("DELETE FROM builds WHERE id = ?")
            self.sql("INSERT INTO builds VALUES (?, ?, ?)", build.name, description)

    def use_code(self, library: str, fingerprints: Sequence[int]) -> None:
        """Record the Python that the folder was last run with, beside its library's checksum."""
        statement = "INSERT OR REPLACE INTO code VALUES (?, ?)"
        self.database.execute(statement, [library, json.dumps(fingerprints)])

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
        """Queue a failure. If too many wait, drop the oldest with the commonest symptom.

        One that fails on the baseline too goes first, and its loss hides no regression.
        """
        self.sql("INSERT INTO suspects VALUES (NULL, ?, ?, ?, ?, ?)", *astuple(queued))
        if self.sql("SELECT count(*) FROM suspects WHERE build = ?").fetchone()[0] > MAX_QUEUED:
            oldest, old_on = self.sql(
                """SELECT min(id), old_on FROM suspects WHERE build = ?
                GROUP BY kind, detail, old_on ORDER BY old_on DESC, count(*) DESC LIMIT 1"""
            ).fetchone()
            self.dequeue(oldest)
            self.count({"dropped": not old_on})

    def next_in_queue(self, busy: Collection[int]) -> tuple[int, QueuedFailure] | None:
        """Return the id and the failure to triage next, leaving out the ids in `busy`.

        It is the shortest case among those whose symptom has most often led to a new finding.
        What fails on the baseline too comes last.
        """

        def one_more_than(tally: str) -> str:
            name = f"'{tally}:' || kind || ': ' || detail"
            return f"(1 + (SELECT total(value) FROM tallies WHERE build = ?1 AND name = {name}))"

        row = self.sql(
            f"""SELECT id, kind, detail, yaml, old_on FROM suspects AS s
            WHERE build = ?1 AND id NOT IN ({", ".join("?" * len(busy))})
            ORDER BY old_on, {one_more_than("shrunk")} / {one_more_than("found")}, length(yaml)
            LIMIT 1""",
            *busy,
        ).fetchone()
        return (row[0], QueuedFailure(*row[1:])) if row else None

    def dequeue(self, number: int) -> None:
        self.sql("DELETE FROM suspects WHERE build = ? AND id = ?", number)

    # Findings

    def findings(self, condition: str = "1", *values: Any) -> list[Finding]:
        """Return this build's findings that meet a condition in SQL."""
        query = f"SELECT record FROM findings WHERE build = ? AND ({condition}) ORDER BY rowid"
        return [Finding.from_json(record) for (record,) in self.sql(query, *values)]

    def add_finding(self, finding: Finding, files: Mapping[str, bytes]) -> tuple[str, bool]:
        """Store a finding unless its cause has one, and return that one's id and whether it is new.

        A finding whose folder has been deleted is replaced, and keeps its id.
        """
        assert finding.identity
        identity, is_regression = finding.identity, finding.is_regression
        if name := cause_of(identity, is_regression, self.causes()):
            return name, False
        deleted = cause_of(identity, is_regression, self.causes(deleted_too=True))
        return self.put(finding, files, deleted).id, True

    def add_case(self, finding: Finding, files: Mapping[str, bytes]) -> Finding:
        """Store the finding of a user's own case, beside any other case that has its cause."""
        same = self.findings(
            "json_extract(record, '$.script_checksum') = ?", finding.script_checksum
        )
        finding = self.put(finding, files, same[0].id if same else None)
        self.hit(finding.id)
        return finding

    def put(self, finding: Finding, files: Mapping[str, bytes], name: str | None) -> Finding:
        """Store a finding in place of the one with this id, or else under an id that is free."""
        if name is None:  # A folder that no finding owns is someone else's, and stays as it is.
            taken = {name for (name,) in self.database.execute("SELECT id FROM findings")}
            free = (name for name in numbered(finding.id) if name not in taken)
            name = next(n for n in free if not (self.folder / replace(finding, id=n).dir).exists())
        self.update(finding := replace(finding, id=name))
        rows = [(finding.id, file, contents) for file, contents in files.items()]
        self.database.executemany("INSERT OR REPLACE INTO unwritten VALUES (?, ?, ?)", rows)
        return finding

    def update(self, finding: Finding, *, needs_replay: bool = False) -> None:
        """Store a finding's record for this build."""
        self.sql(
            """INSERT INTO findings VALUES (?, ?, 0, ?, ?, ?) ON CONFLICT (build, id)
            DO UPDATE SET record = excluded.record, needs_replay = excluded.needs_replay""",
            *(finding.id, self.total("seconds"), json.dumps(asdict(finding)), needs_replay),
        )

    def complete(self, name: str, identity: Identity) -> None:
        """Give the finding with this id an identity, if it was stored without one."""
        self.database.execute(
            """UPDATE findings SET record = json_set(record, '$.identity', json(?))
            WHERE id = ? AND json_extract(record, '$.identity') IS NULL""",
            [json.dumps(asdict(identity)), name],
        )

    def use_baseline(self, baseline: str) -> None:
        """Unsettle all that was not settled on this second build, so that it is replayed."""
        self.sql("UPDATE suspects SET old_on = '' WHERE build = ? AND old_on != ?", baseline)
        for finding in self.findings():
            if finding.baseline != baseline:
                self.update(replace(finding, baseline="", is_regression=False), needs_replay=True)

    def hit(self, name: str) -> None:
        self.sql("UPDATE findings SET hits = hits + 1 WHERE build = ? AND id = ?", name)

    def count_pattern(self, cause: str, pattern: Pattern, symptom: str, *, failed: bool) -> None:
        self.sql(
            """INSERT INTO patterns VALUES (?1, ?2, ?3, ?4, 1, ?5)
            ON CONFLICT (build, cause, pattern)
            DO UPDATE SET met = met + 1, failed = failed + ?5""",
            *(cause, pattern.as_json(), symptom, failed),
        )

    def causes(self, *, deleted_too: bool = False) -> dict[str, Cause]:
        """Return the causes by id. What TVM does not support has patterns too, and no finding.

        A fixed finding is left out. So is one whose folder has been deleted, so that it is written
        again when met.
        """
        fields = "json_extract(record, '$.steered', '$.identity', '$.is_regression', '$.fixed')"
        folders = {path.name for path in self.folder.glob("findings/*")}
        folders.update(name for (name,) in self.database.execute("SELECT finding FROM unwritten"))
        causes, left_out = {}, set()
        for name, hits, text in self.sql(
            f"SELECT id, hits, {fields} FROM findings WHERE build = ?"
        ):
            steered, identity, is_regression, fixed = json.loads(text)
            identity = identity and Identity.from_json(identity)
            causes[name] = Cause(hits, steered, identity, bool(is_regression))
            if fixed or not (deleted_too or name in folders):
                left_out.add(name)
        query = "SELECT cause, pattern, symptom, met, failed FROM patterns WHERE build = ?"
        for name, pattern, *counts in self.sql(query):
            cause = causes.setdefault(name, Cause(0, steered=True))
            cause.patterns[Pattern.from_json(pattern)] = PatternCounts(*counts)
        return {name: cause for name, cause in causes.items() if name not in left_out}

    # Replayed cases

    def add_replay(self, checksum: str, engines: Sequence[EngineRow]) -> None:
        """Record how each engine fared on a case, for a later `replay --known`."""
        statement = "INSERT OR REPLACE INTO replays VALUES (?, ?)"
        self.database.execute(statement, [checksum, json.dumps(engines)])


def numbered(name: str) -> Iterator[str]:
    """Yield the name, and then the name with 2, 3 and so on after it."""
    yield name
    yield from (f"{name}-{number}" for number in count(2))
