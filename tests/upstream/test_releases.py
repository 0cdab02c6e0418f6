"""The older releases of current TVM, and the options that choose a TVM and what to aim at."""

import json

import pytest

from benchmarks.planting import edited_tvm
from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install
from relayfuzz.casefile.load import load_case

CASE = """
source: relax
inputs: {x: {dtype: float32, shape: [2, 3], seed: 0}}
nodes:
  a: {op: dynamic, args: x, attrs: {extents: [n]}}
  b: {op: relax.abs, args: a}
  c: {op: call, args: [b, a], attrs: {form: private}}
  y: {op: relax.sum, args: c, attrs: {axis: 1}}
outputs: y
run: {passes: InlinePrivateFunctions, pipeline: target, schedule: [split]}
more_inputs: [{x: {shape: [1, 3], data: [1, -2, 3]}}]
"""


@pytest.fixture
def case(tmp_path):
    (tmp_path / "case.yaml").write_text(CASE)
    return tmp_path / "case.yaml"


def interpreter_of(cli, version):
    done = cli("setup", "upstream", "--version", version)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[0].split()[-1]


@pytest.mark.parametrize("version", ["0.25", "0.26"])
def test_an_older_release_runs_a_case_and_is_a_baseline(version, set_up, cli, case, tmp_path):
    older = interpreter_of(cli, version)
    assert (
        json.loads(cli("replay", case, "--tvm-python", older, "--json").stdout)["verdict"]
        == "agree"
    )
    old, new = "return _ffi_api.abs(x)", "return _ffi_api.negative(x)"
    broken = edited_tvm(tmp_path, "relax/op/unary.py", old, new, install.location())
    assert cli("replay", case, "--tvm-python", broken, "--baseline", older).returncode == 1
    assert cli("replay", case, "--baseline", older).returncode == 0


def test_what_a_build_lacks_is_left_out_and_counted(set_up, cli, status, case, tmp_path):
    python = edited_tvm(tmp_path, "relax/op/nn/__init__.py", "    selu,\n", "", install.location())
    case.write_text(CASE.replace("relax.abs", "relax.nn.selu"))
    replayed = json.loads(cli("replay", case, "--tvm-python", python, "--json").stdout)
    assert (replayed["verdict"], replayed["title"]) == (
        "unsupported",
        "this build of TVM lacks relax.nn.selu",
    )
    options = ["--tvm-python", python, "--source", "relax", "--out", tmp_path / "out"]
    assert "1 left out" in cli("fuzz", *options, "--programs", 0).stdout
    assert status(tmp_path / "out")["left_out"] == ["relax.nn.selu"]
    assert "lacks relax.nn.selu" in cli("fuzz", *options, "--ops", "relax.nn.selu").stderr


def test_a_release_that_is_not_tested_is_refused(cli, not_set_up):
    done = cli("setup", "upstream", "--version", "0.2")
    assert (done.returncode, "none of the tested releases" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "aim", [("--source", "relax"), ("--ops", "relax.matmul"), ("--passes", "AdjustMatmulOrder")]
)
def test_what_only_relax_has_chooses_current_tvm(aim, cli, tmp_path):
    assert cli("generate", *aim, "--count", 1, "--out", tmp_path).returncode == 0
    assert load_case(next(tmp_path.iterdir())).run.backend is RELAX
    refused = cli("generate", *aim, "--tvm", "relay", "--out", tmp_path)
    assert (refused.returncode, "is not for Relay" in refused.stderr) == (2, True)


def test_passes_aim_a_relay_campaign_too(cli, tmp_path):
    options = ["--source", "relay", "--passes", "FlattenAtrousConv", "--count", 6]
    assert cli("generate", *options, "--out", tmp_path).returncode == 0
    cases = list(map(load_case, tmp_path.iterdir()))
    assert all("FlattenAtrousConv" in case.run.passes for case in cases)
    assert sum("nn.space_to_batch_nd" in case.program.ops for case in cases) >= 4
