"""Sweeps of the table of Relay operators."""

from dataclasses import replace
from functools import cache, partial
from random import Random

import numpy as np
import pytest
import torch  # noqa: F401  It must be imported before tvm.
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from tvm import relay
from tvm.ir import Op

from benchmarks import operator_table
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import add_operator, draw_case
from relayfuzz.operators.record import Dynamic
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Node, Program
from relayfuzz.reference.evaluate import evaluate
from relayfuzz.reference.validate import Invalid, plain_values
from relayfuzz.render.script import module_script

TABLE = operator_table.relay_records()
COVERED = [name for name in operator_table.registered() if name in TABLE]


@cache
def programs_of(name):
    """A few programs that end in this operator."""
    found = []
    for seed in range(200):
        builder = ProgramBuilder(Random(f"{name}:{seed}"), GeneratorConfig())
        if builder.attempt(partial(add_operator, op=TABLE[name])):
            found.append(builder.program())
        if len(found) == 4:
            break
    return found


def can_be_built(program):
    """relay.cumprod refuses its own default for `exclusive`, which is a bug in TVM."""
    return all(node.op != "cumprod" or "exclusive" in node.attrs for node in program.nodes.values())


def assert_types_as_predicted(program):
    script = module_script(Case(program))
    scope = {"data": script.data}
    exec("\n".join([*script.imports, *script.lines]), scope)
    result = relay.transform.InferType()(scope["mod"])["main"].ret_type
    types = result.fields if len(program.outputs) > 1 else [result]
    values = plain_values(program)
    for name, inferred in zip(program.outputs, types, strict=True):
        assert inferred.dtype == values[name].dtype.name
        for extent, predicted in zip(inferred.shape, values[name].shape, strict=True):
            if hasattr(extent, "value"):
                assert extent.value == predicted
            else:
                assert any("graph" not in TABLE[op].executors for op in program.ops)


def one_node(op, *args, item=None, **attrs):
    inputs = {f"x{i}": np.asarray(x) for i, x in enumerate(args)}
    return Program("relay", inputs, {}, {"y": Node(op, tuple(inputs), attrs, item)}, ("y",))


def value_of(op, *args, **attrs):
    return evaluate(one_node(op, *args, **attrs))["y"]


def test_every_registered_operator_has_a_record_or_a_reason():
    left_out = [name for names in operator_table.LEFT_OUT.values() for name in names.split()]
    assert sorted(COVERED + left_out) == operator_table.registered()
    assert len(COVERED) >= 200


def test_the_coverage_table_is_current():
    stale = "run: python -m benchmarks.operator_table"
    assert operator_table.PAGE.read_text() == operator_table.page(), stale


@pytest.mark.parametrize("name", COVERED)
def test_it_can_be_drawn_and_relay_infers_the_predicted_type(name):
    programs = list(filter(can_be_built, programs_of(name)))
    assert programs
    for program in programs:
        assert_types_as_predicted(program)


@settings(max_examples=40)
@given(st.randoms(use_true_random=True))
def test_relay_infers_the_predicted_types_of_whole_programs(rng):
    program = draw_case(rng, GeneratorConfig(max_nodes=20)).program
    assume(can_be_built(program))
    assert_types_as_predicted(program)


def enlarged(value):
    if isinstance(value, tuple):
        return tuple(map(enlarged, value))
    return 2**31 - 1 if type(value) is int else value


@pytest.mark.parametrize("name", COVERED)
def test_a_huge_attribute_is_refused_or_harmless(name):
    for program in programs_of(name)[:2]:
        last, node = list(program.nodes.items())[-1]
        for key, value in node.attrs.items():
            huge = replace(node, attrs={**node.attrs, key: enlarged(value)})
            try:
                result = plain_values(program.with_node(last, huge))[last]
            except Invalid as refusal:
                assert refusal.place == ("nodes", last)
            else:
                assert result.size < 10**6


@pytest.mark.parametrize("name", COVERED)
def test_no_attribute_takes_source_text(name):
    program = programs_of(name)[0]
    last, node = list(program.nodes.items())[-1]
    for key in TABLE[name].attribute_types:
        with pytest.raises(Invalid):
            plain_values(
                program.with_node(last, replace(node, attrs={**node.attrs, key: "exit()"}))
            )


def test_what_may_follow_a_dynamic_shape_has_a_shape_function():
    followers = [name for name, op in TABLE.items() if Dynamic.RESULTS in op.takes_dynamic]
    assert followers
    assert [name for name in followers if not Op.get(name).get_attr("FShapeFunc")] == []


def test_a_dyn_or_qnn_record_inherits_no_relax_rule_or_dynamic_flag():
    for name, op in TABLE.items():
        if name.startswith(("dyn.", "qnn.")):
            assert not (op.relax or op.takes_dynamic or op.constant_attribute), name


def test_a_dynamic_shape_is_kept_from_operators_that_need_a_static_one():
    program = one_node("argwhere", [True, False])
    nodes = {**program.nodes, "z": Node("negative", ("y",)), "w": Node("abs", ("z",))}
    with pytest.raises(Invalid, match="dynamic shape"):
        plain_values(replace(program, nodes=nodes, outputs=("w",)))


def test_the_shape_given_to_a_dyn_operator_is_checked_before_allocation():
    with pytest.raises(Invalid, match="past the limit"):
        plain_values(one_node("dyn.zeros", [2**30, 2**30], dtype="int8"))


@pytest.mark.parametrize(
    ("op", "args", "attrs", "judged"),
    [
        ("argsort", [[3.0, 1.0, 3.0]], {}, [True, False, False]),
        ("topk", [[3.0, 1.0, 3.0]], {"k": 2, "item": 0}, [True, True]),
        ("topk", [[3.0, 1.0, 3.0]], {"k": 1, "item": 1}, [False]),
        ("unique", [[5, 5, 2]], {"item": 0}, [True, True, False]),
        ("scatter_elements", [[0, 0], [1, 1], [7, 8]], {}, [True, False]),
        ("scatter_elements", [[0, 0], [1, 1], [7, 8]], {"reduction": "add"}, [True, True]),
        ("gather", [[4, 5], [0, 2]], {"axis": 0}, [False, False]),
        ("take", [[4, 5], [0, 2]], {"mode": "clip"}, [True, True]),
        (
            "qnn.quantize",
            [np.float32([1.25, 1.5, 300.5])],
            {"output_scale": 1.0, "output_zero_point": 0},
            [True, False, True],
        ),
        (
            "image.resize1d",
            [[[[1.0, 2.0]]]],
            {
                "size": (3,),
                "method": "nearest_neighbor",
                "rounding_method": "round",
                "coordinate_transformation_mode": "align_corners",
            },
            [[[True, False, True]]],
        ),
    ],
)
def test_what_the_documentation_leaves_open_is_not_judged(op, args, attrs, judged):
    assert value_of(op, *args, **attrs).judged.tolist() == judged


def test_a_normalisation_allows_for_the_rounding_of_its_mean_and_no_more():
    affine = np.float32([1, 1]), np.float32([0, 0])
    close = np.float32([1000.1, 1000.3])
    deviations = close - (close[0] + close[1]) / 2
    in_float32 = deviations / np.sqrt(np.mean(deviations**2) + np.float32(1e-5))
    assert not value_of("nn.layer_norm", close, *affine).rejects(in_float32).any()
    apart = value_of("nn.layer_norm", np.float32([1, 3]), *affine)
    assert apart.rejects(apart.native * np.float32(1.001)).all()
