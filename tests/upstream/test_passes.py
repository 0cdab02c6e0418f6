"""Relax's passes, pipelines and schedules: in a case, in a script, and in the generator."""

import re
import subprocess
from collections import Counter

import pytest

from benchmarks.planting import edited_tvm
from benchmarks.relax_passes import passes_that_fire
from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install, passes
from relayfuzz.casefile.dump import dump_case
from relayfuzz.errors import BadInput
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.judging import judge
from relayfuzz.program.backend import pass_name
from relayfuzz.program.case import ScheduleStep
from relayfuzz.triage.investigation import investigate
from relayfuzz.triage.reduction import reproduce

LINEAR = """
source: relax
inputs:
  x: {dtype: float32, shape: [3, 5], seed: 0}
  w: {dtype: float32, shape: [4, 5], seed: 1}
nodes:
  t: {op: relax.permute_dims, args: w}
  y: {op: relax.matmul, args: [x, t]}
  z: {op: relax.nn.relu, args: y}
outputs: z
"""
LIST_PASSES = """
import inspect
from tvm.relax import transform
print(*(n for n, x in vars(transform).items() if n[0].isupper() and callable(x)))
"""
NO_PASSES = {"FunctionPass", "DataflowBlockPass", "FusionPattern", "PatternCheckContext"}


def test_every_pass_is_drawn_or_left_out_with_a_reason(set_up):
    python = install.write_interpreter(install.NEWEST)
    listed = subprocess.run([python, "-c", LIST_PASSES], capture_output=True, text=True, check=True)
    accounted = {*map(pass_name, passes.PASSES), *" ".join(passes.LEFT_OUT.values()).split()}
    assert set(listed.stdout.split()) - NO_PASSES - accounted == set()


@pytest.mark.parametrize("name", sorted(set(map(pass_name, passes.PASSES))))
def test_aiming_at_a_pass_makes_it_fire(name, relax_worker):
    config = GeneratorConfig("relax", backend=RELAX, max_nodes=4, passes=(name,))

    def fires(number):
        case = draw_case(rng_for(0, number), config)
        relax_worker.refresh_if_damaged()
        fired = passes_that_fire(relax_worker, case.with_program(case.program))
        return name in map(pass_name, fired)

    assert any(map(fires, range(25)))


def test_drawn_passes_are_meant_for_their_program_and_come_in_any_order():
    config, orders = GeneratorConfig("relax", backend=RELAX, max_nodes=3), Counter()
    for number in range(80):
        aimed = ("FoldConstant", "ToNonDataflow") * (number % 2)
        case = draw_case(rng_for(0, number), GeneratorConfig(**vars(config) | {"passes": aimed}))
        assert not list(passes.misuses(case.run.passes, case.program))
        orders[tuple(name for name in case.run.passes if name in aimed)] += 1
    assert orders["FoldConstant", "ToNonDataflow"] and orders["ToNonDataflow", "FoldConstant"]


@pytest.mark.parametrize(
    ("text", "run", "note"),
    [
        (LINEAR.replace("float32", "float64"), "[ToMixedPrecision]", "is for programs in float32"),
        (LINEAR, "[DataflowUseInplaceCalls, TopologicalSort]", "no pass may follow Dataflow"),
    ],
)
def test_a_pass_that_is_misused_is_not_judged(text, run, note, relax_worker, case_of):
    judgement = judge(relax_worker, case_of(f"{text}run: {{passes: {run}}}"))
    assert judgement.verdict == "unsupported"
    assert all(note in result.note for result in judgement.results.values())


def test_mixed_precision_gets_the_tolerance_of_float16(relax_worker, case_of, monkeypatch):
    case = case_of(f"{LINEAR}run: {{passes: [ToMixedPrecision], executors: bytecode}}")
    assert judge(relax_worker, case).verdict == "agree"
    monkeypatch.setitem(passes.PASSES, "ToMixedPrecision", passes.Pass())
    assert judge(relax_worker, case).verdict == "wrong-result"


@pytest.mark.parametrize("pipeline", ["zero", "target"])
def test_every_primitive_runs_in_both_modes_and_survives_a_file(pipeline, relax_worker, case_of):
    steps = [name for name in RELAX.schedule_primitives if name != "vectorize"] + ["vectorize"]
    case = case_of(f"{LINEAR}run: {{pipeline: {pipeline}, schedule: [{', '.join(steps)}]}}")
    assert case_of(dump_case(case)).run == case.run
    assert {result.status for result in judge(relax_worker, case).results.values()} == {"ok"}


def test_a_fault_in_a_primitive_is_shrunk_to_that_step(set_up, case_of, tmp_path):
    old = "        return list(\n            _ffi_api.ScheduleSplit("
    new = f'        raise KeyError("no split")\n{old}'
    python = edited_tvm(tmp_path, "s_tir/schedule/schedule.py", old, new, install.location())
    case = case_of(f"{LINEAR}run: {{schedule: [fuse, split, inline], passes: FoldConstant}}")
    with Worker(Toolchain(python, backend=RELAX)) as worker:
        (failure,) = judge(worker, case).failures
        done = investigate(worker, reproduce(worker, case, failure.symptom))
    minimal = case_of(done.files["case.yaml"].decode())
    assert (minimal.run.schedule, minimal.run.passes) == ((ScheduleStep("split"),), ())
    assert done.finding.title.startswith("Schedule.split: crash")


def test_a_wrong_pass_is_blamed_and_its_script_applies_it_to_tvmscript(set_up, case_of, tmp_path):
    file, old = "relax/transform/fuse_transpose_matmul.py", "b(*b_indices).astype(dtype)"
    python = edited_tvm(tmp_path, file, old, f"({old} + 1)", install.location())
    case = case_of(f"{LINEAR}run: {{passes: [CanonicalizeBindings, FuseTransposeMatmul]}}")
    with Worker(Toolchain(python, backend=RELAX)) as worker:
        (failure,) = judge(worker, case).failures
        done = investigate(worker, reproduce(worker, case, failure.symptom))
    assert (done.finding.guilty_pass, done.finding.location.file) == ("FuseTransposeMatmul", file)
    applied = re.findall(r"relax\.transform\.(.*)", done.files["repro.py"].decode())
    assert applied == ["FuseTransposeMatmul()(Module)"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LINEAR}run: {{executors: vm}}", "Relay's executors do not take a Relax program"),
        (f"{LINEAR}run: {{passes: SimplifyExpr}}", "SimplifyExpr is not for Relax's executors"),
        (f"{LINEAR}run: {{schedule: [spilt]}}", "did you mean 'split'"),
        (f"{LINEAR}run: {{conversion: fx}}", "no choice of conversion"),
        ("nodes: {}\noutputs: y\nrun: {pipeline: target}", "a pipeline is not for Relay's"),
    ],
)
def test_settings_that_do_not_fit_are_refused(text, cause, case_of):
    with pytest.raises(BadInput, match=cause):
        case_of(text)


def test_an_operator_with_no_kernel_is_a_crash_unless_tvm_says_that_it_declines(
    set_up, case_of, tmp_path
):
    pool = """
    source: relax
    inputs: {x: {dtype: float32, shape: [1, 2, 2, 2], seed: 0}}
    nodes: {y: {op: relax.nn.max_pool2d, args: x, attrs: {out_layout: NHWC}}}
    outputs: y
    run: {passes: LegalizeOps}
    """
    old, new = 'register_legalize("relax.permute_dims")', "(lambda f: f)"
    file = "relax/transform/legalize_ops/manipulate.py"
    with Worker(
        Toolchain(edited_tvm(tmp_path, file, old, new, install.location()), backend=RELAX)
    ) as worker:
        declined = judge(worker, case_of(pool)).results.values()
        assert all("different input-output layouts" in result.note for result in declined)
        assert {result.status for result in declined} == {"skipped"}
        assert judge(worker, case_of(LINEAR)).verdict == "crash"


@pytest.mark.parametrize("between", ["RewriteDataflowReshape", "FoldConstant"])
def test_a_group_that_another_pass_has_rewritten_is_declined_by_design(
    relax_worker, case_of, between
):
    case = case_of(f"""
        source: relax
        inputs: {{x: {{dtype: float32, shape: [1], data: [1]}}}}
        nodes:
          a: {{op: relax.permute_dims, args: [x]}}
          b: {{op: relax.ones, args: [], attrs: {{shape: [2], dtype: float32}}}}
          c: {{op: relax.add, args: [a, b]}}
        outputs: [c]
        run:
          executors: [bytecode]
          passes: [LegalizeOps, AnnotateTIROpPattern, FuseOps, {between}, FuseTIR]
    """)
    assert judge(relax_worker, case).verdict == "unsupported"
