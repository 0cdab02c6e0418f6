"""Brings the tables of format 1 up to format 2. `campaign.migration` completes its findings."""

import json
import sqlite3
from typing import Any

from relayfuzz.program.pattern import Pattern

FROM_FORMAT_1 = """
BEGIN;
ALTER TABLE suspects ADD COLUMN old_on TEXT DEFAULT '';
CREATE TABLE code (library TEXT PRIMARY KEY, fingerprints TEXT);
CREATE TABLE replays (checksum TEXT PRIMARY KEY, engines TEXT);

ALTER TABLE findings RENAME TO old_findings;
CREATE TABLE findings (
    build TEXT, id TEXT, hits INTEGER, seconds REAL, record TEXT, needs_replay INTEGER DEFAULT 0,
    PRIMARY KEY (build, id)
);
INSERT INTO findings SELECT build, json_extract(record, '$.id'), hits, seconds, record, 0
    FROM old_findings ORDER BY rowid;

ALTER TABLE patterns RENAME TO old_patterns;
CREATE TABLE patterns (
    build TEXT, cause TEXT, pattern TEXT, symptom TEXT, met INTEGER, failed INTEGER,
    PRIMARY KEY (build, cause, pattern)
);
INSERT INTO patterns
    SELECT build, coalesce(json_extract(record, '$.id'), key), with_conditions(pattern),
        symptom, sum(met), sum(failed)
    FROM old_patterns LEFT JOIN old_findings USING (build, key) GROUP BY 1, 2, 3;

DROP TABLE old_findings;
DROP TABLE old_patterns;
PRAGMA user_version = 2;
COMMIT;
"""


def upgrade(database: sqlite3.Connection) -> None:
    """Upgrade a database of format 1, whole or not at all. Any other is left as it is."""
    if database.execute("PRAGMA user_version").fetchone()[0] == 1:
        database.create_function(
            "with_conditions", 1, lambda text: pattern_from(*json.loads(text)).as_json()
        )
        database.executescript(FROM_FORMAT_1)


def pattern_from(op: str, dtypes: Any, ranks: Any, attrs: Any, feeders: Any) -> Pattern:
    """Return a pattern of format 1 with its dtype, rank and attributes as conditions."""
    traits = [f"the data is {dtype}" for dtype in dtypes[:1] if dtype]
    traits += ["the data is a scalar"] * (ranks[:1] == [0])
    traits += [f"`{key}` is given" for key in attrs]
    inner = tuple(pattern_from(*feeder) for feeder in feeders)
    return Pattern(op, tuple((trait,) for trait in traits), inner)
