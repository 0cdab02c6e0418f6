import ast
import subprocess
import sys

import numpy as np
import pytest

from relayfuzz.backends.relay import BACKEND as RELAY
from relayfuzz.casefile.load import load_case
from relayfuzz.judge.judging import judge
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Node, Program
from relayfuzz.reference.evaluate import evaluate
from relayfuzz.render.repro import Repro, Setting
from relayfuzz.render.script import module_script
from relayfuzz.render.tolerance import comparison_for
from relayfuzz.triage.reproducer import (
    complaint_in_new_child,
    files_of,
    saved,
    still_fails,
    write_reproducer,
)

X = np.ones(2, "int32")
NEGATION = Program("relay", {"x": X}, {}, {"y": Node("negative", ("x",))}, ("y",))

OFF_ON_ITS_SECOND_CALL = """
from tvm.relay.backend.interpreter import Executor

def evaluate(executor, right=Executor.evaluate):
    function, calls = right(executor), []
    return lambda x: calls.append(x) or function(x * len(calls))

Executor.evaluate = evaluate
"""


@pytest.mark.parametrize(("fault", "complaint"), [("", ""), (OFF_ON_ITS_SECOND_CALL, "not equal")])
def test_the_script_of_a_varying_result_runs_one_compiled_function_again(fault, complaint):
    repro = Repro(Case(NEGATION), Setting([("graph", "llvm")], {"opt_level": 3}))
    script = repro.wrong_values("y", evaluate(NEGATION)["y"], -2 * X, attempts=2)
    ended = subprocess.run([sys.executable, "-c", fault + script], capture_output=True, text=True)
    assert ended.returncode == bool(fault) and complaint in ended.stderr


@pytest.fixture
def script_of(worker):
    """Writes the script of a case's failure, and checks that it fails and that it is plain."""

    def write(case):
        reproducer = write_reproducer(worker, judge(worker, case).failures[0], 1)
        assert still_fails(worker, reproducer, ("llvm",))
        script = reproducer.files["repro.py"].decode()
        assert not any(isinstance(s, ast.FunctionDef | ast.For) for s in ast.parse(script).body)
        assert "TOPHUB_LOCATION" in script
        return script

    return write


def complaint_of(worker, repro, script):
    with saved(files_of(script, repro.script)) as path:
        return complaint_in_new_child(worker, path)


def test_where_all_executors_are_wrong_the_script_runs_only_graph(script_of, examples):
    script = script_of(load_case(examples / "argmax_of_lowest.yaml"))
    assert script.count("create_executor") == 1 and '"graph"' in script
    assert len(script.splitlines()) <= 20


def test_where_executors_differ_the_script_runs_a_right_one_first(script_of, examples):
    script = script_of(load_case(examples / "cast_through_unsigned.yaml"))
    assert script.count("create_executor") == 2
    assert script.index('"debug"') < script.index('"graph"')


def test_a_script_ends_at_the_constructor_that_crashes(script_of, case_of):
    script = script_of(
        case_of("""
        inputs:
          x: {dtype: float32, shape: [2], data: [1, 2]}
          y: {dtype: float32, shape: [300], seed: 0}
        nodes:
          a: {op: cumprod, args: x}
          b: {op: negative, args: y}
        outputs: [a, b]""")
    )
    assert script.splitlines()[:3] == ["import os", "from tvm import relay", ""]
    assert script.splitlines()[4:] == [
        'x = relay.var("x", shape=[2], dtype="float32")',
        "relay.cumprod(x)",
    ]


def test_a_script_ends_at_the_converter_that_crashes(script_of, case_of):
    script = script_of(
        case_of("""
        source: torch
        constants: {c: {dtype: float32, shape: [1], data: [0.1]}}
        inputs: {x: {dtype: int64, shape: [1], data: [1]}}
        nodes: {y: {op: torch.cat, args: [c, x]}}
        outputs: y""")
    )
    assert script.splitlines()[-1].startswith("relay.frontend.from_pytorch(")
    assert "return torch.cat(" in script and "torch.tensor([0.1])" in script
    assert "numpy" not in script


TWO_OUTPUTS = """
    source: {source}
    inputs:
      unused: {{dtype: float16, shape: [0], data: []}}
      x: {{dtype: int32, shape: [2, 5], data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}}
      y: {{dtype: float32, shape: [300], seed: 0}}
    nodes:
      a: {{op: {prefix}abs, args: y}}
      b: {{op: {prefix}add, args: [x, x]}}
    outputs: [a, b]"""


@pytest.mark.parametrize("executor", RELAY.all_executors)
@pytest.mark.parametrize(("source", "prefix"), [("relay", ""), ("torch", "torch.")])
def test_a_script_passes_on_each_executor_that_is_right(worker, case_of, executor, source, prefix):
    case = case_of(TWO_OUTPUTS.format(source=source, prefix=prefix))
    worker.preload(case.program.frontend.libraries)
    repro = Repro(case, Setting([(executor, "llvm")], {"opt_level": 3}))
    expected = evaluate(case.program)["b"]
    script = repro.wrong_values("b", expected, -expected.native, attempts=1)
    assert "arange(1, 11" in script
    assert complaint_of(worker, repro, script) is None


@pytest.mark.parametrize("executor", RELAY.all_executors)
def test_a_script_that_only_compiles_has_no_inputs(worker, executor):
    repro = Repro(Case(NEGATION), Setting([(executor, "llvm")], {}, compile_only=True))
    assert "inputs" not in (script := repro.crash())
    assert complaint_of(worker, repro, script) is None


def test_a_private_script_holds_no_value(case_of):
    case = case_of(TWO_OUTPUTS.format(source="torch", prefix="torch."))
    module = module_script(case, holds_values=False)
    assert "arange" not in Repro(case, Setting([("vm", "llvm")], {}), module).crash()


@pytest.mark.parametrize("error", [1, 1e-3, 1e-5, np.nan])
def test_expected_values_have_only_the_digits_that_show_the_error(error):
    x = np.array([1, 2], "float32")
    expected = evaluate(Program("relay", {"x": x}, {}, {"y": Node("sin", ("x",))}, ("y",)))["y"]
    actual = expected.native + np.float32(error)
    comparison = comparison_for(expected, actual, rounds_values=True)
    assert comparison.error_of(expected.native) < comparison.tolerance < comparison.error_of(actual)
    if error == 1:
        assert comparison.expected.astype(str).tolist() == ["0.841", "0.909"]
        assert comparison.tolerance == 0.0005
