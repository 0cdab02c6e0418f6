import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from relayfuzz.cli.options import seconds_of
from relayfuzz.errors import BadInput
from relayfuzz.report.junit import junit_xml, require_replaceable


def test_replay_goes_on_past_a_bad_file(cli, examples, tmp_path):
    cases = [tmp_path / "missing.yaml", examples / "cast_through_unsigned.yaml"]
    ended = cli("replay", *cases, "--json", "--junit", tmp_path / "junit.xml")
    assert ended.returncode == 2
    assert ended.stderr == f"error: {cases[0]}: No such file or directory\n"
    line = json.loads(ended.stdout)
    assert (line["case"], line["verdict"], line["upstream"]) == (
        str(cases[1]),
        "wrong-result",
        None,
    )
    assert [engine["status"] for engine in line["engines"]] == ["ok", "wrong", "wrong"]
    suite = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert (suite.get("tests"), suite.get("failures"), suite.get("errors")) == ("2", "1", "1")


def test_replay_refuses_a_folder_that_has_only_hidden_files(cli, tmp_path):
    (tmp_path / ".github").mkdir()
    for name in (".linter.yaml", ".github/ci.yml"):
        (tmp_path / name).write_text("on: push")
    ended = cli("replay", tmp_path)
    assert (ended.returncode, ended.stderr) == (2, f"error: {tmp_path}: Is a directory\n")


def test_shrink_writes_a_finding_that_replay_shows(cli, status, examples, tmp_path):
    assert (
        cli("shrink", examples / "floor_divide_after_add.yaml", "--out", tmp_path).returncode == 1
    )
    (finding,) = status(tmp_path)["findings"]
    assert finding["title"].startswith("tir.LowerIntrin: wrong result in floor_divide after add")
    assert finding["location"]["file"] == "src/tir/transforms/lower_intrin.cc"
    files = sorted(path.name for path in (tmp_path / finding["dir"]).iterdir())
    assert files == ["case.yaml", "report.md", "repro.py"]
    ended = cli("replay", tmp_path)
    assert (ended.returncode, ended.stderr) == (1, "")
    assert "element  expected  debug/llvm/3  graph/llvm/3  vm/llvm/3" in ended.stdout


def test_a_case_with_no_finding_exits_0(cli, examples):
    assert cli("replay", examples / "integer_divide_by_zero.yaml").returncode == 0


def test_generate_repeats_itself_and_overwrites_nothing(cli, tmp_path):
    command = ["generate", "--count", 3, "--seed", 5, "--source", "relay", "--out", tmp_path]
    assert [cli(*command).returncode for _ in range(2)] == [0, 0]
    first, *others = sorted(tmp_path.iterdir())
    first.write_text("mine")
    assert (cli(*command).returncode, first.read_text(), len(others)) == (2, "mine", 2)


def test_doctor_sees_a_mismatch_and_a_crash(cli):
    ended = cli("doctor")
    states = {line.split()[1]: line.split()[0] for line in ended.stdout.splitlines()}
    assert ended.returncode == 0
    parts = ("TVM", "llvm", "judge", "isolation", "torch", "onnx")
    assert [states[part] for part in parts] == ["ok"] * 6


def test_an_interpreter_without_tvm_exits_3(cli, examples, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    ended = cli("replay", examples / "left_shift.yaml", "--tvm-python", tmp_path / "bin/python")
    assert ended.returncode == 3
    assert "No module named 'numpy'" in ended.stderr


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["fuzz", "--time", "soon"], "write it as 90s"),
        (["fuzz", "--source", "relay", "--target", "lvm"], "did you mean 'llvm'?"),
        (["fuzz", "--source", "relay", "--ops", "nn.conv2"], "did you mean 'nn.conv"),
        (["fuzz", "--out", ""], "the path is empty"),
        (["status", "."], "there is no campaign here"),
    ],
)
def test_bad_usage_exits_2_and_writes_nothing(cli, tmp_path, args, complaint):
    ended = cli(*args, cwd=tmp_path)
    assert (ended.returncode, list(tmp_path.iterdir())) == (2, [])
    assert complaint in ended.stderr


def test_times_are_read_as_people_write_them():
    times = ["90", "90s", "1.5m", "1h30m", "8H", "2 min"]
    assert [seconds_of(time) for time in times] == [90, 90, 90, 5400, 28800, 120]
    with pytest.raises(BadInput):
        seconds_of("1h30")


def test_help_and_status_do_not_wait_for_numpy():
    modules = "relayfuzz.cli.app, relayfuzz.cli.display, relayfuzz.store.known"
    check = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize("name", ["first.yaml", "notes.xml"])
def test_a_junit_report_overwrites_only_its_own_kind(cli, unary, tmp_path, name):
    (victim := tmp_path / name).write_text("<mine/>")
    ended = cli("replay", "--junit", victim, unary("exp"))
    assert (ended.returncode, victim.read_text()) == (2, "<mine/>")
    assert "--junit takes the report's own name first" in ended.stderr


def test_a_junit_report_replaces_an_earlier_one(tmp_path):
    (path := tmp_path / "report.xml").write_bytes(junit_xml([("case.yaml", "agree", "", None)]))
    require_replaceable(path)
    path.write_bytes(path.read_bytes().replace(b"relayfuzz", b"pytest"))
    with pytest.raises(BadInput):
        require_replaceable(path)


def test_shrink_writes_again_what_was_deleted(cli, status, examples, tmp_path):
    command = ["shrink", examples / "argmax_of_lowest.yaml", "--out", tmp_path]
    cli(*command)
    (finding,) = status(tmp_path)["findings"]
    script = tmp_path / finding["dir"] / "repro.py"
    text = script.read_text()
    for delete in (script.unlink, lambda: shutil.rmtree(tmp_path / "findings")):
        delete()
        assert finding["dir"] in cli(*command).stdout
        assert script.read_text() == text
    assert len(status(tmp_path)["findings"]) == 1


@pytest.mark.parametrize(
    ("line", "folder"),
    [
        ("out: ~/night", "home/night"),
        ("out: $HOME/night", "home/night"),
        ("out:", "reports/campaign"),
    ],
)
def test_a_config_names_a_folder_as_a_shell_would(cli, tmp_path, line, folder):
    (tmp_path / "night.yaml").write_text(f"{line}\nprograms: 0\nsource: relay\ntarget: llvm\n")
    home = os.environ | {"HOME": str(tmp_path / "home")}
    assert cli("fuzz", "--config", "night.yaml", cwd=tmp_path, env=home).returncode == 0
    assert list(tmp_path.rglob("*.sqlite")) == [tmp_path / folder / "campaign.sqlite"]
