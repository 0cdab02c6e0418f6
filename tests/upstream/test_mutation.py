"""The faults that the mutation benchmark plants in current TVM."""

from collections import Counter
from random import Random

import pytest

from benchmarks.mutation import striking
from benchmarks.planting import Fault, interpreter, relax_pools
from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install
from relayfuzz.backends.relax.passes import PASSES
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.judge.judging import judge
from relayfuzz.operators import operators_of
from relayfuzz.triage.reproducer import still_fails, write_reproducer


def program(nodes, dtype="float32", run="executors: bytecode", source="relax"):
    return f"""
        source: {source}
        inputs: {{x: {{dtype: {dtype}, shape: [3, 3], seed: 1}}}}
        nodes: {{{nodes}}}
        outputs: y
        run: {{{run}}}"""


def on_x(op, attrs="", **more):
    return program(f"y: {{op: {op}, args: x, attrs: {{{attrs}}}}}", **more)


def gelu(conversion):
    run = f"executors: bytecode, conversion: {conversion}"
    return on_x("torch.nn.functional.gelu", source="torch", run=run)


def silu(conversion):
    return gelu(conversion).replace("gelu", "silu")


def fused(op):
    nodes = f"a: {{op: relax.{op}, args: [x, x]}}, y: {{op: relax.abs, args: a}}"
    return program(nodes, run="executors: fused-bytecode")


def applying(name, nodes):
    return program(nodes, run=f"executors: bytecode, passes: {name}")


SYMBOLIC = (
    "n: {op: dynamic, args: x, attrs: {axes: 0, extents: n}}, y: {op: relax.sigmoid, args: n}"
)
TWICE = "a: {op: relax.abs, args: x}, b: {op: relax.abs, args: x}, y: {op: relax.add, args: [a, b]}"
ONCE = "a: {op: relax.abs, args: x}, y: {op: relax.add, args: [a, a]}"
OF_SUM = "s: {op: relax.add, args: [x, x]}, y: {op: relax.matmul, args: [x, s]}"

# For each fault, a case that meets it, its verdict, and a near miss.
AIMED = {
    Fault("relax.cos", "off"): (on_x("relax.cos"), "wrong-result", on_x("relax.sin")),
    Fault("relax.sign", "off in the last element"): (on_x("relax.sign"), "wrong-result", None),
    Fault("relax.erf", "raise"): (on_x("relax.erf"), "crash", None),
    Fault("relax.ceil", "segfault"): (on_x("relax.ceil"), "crash", None),
    Fault("relax.negative", "off", dtype="int16"): (
        on_x("relax.negative", dtype="int16"),
        "wrong-result",
        on_x("relax.negative"),
    ),
    Fault("relax.min", "off", attr="keepdims"): (
        on_x("relax.min", "keepdims: true"),
        "wrong-result",
        on_x("relax.min"),
    ),
    Fault("relax.sigmoid", "off", symbolic=True): (
        program(SYMBOLIC),
        "wrong-result",
        on_x("relax.sigmoid"),
    ),
    Fault("EliminateCommonSubexpr", "off", place="pass"): (
        applying("EliminateCommonSubexpr", TWICE),
        "wrong-result",
        applying("EliminateCommonSubexpr", ONCE),
    ),
    Fault("ExpandMatmulOfSum", "raise", place="pass"): (
        applying("ExpandMatmulOfSum", OF_SUM),
        "crash",
        applying("ExpandMatmulOfSum", ONCE),
    ),
    Fault("FuseOps", "off", after="matmul", place="pass"): (
        fused("matmul"),
        "wrong-result",
        fused("add"),
    ),
    Fault("FuseTIR", "off", after="maximum", place="pass"): (
        fused("maximum"),
        "wrong-result",
        None,
    ),
    Fault("gelu.default", "off", place="from_exported_program"): (
        gelu("null"),
        "wrong-result",
        gelu("fx"),
    ),
    Fault("silu", "off", place="from_fx"): (silu("fx"), "wrong-result", None),
}


@pytest.fixture(scope="module")
def faulty(cache, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(cache))
        python = interpreter(tmp_path_factory.mktemp("faulty"), *AIMED, site=install.location())
    with Worker(Toolchain(python, backend=RELAX), ["torch"]) as worker:
        yield worker


@pytest.mark.parametrize("fault", AIMED, ids=str)
def test_a_fault_fails_the_case_that_meets_it_and_no_near_miss(
    set_up, faulty, relax_worker, case_of, fault
):
    text, verdict, near_miss = AIMED[fault]
    assert judge(faulty, case_of(text)).verdict == verdict
    assert striking(faulty, relax_worker, case_of(text)) == {list(AIMED).index(fault)}
    if near_miss:
        assert judge(faulty, case_of(near_miss)).verdict == "agree"


@pytest.mark.parametrize(
    "text",
    [on_x("relax.cos"), fused("matmul"), gelu("null")],
    ids=["legalisation", "pass", "converter"],
)
def test_a_fault_shows_in_the_script_too(faulty, case_of, text):
    (failure,) = judge(faulty, case_of(text)).failures
    assert still_fails(faulty, write_reproducer(faulty, failure, 1), ("llvm",))


def test_a_draw_is_forty_faults_in_what_a_campaign_draws():
    faults = relax_pools.draw_faults(Random(0))
    places = Counter("converter" if fault.is_in_converter else fault.place for fault in faults)
    assert places == {None: 20, "pass": 10, "converter": 10}
    assert len({fault.op for fault in faults}) == 40
    assert all(f.is_in_converter or f.op in {*operators_of("relax"), *PASSES} for f in faults)
