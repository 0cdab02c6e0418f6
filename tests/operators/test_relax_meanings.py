"""Relax's tensor operators against PyTorch, above all in the forms that TVM gets wrong."""

import numpy as np
import pytest
import torch

from relayfuzz.program.graph import Node, Program
from relayfuzz.reference.evaluate import evaluate
from relayfuzz.reference.validate import Invalid, plain_values

X = np.random.default_rng(0).normal(size=(3, 5)).astype("float32")
REPEATED = np.array([[3, 1, 3], [2, 1, 7]])
ROWS, COLUMNS = np.array([[0], [-1]]), np.array([4, -5, 2])
PLACES = np.array([[2, 0], [1, 2]])


def value_of(op, *args, item=None, **attrs):
    inputs = {f"x{i}": np.asarray(x) for i, x in enumerate(args)}
    nodes = {"y": Node(f"relax.{op}", tuple(inputs), attrs, item)}
    return evaluate(Program("relax", inputs, {}, nodes, ("y",)))["y"]


AS_IN_PYTORCH = [
    ("round", [np.array([0.5, 1.5, -2.5, 2.6])], {}, torch.round),
    ("split", [X], {"indices_or_sections": 2, "axis": 1, "item": 1}, lambda x: x.chunk(2, 1)[1]),
    ("std", [X], {"axis": (1,)}, lambda x: x.std(1, correction=0)),
    ("argmax", [np.zeros(3, "uint8")], {}, torch.argmax),
    ("median", [X], {"keepdims": True}, lambda x: x.median().reshape(1, 1)),
    ("median", [X], {"axis": -1, "item": 1}, lambda x: x.median(-1).indices),
    ("index_tensor", [X, ROWS, COLUMNS], {}, lambda x, rows, columns: x[rows, columns]),
    ("scatter_elements", [X, PLACES, -X[:2, :2]], {}, lambda x, at, new: x.scatter(0, at, new)),
    (
        "index_put",
        [X, np.array([1, 1]), np.array([4, 4]), X[0, :2]],
        {"accumulate": True},
        lambda x, rows, columns, new: x.index_put((rows, columns), new, accumulate=True),
    ),
    (
        "unique",
        [REPEATED],
        {"return_inverse": True, "item": 1},
        lambda x: x.unique(return_inverse=True)[1].flatten(),
    ),
    (
        "bucketize",
        [REPEATED, np.array([1, 3, 5])],
        {"right": True},
        lambda x, boundaries: torch.bucketize(x, boundaries, right=True),
    ),
    ("eye_like", [X], {"dtype": "int32"}, lambda x: torch.eye(3, 5, dtype=torch.int32)),
    (
        "one_hot",
        [PLACES],
        {"on_value": 1, "off_value": 0, "depth": 3, "axis": -2},
        lambda x: torch.nn.functional.one_hot(x, 3).movedim(-1, -2),
    ),
    (
        "hamming_window",
        [],
        {"window_size": 6, "periodic": True, "alpha": 0.54, "beta": 0.46, "dtype": "float32"},
        lambda: torch.hamming_window(6),
    ),
]


@pytest.mark.parametrize(("op", "args", "attrs", "in_pytorch"), AS_IN_PYTORCH)
def test_it_means_what_pytorch_computes(op, args, attrs, in_pytorch):
    value, expected = value_of(op, *args, **attrs), in_pytorch(*map(torch.tensor, args)).numpy()
    assert (value.dtype, value.centre.shape) == (expected.dtype.name, expected.shape)
    assert not value.unjudged.any()
    np.testing.assert_allclose(value.centre, expected, atol=1e-6)


def test_take_gives_nan_outside_the_axis_if_asked():
    value = value_of("take", X[0], np.array([4, 5, -6]), mode="nan")
    np.testing.assert_array_equal(value.centre, [X[0, 4], np.nan, np.nan])


def test_a_median_between_two_values_is_not_judged():
    rows = np.array([[1, 2, 3, 4], [1, 2, 2, 4]])
    assert value_of("median", rows, axis=1, item=0).unjudged.astype(bool).tolist() == [True, False]


def test_the_padding_of_a_layout_is_judged_only_if_it_has_a_value():
    blocks = ("i0 // 2", "i0 % 2")
    padded = value_of("layout_transform", [1, 2, 3], index_map=blocks, pad_value=9)
    assert (padded.centre.tolist(), padded.unjudged.any()) == ([[1, 2], [3, 9]], False)
    left_open = value_of("layout_transform", [1, 2, 3], index_map=blocks)
    assert np.argwhere(left_open.unjudged).tolist() == [[1, 1]]


@pytest.mark.parametrize(
    ("op", "attrs", "cause"),
    [
        ("layout_transform", {"index_map": ("i0", "print(i1)")}, "index_map: .* is wrong"),
        ("layout_transform", {"index_map": ("i0", "i1 // 2")}, "must be an order of"),
        ("reshape", {"shape": (-2,)}, "must be -1 or more"),
        ("split", {"indices_or_sections": 4, "axis": 1}, "lie inside the axis"),
        (
            "strided_slice",
            {"axes": (0,), "begin": (0,), "end": (4,), "assume_inbound": True},
            "leaves axis 0",
        ),
    ],
)
def test_a_form_without_a_meaning_is_refused(op, attrs, cause):
    program = Program("relax", {"x": X}, {}, {"y": Node(f"relax.{op}", ("x",), attrs)}, ("y",))
    with pytest.raises(Invalid, match=cause):
        plain_values(program)
