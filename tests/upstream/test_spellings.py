from random import Random

import pytest

from benchmarks.planting import edited_tvm
from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install
from relayfuzz.errors import BadInput
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.judging import judge_once
from relayfuzz.operators import operators_of
from relayfuzz.render.script import module_script
from tests.upstream.known_bugs import KnownBug, checked_verdict

RULES = [name for name, op in operators_of("relay").items() if op.relax]
DRAWS = 6


KNOWN_BUGS = [
    KnownBug(
        ("asin", "acos", "atan", "sinh", "cosh", "asinh", "acosh"),
        lambda x: x.dtype == "float16",
        "crash: .*unknown intrinsic",
        "The default lowering rule names a C function only for float32 and float64.",
    ),
    KnownBug(
        ("equal", "not_equal"),
        lambda x: x.dtype == "bool",
        "crash: .*Invalid operand types for FCmp",
        "Code generation compares two booleans with a floating-point instruction.",
    ),
    KnownBug(
        ("mean",),
        lambda x, **_: x.dtype == "float32",
        "crash: .*Instruction does not dominate all uses",
        "For a few shapes, such as (4, 2, 5, 7), the vectorised code uses a shuffle too early.",
    ),
    KnownBug(
        ("nn.layer_norm", "nn.instance_norm", "nn.group_norm"),
        lambda x, center=True, scale=True, **_: not (center and scale),
        "wrong-result: values",
        "Legalisation never reads scale or center, so gamma and beta are always applied.",
    ),
    KnownBug(
        ("nn.batch_norm",),
        lambda x, **_: x.dtype == "float16",
        "wrong-result: dtype",
        "TOPI adds epsilon without a cast to the data's dtype, so the result is float32.",
    ),
    KnownBug(
        ("nn.adaptive_avg_pool1d",),
        lambda x, output_size=None, **_: output_size is None,
        "crash: .*adaptive_pool1d: TypeError: Cannot convert",
        "Legalisation passes the input's width as a bare number where TOPI needs a list.",
    ),
    KnownBug(
        ("image.resize2d", "image.resize3d"),
        lambda x, size, roi=None, **_: roi is not None and 1 in size,
        "crash: .*get_inx .*fb->value != 0",
        "tf_crop_and_resize divides by size - 1, and TVM folds that even in the branch not taken.",
    ),
    KnownBug(
        ("image.resize3d",),
        lambda x, roi=None, **_: roi is not None and roi[0::3] != roi[2::3],
        "wrong-result: values",
        "roi is documented as depth, height, width, but TOPI reads it as width, height, depth.",
    ),
]


def one_node(node, dtype="float32", executors="[bytecode]"):
    return f"""
    inputs: {{x: {{dtype: {dtype}, shape: [2, 3], seed: 1}}}}
    nodes: {{y: {node}}}
    outputs: [y]
    run: {{executors: {executors}}}
    """


@pytest.mark.parametrize("op", RULES)
def test_relax_computes_what_the_reference_does(op, relax_worker):
    """Every draw must agree, unless it has a reason to go unjudged or fits a known bug."""
    verdicts = []
    for index in range(DRAWS):
        case = draw_case(
            Random(f"{op}:{index}"), GeneratorConfig(ops=(op,), backend=RELAX, max_nodes=1)
        )
        assert op in case.program.ops
        plain = case.with_program(case.program).with_run(executors=("bytecode",))
        verdicts.append(checked_verdict(relax_worker, plain, KNOWN_BUGS))
    assert "agree" in verdicts


def test_the_generator_keeps_to_what_relax_can_spell():
    for index in range(20):
        case = draw_case(rng_for(1, index), GeneratorConfig(backend=RELAX, max_nodes=12))
        assert case.run.executors == RELAX.executors
        assert "mod = bb.get()" in module_script(case).lines


@pytest.mark.parametrize(
    ("node", "dtype", "note"),
    [
        ("{op: log2, args: [x]}", "float32", "Relax has no counterpart of log2"),
        ("{op: round, args: [x]}", "float32", "halves that go away from zero"),
        ("{op: variance, args: [x], attrs: {unbiased: true}}", "float32", "with unbiased"),
        ("{op: argmax, args: [x], attrs: {axis: [0, 1]}}", "int32", "with several axes"),
    ],
)
def test_a_form_that_relax_lacks_is_skipped(node, dtype, note, relax_worker, case_of):
    judgement = judge_once(relax_worker, case_of(one_node(node, dtype)))
    assert judgement.verdict == "unsupported"
    assert all(note in result.note for result in judgement.results.values())


def test_a_form_that_relax_refuses_is_no_crash(relax_worker, case_of):
    vector = one_node("{op: nn.batch_flatten, args: [x]}").replace("[2, 3]", "[3]")
    (result,) = judge_once(relax_worker, case_of(vector)).results.values()
    assert result.status == "skipped"
    assert result.expected_error.startswith("Relax | script | src/relax/op/nn/nn.cc")


def test_any_other_error_while_a_module_is_built_is_a_crash(set_up, case_of, tmp_path):
    old, new = "return _ffi_api.abs(x)", "return _ffi_api.matmul(x, x, None)"
    python = edited_tvm(tmp_path, "relax/op/unary.py", old, new, install.location())
    with Worker(Toolchain(python, backend=RELAX)) as worker:
        (failure,) = judge_once(worker, case_of(one_node("{op: abs, args: [x]}"))).failures
    assert (failure.symptom.kind, failure.in_script) == ("crash", True)


def test_a_case_cannot_mix_the_executors_of_both(case_of):
    with pytest.raises(BadInput, match="not both"):
        case_of(one_node("{op: abs, args: [x]}", executors="[vm, bytecode]"))


def test_each_expected_error_is_in_the_source_of_current_tvm(set_up, missing_errors):
    assert missing_errors(RELAX, install.location() / "tvm") == []
