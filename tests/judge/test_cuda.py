"""The cuda target from a case to a finding, on both TVMs, with no GPU."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest

from benchmarks.planting import Fault, interpreter
from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install
from relayfuzz.backends.relay import BACKEND as RELAY
from relayfuzz.campaign.settings import Plan
from relayfuzz.errors import CannotRun
from relayfuzz.execute.execution import Execution, confirm_timeout, engines_on, job_on
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.judging import judge
from relayfuzz.judge.outcomes import CaseFacts, classify
from relayfuzz.report.issue import Origin, issue_text
from relayfuzz.store.identity import Identity
from relayfuzz.triage.diagnosis import Diagnosis, Minimal
from relayfuzz.triage.finding import make_finding
from relayfuzz.triage.recheck import recheck
from relayfuzz.triage.reduction import reproduce
from relayfuzz.triage.reproducer import still_fails, write_reproducer
from relayfuzz.triage.title import title_of
from relayfuzz.worker.protocol import Outcome

CASE = """
inputs: {x: {dtype: %s, shape: %s, %s}}
nodes: {y: {op: %s, args: [x], attrs: %s}}
outputs: [y]
run: {targets: [cuda]}
"""
CONVOLUTION = """
inputs:
  x: {dtype: float32, shape: %s, seed: 0}
  w: {dtype: float32, shape: %s, seed: 1}
nodes: {y: {op: nn.conv2d, args: [x, w], attrs: %s}}
outputs: [y]
run: {targets: [cuda]}
"""
on_both = pytest.mark.parametrize("backend", [RELAY, RELAX], ids=str)


@pytest.fixture(scope="module", autouse=True)
def no_gpu(cuda_cache, request):
    """Hides any GPU, and gives the cache in which cuda is set up current TVM too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(request.config.cache.mkdir("upstream")))
        try:
            install.install()
        except CannotRun as reason:
            pytest.skip(str(reason))
        installed = install.location()
        patch.setenv("XDG_CACHE_HOME", str(cuda_cache))
        with suppress(FileExistsError):
            install.location().symlink_to(installed)
        patch.setenv("CUDA_VISIBLE_DEVICES", "")
        yield


@pytest.fixture(scope="module")
def workers(no_gpu):
    with Worker(Toolchain()) as worker:
        yield {RELAY: worker, RELAX: worker.upstream()}


@pytest.fixture
def unary(case_of):
    def case(op, shape, dtype="float32", attrs="{}", data="seed: 0"):
        return case_of(CASE % (dtype, shape, data, op, attrs))

    return case


def planted(folder, backend, fault):
    site = install.location() if backend is RELAX else None
    return Worker(Toolchain(interpreter(folder, fault, site=site), backend=backend))


@on_both
@pytest.mark.parametrize(
    ("op", "shape", "dtype", "attrs"),
    [
        ("nn.softmax", [3, 1100], "float32", "{axis: 1}"),
        ("sum", [2, 2050], "int32", "{}"),
        ("max", [70, 33], "float16", "{axis: [1]}"),
        ("cumsum", [3, 1100], "int32", "{axis: 1}"),
    ],
)
def test_kernels_of_several_warps_and_blocks_run(workers, unary, backend, op, shape, dtype, attrs):
    judgement = judge(workers[backend], unary(op, shape, dtype, attrs).on_backend(backend))
    assert judgement.verdict == "agree"
    assert len(judgement.engines("ok")) == len(judgement.results) == (3 if backend is RELAY else 2)


def test_replay_says_which_engines_are_simulated(cli, examples):
    ended = cli("replay", examples / "argmax_of_lowest.yaml", "--target", "llvm,cuda", "--json")
    marks = {(row["target"], row["simulated"]) for row in json.loads(ended.stdout)["engines"]}
    assert marks == {("llvm", False), ("cuda", True)}


def test_a_kernel_that_nvidias_compiler_rejects_is_a_finding(workers, unary):
    (failure,) = judge(workers[RELAY], unary("sinh", [4], "float16")).failures
    assert title_of(failure).startswith(
        "cuda: crash in sinh (float16): the kernel does not compile"
    )
    assert "hsinh" in failure.crash.message


def test_current_tvms_kernels_compile_with_its_standard_headers_too(tmp_path, workers):
    script = tmp_path / "script.py"
    script.write_text(
        "from relayfuzz.worker.gpu import enable, sidecar\n"
        "enable('cuda')\n"
        "sidecar.compile_cubin('#ifdef __CUDACC_RTC__\\n#include <cuda/std/cstdint>\\n'\n"
        "    'using cuda::std::int64_t;\\n#endif\\n__global__ void k(cuda::std::int64_t* x) {}')"
    )
    assert workers[RELAX].requests.run_script(str(script)) == ""


def test_a_crash_in_a_dlight_schedule_has_a_script_that_fails(workers, case_of):
    attrs = "{channels: 1, kernel_size: [1, 2]}"
    case = case_of(CONVOLUTION % ([1, 1, 4, 7], [1, 1, 1, 2], attrs)).on_backend(RELAX)
    (failure,) = judge(workers[RELAX], case).failures
    assert "dlight" in failure.crash.site
    assert still_fails(workers[RELAX], write_reproducer(workers[RELAX], failure, 1), ("cuda",))


def test_a_half_that_cuda_alone_rounds_to_even_is_a_simulated_finding(workers, unary):
    case = unary("round", [2], "float16", data="data: [0.5, 2.5]")
    assert judge(workers[RELAY], case.with_run(targets=("llvm",))).verdict == "agree"
    failure = judge(workers[RELAY], case.with_run(executors=("graph",))).failures[0]
    minimal = Minimal(reproduce(workers[RELAY], failure.case, failure.symptom), 1.0)
    finding, files = make_finding(workers[RELAY], minimal, Diagnosis(Identity("Relay", ("round",))))
    assert finding.is_simulated
    assert finding.title.startswith("simulated cuda: wrong result in round")
    script = files["repro.py"].decode()
    assert "relayfuzz" not in script
    report = issue_text(finding, Origin.of(case), workers[RELAY].build, script)
    assert "No real GPU has run this" in report
    assert "on simulated cuda at opt level" in report


def test_a_failure_on_cuda_is_tried_on_current_tvms_cuda(workers, unary):
    (failure,) = judge(workers[RELAY], unary("sinh", [4], "float16")).failures
    again = recheck(workers[RELAY], failure, blame=False)
    assert again.state == "reproduces"
    assert {row["target"] for row in again.upstream_finding.finding.engines} == {"cuda"}


def test_a_convolution_on_tensor_cores_is_compiled_and_has_not_passed(workers, case_of):
    attrs = "{channels: 16, kernel_size: [1, 1], data_layout: NHWC, kernel_layout: HWIO}"
    case = case_of(CONVOLUTION % ([16, 1, 1, 16], [1, 1, 16, 16], attrs))
    judgement = judge(workers[RELAY], case.with_run(executors=("graph",), targets=("llvm", "cuda")))
    assert judgement.verdict == "inconclusive"
    assert [r.status for r in judgement.results.values()] == ["ok", "compiled"]
    assert judgement.limit_met.endswith("not simulated: tensor cores")


@on_both
def test_the_simulators_slowness_is_no_hang(workers, unary, backend):
    worker, case = workers[backend], unary("exp", [4]).on_backend(backend)
    engine = engines_on(worker, case.run)[-1]
    job = job_on(worker, Execution(worker, case).job, engine, case.run)
    outcome = confirm_timeout(worker, job, Outcome("timeout"))
    result, failure = classify(engine, outcome, CaseFacts(case, 8))
    assert (result.status, result.is_cut_short, failure) == ("compiled", True, None)


def test_a_compiler_that_has_gone_is_not_blamed_on_tvm(unary, tmp_path):
    with Worker(Toolchain()) as worker:
        worker.require("cuda")
        worker.process.gpu_settings = {"PATH": str(tmp_path)}
        worker.refresh()
        judgement = judge(worker, unary("exp", [4]))
    assert judgement.verdict == "inconclusive"
    assert "g++" in judgement.limit_met


@on_both
@pytest.mark.parametrize(
    ("op", "shape", "effect", "symptom"),
    [
        ("negative", [1100], "wrong index", "wrong-result: values"),
        ("negative", [1100], "missing bound", "wrong-result: out-of-bounds"),
        ("sum", [2050], "missing barrier", "nondeterministic: values"),
    ],
)
def test_a_fault_of_a_cuda_schedule_is_found_on_cuda_alone(
    unary, tmp_path, backend, op, shape, effect, symptom
):
    case = unary(op, shape).on_backend(backend)
    case = case.with_run(targets=("llvm", "cuda"), executors=(backend.unfused_executor,))
    with planted(tmp_path, backend, Fault(op, effect)) as faulty:
        judgement = judge(faulty, case)
        (failure,) = judgement.failures
        assert failure.symptom.label.startswith(symptom)
        assert [result.status for result in judgement.results.values()] == ["ok", "wrong"]
        assert still_fails(faulty, write_reproducer(faulty, failure, 1), ("cuda",))


def test_each_simulated_target_gets_its_own_share_of_a_default_campaign():
    plan = Plan(0, (GeneratorConfig(),), ("cuda", "opencl"))
    drawn = [plan.draw_config(number)[1].targets for number in range(1000)]
    assert set(drawn) == {("llvm",), ("llvm", "cuda"), ("llvm", "opencl")}
    assert 70 < drawn.count(("llvm", "cuda")) < 130


def test_programs_for_cuda_often_span_several_blocks():
    config = replace(GeneratorConfig(), targets=("cuda",), max_nodes=3)
    programs = [draw_case(rng_for(0, number), config).program for number in range(100)]
    assert sum(any(x.size > 1024 for x in p.inputs.values()) for p in programs) >= 15


@pytest.mark.gpu
def test_on_a_gpu_cuda_is_judged_like_llvm(unary, cli, examples, monkeypatch):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES")
    for backend in (RELAY, RELAX):
        with Worker(Toolchain(backend=backend)) as worker:
            if not worker.support("cuda").devices:
                pytest.skip("there is no GPU")
            assert judge(worker, unary("exp", [1100]).on_backend(backend)).verdict == "agree"
    ended = cli("replay", examples / "cast_through_unsigned.yaml", "--target", "cuda", "--json")
    assert json.loads(ended.stdout)["verdict"] == "wrong-result"
