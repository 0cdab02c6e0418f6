import getpass
import shlex

import pytest

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install
from relayfuzz.campaign.filing import file_failure
from relayfuzz.casefile.load import load_case
from relayfuzz.execute.worker import Toolchain, on_one_backend
from relayfuzz.judge.judging import judge
from relayfuzz.report.command import filing_command
from relayfuzz.triage.recheck import recheck

HEADINGS = ["Expected behavior", "Actual behavior", "Environment", "Steps to reproduce", "Triage"]


@pytest.fixture
def failure_in(relay_worker, examples):
    return lambda name: judge(relay_worker, load_case(examples / f"{name}.yaml")).failures[0]


def report_of(finding, folder):
    return (folder / "findings" / finding.id / "report.md").read_text()


@pytest.mark.parametrize(
    ("name", "state"),
    [
        ("torch_add_alpha", "reproduces"),  # First, or both workers would start again for torch.
        ("floor_divide_after_add", "fixed"),
        ("cast_double_to_half", "fixed"),
        ("cast_through_unsigned", "fixed"),
    ],
)
def test_a_failure_is_marked_as_current_tvm_has_it(name, state, set_up, relay_worker, failure_in):
    assert recheck(relay_worker, failure_in(name), blame=False).state == state


def test_a_live_bug_gets_a_script_and_a_report_for_current_tvm(
    set_up, relay_worker, failure_in, tmp_path
):
    folder = tmp_path / "it's here"
    finding = file_failure(relay_worker, failure_in("argmax_of_lowest"), folder)
    assert finding.upstream == "reproduces"
    script = folder / "findings" / finding.id / "repro_upstream.py"
    assert "R.argmax" in script.read_text()

    report = report_of(finding, folder)
    assert [line[4:] for line in report.splitlines() if line.startswith("### ")] == HEADINGS
    assert report.index(script.read_text()) < report.index("relay.argmax")
    assert report.index("apache-tvm 0.27") < report.index("a third party's build")
    assert str(install.location().parent) not in report
    assert f"/{getpass.getuser()}" not in report

    title = report.splitlines()[0].removeprefix("# ")
    assert title.startswith("[Bug] LegalizeOps: wrong result in argmax")
    assert shlex.split(filing_command(finding, folder)) == [
        *("gh", "issue", "create", "--repo", "apache/tvm", "--title", title),
        *("--label", "needs-triage,type: bug", "--body-file", str(script.with_name("report.md"))),
    ]


def test_a_report_on_relay_alone_says_that_upstream_would_close_it(
    set_up, relay_worker, failure_in, tmp_path
):
    finding = file_failure(relay_worker, failure_in("cast_double_to_half"), tmp_path)
    assert finding.upstream == "fixed"
    assert "apache/tvm would close this report" in report_of(finding, tmp_path)
    assert "apache/tvm" not in filing_command(finding, tmp_path)


def test_nothing_is_tried_before_it_is_set_up(not_set_up, relay_worker, failure_in):
    assert recheck(relay_worker, failure_in("argmax_of_lowest")) is None


def test_a_failure_on_current_tvm_is_shrunk_there_and_replays_there(
    set_up, relax_worker, examples, tmp_path
):
    case = load_case(examples / "argmax_of_lowest.yaml").on_backend(RELAX)
    finding = file_failure(relax_worker, judge(relax_worker, case).failures[0], tmp_path)
    assert (finding.ops, finding.upstream) == (["argmax"], "reproduces")
    assert "relay." not in report_of(finding, tmp_path)
    saved = load_case(tmp_path / "findings" / finding.id / "case.yaml")
    assert on_one_backend(Toolchain(), saved)[0].backend is RELAX


def test_a_bug_that_shows_only_once_blocks_are_inlined_reproduces(set_up, relay_worker, case_of):
    case = case_of("""
        inputs: {x: {dtype: int32, shape: [1], data: [4]}}
        constants:
          large: {dtype: int32, shape: [], data: [1400000000]}
          seven: {dtype: int32, shape: [], data: [7]}
          quotient: {dtype: int32, shape: [], data: [200000000]}
          factor: {dtype: int32, shape: [], data: [50]}
        nodes:
          a: {op: add, args: [x, large]}
          b: {op: divide, args: [a, seven]}
          c: {op: subtract, args: [b, quotient]}
          y: {op: multiply, args: [c, factor]}
        outputs: y""")
    again = recheck(relay_worker, judge(relay_worker, case).failures[0], blame=False)
    assert again.state == "reproduces"
    assert again.upstream_finding.finding.title.startswith("fused-inlined: crash")
    assert b"compute_inline" in again.upstream_finding.files["repro_upstream.py"]


def test_undefined_behaviour_is_never_fixed(set_up, relay_worker, failure_in):
    assert recheck(relay_worker, failure_in("left_shift"), blame=False).state != "fixed"


def test_current_tvm_runs_the_target_that_a_case_asks_for_or_nothing(set_up, cli, unary):
    ended = cli("replay", unary("exp", "{targets: [cuda]}"), "--tvm", "upstream")
    assert (ended.returncode, ended.stdout) == (3, "")
    assert "the cuda target cannot run here" in ended.stderr


def test_a_kernel_with_nothing_to_inline_runs_as_it_is(relax_worker, case_of):
    case = case_of("""
        inputs:
          x: {dtype: float32, shape: [2], data: [1, 2]}
          i: {dtype: int64, shape: [2], data: [1, 0]}
        nodes: {y: {op: scatter_elements, args: [x, i, x]}}
        outputs: y
        run: {executors: [fused-inlined]}""")
    assert judge(relax_worker, case).verdict == "agree"
