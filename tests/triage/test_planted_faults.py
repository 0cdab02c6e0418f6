"""Faults are planted in real TVM. Each must be seen, classified, and shrunk to its own operator."""

import subprocess
import sys

import pytest

from benchmarks.planting import Fault, interpreter
from relayfuzz.execute.worker import Limits, Toolchain, Worker
from relayfuzz.judge.judging import judge
from relayfuzz.triage.investigation import investigate
from relayfuzz.triage.isolation import isolate
from relayfuzz.triage.reduction import reproduce
from relayfuzz.triage.reproducer import Reproducer, still_fails

FAULTS = [
    Fault("sin", "off"),
    Fault("bitwise_not", "off in the last element"),
    Fault("cos", "wrong dtype"),
    Fault("less", "or equal"),
    Fault("tanh", "raise"),
    Fault("tan", "say unsupported"),
    Fault("acos", "allocate too much"),
    Fault("atan", "segfault"),
    Fault("sinh", "spin"),
    Fault("cosh", "sleep"),
    Fault("erf", "hoard memory"),
    Fault("sigmoid", "off at random"),
    Fault("asinh", "raise every other time"),
    Fault("nn.relu", "off", after="abs"),
]

BURIED = """
inputs:
  x: {{dtype: {dtype}, shape: [2, 3], data: [1, 2, 3, 1, 2, 3]}}
nodes:
  turned: {{op: transpose, args: [x]}}
  size: {{op: abs, args: [turned]}}
  struck: {{op: {op}, args: {args}}}
  flat: {{op: reshape, args: [struck], attrs: {{newshape: [-1]}}}}
outputs: [flat, size]
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return interpreter(tmp_path_factory.mktemp("planted"), *FAULTS)


@pytest.fixture(scope="module")
def faulty(python):
    with Worker(Toolchain(python, Limits(seconds=5))) as worker:
        yield worker


@pytest.fixture(scope="module")
def impatient(python):
    with Worker(Toolchain(python, Limits(seconds=0.8))) as worker:
        yield worker


@pytest.fixture
def buried(case_of):
    def case(op, dtype="float32"):
        args = "[size, turned]" if op == "less" else "[size]"
        return case_of(BURIED.format(op=op, dtype=dtype, args=args))

    return case


def found(worker, case):
    failure = next(f for _ in range(10) for f in judge(worker, case).failures)
    return investigate(worker, reproduce(worker, failure.case, failure.symptom))


@pytest.mark.parametrize(
    ("op", "dtype", "kind", "words"),
    [
        ("sin", "float32", "wrong-result", "wrong result in sin (float32)"),
        ("bitwise_not", "int16", "wrong-result", "wrong result in bitwise_not (int32)"),
        ("cos", "float32", "wrong-result", "wrong dtype in cos (float32)"),
        ("less", "float32", "wrong-result", "wrong result in less (float32)"),
        ("tanh", "float32", "crash", "cannot lower tanh"),
        ("tan", "float32", "crash", "Unsupported operator: compute(tan)"),
        ("acos", "float32", "crash", "MemoryError"),
        ("atan", "float32", "crash", "SIGSEGV"),
    ],
)
def test_a_fault_is_found_classified_and_shrunk(faulty, buried, op, dtype, kind, words):
    finding = found(faulty, buried(op, dtype)).finding
    assert (finding.kind, finding.ops, finding.rate) == (kind, [op], 1)
    assert words in finding.title
    assert finding.graph[0]["type"].endswith("[1]")


def test_a_faulty_rewrite_names_its_pass_and_its_script_passes_once_fixed(
    faulty, buried, python, tmp_path
):
    done = found(faulty, buried("nn.relu"))
    assert done.finding.title.startswith("Legalize: wrong result in nn.relu after abs")
    assert done.finding.guilty_pass == "Legalize"
    (script := tmp_path / "repro.py").write_bytes(done.files["repro.py"])
    assert b"AssertionError" in subprocess.run([python, script], capture_output=True).stderr
    assert subprocess.run([sys.executable, script]).returncode == 0


def test_a_hang_is_found_and_shrunk(impatient, buried):
    finding = found(impatient, buried("sinh").with_run(executors=("graph",))).finding
    assert (finding.kind, finding.ops) == ("hang", ["sinh"])


def test_a_hang_is_confirmed_on_one_engine_only(impatient, buried, monkeypatch):
    batches, run = [], impatient.run

    def noted(jobs):
        batches.append([job.executor for job in jobs])
        return run(jobs)

    monkeypatch.setattr(impatient, "run", noted)
    judgement = judge(impatient, buried("cosh").with_run(executors=("graph", "vm")))
    assert len(judgement.engines("hang")) == 2
    assert batches == [["graph", "vm"], ["graph"]]


def test_a_hang_that_takes_no_cpu_is_a_hang_too(impatient, buried):
    assert judge(impatient, buried("cosh").with_run(executors=("vm",))).verdict == "hang"


def test_a_small_program_that_takes_all_the_memory_is_a_finding(python, buried):
    with Worker(Toolchain(python, Limits(memory=2**30))) as worker:
        done = found(worker, buried("erf").with_run(executors=("vm",)))
        assert (done.finding.kind, done.finding.ops) == ("hang", ["erf"])
        assert done.finding.engines[0]["note"] == "over the memory limit"
        assert b"RLIMIT_DATA" in done.files["repro.py"]
        assert judge(worker, buried("negative")).verdict == "agree"


def test_a_large_program_that_takes_all_the_memory_has_not_passed(python, case_of):
    case = case_of("""
        inputs: {x: {dtype: float32, shape: [2200000], seed: 0}}
        nodes: {y: {op: erf, args: x}}
        outputs: y
        run: {executors: [vm]}""")
    with Worker(Toolchain(python, Limits(memory=2**30))) as worker:
        judgement = judge(worker, case)
    assert (judgement.verdict, judgement.limit_met) == ("inconclusive", "vm/llvm/3: memory ran out")


def test_an_engine_that_varies_from_run_to_run_is_nondeterministic(faulty, buried):
    assert judge(faulty, buried("sigmoid")).verdict == "nondeterministic"


def test_a_failure_that_comes_and_goes_is_kept_with_its_rate(faulty, buried):
    finding = found(faulty, buried("asinh").with_run(executors=("graph",))).finding
    assert finding.kind == "crash"
    assert 0 < finding.rate < 1


def test_two_faults_in_one_program_are_picked_out_apart(faulty, case_of):
    case = case_of("""
        inputs: {x: {dtype: float32, shape: [3], data: [1, 2, 3]}}
        nodes:
          a: {op: sin, args: x}
          b: {op: cast, args: x, attrs: {dtype: int32}}
          c: {op: bitwise_not, args: b}
          d: {op: negative, args: a}
        outputs: [c, d]""")
    (failure,) = judge(faulty, case).failures
    parts = [part.case.program.ops for part in isolate(faulty, failure)]
    assert parts == [["sin"], ["bitwise_not"]]


@pytest.mark.parametrize("is_steady", [True, False])
@pytest.mark.parametrize(
    ("script", "proves"), [("assert 0", True), ("assert 1", False), ("raise KeyError", False)]
)
def test_a_script_is_proof_only_if_it_fails_for_its_reason(worker, script, proves, is_steady):
    reproducer = Reproducer({"repro.py": script.encode()}, "AssertionError", is_steady)
    assert still_fails(worker, reproducer, ("llvm",)) == proves
