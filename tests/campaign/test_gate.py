"""The gate fails on what an edit to TVM breaks, and on nothing else."""

import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.planting import edited_tvm, python_with
from relayfuzz.campaign.baselines import latest_findings
from relayfuzz.store.records import QueuedFailure
from relayfuzz.store.writing import open_store

SMALL = ["fuzz", "--source", "relay", "--target", "llvm", "--seed", 1, "--jobs", 1]
ARGMAX = [*SMALL, "--ops", "argmax", "--dtypes", "float32", "--programs", 3]
SINES = [*SMALL, "--ops", "sin", "--dtypes", "float32"]


@pytest.fixture(scope="module")
def as_argmin(tmp_path_factory):
    """A TVM with a new bug in an operator that has an old one."""
    folder = tmp_path_factory.mktemp("argmin")
    return edited_tvm(folder, "relay/op/reduce.py", "_make.argmax(", "_make.argmin(")


@pytest.fixture(scope="module")
def as_cosine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cosine")
    return edited_tvm(folder, "relay/op/tensor.py", "_make.sin(", "_make.cos(")


@pytest.fixture(scope="module")
def old_bug(cli, examples, tmp_path_factory):
    """A folder that holds the old bug of argmax."""
    folder = tmp_path_factory.mktemp("baseline")
    cli("shrink", examples / "argmax_of_lowest.yaml", "--out", folder)
    return folder


@pytest.fixture
def format_1(tmp_path):
    return shutil.copytree(Path(__file__).parents[1] / "store/format_1", tmp_path / "format_1")


@pytest.fixture
def sine(tmp_path):
    (path := tmp_path / "sine.yaml").write_text(
        "inputs: {x: {dtype: float32, shape: [2], data: [1, 2]}}\n"
        "nodes: {y: {op: sin, args: x}}\noutputs: y\n"
    )
    return path


def changes(ended):
    return ended.returncode, [json.loads(line)["change"] for line in ended.stdout.splitlines()]


def test_a_finding_says_when_it_fails_and_where(status, old_bug):
    (finding,) = status(old_bug)["findings"]
    assert finding["conditions"]["fails_when"] == ["the data holds the lowest value of its dtype"]
    assert finding["location"]["function"] == "ArgMaxCompute"
    report = (old_bug / finding["dir"] / "report.md").read_text()
    assert "**It fails when** the data holds the lowest value" in report
    assert f"`src/relay/op/tensor/reduce.cc`, line {finding['location']['line']}" in report


def test_a_new_bug_does_not_hide_behind_an_old_one_in_its_operator(
    cli, status, as_argmin, old_bug, format_1, tmp_path
):
    out = tmp_path / "out"
    ended = cli(*ARGMAX, "--tvm-python", as_argmin, "--known", old_bug, "--out", out)
    assert ended.returncode == 1
    for known in ([], ["--known", old_bug], ["--known", format_1]):
        finding = status(out, *known)["findings"][0]
        assert (finding["new"], finding["location"]["file"]) == (True, "relay/op/reduce.py")


def test_a_wrong_formula_is_placed_in_its_function_of_topi(cli, status, unary, tmp_path):
    old = "return exp[indices] / expsum[non_reduce_indices]"
    python = edited_tvm(tmp_path, "topi/nn/softmax.py", old, old.replace("/", "*"))
    cli("shrink", unary("nn.softmax"), "--tvm-python", python, "--out", tmp_path / "out")
    (finding,) = status(tmp_path / "out")["findings"]
    assert finding["title"] == "TOPI: wrong result in nn.softmax (float32)"
    assert finding["location"]["file"] == "topi/nn/softmax.py"


def test_a_baseline_in_format_1_still_knows_its_bugs(cli, status, old_bug, format_1):
    (finding,) = status(old_bug, "--known", format_1)["findings"]
    assert (finding["new"], finding["known_as"]) == (False, "wrong-result-argmax-752793")
    assert cli("status", old_bug, "--known", format_1).returncode == 0
    assert [finding["new"] for finding in status(format_1)["findings"]] == [False, False]


def test_a_regression_is_placed_at_the_changed_line_and_is_fixed_with_it(
    cli, status, as_cosine, tmp_path
):
    gate = [*SINES, "--out", tmp_path, "--baseline", sys.executable]
    assert cli(*gate, "--programs", 3, "--tvm-python", as_cosine).returncode == 1
    (broken,) = status(tmp_path)["findings"]
    lines = (as_cosine.parent / "tvm/relay/op/tensor.py").read_text().splitlines()
    assert (broken["regression"], broken["fixed"]) == (True, False)
    assert (broken["location"]["file"], broken["location"]["function"]) == (
        "relay/op/tensor.py",
        "sin",
    )
    assert "_make.cos(" in lines[broken["location"]["line"] - 1]

    ended = cli(*SINES, "--out", tmp_path, "--programs", 1)
    (mended,) = status(tmp_path)["findings"]
    assert (ended.returncode, mended["id"], mended["fixed"]) == (0, broken["id"], True)
    assert "1 fixed" in ended.stdout and cli("status", tmp_path).returncode == 0

    assert cli(*gate, "--programs", 0, "--tvm-python", as_cosine).returncode == 1
    assert [(f["id"], f["fixed"]) for f in status(tmp_path)["findings"]] == [(broken["id"], False)]


def test_what_fails_on_the_baseline_too_does_not_count(cli, status, as_cosine, tmp_path):
    command = [*SINES, "--out", tmp_path, "--tvm-python", as_cosine, "--programs"]
    assert cli(*command, 2, "--baseline", as_cosine).returncode == 0
    assert [(f["new"], f["regression"]) for f in status(tmp_path)["findings"]] == [(False, False)]
    assert cli(*command, 0, "--baseline", sys.executable).returncode == 1


def test_a_baseline_that_cannot_run_is_no_all_clear(cli, sine, tmp_path):
    missing = ["--baseline", tmp_path / "no python"]
    assert cli(*SINES, "--programs", 1, "--out", tmp_path, *missing).returncode == 3
    assert cli("replay", sine, *missing).returncode == 3


def test_findings_in_format_1_keep_their_ids_on_a_later_build(cli, status, as_cosine, format_1):
    before = {finding["id"] for finding in status(format_1)["findings"]}
    cli(*SMALL, "--programs", 0, "--out", format_1, "--tvm-python", as_cosine)
    after = status(format_1)
    assert {f["id"] for f in after["findings"] if not f["fixed"]} == before
    assert {finding["build"] for finding in after["findings"]} == {after["builds"][-1]["id"]}


def test_replay_against_a_second_build_fails_only_on_what_got_worse(cli, examples, sine, as_cosine):
    replay = ["replay", "--json", examples / "argmax_of_lowest.yaml", sine]
    worse = cli(*replay, "--tvm-python", as_cosine, "--baseline", sys.executable)
    assert changes(worse) == (1, ["same", "worse"])
    assert changes(cli(*replay, "--baseline", as_cosine)) == (0, ["same", "fixed"])


def test_replay_against_a_record_lists_only_what_changed(cli, examples, sine, as_cosine, tmp_path):
    cases, record = [*[examples / "argmax_of_lowest.yaml"] * 12, sine], tmp_path / "record"
    assert cli("replay", *cases[-2:], "--tvm-python", as_cosine, "--out", record).returncode == 1
    ended = cli("replay", *cases, "--known", record, "--junit", tmp_path / "junit.xml")
    assert (ended.returncode, ended.stdout.splitlines()) == (
        0,
        [
            f"{sine}: agree, fixed",
            "13 cases: 12 wrong-result, 1 agree",
            "Against the baseline: 0 worse, 1 fixed, 12 as before",
        ],
    )
    assert 'failures="0"' in (tmp_path / "junit.xml").read_text()


def test_replay_knows_another_case_of_a_baselines_bug(cli, old_bug, as_argmin, tmp_path):
    for name, data in [("lowest", "[-.inf, -.inf]"), ("plain", "[1, 2]")]:
        (tmp_path / f"{name}.yaml").write_text(
            f"inputs: {{x: {{dtype: float32, shape: [2], data: {data}}}}}\n"
            "nodes: {y: {op: argmax, args: x}}\noutputs: y\n"
        )
    replay = ["replay", "--json", "--known", old_bug]
    assert changes(cli(*replay, tmp_path / "lowest.yaml", old_bug)) == (0, ["same", "same"])
    edited = cli(*replay, tmp_path / "plain.yaml", "--tvm-python", as_argmin)
    assert changes(edited) == (1, ["worse"])


def test_a_baseline_that_inherits_the_same_tvm_is_refused(cli, sine, as_cosine, tmp_path):
    environment = os.environ | {"PYTHONPATH": str(as_cosine.parent)}
    ended = cli("replay", sine, "--baseline", python_with(tmp_path, {}), env=environment)
    assert (ended.returncode, "PYTHONPATH gives the TVM in" in ended.stderr) == (3, True)


def test_a_failure_left_waiting_on_an_earlier_build_does_not_count(cli, build, tmp_path):
    with open_store(tmp_path) as store:
        for name, queue in [("broken", [QueuedFailure("hang", "", "")]), ("mended", [])]:
            store.use_build(build(name))
            with store.transaction():
                store.count({"programs": 1, "verdict:agree": 1})
                list(map(store.enqueue, queue))
            assert cli("status", tmp_path).returncode == len(queue)


def test_a_finding_of_format_1_that_both_frontends_met_is_known_by_each(format_1):
    with closing(sqlite3.connect(format_1 / "campaign.sqlite")) as database, database:
        converted = json.dumps(["torch.argmax", [None], [1], [], []])
        database.execute(
            "INSERT INTO patterns SELECT build, key, ?, symptom, 1, 1 FROM patterns "
            "WHERE key LIKE '%argmax%'",
            [converted],
        )
    keys = latest_findings(format_1)[1].identity.keys
    assert [key.split(" in ")[1].split("'")[0] for key in keys] == ["Relay", "PyTorch"]


def test_a_form_that_only_the_new_build_declines_fails_the_gate(cli, status, tmp_path):
    old = "def conv1d_strategy_cpu(attrs, inputs, out_type, target):\n"
    new = f'{old}    raise ValueError("Unsupported conv1d layout")\n'
    python = edited_tvm(tmp_path, "relay/op/strategy/x86.py", old, new)
    gate = ["--tvm-python", python, "--baseline", sys.executable, "--out", tmp_path / "out"]
    assert cli(*SMALL, "--ops", "nn.conv1d", "--programs", 1, *gate).returncode == 1
    assert status(tmp_path / "out")["newly_declined"] == 1


def test_a_reported_bug_has_its_link_and_no_command_to_file_it(cli, status, examples, tmp_path):
    reported = cli("shrink", examples / "floor_divide_after_add.yaml", "--out", tmp_path)
    (finding,) = status(tmp_path)["findings"]
    assert f"reported already: {finding['link']}" in reported.stdout
    assert "gh issue" not in reported.stdout
    assert finding["link"] in (tmp_path / finding["dir"] / "report.md").read_text()
    other = cli("shrink", examples / "argmax_of_lowest.yaml", "--out", tmp_path)
    assert "--label 'needs-triage,type: bug'" in other.stdout


def test_a_new_bug_is_placed_in_the_function_that_changed_since_the_known_campaign(
    cli, status, tmp_path
):
    old = "axis=axis, is_ascend=is_ascend)]"
    python = edited_tvm(
        tmp_path, "relay/op/strategy/generic.py", old, old.replace("=is", "=not is")
    )
    cli(*SMALL, "--programs", 0, "--out", known := tmp_path / "known")
    gate = ["--tvm-python", python, "--known", known, "--out", tmp_path / "out"]
    assert cli(*SMALL, "--ops", "sort", "--programs", 2, *gate).returncode == 1
    (finding,) = status(tmp_path / "out")["findings"]
    assert finding["location"]["function"] == "wrap_compute_sort"
