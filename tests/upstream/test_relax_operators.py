import json
import re
import subprocess
import sys
from random import Random

import pytest

from benchmarks import relax_operators
from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case
from tests.upstream import known_layer_bugs, known_tensor_bugs
from tests.upstream.known_bugs import checked_verdict

RECORDS = relax_operators.records()
KNOWN_BUGS = known_tensor_bugs.KNOWN_BUGS + known_layer_bugs.KNOWN_BUGS
DRAWS = 4

LIST_CONSTRUCTORS = """
import inspect, json
from tvm import ir, relax

def parameters(name):
    function = relax.op
    for part in name.split(".")[1:]:
        function = getattr(function, part, None)
    found = inspect.signature(function).parameters.values() if function else ()
    return {p.name: inspect.formatannotation(p.annotation) for p in found}

names = [name for name in ir.Op.list_op_names() if name.startswith("relax.")]
print(json.dumps({name: parameters(name) for name in names}))
"""
TENSOR_WORDS = {"tvm", "ir", "expr", "Expr", "list", "tuple", "None"}
"""The words in the annotation of a parameter that takes tensors and nothing else."""


@pytest.fixture(scope="module")
def constructors(cache):
    """The annotation of each parameter of each registered operator's Python constructor."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(cache))
        environment = install.environment()
    command = [sys.executable, "-P", "-c", LIST_CONSTRUCTORS]
    return json.loads(subprocess.check_output(command, env=environment))


def plain_case(op, index):
    """Return a draw of the operator, to run on one executor with no passes and no schedule."""
    config = GeneratorConfig("relax", (op,), backend=RELAX, max_nodes=1)
    case = draw_case(Random(f"{op}:{index}"), config)
    assert op in case.program.ops
    return case.with_program(case.program).with_run(
        executors=("bytecode",), passes=(), pipeline="", schedule=()
    )


@pytest.mark.parametrize("op", RECORDS)
def test_each_operator_computes_what_the_reference_does(op, relax_worker):
    cases = (plain_case(op, index) for index in range(DRAWS))
    verdicts = [checked_verdict(relax_worker, case, KNOWN_BUGS) for case in cases]
    assert "agree" in verdicts or op in known_layer_bugs.NEVER_COMPILED


def test_every_registered_operator_has_a_record_or_a_reason(constructors):
    assert sorted([*RECORDS, *relax_operators.left_out()]) == sorted(constructors)


@pytest.mark.parametrize("op", RECORDS)
def test_each_keyword_of_the_constructor_is_an_attribute_or_an_argument(op, constructors):
    record, parameters = RECORDS[op], constructors[op]
    assert record.attribute_types.keys() <= parameters.keys()
    arguments = [name for name in parameters if name not in record.attribute_types]
    for name in arguments[len(record.argument_dtypes or ()) :]:
        assert set(re.findall(r"\w+", parameters[name])) <= TENSOR_WORDS, f"{name} is missing"
