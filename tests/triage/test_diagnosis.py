"""One cause is one bug, however it is met, and two causes are two."""

from dataclasses import replace
from pathlib import Path

import pytest

from relayfuzz.casefile.load import load_case
from relayfuzz.execute.execution import Execution
from relayfuzz.judge.judging import judge
from relayfuzz.triage.blame import guilty_pass
from relayfuzz.triage.cause import labels_of
from relayfuzz.triage.diagnosis import diagnose, minimise
from relayfuzz.triage.reduction import ShrinkSettings, reproduce
from relayfuzz.triage.reproducer import Reproducer, still_fails, write_reproducer
from relayfuzz.triage.title import gist, title_of

FOUND = Path(__file__).parents[2] / "corpus/found"


def triaged(worker, failure, seconds=60):
    """Returns the minimal failure and its diagnosis."""
    how = ShrinkSettings(seconds)
    minimal = minimise(worker, reproduce(worker, failure.case, failure.symptom), how)
    return minimal.seen.failure, diagnose(worker, minimal, how)


def place_of(found):
    return found.identity.location.file, found.identity.location.function


@pytest.fixture
def diagnosed(worker, case_of):
    def diagnosis(dtype, data, *nodes):
        source = "torch" if "torch." in nodes[0] else "relay"
        lines = "".join(f"\n  v{n + 1}: {node}" for n, node in enumerate(nodes))
        tensor = f"{{dtype: {dtype}, shape: [{len(data)}], data: {data}}}"
        text = f"source: {source}\ninputs: {{v0: {tensor}}}\nnodes:{lines}\noutputs: v{len(nodes)}"
        return triaged(worker, judge(worker, case_of(text)).failures[0])

    return diagnosis


def test_a_kernels_bug_is_not_blamed_on_the_converter(diagnosed):
    _, converted = diagnosed(
        "float64", [1.5], "{op: torch.Tensor.to, args: v0, attrs: {dtype: float16}}"
    )
    _, written = diagnosed("float64", [2.5, 3], "{op: cast, args: v0, attrs: {dtype: float16}}")
    assert written.identity.explains(converted.identity) and not converted.in_converter


def test_a_dropped_keyword_is_placed_in_the_converters_function(diagnosed):
    _, found = diagnosed("float32", [1, 2], "{op: torch.add, args: [v0, v0], attrs: {alpha: 3}}")
    assert (found.in_converter, place_of(found)) == (True, ("relay/frontend/pytorch.py", "add"))
    assert [condition[0] for condition in found.identity.conditions] == ["`alpha` is given"]


def test_one_rule_of_promotion_labels_two_bugs_in_two_functions(diagnosed):
    total, one = diagnosed("int32", [1, 2], "{op: torch.sum, args: v0}")
    running, other = diagnosed("uint8", [1, 2], "{op: torch.cumsum, args: v0, attrs: {dim: 0}}")
    assert labels_of(total) == labels_of(running) == ["integers accumulate in int64"]
    assert (place_of(one)[1], place_of(other)[1]) == ("make_reduce", "cumsum")
    assert not one.identity.explains(other.identity) and not other.identity.explains(one.identity)


def test_one_function_that_fails_for_two_operators_is_one_bug(diagnosed):
    _, one = diagnosed("int32", [1, 2], "{op: torch.sum, args: v0}")
    _, other = diagnosed("int8", [1, 2], "{op: torch.prod, args: v0}")
    assert one.identity.explains(other.identity)


def test_a_layout_bug_is_placed_in_the_operators_hook_and_has_the_layout_as_a_condition(worker):
    case = load_case(FOUND / "crash-max_pool2d-c6d939.yaml")
    _, found = triaged(worker, judge(worker, case).failures[0], 0)
    assert place_of(found) == ("src/relay/op/nn/pooling_common.h", "PoolInferCorrectLayout")
    assert "without `layout`" in found.circumstances["passes"]


def test_an_error_in_a_check_that_all_share_is_placed_in_its_caller(worker):
    case = load_case(FOUND / "crash-requantize-ef7839.yaml")
    _, found = triaged(worker, judge(worker, case).failures[0], 0)
    assert place_of(found) == ("src/relay/qnn/op/requantize.cc", "has_current_target_sse41_support")


def test_a_required_pass_is_blamed_where_the_kernel_is_right_until_it_runs(worker, examples):
    (failure,) = judge(worker, load_case(examples / "floor_divide_after_add.yaml")).failures
    assert guilty_pass(worker, failure) == "tir.LowerIntrin"


def test_executors_that_word_one_crash_differently_have_one_cause(worker, case_of):
    case = case_of("""
        source: torch
        inputs: {x: {dtype: float32, shape: [1], data: [1]}}
        nodes: {y: {op: torch.var_mean, args: x, attrs: {keepdim: true}, item: 1}}
        outputs: y
        run: {opt_level: 1}""")
    one, other = (triaged(worker, f, 0)[1].identity for f in judge(worker, case).failures)
    assert one.explains(other) and other.explains(one)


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
    ("message", "words"),
    [
        ("KeyError: 'prim::ListUnpack'", "KeyError: 'prim::ListUnpack'"),
        (
            f"TVMError: The layout is odd. {'It goes on. ' * 9}",
            "The layout is odd",
        ),
        (f"ValueError: {'a long sentence ' * 9}", "ValueError"),
        (f"TVMError: the shapes differ (1, 2, {'3, ' * 40}4)", "the shapes differ"),
        (f"TVMError: Check failed: {'x + ' * 40}1", ""),
    ],
)
def test_a_title_quotes_whole_clauses_of_an_error(message, words):
    assert gist(message) == words


def test_a_wrong_dtype_is_traced_to_where_it_began(diagnosed):
    nodes = "{op: torch.argsort, args: v0}", "{op: torch.cat, args: [v1, v1]}"
    assert diagnosed("float32", [2, 1], *nodes)[0].case.program.ops == ["torch.argsort"]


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
    assert labels_of(triaged(worker, failure)[0]) == ["an integer argument gives a float result"]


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
    found, _ = diagnosed(
        "float32", [1], "{op: torch.rsqrt, args: v0}", "{op: torch.amin, args: v1}"
    )
    assert found.case.program.ops == ["torch.amin"]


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


def test_damage_to_the_heap_counts_even_if_the_unpatched_rerun_survives(worker, unary, tmp_path):
    job = Execution(worker, load_case(unary("sin"))).job
    once = f"""
import ctypes, os
if not os.path.exists({str(tmp_path / "seen")!r}):
    os.mkdir({str(tmp_path / "seen")!r})
    libc = ctypes.CDLL(None)
    libc.malloc.restype = ctypes.c_void_p
    block = ctypes.c_void_p(libc.malloc(64))
    libc.free(block), libc.free(block)
"""
    job = replace(job, script=once + job.script, executor="graph")
    assert [outcome.kind for outcome in worker.run([job, job])] == ["died", "ran"]


def test_a_crash_behind_an_ill_typed_conversion_is_traced_to_that(diagnosed):
    nodes = "{op: torch.rsqrt, args: v0}", "{op: torch.nn.functional.softmax, args: v1}"
    assert diagnosed("int64", [1], *nodes)[0].case.program.ops == ["torch.rsqrt"]
