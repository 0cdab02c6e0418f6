from dataclasses import replace

import pytest

from benchmarks.planting import Fault, interpreter
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.judge.judging import judge
from relayfuzz.store.known import Known, shipped_bugs
from relayfuzz.store.records import Cause
from relayfuzz.triage.adoption import adopt

(BUG,) = (b for b in shipped_bugs() if b.id == "wrong-result-argmax-752793" and b.example)
LOWEST = "-3.4028235e+38"
PROGRAM = f"""
    inputs:
      x: {{dtype: float32, shape: [2], data: [{LOWEST}, {LOWEST}]}}
      y: {{dtype: float32, shape: [3], data: [1, 5, 2]}}
    nodes:
      a: {{op: argmax, args: [x]}}
      b: {{op: cosh, args: [y]}}
    outputs: [a, b]
"""


@pytest.fixture(scope="module")
def failure(worker, case_of):
    (failure,) = judge(worker, case_of(PROGRAM)).failures
    return failure


def test_a_shipped_bug_is_filed_from_its_own_case(worker, failure):
    done, left = adopt(worker, failure, Known.shipped(), {})
    assert (done.finding.ops, done.finding.identity.keys) == (["argmax"], BUG.identity.keys)
    assert done.finding.fails_when == ["the data holds the lowest value of its dtype"]
    assert not Known.shipped().is_new(done.finding)
    assert {"repro.py", "report.md", "case.yaml"} <= done.files.keys()
    assert left is None


def test_a_bug_that_the_campaign_has_is_not_adopted_again(worker, failure):
    assert adopt(worker, failure, Known.shipped(), {"old": Cause(1, True, BUG.identity)}) is None


def test_a_bug_whose_case_passes_on_this_build_explains_nothing(worker, failure):
    passing = replace(BUG.example, case=BUG.example.case.replace(LOWEST, "1"))
    lenient = replace(BUG, identity=replace(BUG.identity, conditions=()), example=passing)
    assert adopt(worker, failure, Known([lenient]), {}) is None


def test_a_failure_outside_the_conditions_is_not_adopted(worker, failure):
    narrower = replace(BUG.identity, conditions=(("the data is float64",),))
    assert adopt(worker, failure, Known([replace(BUG, identity=narrower)]), {}) is None


def test_a_second_bug_in_the_program_is_left_for_triage(case_of, tmp_path):
    known = Known([replace(BUG, example=replace(BUG.example, build="another"))])
    with Worker(Toolchain(interpreter(tmp_path, Fault("cosh", "off")))) as faulty:
        done, left = adopt(faulty, judge(faulty, case_of(PROGRAM)).failures[0], known, {})
    assert left.case.program.ops == ["cosh"]
    assert done.finding.location == replace(BUG.identity.location, line=None)
