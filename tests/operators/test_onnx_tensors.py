"""ONNX's operators on shapes, indices and sequences, in the forms that onnx.reference lacks."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

from relayfuzz.casefile.load import parse_case
from relayfuzz.frontends.onnx.drawing import NamedExtentBuilder
from relayfuzz.frontends.onnx.operators.tensors import motifs
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.program.backend import current_backend
from relayfuzz.reference.evaluate import evaluate
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.types import types_of

ROW = "x: {dtype: float32, shape: [4], data: [3, 1, 3, 2]}"


def value_of(*nodes, inputs=ROW):
    text = f"source: onnx\ninputs: {{{inputs}}}\nnodes: {{{', '.join(nodes)}}}\noutputs: y\n"
    return evaluate(parse_case(text.encode(), Path("case.yaml")).program)["y"]


@pytest.mark.parametrize(
    ("node", "expected"),
    [
        ("Slice, args: x, attrs: {starts: [-9], ends: [-9], steps: [-1]}", [3]),
        ("Pad, args: x, attrs: {pads: [-1, 1], constant_value: 7}", [1, 3, 2, 7]),
        ("Shape, args: x, attrs: {end: -2}", []),
        ("TopK, args: x, attrs: {K: [3]}, item: 1", [0, 2, 3]),
        ("Unique, args: x, attrs: {axis: 0, sorted: 0, outputs: 3}, item: 2", [0, 1, 0, 2]),
        ("Unique, args: x, attrs: {outputs: 4, omitted_outputs: [1, 2]}, item: 1", [1, 1, 2]),
        ("GatherElements, args: x, attrs: {indices: [-1, 0]}", [2, 3]),
        ("SplitToSequence, args: x, attrs: {split: 3, outputs: 2}, item: 1", [2]),
    ],
)
def test_an_unusual_form_has_the_value_that_onnxruntime_gives_too(node, expected):
    value = value_of(f"y: {{op: {node}}}")
    assert value.native.tolist() == expected
    assert value.judged.all()


def test_an_index_out_of_range_marks_no_class():
    indices = "i: {dtype: int64, shape: [3], data: [2, -3, -1]}"
    value = value_of("y: {op: OneHot, args: i, attrs: {depth: 2, values: [0, 1]}}", inputs=indices)
    assert value.native.tolist() == [[0, 0], [0, 0], [0, 1]]
    assert value.judged.all()


def test_a_negative_position_inserts_before_that_tensor():
    inputs = f"{ROW}, z: {{dtype: float32, shape: [1], data: [9]}}"
    attrs = "{position: -1, outputs: 3}"
    node = f"y: {{op: SequenceInsert, args: [x, x, z], attrs: {attrs}, item: 1}}"
    assert value_of(node, inputs=inputs).native.tolist() == [9]


@pytest.mark.parametrize(
    ("last", "reduction", "is_defined"),
    [(3, "none", True), (-4, "none", False), (-4, "add", True), (4, "add", False)],
)
def test_scattering_needs_indices_in_range_and_distinct_ones_unless_it_reduces(
    last, reduction, is_defined
):
    inputs = f"{ROW}, i: {{dtype: int64, shape: [4], data: [0, 1, 2, {last}]}}"
    node = f'y: {{op: ScatterElements, args: [x, i, x], attrs: {{reduction: "{reduction}"}}}}'
    assert (value_of(node, inputs=inputs).left_domain is None) == is_defined


def test_unsorted_results_of_top_k_are_unjudged():
    assert not value_of("y: {op: TopK, args: x, attrs: {K: [2], sorted: 0}, item: 0}").judged.any()


@pytest.mark.parametrize("node", ["NonZero, args: a", "Unique, args: a, item: 0"])
def test_a_shape_that_rounding_may_decide_is_undefined(node):
    assert value_of("a: {op: Sin, args: x}", f"y: {{op: {node}}}").left_domain
    assert not value_of("a: {op: Neg, args: x}", f"y: {{op: {node}}}").left_domain


def test_a_shape_is_judged_though_the_elements_are_not():
    inputs = "x: {dtype: float32, shape: [2], data: [nan, 1]}"
    assert value_of("y: {op: Shape, args: x}", inputs=inputs).judged.all()


def test_a_result_of_dynamic_shape_feeds_another_operator():
    inputs = f"{ROW}, keep: {{dtype: bool, shape: [3], data: [1, 0, 1]}}"
    nodes = "a: {op: Compress, args: [x, keep]}", "y: {op: Add, args: [a, a]}"
    value = value_of(*nodes, inputs=inputs)
    assert value.dynamic
    assert np.array_equal(value.native, [6, 6])


@pytest.mark.parametrize("motif", [motifs.merge_axes, motifs.positions, motifs.expand_as])
def test_shape_arithmetic_follows_a_symbolic_dimension(motif):
    config = GeneratorConfig("onnx", backend=current_backend())
    builders = (NamedExtentBuilder(Random(seed), config) for seed in range(30))
    programs = (builder.program() for builder in builders if builder.attempt(motif))
    assert any(not types_of(program)[program.outputs[-1]].is_static for program in programs)


def test_an_index_that_only_onnxruntime_puts_up_with_is_not_judged(case_of):
    case = case_of("""
        source: onnx
        inputs:
          x: {dtype: float32, shape: [1], data: [1]}
          keep: {dtype: bool, shape: [2], data: [true, true]}
        nodes: {y: {op: Compress, args: [x, keep]}}
        outputs: y
    """)
    assert "agree that it is valid" in Reference(case.program).violation
