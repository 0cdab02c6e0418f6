"""One cause gets one key, however it is met, and two causes get two."""

import pytest

from relayfuzz.judge.judging import judge
from relayfuzz.triage.blame import guilty_pass
from relayfuzz.triage.cause import key_of
from relayfuzz.triage.diagnosis import diagnose
from relayfuzz.triage.reduction import ShrinkSettings, reproduce
from relayfuzz.triage.reproducer import Reproducer, still_fails, write_reproducer
from relayfuzz.triage.title import title_of


@pytest.fixture
def diagnosed(worker, case_of):
    def diagnosis(dtype, data, *nodes):
        source = "torch" if "torch." in nodes[0] else "relay"
        lines = "".join(f"\n  v{n + 1}: {node}" for n, node in enumerate(nodes))
        tensor = f"{{dtype: {dtype}, shape: [{len(data)}], data: {data}}}"
        text = f"source: {source}\ninputs: {{v0: {tensor}}}\nnodes:{lines}\noutputs: v{len(nodes)}"
        failure = judge(worker, case_of(text)).failures[0]
        return diagnose(
            worker, reproduce(worker, failure.case, failure.symptom), (), ShrinkSettings(60)
        )

    return diagnosis


def test_a_kernels_bug_is_not_blamed_on_the_converter(diagnosed):
    converted = diagnosed(
        "float64", [1.5], "{op: torch.Tensor.to, args: v0, attrs: {dtype: float16}}"
    )
    written = diagnosed("float64", [2.5, 3], "{op: cast, args: v0, attrs: {dtype: float16}}")
    assert (converted.key, converted.in_converter) == (written.key, False)


def test_a_dropped_keyword_is_blamed_on_the_converter(diagnosed):
    found = diagnosed("float32", [1, 2], "{op: torch.add, args: [v0, v0], attrs: {alpha: 3}}")
    assert (found.key, found.in_converter) == (
        "wrong-result: values: torch.add(alpha): float32",
        True,
    )


def test_one_rule_of_promotion_is_one_cause(diagnosed):
    total = diagnosed("int32", [1, 2], "{op: torch.sum, args: v0}")
    running = diagnosed("uint8", [1, 2], "{op: torch.cumsum, args: v0, attrs: {dim: 0}}")
    assert total.key == running.key


def test_executors_that_word_one_crash_differently_have_one_cause(worker, case_of):
    case = case_of("""
        source: torch
        inputs: {x: {dtype: float32, shape: [1], data: [1]}}
        nodes: {y: {op: torch.var_mean, args: x, attrs: {keepdim: true}, item: 1}}
        outputs: y
        run: {opt_level: 1}""")
    seen = [reproduce(worker, f.case, f.symptom) for f in judge(worker, case).failures]
    assert len(seen) == 2
    assert len({diagnose(worker, first, (), ShrinkSettings(0)).key for first in seen}) == 1


def test_a_pass_that_kills_the_process_is_named(worker, case_of):
    case = case_of("""
        inputs: {x: {dtype: float32, shape: [1, 1, 1], data: [1]}}
        nodes:
          y: {op: nn.conv1d, args: [x, x], attrs: {channels: 1, kernel_size: [1]}}
          z: {op: slice_like, args: [y, y]}
        outputs: z""")
    (failure,) = judge(worker, case).failures
    assert guilty_pass(worker, failure) == "AlterOpLayout"


@pytest.mark.parametrize(
    ("shape", "nodes"),
    [
        (
            [],
            [
                "{op: torch.sum, args: x, attrs: {dim: 0}}",
                "{op: torch.argmax, args: x, attrs: {dim: 0}}",
            ],
        ),
        ([1], ["{op: torch.amax, args: x}", "{op: torch.amin, args: x}"]),
    ],
)
def test_one_slip_in_several_operators_is_one_cause(worker, case_of, shape, nodes):
    inputs = f"source: torch\ninputs: {{x: {{dtype: float32, shape: {shape}, data: [1]}}}}"
    cases = [case_of(f"{inputs}\nnodes: {{y: {node}}}\noutputs: y") for node in nodes]
    assert len({key_of(f, None) for case in cases for f in judge(worker, case).failures}) == 1


def test_a_wrong_dtype_is_traced_to_where_it_began(diagnosed):
    nodes = "{op: torch.argsort, args: v0}", "{op: torch.cat, args: [v1, v1]}"
    assert diagnosed("float32", [2, 1], *nodes).seen.failure.case.program.ops == ["torch.argsort"]


def test_a_type_error_in_the_converter_gets_a_script_that_fails(worker, case_of):
    case = case_of("""
        source: torch
        inputs: {x: {dtype: int32, shape: [1], data: [1]}}
        nodes:
          y: {op: torch.tan, args: [x]}
          z: {op: torch.nn.functional.celu, args: [y]}
        outputs: [z]""")
    (failure,) = judge(worker, case).failures
    assert "DiagnosticError" in failure.crash.message
    assert still_fails(worker, write_reproducer(worker, failure, 1), ("llvm",))
    found = diagnose(worker, reproduce(worker, case, failure.symptom), (), ShrinkSettings(60))
    assert found.key == "torch: an integer argument gives a float result"


def test_an_optional_pass_that_only_sets_the_scene_is_not_blamed(worker, case_of):
    case = case_of("""
        inputs:
          x: {dtype: float32, shape: [1, 1], seed: 0}
          a: {dtype: float32, shape: [1, 1], seed: 1}
          b: {dtype: float32, shape: [1, 1], seed: 2}
        constants: {c: {dtype: float32, shape: [1, 1], seed: 3}}
        nodes:
          first: {op: nn.dense, args: [x, a]}
          second: {op: nn.dense, args: [x, b]}
          third: {op: nn.dense, args: [x, c]}
        outputs: [first, second, third]
        run: {executors: [graph], opt_level: 4, passes: [ToANormalForm]}""")
    (failure,) = judge(worker, case).failures
    assert guilty_pass(worker, failure) == "CombineParallelDense"
    assert title_of(failure).endswith(": Check failed: (WellFormed(e)) is false")


def test_what_is_fused_into_a_kernel_that_asserts_is_no_part_of_the_cause(diagnosed):
    found = diagnosed("float32", [1], "{op: torch.rsqrt, args: v0}", "{op: torch.amin, args: v1}")
    assert found.seen.failure.case.program.ops == ["torch.amin"]


@pytest.mark.parametrize(
    ("script", "is_proof"),
    [
        ("import os; os.abort()", True),
        ("import no_such_package", False),
        ("import os; os.kill(os.getpid(), 9)", False),
    ],
)
def test_a_script_that_should_die_proves_nothing_by_being_broken(worker, script, is_proof):
    assert still_fails(worker, Reproducer({"repro.py": script.encode()}, ""), ("llvm",)) == is_proof


def test_a_write_past_an_allocation_is_a_crash_on_any_heap(worker, case_of):
    case = case_of("""
        inputs: {x: {dtype: float32, shape: [0, 2, 2], data: []}}
        nodes: {out: {op: concatenate, args: [x, x], attrs: {axis: 1}}}
        outputs: [out]""")
    worker.refresh()
    assert judge(worker, case).verdict == "crash"
