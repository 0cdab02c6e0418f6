"""The constructs of `source: relax`, at static and at symbolic sizes."""

from typing import get_args

import pytest

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.frontends.native.relax.operators.language import functions, kernels, shapes
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.judge.judging import judge
from relayfuzz.reference.types import types_of
from relayfuzz.render.script import module_script

AROUND = """
source: relax
inputs:
  x: {{dtype: float32, shape: [2, 3], seed: 0}}
  y: {{dtype: float32, shape: [4, 3], seed: 1}}
  flag: {{dtype: bool, shape: [], data: [true]}}
nodes:
  a: {{op: dynamic, args: x, attrs: {{extents: [n]}}}}
  b: {{op: dynamic, args: y, attrs: {{extents: [2*n]}}}}
  twice: {{op: relax.concat, args: [a, a], attrs: {{axis: 0}}}}
  inner: {{op: relax.negative, args: b}}
  middle: {node}
  out: {{op: relax.add, args: [middle, twice]}}
outputs: out
run: {{executors: [bytecode, compiled]}}
more_inputs:
  - {{x: {{shape: [1, 3], data: [1, 2, 3]}}, y: {{shape: [2, 3], data: [4, 5, 6, 7, 8, 9]}}}}
  - {{flag: [false]}}
"""
CAPTURING = ("closure", "argument")
"""LambdaLift leaves undefined the extents that these capture, so they run at a static size."""
CALL = "{{op: call, args: [inner, b], attrs: {{form: {}}}}}"
NODES = [
    *(CALL.format(form) for form in get_args(functions.Form) if form not in CAPTURING),
    *(
        f"{{op: match_cast, args: inner, attrs: {{through: {t}}}}}"
        for t in get_args(shapes.Through)
    ),
    *(f"{{op: shaped, args: [inner, twice], attrs: {{via: {v}}}}}" for v in get_args(shapes.Via)),
    *(f"{{op: call_tir, args: [inner, b], attrs: {{form: {f}}}}}" for f in get_args(kernels.Form)),
    "{op: tuple, args: [a, b, inner, a], attrs: {index: 2, groups: [[1, 4], [2, 3]]}}",
    "{op: tuple, args: [a, inner], attrs: {index: 1, groups: [[0, 2]], inline: true}}",
    "{op: block, args: inner}",
    "{op: block, args: inner, attrs: {dataflow: false}}",
    "{op: unused, args: [b, inner]}",
    "{op: if, args: [flag, inner, twice]}",
]


@pytest.mark.parametrize("node", NODES)
def test_one_compiled_construct_is_right_at_several_sizes(node, relax_worker, case_of):
    judgement = judge(relax_worker, case_of(AROUND.format(node=node)))
    assert {result.note or result.status for result in judgement.results.values()} == {"ok"}
    assert judgement.judged_elements == judgement.elements == 30


@pytest.mark.parametrize("form", CAPTURING)
def test_a_function_as_a_value_is_right(form, relax_worker, case_of):
    case = case_of(f"""
        source: relax
        inputs: {{b: {{dtype: float32, shape: [2], seed: 0}}}}
        nodes: {{inner: {{op: relax.negative, args: b}}, out: {CALL.format(form)}}}
        outputs: out""")
    assert judge(relax_worker, case).verdict == "agree"


def test_a_block_construct_parts_two_dataflow_blocks(case_of):
    def blocks(node):
        return "".join(module_script(case_of(AROUND.format(node=node))).lines).count(".dataflow()")

    assert blocks("{op: relax.abs, args: inner}") == 1
    assert blocks("{op: block, args: inner}") == 2
    assert blocks("{op: block, args: inner, attrs: {dataflow: false}}") == 1


def test_drawn_extents_are_shared_and_related_and_every_program_can_be_written():
    extents, config = set(), GeneratorConfig("relax", ("dynamic",), backend=RELAX, max_nodes=8)
    for number in range(40):
        case = draw_case(rng_for(0, number), config)
        module_script(case)
        dims = (dim for name in case.program.inputs for dim in types_of(case.program)[name].dims)
        extents |= {dim.source() for dim in dims if not isinstance(dim, int)}
    assert extents == {"n", "m", "2 * n", "n + 1"}


def test_an_operand_whose_shape_relax_cannot_know_is_no_crash(relax_worker, case_of):
    case = case_of("""
        source: relax
        inputs:
          x: {dtype: float32, shape: [1], data: [1]}
          y: {dtype: float32, shape: [1], data: [2]}
          flag: {dtype: bool, shape: [], data: [true]}
        nodes:
          rows: {op: dynamic, args: x}
          either: {op: if, args: [flag, y, rows]}
          out: {op: relax.add, args: [y, either]}
        outputs: out""")
    assert judge(relax_worker, case).verdict == "unsupported"
