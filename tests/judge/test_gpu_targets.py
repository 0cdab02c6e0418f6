"""The GPU targets from a case to a finding, on a machine that need have no GPU."""

from itertools import starmap

import pytest

from benchmarks.planting import Fault, interpreter
from relayfuzz.errors import CannotRun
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


def test_a_planted_race_is_found_on_opencl(worker, case_of, tmp_path):
    needs(worker, "opencl", "runs")
    if "Oclgrind" not in worker.support("opencl").device_name:
        pytest.skip("only Oclgrind sees races")
    with Worker(Toolchain(interpreter(tmp_path, Fault("copy", "race")))) as faulty:
        sound = case_of(CASE.format(op="exp", dtype="float32", target="opencl"))
        assert judge(faulty, sound).verdict == "agree"
        done = found(faulty, case_of(CASE.format(op="copy", dtype="float32", target="opencl")))
    assert done.finding.title == "simulated opencl: data race in copy (float32)"


def test_a_sticky_device_error_costs_one_program(case_of, tmp_path):
    with Worker(Toolchain(interpreter(tmp_path, Fault("sin", "lose the device")))) as faulty:
        cases = [CASE.format(op=op, dtype="float32", target="llvm") for op in ("sin", "cos")]
        assert [judge(faulty, case_of(case)).verdict for case in cases] == ["crash", "agree"]


def test_an_abort_after_a_device_fault_is_no_crash_where_an_index_is_undefined(case_of, tmp_path):
    take = """
        inputs:
          x: {dtype: float32, shape: [2], data: [1, 2]}
          at: {dtype: int32, shape: [1], data: [%d]}
        nodes: {y: {op: gather, args: [x, at], attrs: {axis: 0}}}
        outputs: [y]
        run: {executors: [graph]}"""
    fault = Fault("gather", "abort on a device fault")
    with Worker(Toolchain(interpreter(tmp_path, fault))) as faulty:
        (failure,) = judge(faulty, case_of(take % 1)).failures
        assert failure.crash.message == "CUDA: CUDA_ERROR_ILLEGAL_ADDRESS"
        assert not judge(faulty, case_of(take % 9)).failures


def test_a_fault_of_the_gpu_itself_is_not_blamed_on_tvm(case_of, tmp_path):
    effects = {
        "sin": "find the device busy",
        "cos": "meet an ECC error",
        "exp": "meet the watchdog",
    }
    cases = {op: case_of(CASE.format(op=op, dtype="float32", target="llvm")) for op in effects}
    with Worker(Toolchain(interpreter(tmp_path, *starmap(Fault, effects.items())))) as faulty:
        with pytest.raises(CannotRun, match="exclusive-process mode, give --jobs 1"):
            judge(faulty, cases["sin"])
        with pytest.raises(CannotRun, match="ECC"):
            judge(faulty, cases["cos"])
        assert "watchdog" in judge(faulty, cases["exp"]).limit_met


def test_a_child_has_its_gpu_before_any_request_can_start_cuda(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import os; assert os.environ['CUDA_VISIBLE_DEVICES'] == 'GPU-1'")
    with Worker(Toolchain()) as worker:
        worker.process.gpu_settings = {"CUDA_VISIBLE_DEVICES": "GPU-1"}
        worker.restart()
        assert worker.requests.run_script(str(script)) == ""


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
