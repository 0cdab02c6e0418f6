import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from relayfuzz.campaign.baselines import carry_over
from relayfuzz.campaign.migration import read_identified
from relayfuzz.casefile.load import load_case
from relayfuzz.errors import BadInput, CannotRun
from relayfuzz.store import writing
from relayfuzz.store.database import FILE
from relayfuzz.store.reading import read_campaign
from relayfuzz.store.records import QueuedFailure
from relayfuzz.store.writing import MAX_QUEUED, open_store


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
        assert all(store.causes()[entry.finding.id].patterns for entry in results.entries)
        assert next(store.numbers(store.last_seed())) == 12


def test_reading_format_1_changes_no_file_and_writing_keeps_all_that_it_held(saved):
    contents, before = (saved / FILE).read_bytes(), read_campaign(saved)
    assert (saved / FILE).read_bytes() == contents
    with open_store(saved):
        pass
    assert read_campaign(saved) == before
    assert [entry.finding.id for entry in before[0].entries] == [
        "crash-floor_divide-820d6c",
        "wrong-result-argmax-752793",
    ]


def test_an_upgraded_store_has_the_tables_of_a_new_one(saved, tmp_path):
    def columns(folder):
        with open_store(folder) as store:
            query = "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c"
            return sorted(store.database.execute(query))

    assert columns(saved) == columns(tmp_path / "new")


def test_two_builds_of_tvm_are_kept_apart(saved, build):
    (before,) = read_campaign(saved)
    with open_store(saved) as store:
        store.use_build(build("other"))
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
        store.put(finding, {"repro.py": b"script"}, None)
    assert not (tmp_path / "findings").exists()
    with open_store(tmp_path):
        assert (tmp_path / "findings" / finding.id / "repro.py").read_bytes() == b"script"


def test_a_flood_of_one_symptom_does_not_push_out_another(tmp_path):
    with open_store(tmp_path) as store, store.transaction():
        store.enqueue(rare := QueuedFailure("hang", "", "the only one of its kind"))
        for _ in range(MAX_QUEUED):
            store.enqueue(QueuedFailure("crash", "common", ""))
        store.count({"shrunk:crash: common": 1})
        assert (store.total("dropped"), store.next_in_queue([])) == (1, (1, rare))
        store.count({"shrunk:hang: ": 1, "shrunk:crash: common": 9})
        store.count({"found:crash: common": 8})
        assert store.next_in_queue([])[1].detail == "common"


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


@pytest.mark.parametrize("is_as_installed", [True, False])
def test_results_stored_under_a_library_alone_go_on_if_its_python_is_unedited(
    saved, build, is_as_installed
):
    (before,) = read_campaign(saved)
    version, package = re.fullmatch(r"TVM (.*) \((.*)\)", before.name).groups()
    same = build(f"{before.build}-python", is_as_installed=is_as_installed)
    for _ in range(2):
        with open_store(saved) as store:
            store.use_build(replace(same, version=version, package=package))
    *others, now = read_campaign(saved)
    findings = [entry.finding for entry in before.entries]
    assert (others, [entry.finding for entry in now.entries], now.tally["programs"]) == (
        ([], findings, 12) if is_as_installed else ([before], [], 0)
    )


def test_a_finding_whose_folder_was_deleted_is_written_again_when_met(saved):
    (results,) = read_identified(saved)
    finding = results.entries[0].finding
    met_again = replace(finding, id="another name")
    with open_store(saved) as store:
        store.build = results.build
        carry_over(store, "Relay", "")
        assert store.add_finding(met_again, {"repro.py": b"again"}) == (finding.id, False)
        shutil.rmtree(saved / finding.dir)
        assert finding.id not in store.causes()
        with store.transaction():
            assert store.add_finding(met_again, {"repro.py": b"again"}) == (finding.id, True)
        assert store.causes()[finding.id].hits == results.entries[0].hits
    assert (saved / finding.dir / "repro.py").read_bytes() == b"again"


def test_a_new_finding_never_takes_the_folder_of_another_builds(saved, build):
    finding = read_campaign(saved)[0].entries[0].finding
    with open_store(saved) as store:
        store.use_build(build("other"))
        with store.transaction():
            second = store.put(finding, {"repro.py": b"other"}, None)
    scripts = [(saved / f.dir / "repro.py").read_bytes() for f in (finding, second)]
    assert scripts[0] != scripts[1] == b"other"


def overwritten(contents, start, patch):
    return contents[:start] + patch + contents[start + len(patch) :]


DAMAGE = {
    "empty": lambda contents: b"",
    "cut short": lambda contents: contents[: len(contents) // 2],
    "a page of noise": lambda contents: overwritten(contents, 4096, b"\xff" * 8192),
    "a broken record": lambda contents: contents.replace(b'"title":', b'"title"!'),
    "a missing table": lambda contents: contents.replace(b"suspects", b"suspectz"),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("command", [["status"], ["report"], ["status", "--known", "."]])
def test_a_damaged_store_gets_one_line_that_names_it(saved, cli, damage, command):
    (saved / FILE).write_bytes(DAMAGE[damage]((saved / FILE).read_bytes()))
    ended = cli(*command, ".", cwd=saved)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (2, "", 1)
    assert ended.stderr.startswith(f"error: {FILE}: the file is damaged")


def test_a_read_only_store_can_be_read_and_is_named_when_it_cannot_be_written(saved):
    """By the flag in its header, since file modes do not stop root."""
    (saved / FILE).write_bytes(overwritten((saved / FILE).read_bytes(), 18, b"\x03"))
    assert read_campaign(saved)[0].entries
    with pytest.raises(CannotRun, match=f"{FILE}: .*readonly"), open_store(saved):
        pass


def test_every_upsert_names_its_columns_as_sqlite_needed_before_3_35():
    statements = re.findall(r"ON CONFLICT \S+", Path(writing.__file__).read_text())
    assert statements and all(statement.startswith("ON CONFLICT (") for statement in statements)
