"""The records that are made from ATen's schemas take only what is safe to run and to write."""

import pytest

from relayfuzz.errors import BadInput
from relayfuzz.operators import operators_of
from relayfuzz.reference.validate import plain_values
from relayfuzz.render.script import module_script

CASE = """source: torch
inputs: {x: {dtype: float32, shape: [2, 1], data: [3, 4]}}
nodes: {y: {op: torch.ops.aten.%s}}
outputs: y"""


def test_any_overload_is_found_and_none_is_listed(case_of):
    program = case_of(CASE % "hypot.default, args: [x, x]").program
    assert plain_values(program)["y"].ravel() == pytest.approx([18**0.5, 32**0.5])
    assert not any(name.startswith("torch.ops") for name in operators_of("torch"))


def test_a_text_is_written_as_a_literal(case_of):
    case = case_of(CASE % "gelu.default, args: x, attrs: {approximate: tanh}")
    assert 'torch.ops.aten.gelu.default(x, approximate="tanh")' in "".join(
        module_script(case).lines
    )


@pytest.mark.parametrize(
    ("node", "complaint"),
    [
        ("from_file.default, args: x", "unknown torch operator"),
        ("neg.__class__, args: x", "unknown torch operator"),
        ("hypot.default, args: x", "it takes 2 tensors"),
        ("_weight_norm.default, args: [x, x]", "`shapes` must give them"),
        ("neg_.default, args: x, attrs: {through: [[exp.default, null]]}", "is no view"),
        ("nonzero.default, args: x", "rounding may decide the shape"),
    ],
)
def test_what_is_unsafe_or_ill_formed_is_refused(case_of, node, complaint):
    with pytest.raises(BadInput, match=complaint):
        case_of(CASE % node)
