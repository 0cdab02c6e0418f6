"""A campaign exits 0 only if it checked something, and all that it checked was well."""

from collections import Counter

import pytest

from benchmarks.planting import Fault, edited_tvm, interpreter
from relayfuzz.errors import CannotRun
from relayfuzz.store.exit_status import exit_status
from relayfuzz.store.identity import Identity
from relayfuzz.store.known import Known, KnownBug
from relayfuzz.store.records import QueuedFailure, Results
from relayfuzz.store.writing import open_store

SMALL = ["fuzz", "--source", "relay", "--target", "llvm", "--seed", 1, "--jobs", 1]
SINES = [*SMALL, "--ops", "sin", "--dtypes", "float32"]


def test_a_run_that_ends_before_its_first_program_exits_3(cli, tmp_path):
    ended = cli(*SMALL, "--time", "0.1s", "--out", tmp_path)
    assert ended.returncode == cli("status", tmp_path).returncode == 3
    assert "nothing was checked: the run ended before its first program" in ended.stderr


def test_a_run_whose_workers_all_die_exits_3(cli, tmp_path):
    python = interpreter(tmp_path, Fault("sin", "get killed"))
    ended = cli(*SINES, "--programs", 2, "--tvm-python", python, "--out", tmp_path)
    assert (ended.returncode, "nothing was checked: 2 tasks failed" in ended.stderr) == (3, True)
    assert "ended twice by SIGKILL" in (tmp_path / "relayfuzz.log").read_text()


def test_a_failure_that_waits_to_be_shrunk_counts(cli, tmp_path, build):
    with open_store(tmp_path / "baseline"):
        pass
    with open_store(tmp_path) as store:
        store.use_build(build("any"))
        with store.transaction():
            store.count({"programs": 9, "verdict:agree": 8, "verdict:wrong-result": 1})
            store.enqueue(QueuedFailure("wrong-result", "values", ""))
    assert cli("status", tmp_path).returncode == 1
    assert cli("status", tmp_path, "--known", tmp_path / "baseline").returncode == 1


@pytest.mark.parametrize(
    ("waiting", "status"),
    [(("crash", "old"), 0), (("crash", "new"), 1), (("undefined", "values"), 0), (("hang", ""), 1)],
)
def test_against_a_baseline_a_waiting_failure_counts_unless_it_is_plainly_old(waiting, status):
    old = KnownBug("old", Identity("Relay", ("crash in add",), "crash: old"))
    results = Results("", "", Counter(), [], [QueuedFailure(*waiting, "")])
    assert exit_status(results, Known([old], is_baseline=True)) == status


@pytest.mark.parametrize(("old_on", "status"), [("a baseline", 0), ("", 1)])
def test_a_waiting_failure_does_not_count_if_the_second_build_has_it_too(old_on, status):
    results = Results("", "", Counter(), [], [QueuedFailure("hang", "", "", old_on)])
    assert exit_status(results, Known([])) == status


@pytest.mark.parametrize("lost", ["faults", "dropped", "unconfirmed", "unproven"])
def test_work_that_was_lost_is_no_all_clear(lost):
    with pytest.raises(CannotRun, match="nothing was found, but 1 "):
        exit_status(Results("", "", Counter({"verdict:agree": 9, lost: 1}), [], []), Known([]))


def test_a_shipped_bug_that_the_baseline_lacks_is_new(cli, status, examples, tmp_path):
    with open_store(baseline := tmp_path / "baseline"):
        pass
    cli("shrink", examples / "argmax_of_lowest.yaml", "--out", out := tmp_path / "out")
    assert [finding["new"] for finding in status(out)["findings"]] == [False]
    assert [finding["new"] for finding in status(out, "--known", baseline)["findings"]] == [True]
    assert cli("status", out, "--known", baseline).returncode == 1


def test_an_edit_to_tvms_python_makes_another_build(cli, status, tmp_path):
    old, new = "lambda *i: te.sin(x(*i))", "lambda *i: te.cos(x(*i))"
    python = edited_tvm(tmp_path, "topi/math.py", old, new)
    command = [*SMALL, "--programs", 0, "--tvm-python", python, "--out", tmp_path / "out"]
    for _ in range(2):
        cli(*command)
    assert len(status(tmp_path / "out")["builds"]) == 1
    (file := tmp_path / "tvm/topi/math.py").write_text(file.read_text().replace(new, old, 1))
    cli(*command)
    assert len(status(tmp_path / "out")["builds"]) == 2
