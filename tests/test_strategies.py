import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import find, given, settings

from relayfuzz.errors import BadInput, CannotRun
from relayfuzz.program.case import Run
from relayfuzz.strategies import assert_agrees, assert_computes, cases

DOCS = (Path(__file__).parent.parent / "docs" / "strategies.md").read_text()

WRONG_BACKEND = """

def test_a_backend_that_is_off_by_one_is_caught():
    import pytest

    @settings(max_examples=1, phases=["generate"], database=None)
    @given(cases(ops=["add"], dtypes=["int32"], max_nodes=1))
    def off_by_one(case):
        assert_computes(case, lambda mod, inputs: run_with_my_pass(mod, inputs).numpy() + 1)

    with pytest.raises(AssertionError, match="wrong values in"):
        off_by_one()
"""


def test_the_examples_in_the_docs_pass_and_can_fail(tmp_path):
    examples = "\n".join(re.findall(r"```python\n(.*?)```", DOCS, re.S))
    examples = re.sub(r"max_examples=\d+", "max_examples=2, derandomize=True", examples)
    (tmp_path / "test_mine.py").write_text(examples + WRONG_BACKEND)
    root = Path(__file__).parent.parent
    command = [sys.executable, "-m", "pytest", "-q", "-o", f"pythonpath={root}", "test_mine.py"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "3 passed" in ended.stdout, ended.stdout + ended.stderr


@settings(max_examples=10)
@given(cases(ops=["nn.dense"], dtypes=["float64"]))
def test_cases_hold_the_operators_asked_for(case):
    assert "nn.dense" in case.program.ops


@pytest.mark.parametrize("op", ["nn.dense", "transpose"])
def test_a_failure_that_needs_one_operator_shrinks_to_a_few_nodes(op):
    sizes = []

    def fails(case):
        if op in case.program.ops and (sizes or len(case.program.nodes) >= 8):
            sizes.append(len(case.program.nodes))
        return bool(sizes) and op in case.program.ops

    strategy = cases(ops=["exp", op, "abs"], dtypes=["float32"], max_nodes=20)
    smallest = find(strategy, fails, settings=settings(max_examples=200))
    assert sizes[0] >= 8
    assert (smallest.program.ops, smallest.more_inputs, smallest.run) == ([op], (), Run())


def test_a_bug_fails_the_assertion_with_a_case_to_save(case_of, examples):
    case = case_of((examples / "floor_divide_after_add.yaml").read_text())
    with pytest.raises(AssertionError, match="wrong result in floor_divide") as failure:
        assert_agrees(case)
    assert case_of(str(failure.value).partition("shrink`:\n")[2]).program.ops == case.program.ops
    assert_agrees(case, ignore=["floor_divide"])


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"ops": ["nn.conv2"]}, "did you mean 'nn.conv"),
        ({"dtypes": "float"}, "unknown dtype 'float'"),
        ({"source": "keras"}, "unknown source"),
        ({"max_nodes": 0}, "max_nodes must be"),
    ],
)
def test_a_wrong_option_is_refused_at_once(options, complaint):
    with pytest.raises(BadInput, match=complaint):
        cases(**options)


def test_outside_hypothesis_a_case_that_cannot_be_judged_does_not_pass(case_of):
    case = case_of("""version: 1
inputs: {x: {dtype: int32, shape: [2], data: [1, 2]}, y: {dtype: int32, shape: [2], data: [0, 0]}}
nodes: {out: {op: divide, args: [x, y]}}
outputs: [out]""")
    with pytest.raises(CannotRun, match="could not be judged"):
        assert_computes(case, lambda mod, inputs: inputs["x"])
