"""The GPU targets from a case to a finding, on a machine that need have no GPU."""

import json

import pytest

from benchmarks.planting import Fault, interpreter
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.judge.judging import judge
from relayfuzz.triage.investigation import investigate
from relayfuzz.triage.reduction import reproduce

CASE = """
inputs: {{x: {{dtype: {dtype}, shape: [4], data: [0.1, 0.2, 0.3, 0.4]}}}}
nodes: {{y: {{op: {op}, args: [x]}}}}
outputs: [y]
run: {{targets: [{target}]}}
"""


def needs(worker, target, state):
    if complaint := worker.requests.set_up(target):
        pytest.skip(complaint)
    if (support := worker.support(target)).state != state:
        pytest.skip(f"{target} {support.state} here. {support.reason}")


def found(worker, case):
    failure = judge(worker, case).failures[0]
    return investigate(worker, reproduce(worker, failure.case, failure.symptom))


def test_without_a_gpu_cuda_is_compiled_and_never_said_to_have_run(worker, cli, examples):
    needs(worker, "cuda", "compiles")
    ended = cli("replay", examples / "argmax_of_lowest.yaml", "--target", "cuda", "--json")
    line = json.loads(ended.stdout)
    assert (ended.returncode, line["verdict"]) == (0, "inconclusive")
    assert [engine["status"] for engine in line["engines"]] == ["compiled"] * 3


def test_a_kernel_that_does_not_compile_is_a_finding(worker, case_of):
    needs(worker, "cuda", "compiles")
    done = found(worker, case_of(CASE.format(op="sinh", dtype="float16", target="cuda")))
    assert done.finding.title.startswith("cuda: crash in sinh when the data is float16")
    assert "hsinh" in done.finding.title
    assert b"relayfuzz" not in done.files["repro.py"]


def test_a_planted_race_is_found_on_opencl(worker, case_of, tmp_path):
    needs(worker, "opencl", "runs")
    if "Oclgrind" not in worker.support("opencl").device_name:
        pytest.skip("only Oclgrind sees races")
    with Worker(Toolchain(interpreter(tmp_path, Fault("copy", "race")))) as faulty:
        sound = case_of(CASE.format(op="exp", dtype="float32", target="opencl"))
        assert judge(faulty, sound).verdict == "agree"
        done = found(faulty, case_of(CASE.format(op="copy", dtype="float32", target="opencl")))
    assert done.finding.title == "opencl: data race in copy (float32)"


def test_a_sticky_device_error_costs_one_program(case_of, tmp_path):
    with Worker(Toolchain(interpreter(tmp_path, Fault("sin", "lose the device")))) as faulty:
        cases = [CASE.format(op=op, dtype="float32", target="llvm") for op in ("sin", "cos")]
        assert [judge(faulty, case_of(case)).verdict for case in cases] == ["crash", "agree"]


@pytest.mark.gpu
def test_on_a_gpu_cuda_is_judged_like_llvm(worker, case_of, cli, examples):
    needs(worker, "cuda", "runs")
    case = case_of(CASE.format(op="exp", dtype="float32", target="llvm, cuda"))
    assert len(judge(worker, case).engines("ok")) == 6
    ended = cli("replay", examples / "cast_through_unsigned.yaml", "--target", "cuda", "--json")
    assert json.loads(ended.stdout)["verdict"] == "wrong-result"


def test_a_race_on_a_value_that_nothing_reads_is_no_finding(worker, case_of):
    needs(worker, "opencl", "runs")
    case = case_of("""
        inputs:
          x: {dtype: float32, shape: [2, 2], data: [1, 2, 3, 4]}
          at: {dtype: int32, shape: [1, 1], data: [1]}
          more: {dtype: float32, shape: [1, 2], data: [1, 2]}
        nodes: {y: {op: scatter_nd, args: [x, at, more], attrs: {mode: add}}}
        outputs: [y]
        run: {targets: [opencl], executors: [graph]}""")
    assert judge(worker, case).verdict == "agree"
