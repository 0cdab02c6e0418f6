"""The SQLite file: its tables, its format version, and opening it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from relayfuzz.errors import BadInput, CannotRun, is_disk_full
from relayfuzz.store.upgrading import upgrade

FILE = "campaign.sqlite"
APPLICATION = int.from_bytes(b"rfuz")
VERSION = 2
OUT_OF_REACH = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "SQLITE_BUSY")

TABLES = f"""
BEGIN;
CREATE TABLE builds (id TEXT PRIMARY KEY, name TEXT, description TEXT);
CREATE TABLE runs (build TEXT, started TEXT, seed TEXT, settings TEXT);
CREATE TABLE tallies (build TEXT, name TEXT, value REAL, PRIMARY KEY (build, name));
CREATE TABLE cursors (build TEXT, seed TEXT, next INTEGER, PRIMARY KEY (build, seed));
CREATE TABLE unfinished (build TEXT, seed TEXT, number INTEGER, PRIMARY KEY (build, seed, number));
CREATE TABLE suspects (
    id INTEGER PRIMARY KEY AUTOINCREMENT, build TEXT, kind TEXT, detail TEXT, yaml TEXT,
    old_on TEXT DEFAULT ''
);
CREATE TABLE findings (
    build TEXT, id TEXT, hits INTEGER, seconds REAL, record TEXT, needs_replay INTEGER DEFAULT 0,
    PRIMARY KEY (build, id)
);
CREATE TABLE patterns (
    build TEXT, cause TEXT, pattern TEXT, symptom TEXT, met INTEGER, failed INTEGER,
    PRIMARY KEY (build, cause, pattern)
);
CREATE TABLE unwritten (finding TEXT, name TEXT, contents BLOB, PRIMARY KEY (finding, name));
CREATE TABLE code (library TEXT PRIMARY KEY, fingerprints TEXT);
CREATE TABLE replays (checksum TEXT PRIMARY KEY, engines TEXT);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""


@contextmanager
def connected(folder: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
    """Open the folder's database, and turn its errors into one-line messages that name the file."""
    path = folder / FILE
    try:
        if writing and not os.path.lexists(path):
            create(path)
        if not path.is_file():
            raise BadInput(f"{path}: there is no campaign here; give the --out folder of one")
        with closing(sqlite3.connect(path, timeout=60)) as database:
            require_sound(path, database)
            if database.execute("PRAGMA user_version").fetchone()[0] == 1 and not writing:
                with closing(sqlite3.connect(":memory:")) as copy:  # A reader changes no file.
                    copy.executescript("\n".join([*database.iterdump(), "PRAGMA user_version = 1"]))
                    upgrade(copy)
                    yield copy
                return
            if writing:  # A read-only file should fail now, and not after the first program.
                upgrade(database)
                database.execute(f"PRAGMA user_version = {VERSION}")
            yield database
    except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
        raise  # These are bugs in relayfuzz.
    except sqlite3.DatabaseError as error:
        if is_disk_full(error):
            raise CannotRun(f"{path}: the disk is full or failing ({error})") from None
        if error.sqlite_errorname.startswith(OUT_OF_REACH):
            raise CannotRun(
                f"{path}: {error}; see that you may write to it and its folder"
            ) from None
        raise damaged(path, error) from None


def create(path: Path) -> None:
    """Create the database atomically with all its tables, so an empty file is a damaged one."""
    draft = path.with_name(f".{FILE}.relayfuzz-draft")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(TABLES)
    draft.rename(path)


def require_sound(path: Path, database: sqlite3.Connection) -> None:
    """Raise `BadInput` unless this is an undamaged campaign that this release can read."""

    def pragma(name: str) -> Any:
        return database.execute(f"PRAGMA {name}").fetchone()[0]

    if not pragma("page_count"):
        raise damaged(path, "it is empty")
    if pragma("application_id") != APPLICATION:
        raise BadInput(f"{path}: relayfuzz did not write this file; choose another folder")
    if pragma("user_version") > VERSION:
        raise BadInput(f"{path}: a newer relayfuzz wrote this campaign; upgrade to open it")
    if pragma("quick_check(1)") != "ok":
        raise damaged(path, "it fails SQLite's check")
    if database.execute("SELECT 1 FROM findings WHERE NOT json_valid(record)").fetchone():
        raise damaged(path, "a finding cannot be read")


def damaged(path: Path, cause: object) -> BadInput:
    return BadInput(f"{path}: the file is damaged ({cause}); restore it, or choose another folder")
