"""An attention mask leaves the probabilities judged, and what may truly overflow does not."""

import numpy as np
import pytest
from scipy.special import softmax

from relayfuzz.program.graph import Node, Program
from relayfuzz.reference.evaluate import FULL_SAMPLES, evaluate

LOWEST = np.finfo("float32").min
SCORES = np.random.default_rng(0).normal(size=(3, 6)).astype("float32")
VISIBLE = np.int64([1, 1, 1, 1, 0, 0])
CAUSAL = np.tri(3, 6, 2, bool)


def values(nodes, source="relay", **leaves):
    nodes = {
        name: Node(op, tuple(args.split()), *rest) for name, (op, args, *rest) in nodes.items()
    }
    leaves = {"x": SCORES} | {name: np.asarray(x) for name, x in leaves.items()}
    return evaluate(Program(source, leaves, {}, nodes, tuple(nodes)[-1:]), FULL_SAMPLES)


def bert(low, visible=VISIBLE, **more):
    nodes = {
        "f": ("cast", "visible", {"dtype": "float32"}),
        "hidden": ("subtract", "one f"),
        "mask": ("multiply", "hidden low"),
        "masked": ("add", "x mask"),
    }
    nodes |= more or {"p": ("nn.softmax", "masked")}
    return values(nodes, visible=visible, one=np.float32(1), low=np.float32(low))


def assert_sharp(p, visible):
    right = softmax(np.where(visible, SCORES, -np.inf), -1).astype("float32")
    assert p.judged.all()
    assert not p.rejects(right).any()
    assert (p.rejects(right * np.float32(1.0002)) == (right > 0)).all()


@pytest.mark.parametrize("visible", [VISIBLE, np.ones(6, "int64")])
@pytest.mark.parametrize("low", [LOWEST, -1e9, -1e4])
def test_a_mask_made_by_a_product_adds_no_doubt(low, visible):
    assert_sharp(bert(low, visible)["p"], visible)


@pytest.mark.parametrize("low", [LOWEST, -np.inf])
def test_two_masks_may_overflow_together_on_their_way_to_a_softmax(low):
    nodes = {
        "causal": ("where", "seen x low"),
        "masked": ("add", "causal padding"),
        "moved": ("reshape", "masked", {"newshape": (3, 6)}),
        "p": ("nn.softmax", "moved"),
    }
    padding = np.where(VISIBLE, 0, low).astype("float32")
    found = values(nodes, seen=CAUSAL, low=np.float32(low), padding=padding)
    assert (found["moved"].judged == CAUSAL & (VISIBLE == 1)).all()
    assert_sharp(found["p"], CAUSAL & VISIBLE)


def test_a_row_that_is_masked_whole_is_not_judged():
    visible = np.int64([VISIBLE, 0 * VISIBLE, VISIBLE])
    assert bert(LOWEST, visible)["p"].judged.all(1).tolist() == [True, False, True]


@pytest.mark.parametrize(
    "step", [("negative", "masked"), ("subtract", "masked mask"), ("tanh", "masked")]
)
def test_a_huge_term_that_does_not_stay_hugely_negative_spoils_the_softmax(step):
    assert not bert(LOWEST, y=step, p=("nn.softmax", "y"))["p"].judged.any()


def test_a_product_that_truly_overflows_is_not_judged():
    found = values({"y": ("multiply", "x low"), "p": ("nn.softmax", "y")}, low=LOWEST)
    assert not found["y"].judged.any()
    assert not found["p"].judged.any()


@pytest.mark.parametrize("low", [LOWEST, -np.inf])
def test_fused_attention_takes_an_additive_mask(low):
    nodes = {"y": ("torch.nn.functional.scaled_dot_product_attention", "x x x mask")}
    y = values(nodes, "torch", mask=np.float32([0, 0, low]))["y"]
    right = (softmax(SCORES @ SCORES[:2].T / np.sqrt(6), -1) @ SCORES[:2]).astype("float32")
    assert y.judged.all()
    assert not y.rejects(right).any()
    assert y.rejects(right * np.float32(1.01)).all()
