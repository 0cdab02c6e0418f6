"""The functions that stand in for onnx.reference, and the numerics of ONNX's layers."""

import importlib
import pkgutil
from functools import cache, partial
from random import Random

import numpy as np
import pytest

from relayfuzz.frontends.onnx.agreement import Opinions
from relayfuzz.frontends.onnx.drawing import OnnxBuilder
from relayfuzz.frontends.onnx.evaluation import model_of
from relayfuzz.frontends.onnx.operators import layers
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import add_operator
from relayfuzz.operators import operators_of
from relayfuzz.program.backend import current_backend
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import is_float
from relayfuzz.reference.evaluate import FULL_SAMPLES, evaluate, evaluate_node
from relayfuzz.reference.value import Value
from relayfuzz.render.names import identifiers
from relayfuzz.render.script import Script

TABLE = operators_of("onnx")
MODULES = [f"{layers.__name__}.{module.name}" for module in pkgutil.iter_modules(layers.__path__)]
LAYERS = [
    op.name for name in MODULES for op in getattr(importlib.import_module(name), "OPERATORS", [])
]
STEPPED = {
    *("QuantizeLinear", "DynamicQuantizeLinear", "NonMaxSuppression"),
    *("ConvInteger", "MatMulInteger", "QLinearConv", "QLinearMatMul"),
}


def floats(*values):
    return np.array(values, "float32")


def random(*shape):
    return np.random.default_rng(shape).uniform(-1, 1, shape).astype("float32")


def value_of(name, *args, item=0, samples=FULL_SAMPLES, **attrs):
    op = TABLE[name]
    node = Node(
        name, tuple(f"x{i}" for i in range(len(args))), attrs, item if op.has_items else None
    )
    given = [x if isinstance(x, Value) else Value.given(np.asarray(x)) for x in args]
    return evaluate_node(op, node, given, samples, np.random.default_rng(0))


@cache
def drawn(name):
    """The node, arguments and value of several draws, with float32 for the only float."""
    dtypes = ("float32", "int8", "uint8", "int32", "int64", "bool")
    config, found = GeneratorConfig("onnx", (name,), dtypes, backend=current_backend()), []
    for seed in range(16):
        builder = OnnxBuilder(Random(f"{name}:{seed}"), config)
        if builder.attempt(partial(add_operator, op=TABLE[name])):
            values = evaluate(program := builder.program(), FULL_SAMPLES // 4)
            output, node = [*program.nodes.items()][-1]
            found.append((node, [values[arg].native for arg in node.args], values[output]))
    return found


@pytest.mark.parametrize("name", sorted(set(LAYERS) - STEPPED))
def test_an_error_of_one_percent_is_seen(name):
    values = [value for *_, value in drawn(name) if is_float(value.centre) and value.centre.any()]
    assert values
    for value in values:
        assert value.rejects(value.native * np.float32(1.01)).any()


@pytest.mark.parametrize("name", sorted(set(LAYERS) - STEPPED))
def test_onnxruntime_seldom_disputes_a_draw(name):
    """The generator drops a disputed draw, so a mistake in a meaning would else go unseen."""
    op, disputed, asked = TABLE[name], 0, 0
    config = GeneratorConfig("onnx", (name,), ("float32", "int8"), backend=current_backend())
    for seed in range(20):
        builder, calls = OnnxBuilder(Random(seed), config), []
        if builder.attempt(lambda d, calls=calls: calls.append(op.draw(d))):
            args = [builder.values[x.name].native for x in calls[0].args]
            opinions = Opinions(op, args, {**calls[0].attrs, "opset": builder.opset})
            if opinions.own and opinions.second:
                asked, disputed = asked + 1, disputed + opinions.differ
    assert asked >= 3
    assert disputed <= asked / 5


FORMS_THAT_ONNXRUNTIME_LACKS = {
    "Gemm of integers": ("Gemm", [np.arange(6).reshape(2, 3)] * 2, {"alpha": 2.0, "transB": 1}),
    "batch first": (
        "LSTM",
        [random(2, 2, 3), random(1, 8, 3), random(1, 8, 2)],
        {"hidden_size": 2, "layout": 1},
    ),
    "cubic volume": (
        "Resize",
        [random(1, 2, 2, 2, 3)],
        {"sizes": (1, 3, 3, 2, 2), "mode": "cubic"},
    ),
    "a sampled line": (
        "GridSample",
        [random(1, 2, 4), random(1, 5, 1)],
        {"opset": 20, "padding_mode": "reflection"},
    ),
    "regions in opset 22": (
        "RoiAlign",
        [random(1, 2, 4, 4), floats([1, 0.5, 6.5, 5]), np.array([0])],
        {"opset": 22, "output_height": 2, "spatial_scale": 0.5},
    ),
}


@pytest.mark.parametrize("form", FORMS_THAT_ONNXRUNTIME_LACKS)
def test_what_onnxruntime_cannot_confirm_agrees_with_onnx_reference(form):
    name, args, attrs = FORMS_THAT_ONNXRUNTIME_LACKS[form]
    wide = [x.astype("float64") if name == "Gemm" else x for x in args]
    for item, right in enumerate(model_of(TABLE[name], wide, attrs).by_reference(wide)):
        value = value_of(name, *args, item=item, **attrs)
        assert value.judged.all()
        np.testing.assert_allclose(value.centre, right, atol=1e-5)


def test_an_even_lrn_takes_its_extra_channel_from_those_that_follow():
    x = floats(1, 2, 3).reshape(1, 3, 1, 1)
    value = value_of("LRN", x, size=2, alpha=2.0, beta=1.0)
    np.testing.assert_allclose(value.centre.ravel(), [1 / 6, 2 / 14, 3 / 10])


def test_an_exact_tie_is_quantised_to_the_even_step():
    value = value_of("QuantizeLinear", floats(1, 3, -5), np.float32(2), np.int8(1))
    assert value.judged.all()
    assert value.centre.tolist() == [1, 3, -1]


def test_a_tie_that_depends_on_how_the_quotient_rounds_is_not_judged():
    value = value_of("QuantizeLinear", floats(0.25, 0.27), np.float32(0.1))
    assert value.judged.tolist() == [False, True]


def test_a_requantised_tie_may_go_either_way():
    one, zero, a = np.float32(1), np.uint8(0), np.array([[2], [3]], "uint8")
    value = value_of(
        "QLinearMatMul", a, one, zero, np.ones((1, 1), "uint8"), one, zero, 4 * one, zero
    )
    assert value.judged.ravel().tolist() == [False, True]


def test_the_index_of_a_tied_maximum_is_not_judged():
    x = floats([[1, 1, 0, 2]])
    pool = partial(value_of, "MaxPool", x, kernel_shape=(2,), strides=(2,), outputs=2)
    assert pool(item=0).judged.all()
    assert pool(item=1).judged.ravel().tolist() == [False, True]


def test_a_nearest_pixel_is_not_judged_where_an_inexact_coordinate_is_halfway():
    value = value_of("Resize", floats([[1, 2]]), sizes=(1, 1, 7))
    assert np.flatnonzero(~value.judged).tolist() == [3]


def test_a_whole_scale_that_repeats_pixels_is_judged_everywhere():
    attrs = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    value = value_of("Resize", floats([[1, 2]]), scales=(1.0, 1.0, 3.0), **attrs)
    assert value.judged.all()
    assert value.centre.ravel().tolist() == [1, 1, 1, 2, 2, 2]


def test_rounding_errors_leave_the_shape_alone_when_scales_are_an_argument():
    value = value_of("Resize", random(1, 1, 3), floats(1, 1, 2), omitted=(1,), mode="linear")
    assert value.judged.all()
    assert {sample.shape for sample in value.samples} == {(1, 1, 6)}


def test_the_steps_past_the_end_of_a_sequence_are_not_judged():
    args = random(3, 2, 2), random(1, 2, 2), random(1, 2, 2), np.array([3, 1], "int32")
    rnn = partial(value_of, "RNN", *args, omitted=(3,), hidden_size=2, outputs=2)
    assert rnn(item=0).judged[:, 0, :, 0].tolist() == [[True, True], [True, False], [True, False]]
    assert rnn(item=1).judged.all()


@pytest.mark.parametrize(("scores", "is_defined"), [([0.5, 0.7], True), ([0.5, 0.5], False)])
def test_a_suppression_is_undefined_if_a_tie_decides_it(scores, is_defined):
    boxes = floats([[0, 0, 2, 2], [1, 1, 3, 3]])
    value = value_of("NonMaxSuppression", boxes, floats([scores]), max_output_boxes_per_class=2)
    assert value.judged.all() == is_defined


def test_a_variance_may_be_taken_as_the_mean_square_less_the_squared_mean():
    x = 20 + random(4, 16)
    mean = x.mean(1, keepdims=True)
    y = (x - mean) / np.sqrt((x * x).mean(1, keepdims=True) - mean * mean + np.float32(1e-5))
    value = value_of("LayerNormalization", x, np.ones(16, "float32"))
    assert value.judged.all()
    assert not value.rejects(y).any()


def test_a_probability_that_underflows_leaves_its_loss_unjudged():
    scores, labels = floats([0, 200], [0, 200]), np.array([0, 1])
    value = value_of("SoftmaxCrossEntropyLoss", scores, labels, reduction="none")
    assert value.judged.tolist() == [False, True]


REAL_LAYERS = {
    "Conv": ([(1, 64, 28, 28), (64, 64, 3, 3)], {"auto_pad": "SAME_UPPER"}),
    "MatMul": ([(1, 128, 1536), (1536, 384)], {}),
    "AveragePool": ([(1, 64, 56, 56)], {"kernel_shape": (3, 3), "strides": (2, 2)}),
    "Resize": ([(1, 16, 64, 64)], {"scales": (1.0, 1.0, 2.0, 2.0), "mode": "linear"}),
    "LayerNormalization": ([(1, 128, 768), (768,), (768,)], {}),
    "InstanceNormalization": ([(1, 8, 128, 128), (8,), (8,)], {}),
}


@pytest.mark.parametrize("name", REAL_LAYERS)
def test_a_layer_of_a_real_size_is_judged_to_a_thousandth(name):
    shapes, attrs = REAL_LAYERS[name]
    value = value_of(name, *(random(*shape) for shape in shapes), samples=4, **attrs)
    assert value.judged.mean() > 0.99
    assert value.tolerance.max() < 1e-3 * np.abs(value.centre).max()


@pytest.mark.parametrize("mode", [0, 1])
def test_a_script_does_not_decompose_a_training_batch_norm_for_inference(mode):
    attrs = {"training_mode": mode, "outputs": 1 + 2 * mode}
    node = Node("BatchNormalization", ("x", "c", "c", "c", "c"), attrs, 0)
    program = Program("onnx", {"x": random(4, 2)}, {"c": floats(1, 2)}, {"y": node}, ("y",))
    case, script = Case(program).with_run(backend=current_backend()), Script()
    program.frontend.write_module(script, case, identifiers(program))
    assert any("DecomposeOpsForInference" in line for line in script.lines) == (not mode)
