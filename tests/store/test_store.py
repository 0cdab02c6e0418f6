import shutil
import sqlite3
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest

from relayfuzz.casefile.load import load_case
from relayfuzz.errors import BadInput
from relayfuzz.store.database import FILE
from relayfuzz.store.reading import read_campaign
from relayfuzz.store.records import Suspect
from relayfuzz.store.writing import MAX_SUSPECTS, open_store


@pytest.fixture
def saved(tmp_path):
    """A campaign in format 1, as it was saved. It must open in every later release."""
    return shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "campaign")


def test_a_campaign_in_format_1_opens_whole(saved):
    (results,) = read_campaign(saved)
    assert results.tally["programs"] == 12
    assert results.entries
    for entry in results.entries:
        assert load_case(saved / entry.dir / "case.yaml").program.ops == entry.finding.ops
    with open_store(saved) as store:
        store.build = results.build
        assert all(store.causes()[entry.finding.key].patterns for entry in results.entries)
        assert next(store.numbers(store.last_seed())) == 12


def test_two_builds_of_tvm_are_kept_apart(saved):
    (before,) = read_campaign(saved)
    with open_store(saved) as store:
        store.use_build("other", "another TVM", {})
        assert (store.causes(), next(store.numbers(store.last_seed()))) == ({}, 0)
        with store.transaction():
            store.count({"programs": 1})
    first, second = read_campaign(saved)
    assert (first, second.tally["programs"], second.entries) == (before, 1, [])


def test_only_unfinished_programs_are_run_again(tmp_path):
    with open_store(tmp_path) as store:
        assert list(islice(store.numbers(7), 3)) == [0, 1, 2]
        with store.transaction():
            store.finish(7, 0)
            store.finish(7, 2)
    with open_store(tmp_path) as store:
        assert list(islice(store.numbers(7), 2)) == [1, 3]


def test_a_finding_whose_files_were_not_yet_written_gets_them(saved, tmp_path):
    finding = read_campaign(saved)[0].entries[0].finding
    with open_store(tmp_path) as store, store.database:
        store.add_finding(finding, {"repro.py": b"script"})
    assert not (tmp_path / "findings").exists()
    with open_store(tmp_path):
        assert (tmp_path / "findings" / finding.id / "repro.py").read_bytes() == b"script"


def test_a_flood_of_one_symptom_does_not_push_out_another(tmp_path):
    with open_store(tmp_path) as store, store.transaction():
        store.add_suspect(rare := Suspect("hang", "", "the only one of its kind"))
        for _ in range(MAX_SUSPECTS):
            store.add_suspect(Suspect("crash", "common", ""))
        store.count({"shrunk:crash: common": 1})
        assert (store.total("dropped"), store.next_suspect([])) == (1, (1, rare))
        store.count({"shrunk:hang: ": 1, "shrunk:crash: common": 9})
        store.count({"found:crash: common": 8})
        assert store.next_suspect([])[1].detail == "common"


def test_a_newer_format_is_refused(saved):
    with closing(sqlite3.connect(saved / FILE)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(BadInput, match="upgrade"):
        read_campaign(saved)


def test_someone_elses_file_is_left_alone(tmp_path):
    (tmp_path / FILE).write_text("My notes, which happen to have this name. " * 9)
    with pytest.raises(BadInput, match="choose another folder"), open_store(tmp_path):
        pass
    assert (tmp_path / FILE).read_text().startswith("My notes")
