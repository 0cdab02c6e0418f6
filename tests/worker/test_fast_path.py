"""The fast path spares work, and changes no outcome."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.fast_path import Twins, essence
from benchmarks.planting import python_with
from relayfuzz.campaign.audit import engine_to_audit
from relayfuzz.casefile.load import load_case
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.judging import judge
from relayfuzz.worker.protocol import Job, Probe

EXECUTORS = ("debug", "graph", "vm")
X = np.array([1.0, -2.0, 3.0, 4.0])
BREAK_ERF = """
for_gpus_only = lambda call: tvm.tir.call_intrin(call.dtype, "tir.tvm_warp_activemask")
tvm.ir.register_intrin_lowering("tir.erf", target="llvm", f=for_gpus_only, level=99)
"""


def job_for(body, executor="graph", *, x=X, shape=(4,), before="", **context):
    script = [
        "import tvm",
        "from tvm import relay",
        before,
        f"x = relay.var('x', shape={shape}, dtype='{x.dtype}')",
        f"mod = tvm.IRModule.from_expr(relay.Function([x], {body}))",
    ]
    return Job("\n".join(script), {}, [{"x": x}], executor, "llvm", {"opt_level": 3, **context})


def run(worker, job):
    return worker.run([job])[0]


def both_ways(worker, job):
    fast, plain = run(worker, job), run(worker, replace(job, fast_path=False))
    assert essence(fast) == essence(plain)
    return fast


def kept(worker):
    """How many kernels, LLVM modules and built functions the worker's child holds."""
    report = (
        "from relayfuzz.worker.relay.fast_path.kernels import compiled\n"
        "from relayfuzz.worker.relay.fast_path.building import built\n"
        "print(len(compiled), len({id(k.library) for k in compiled.values()}), len(built))"
    )
    job = replace(job_for("x", before=f"{report}\nraise KeyError"), fast_path=False)
    return tuple(map(int, run(worker, job).log.split()))


def test_generated_programs_give_the_same_bits_and_errors():
    with Twins(["torch"]) as twins:
        for number, source in enumerate(["relay", "relay", "relay", "torch"]):
            judge(twins, draw_case(rng_for(0, number), GeneratorConfig(source, max_nodes=4)))
    assert twins.kinds["ran"]
    assert not twins.differences


def test_three_executors_share_a_kernel_until_a_refresh(worker):
    worker.refresh()
    for executor in EXECUTORS:
        assert run(worker, job_for("relay.abs(x)", executor)).results[0][0].tolist() == [1, 2, 3, 4]
    assert kept(worker) == (1, 1, 1)
    worker.refresh()
    assert kept(worker) == (0, 0, 0)


def test_the_debug_executor_gets_its_kernels_in_one_module(worker):
    worker.refresh()
    run(worker, job_for("relay.exp(relay.negative(relay.abs(x)))", "debug"))
    assert kept(worker) == (3, 1, 3)


@pytest.mark.parametrize("factors", [(1e-12, 2e-12), (0.0, -0.0)])
def test_kernels_with_close_constants_are_kept_apart(worker, factors):
    for factor in factors:
        both_ways(worker, job_for(f"relay.const({factor}, 'float64') / x"))


def test_another_pass_configuration_is_lowered_again(worker):
    worker.refresh()
    run(worker, job_for("relay.abs(x)"))
    run(worker, job_for("relay.abs(x)", config={"tir.disable_vectorize": True}))
    assert kept(worker) == (2, 2, 2)


def test_another_target_is_compiled_again(worker):
    worker.refresh()
    for target in ("llvm", "llvm -opt-level=1"):
        run(worker, replace(job_for("relay.abs(x)"), target=target))
    assert kept(worker)[0] == 2


@pytest.mark.parametrize("executor", EXECUTORS)
def test_an_error_of_llvm_comes_every_time(worker, executor):
    job = job_for("relay.erf(relay.abs(x))", executor)
    try:
        run(worker, job_for("x", before=BREAK_ERF))
        first, again = both_ways(worker, job), both_ways(worker, job)
    finally:
        worker.refresh()
    assert "tvm_warp_activemask" in first.error
    assert essence(again) == essence(first)


def test_a_kernel_still_checks_its_arguments_and_complains_in_its_own_words(worker):
    outcome = both_ways(worker, job_for("relay.abs(x)", "vm", shape=(5,)))
    assert "Assert fail" in outcome.error
    assert "shape[0]" in outcome.error


def test_an_assertion_inside_a_kernel_stays(worker):
    body = "x + relay.concatenate([x, x], 0)"
    assert "Assert fail" in both_ways(worker, job_for(body, "vm", shape="[relay.Any()]")).error


@pytest.mark.parametrize("executor", ["debug", "vm"])
def test_static_and_dynamic_kernels_share_a_program(worker, executor):
    job = job_for("relay.exp(relay.sum(x)) * x", executor, shape="[relay.Any()]")
    assert both_ways(worker, job).results[0][0].shape == (4,)


def test_a_watched_job_sees_every_pass_of_a_kernel_that_is_known(worker):
    job = replace(job_for("relay.abs(x)"), probes=(Probe.PASSES,))
    run(worker, replace(job, probes=()))
    passes = run(worker, job).probes[Probe.PASSES]
    assert "tir.VectorizeLoop" in passes
    assert passes == run(worker, replace(job, fast_path=False)).probes[Probe.PASSES]


def test_a_tvm_without_stackvm_takes_the_plain_path(worker):
    worker.refresh()
    before = "from relayfuzz.worker.relay.fast_path import kernels; kernels.BUILD_STACKVM = None"
    try:
        run(worker, job_for("x", before=before))
        held = kept(worker)
        assert run(worker, job_for("relay.abs(x)")).kind == "ran"
        assert kept(worker) == held
    finally:
        worker.refresh()


def test_without_the_fast_path_tvm_is_not_patched(cli, unary, tmp_path):
    """The fast path replaces a function that this TVM has changed, and so hides the change."""
    python = python_with_own_llvm(tmp_path)
    command = ["replay", unary("exp", "{executors: [graph]}"), "--tvm-python", python]
    assert (cli(*command).returncode, cli(*command, "--no-fast-path").returncode) == (0, 1)


def test_a_campaign_drops_the_fast_path_for_a_build_on_which_it_differs(cli, status, tmp_path):
    command = ["fuzz", "--source", "relay", "--target", "llvm", "--ops", "exp", "--jobs", 1]
    command += ["--seed", 1, "--programs", 1]
    assert cli(*command, "--out", tmp_path / "sound").returncode == 0
    sound = status(tmp_path / "sound")
    assert (sound["audited_jobs"], sound["fast_path_differed"]) == (1, 0)
    command += ["--tvm-python", python_with_own_llvm(tmp_path), "--out", tmp_path / "fork"]
    for _ in range(2):
        ended = cli(*command)
        assert (ended.returncode, "so it is off for this build" in ended.stdout) == (1, True)
    fork = status(tmp_path / "fork")
    assert (fork["fast_path_differed"], fork["programs"], fork["findings"][0]["hits"]) == (1, 2, 2)


def python_with_own_llvm(folder):
    """Its code generator fails on a kernel's argument checks, which the fast path keeps from it."""
    (folder / "sitecustomize.py").write_text("""
import tvm
build = tvm.get_global_func("target.build.llvm")

@tvm.register_func("target.build.llvm", override=True)
def checked(mod, target):
    if "num_args should be" in str(mod) and "exp" in str(mod):
        raise ValueError("this fork cannot compile an assertion")
    return build(mod, target)
""")
    return python_with(folder, {"PYTHONPATH": str(folder)})


def test_one_job_in_fifty_is_audited(unary):
    case = load_case(unary("exp"))
    audited = [engine for number in range(500) if (engine := engine_to_audit(case, number))]
    assert Counter(engine.executor for engine in audited) == dict.fromkeys(EXECUTORS, 10)
