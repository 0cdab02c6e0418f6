import subprocess
import sys

import numpy as np
import pytest

from relayfuzz.program.case import Case
from relayfuzz.program.graph import Node, Program
from relayfuzz.reference.evaluate import evaluate
from relayfuzz.render.repro import Repro, Setting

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
    repro = Repro(Case(NEGATION), Setting([("graph", "llvm")], {"opt_level": 3}), "varying")
    script = repro.wrong_values("y", evaluate(NEGATION)["y"], -2 * X, attempts=2)
    ended = subprocess.run([sys.executable, "-c", fault + script], capture_output=True, text=True)
    assert ended.returncode == bool(fault) and complaint in ended.stderr
