import pytest

from benchmarks.planting import edited_tvm
from relayfuzz.errors import BadInput
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.focus import Focus
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.judging import judge_plainly
from relayfuzz.operators import operators_of
from relayfuzz.program.dialect import RELAX
from relayfuzz.render.module import module_script
from relayfuzz.upstream import install

RULES = [name for name, op in operators_of("relay").items() if op.relax]


def one_node(node, dtype="float32", executors="[bytecode]"):
    return f"""
    inputs: {{x: {{dtype: {dtype}, shape: [2, 3], seed: 1}}}}
    nodes: {{y: {node}}}
    outputs: [y]
    run: {{executors: {executors}}}
    """


@pytest.mark.parametrize("op", RULES)
def test_relax_computes_what_the_reference_does(op, relax_worker):
    """Not in every draw, as current TVM has bugs of its own."""

    def verdict(index):
        case = draw_case(rng_for(0, index), Focus(ops=(op,), dialect=RELAX, max_nodes=1))
        plain = case.with_program(case.program).with_run(executors=("bytecode",))
        return judge_plainly(relax_worker, plain).verdict

    assert "agree" in map(verdict, range(8))


def test_the_generator_keeps_to_what_relax_can_spell():
    for index in range(20):
        case = draw_case(rng_for(1, index), Focus(dialect=RELAX, max_nodes=12))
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
    judgement = judge_plainly(relax_worker, case_of(one_node(node, dtype)))
    assert judgement.verdict == "unsupported"
    assert all(note in result.note for result in judgement.results.values())


def test_a_form_that_relax_refuses_is_no_crash(relax_worker, case_of):
    vector = one_node("{op: nn.batch_flatten, args: [x]}").replace("[2, 3]", "[3]")
    (result,) = judge_plainly(relax_worker, case_of(vector)).results.values()
    assert result.status == "skipped"
    assert result.expected_error.startswith("Relax | script | src/relax/op/nn/nn.cc")


def test_any_other_error_while_a_module_is_built_is_a_crash(set_up, case_of, tmp_path):
    old, new = "return _ffi_api.abs(x)", "return _ffi_api.matmul(x, x, None)"
    python = edited_tvm(tmp_path, "relax/op/unary.py", old, new, install.location())
    with Worker(Toolchain(python, dialect=RELAX)) as worker:
        (failure,) = judge_plainly(worker, case_of(one_node("{op: abs, args: [x]}"))).failures
    assert (failure.symptom.kind, failure.in_script) == ("crash", True)


def test_a_case_cannot_mix_the_executors_of_both(case_of):
    with pytest.raises(BadInput, match="not both"):
        case_of(one_node("{op: abs, args: [x]}", executors="[vm, bytecode]"))


def test_each_expected_error_is_in_the_source_of_current_tvm(set_up, missing_errors):
    assert missing_errors("Relax", install.location() / "tvm") == []
