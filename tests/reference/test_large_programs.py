import tracemalloc

import numpy as np
import pytest

from relayfuzz.program.graph import Node, Program
from relayfuzz.reference.blocks import LARGE
from relayfuzz.reference.evaluate import FULL_SAMPLES, QUICK_SAMPLES
from relayfuzz.reference.expectation import AT_ONCE, Reference
from relayfuzz.reference.footprint import bytes_to_judge
from relayfuzz.reference.validate import plain_values


@pytest.fixture
def chain(case_of):
    def case(*ops):
        nodes = ", ".join(f"v{i + 1}: {{op: {op}, args: v{i}}}" for i, op in enumerate(ops))
        return case_of(f"""
            inputs: {{v0: {{dtype: float32, shape: [{AT_ONCE // 512}, 256], seed: 0}}}}
            nodes: {{{nodes}}}
            outputs: v{len(ops)}""")

    return case


@pytest.mark.parametrize(
    "ops", [["tanh", "nn.relu"] * 4, ["exp", "nn.softmax"], ["sin", "floor"], ["exp", "argsort"]]
)
def test_the_estimate_that_limits_a_case_is_never_too_low(chain, ops):
    case = chain(*ops)
    tracemalloc.start()
    try:
        Reference(case.program).add_samples(case.program.outputs[0])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < bytes_to_judge(case) < 2 * peak


def test_a_large_program_gets_more_samples_only_while_they_may_change_the_verdict(chain):
    reference = Reference(chain("exp", "tanh").program)
    right = reference.outputs["v2"].native
    assert not reference.with_full_tolerance("v2", [right]).rejects(right).any()
    assert reference.samples["v2"] == QUICK_SAMPLES
    wrong = right * 1.001
    assert reference.with_full_tolerance("v2", [wrong]).rejects(wrong).any()
    assert reference.samples["v2"] == QUICK_SAMPLES
    near = right + (8 * reference.outputs["v2"].tolerance).astype("float32")
    assert reference.with_full_tolerance("v2", [near]).rejects(near).any()
    assert reference.samples["v2"] == 2 * QUICK_SAMPLES
    one_wrong = np.where(np.arange(right.size).reshape(right.shape) == 7, wrong, right)
    assert reference.with_full_tolerance("v2", [one_wrong]).rejects(one_wrong).sum() == 1
    assert reference.samples["v2"] == FULL_SAMPLES


def test_no_tolerance_of_a_large_program_is_far_too_tight_by_chance():
    x = np.ones((AT_ONCE // 512, 512), "float32") / 3
    nodes = {"e": Node("exp", ("x",)), "y": Node("nn.dense", ("e", "w"))}
    program = Program(
        "relay", {"x": x, "w": x[:256] * np.resize([1, -1], 512).astype(x.dtype)}, {}, nodes, ("y",)
    )
    tolerance = Reference(program).outputs["y"].tolerance
    assert tolerance.min() > np.median(tolerance) / 4


def encoder(tokens, width=32, layers=6):
    """Return a small transformer. The inputs `s0`, `s1` and so on scale each layer's attention."""
    rng, functional = np.random.default_rng(0), "torch.nn.functional"
    leaves = {"x0": rng.normal(size=(tokens, width)), "gain": np.ones(width)}
    nodes = {}
    for i in range(layers):
        leaves |= {f"w{i}": rng.normal(size=(width, width)) / width**0.5, f"s{i}": np.ones(1)}
        nodes |= {
            f"q{i}": Node(f"{functional}.linear", (f"x{i}", f"w{i}")),
            f"scores{i}": Node(f"{functional}.linear", (f"q{i}", f"x{i}")),
            f"scaled{i}": Node("torch.mul", (f"scores{i}",), {"other": 0.2}),
            f"p{i}": Node(f"{functional}.softmax", (f"scaled{i}",), {"dim": -1}),
            f"mixed{i}": Node("torch.matmul", (f"p{i}", f"q{i}")),
            f"y{i}": Node("torch.mul", (f"mixed{i}", f"s{i}")),
            f"sum{i}": Node("torch.add", (f"x{i}", f"y{i}")),
            f"x{i + 1}": Node(
                f"{functional}.layer_norm", (f"sum{i}", "gain"), {"normalized_shape": (width,)}
            ),
        }
    inputs = {name: x.astype("float32") for name, x in leaves.items()}
    return Program("torch", inputs, {}, nodes, (f"x{layers}",))


@pytest.mark.parametrize("tokens", [16, 370])
def test_a_hundredth_in_any_layer_of_a_transformer_is_seen_and_float32_is_not(tokens):
    program = encoder(tokens)
    expected = Reference(program).outputs["x6"]
    assert expected.judged.all()
    assert not expected.rejects(plain_values(program)["x6"]).any()
    for layer in range(6):
        faulty = program.with_data({f"s{layer}": np.float32([1.01])})
        assert expected.rejects(plain_values(faulty)["x6"]).mean() > 0.25


def test_a_tensor_that_is_taken_in_blocks_gets_the_tolerance_of_a_small_one():
    def tolerance(rows):
        x = np.tile(np.linspace(-3, 3, 64, dtype="float32"), (rows, 1))
        nodes = {"t": Node("transpose", ("x",)), "y": Node("exp", ("t",))}
        return Reference(Program("relay", {"x": x}, {}, nodes, ("y",))).outputs["y"].tolerance

    small, large = tolerance(LARGE // 64), tolerance(LARGE // 64 + 1)
    np.testing.assert_allclose(large.mean(1), small.mean(1), rtol=0.03)
