"""The judge is sharp where it can be, and holds its peace where rounding decides."""

import numpy as np
import pytest

from relayfuzz.program.graph import Node, Program
from relayfuzz.reference.evaluate import FULL_SAMPLES, evaluate


@pytest.fixture
def result(case_of):
    def value(dtype, data, *nodes):
        lines = "".join(f"\n  v{n + 1}: {node}" for n, node in enumerate(nodes))
        tensor = f"{{dtype: {dtype}, shape: [{len(data)}], data: {data}}}"
        case = case_of(f"inputs: {{v0: {tensor}}}\nnodes:{lines}\noutputs: [v{len(nodes)}]")
        return evaluate(case.program, FULL_SAMPLES)[f"v{len(nodes)}"]

    return value


def test_a_thousandth_is_seen_after_a_long_chain_and_an_ulp_is_not(result):
    chain = [f"{{op: {op}, args: [v{n}]}}" for n, op in enumerate(["exp", "sqrt", "tanh"] * 10)]
    value = result("float32", [0.3, 1.7, -2.2], *chain)
    assert value.rejects(value.native * np.float32(1.001)).all()
    assert not value.rejects(np.nextafter(value.native, np.float32(9))).any()


def test_arithmetic_on_small_whole_floats_is_exact(result):
    value = result("float32", [3, 5], "{op: multiply, args: [v0, v0]}")
    assert value.rejects(np.nextafter(value.native, np.float32(0))).all()


def test_only_the_element_at_a_jump_goes_unjudged(result):
    nodes = ["{op: sqrt, args: [v0]}", "{op: floor, args: [v1]}"]
    assert result("float32", [4, 5], *nodes).judged.tolist() == [False, True]


def test_only_the_element_that_overflows_is_undefined(result):
    value = result(
        "int8",
        [100, 50],
        "{op: add, args: [v0, v0]}",
        "{op: reverse, args: [v1], attrs: {axis: 0}}",
    )
    assert value.undefined.tolist() == [False, True]
    assert value.rejects(np.array([101, 0], "int8")).tolist() == [True, False]


def ulps(count):
    return lambda x, y: count * np.spacing(np.abs(y))


CUDA_ERRORS = {
    "exp": (-20, 20, lambda x, y: (2 + np.floor(np.abs(1.173 * x))) * np.spacing(y)),
    "log": (0.01, 99, lambda x, y: np.maximum(2**-21.41, ulps(3)(x, y))),
    "log2": (0.01, 99, lambda x, y: np.maximum(2**-22, ulps(2)(x, y))),
    "log10": (0.01, 99, lambda x, y: np.maximum(2**-24, ulps(3)(x, y))),
    "sin": (-np.pi, np.pi, lambda x, y: 2**-21.41),
    "cos": (-np.pi, np.pi, lambda x, y: 2**-21.19),
}
"""For float32, TVM emits the fast intrinsics. NVIDIA's programming guide bounds them so."""


@pytest.mark.parametrize("op", CUDA_ERRORS)
def test_the_errors_that_nvidia_documents_are_allowed(result, op):
    low, high, bound = CUDA_ERRORS[op]
    x = np.linspace(low, high, 200, dtype="float32")
    value = result("float32", x.tolist(), f"{{op: {op}, args: [v0]}}")
    assert value.judged.all()
    assert (bound(x, value.native) <= value.tolerance).all()


@pytest.mark.parametrize("count", [20, 90, 1000])
@pytest.mark.parametrize("op", ["variance", "torch.var", "torch.std"])
def test_the_spread_of_equal_values_may_be_the_error_of_their_mean(op, count):
    def value_of(x):
        source, attrs = ("torch", {"unbiased": False}) if "torch" in op else ("relay", {})
        program = Program(source, {"x": x}, {}, {"y": Node(op, ("x",), attrs)}, ("y",))
        return evaluate(program, FULL_SAMPLES)["y"]

    for number in np.linspace(-50, 50, 12):
        x = np.full(count, number, "float32")
        error = np.abs(x[0] - np.cumsum(x)[-1] / np.float32(count))
        assert not value_of(x).rejects(np.asarray(error if "std" in op else error**2)).any()
    spread = value_of(np.linspace(-1, 2, count, dtype="float32"))
    assert spread.rejects(np.asarray(spread.native * np.float32(1.001))).all()


def test_a_long_sum_may_round_at_the_size_of_its_partial_sums():
    rng = np.random.default_rng(0)
    shares = np.full((1, 3000), 1 / 3000, "float32")
    waves = np.sin(np.linspace(0, 2 * np.pi, 3000)) * rng.uniform(1, 2, (500, 1))
    waves = waves.astype("float32")
    nodes = {"y": Node("nn.dense", ("p", "v"))}
    y = evaluate(Program("relay", {"p": shares, "v": waves}, {}, nodes, ("y",)), 8)["y"]
    in_order = np.cumsum(shares * waves, 1)[None, :, -1]
    assert not y.rejects(in_order).any()
    assert y.rejects(in_order + np.float32(1e-4)).all()


def test_a_long_sum_may_lose_its_small_terms_to_a_large_one():
    x = np.float32([1, *[3e-8] * 1500])
    y = evaluate(Program("relay", {"x": x}, {}, {"y": Node("sum", ("x",))}, ("y",)), FULL_SAMPLES)
    assert not y["y"].rejects(np.cumsum(x)[-1]).any()
    assert y["y"].rejects(np.float32(1.001)).all()
