"""The shortcuts spare work, and change no outcome."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.fast_path import Twins, essence
from relayfuzz.generate.focus import Focus
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.judging import judge
from relayfuzz.worker.protocol import Job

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


def both_ways(worker, job):
    fast, plain = worker.run(job), worker.run(replace(job, shortcuts=False))
    assert essence(fast) == essence(plain)
    return fast


def kept(worker):
    """How many kernels, LLVM modules and built functions the worker's child holds."""
    report = (
        "from relayfuzz.worker.kernels import compiled\n"
        "from relayfuzz.worker.building import built\n"
        "print(len(compiled), len({id(k.library) for k in compiled.values()}), len(built))"
    )
    job = replace(job_for("x", before=f"{report}\nraise KeyError"), shortcuts=False)
    return tuple(map(int, worker.run(job).log.split()))


def test_generated_programs_give_the_same_bits_and_errors():
    with Twins(with_torch=True) as twins:
        for number, source in enumerate(["relay", "relay", "relay", "torch"]):
            judge(twins, draw_case(rng_for(0, number), Focus(source, max_nodes=4)))
    assert twins.kinds["ran"]
    assert not twins.differences


def test_three_executors_share_a_kernel_until_a_refresh(worker):
    worker.refresh()
    for executor in EXECUTORS:
        assert worker.run(job_for("relay.abs(x)", executor)).results[0][0].tolist() == [1, 2, 3, 4]
    assert kept(worker) == (1, 1, 1)
    worker.refresh()
    assert kept(worker) == (0, 0, 0)


def test_the_debug_executor_gets_its_kernels_in_one_module(worker):
    worker.refresh()
    worker.run(job_for("relay.exp(relay.negative(relay.abs(x)))", "debug"))
    assert kept(worker) == (3, 1, 3)


@pytest.mark.parametrize("factors", [(1e-12, 2e-12), (0.0, -0.0)])
def test_kernels_with_close_constants_are_kept_apart(worker, factors):
    for factor in factors:
        both_ways(worker, job_for(f"relay.const({factor}, 'float64') / x"))


def test_another_pass_configuration_is_lowered_again(worker):
    worker.refresh()
    worker.run(job_for("relay.abs(x)"))
    worker.run(job_for("relay.abs(x)", config={"tir.disable_vectorize": True}))
    assert kept(worker) == (2, 2, 2)


def test_another_target_is_compiled_again(worker):
    worker.refresh()
    for target in ("llvm", "llvm -opt-level=1"):
        worker.run(replace(job_for("relay.abs(x)"), target=target))
    assert kept(worker)[0] == 2


@pytest.mark.parametrize("executor", EXECUTORS)
def test_an_error_of_llvm_comes_every_time(worker, executor):
    job = job_for("relay.erf(relay.abs(x))", executor)
    try:
        worker.run(job_for("x", before=BREAK_ERF))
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
    job = replace(job_for("relay.abs(x)"), watch_passes=True)
    worker.run(replace(job, watch_passes=False))
    passes = worker.run(job).passes
    assert "tir.VectorizeLoop" in passes
    assert passes == worker.run(replace(job, shortcuts=False)).passes


def test_a_tvm_without_stackvm_takes_the_plain_path(worker):
    worker.refresh()
    before = "from relayfuzz.worker import kernels; kernels.BUILD_STACKVM = None"
    try:
        worker.run(job_for("x", before=before))
        held = kept(worker)
        assert worker.run(job_for("relay.abs(x)")).kind == "ran"
        assert kept(worker) == held
    finally:
        worker.refresh()
