import pytest

from relayfuzz.errors import BadInput
from relayfuzz.program.types import Extent
from relayfuzz.reference.types import types_across, types_of

NAMED = """
inputs:
  x: {{dtype: float32, shape: [3, 2], seed: 0}}
  y: {{dtype: float32, shape: [6, 2], seed: 1}}
  z: {{dtype: float32, shape: [5], seed: 2}}
  i: {{dtype: int32, shape: [5], seed: 3}}
nodes:
  a: {{op: dynamic, args: x, attrs: {{extents: [n]}}}}
  b: {{op: dynamic, args: y, attrs: {{extents: [2*n]}}}}
  c: {{op: dynamic, args: z, attrs: {{extents: [m]}}}}
  out: {node}
outputs: [out, a, b, c]
"""


def words(kind):
    return [dim.source() if isinstance(dim, Extent) else dim for dim in kind.dims]


@pytest.mark.parametrize(
    ("node", "dims"),
    [
        ("{op: exp, args: a}", ["n", 2]),
        ("{op: concatenate, args: [a, b], attrs: {axis: 0}}", ["3 * n", 2]),
        ("{op: transpose, args: b}", [2, "2 * n"]),
        ("{op: reshape, args: b, attrs: {newshape: [-1]}}", ["4 * n"]),
        ("{op: sum, args: a, attrs: {axis: [0]}}", [2]),
        ("{op: nn.pad, args: c, attrs: {pad_width: [[1, 2]]}}", ["m + 3"]),
        ("{op: strided_slice, args: c, attrs: {begin: [0], end: [40]}}", [None]),
        ("{op: argwhere, args: i}", [None, None]),
    ],
)
def test_a_named_extent_is_followed_through_an_operator(case_of, node, dims):
    assert words(types_of(case_of(NAMED.format(node=node)).program)["out"]) == dims


def test_what_follows_an_axis_without_a_name_has_unknown_extents(case_of):
    text = NAMED.format(node="{op: exp, args: a}").replace(", attrs: {extents: [n]}", "")
    types = types_of(case_of(text).program)
    assert [words(types[name]) for name in ("x", "out", "b")] == [
        [None, 2],
        [None] * 2,
        ["2 * n", 2],
    ]


def test_a_dim_that_a_further_set_of_inputs_contradicts_is_unknown(case_of):
    text = NAMED.format(node="{op: strided_slice, args: c, attrs: {begin: [0], end: [100]}}")
    case = case_of(f"{text}more_inputs: [{{z: {{shape: [101], data: {[0] * 101}}}}}]")
    assert (words(types_of(case.program)["out"]), words(types_across(case)["out"])) == (
        ["m"],
        [None],
    )


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("2*n", "3*n", r"inputs\.y: its extent 6 is not 3 \* n, where n is 3"),
        ("2*n", "n*n", "write it as n, 2"),
        ("[2*n]", "[n, n]", "one of `extents` for each"),
        ("outputs:", "more_inputs: [{x: {shape: [1, 2], data: [1, 2]}}]\noutputs:", "where n is 1"),
    ],
)
def test_extents_that_do_not_fit_their_names_are_refused(case_of, old, new, complaint):
    with pytest.raises(BadInput, match=complaint):
        case_of(NAMED.format(node="{op: exp, args: a}").replace(old, new))


def test_types_are_worked_out_once(case_of):
    program = case_of(NAMED.format(node="{op: exp, args: a}")).program
    assert types_of(program) is types_of(program)
