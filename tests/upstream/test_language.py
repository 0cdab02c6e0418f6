"""Branches, functions, loops and named extents, written out by either backend."""

import pytest

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.judging import judge
from relayfuzz.operators.bodies import Structure

NESTED = """
inputs:
  x: {dtype: float32, shape: [2, 2], data: [1, 2, 3, 4]}
  y: {dtype: float32, shape: [4, 2], seed: 1}
  flag: {dtype: bool, shape: [], data: [true]}
  count: {dtype: int32, shape: [], data: [3]}
nodes:
  a: {op: dynamic, args: x, attrs: {extents: [n]}}
  b: {op: dynamic, args: y, attrs: {extents: [2*n]}}
  twice: {op: concatenate, args: [a, a], attrs: {axis: 0}}
  looped: {op: loop, args: [twice, b, count], attrs: {step: [subtract, nn.relu]}}
  negated: {op: negative, args: twice}
  chosen: {op: if, args: [flag, looped, negated]}
  out: {op: call, args: [chosen, a], attrs: {form: global}}
outputs: [out]
run: {executors: [debug, vm]}
more_inputs:
  - {flag: [false]}
  - {x: {shape: [1, 2], data: [5, 6]}, y: {shape: [2, 2], data: [1, 9, 2, 0]}, count: [1]}
"""


def test_each_node_stands_in_the_innermost_body_that_alone_needs_it(case_of):
    structure = Structure(case_of(NESTED).program)
    (function,), (then, otherwise) = structure.bodies["out"], structure.bodies["chosen"]
    assert list(structure.main) == ["a", "out"]
    assert (list(function.nodes), function.params) == (["twice", "chosen"], ("a",))
    assert set(function.captured) == {"y", "flag", "count"}
    assert (list(then.nodes), list(otherwise.nodes)) == (["b", "looped"], ["negated"])
    (step,) = structure.bodies["looped"]
    assert [node.op for node in step.nodes.values()] == ["subtract", "nn.relu"]


def test_one_program_with_all_of_them_runs_on_both_backends(case_of, relay_worker, relax_worker):
    case = case_of(NESTED)
    for worker in (relay_worker, relax_worker):
        judgement = judge(worker, case.on_backend(worker.toolchain.backend))
        assert {result.status for result in judgement.results.values()} == {"ok"}
        assert judgement.judged_elements == judgement.elements == 20


@pytest.mark.parametrize("op", ["if", "call", "loop"])
def test_a_drawn_construct_runs_on_relax(op, relax_worker):
    for index in range(3):
        config = GeneratorConfig(
            ops=(op,), dtypes=("bool", "int32", "float32"), backend=RELAX, max_nodes=1
        )
        case = draw_case(rng_for(0, index), config).with_run(
            executors=("bytecode", "fused-inlined")
        )
        case = case.with_program(case.program)  # Extreme inputs meet bugs of current TVM's own.
        assert (op in case.program.ops, judge(relax_worker, case).verdict) == (True, "agree")


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("op: if", "op: match", "Relax has no counterpart of match"),
        (
            ", attrs: {extents: [n]}",
            "",
            "Relax needs a parameter with an axis whose extent is just n",
        ),
    ],
)
def test_a_form_that_relax_is_not_given_is_skipped(case_of, relax_worker, old, new, note):
    judgement = judge(relax_worker, case_of(NESTED.replace(old, new)).on_backend(RELAX))
    assert {result.note for result in judgement.results.values()} == {note}


def test_an_operator_that_only_relax_has_runs_there_alone(case_of, relay_worker, relax_worker):
    case = case_of("""
        inputs: {x: {dtype: float32, shape: [3], seed: 0}}
        nodes: {y: {op: relax.nn.silu, args: x}}
        outputs: y""")
    assert judge(relay_worker, case).verdict == "unsupported"
    assert judge(relax_worker, case.on_backend(RELAX)).verdict == "agree"
