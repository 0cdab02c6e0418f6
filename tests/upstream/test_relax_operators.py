from random import Random

import pytest

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case
from relayfuzz.operators import operators_of
from tests.upstream import known_layer_bugs, known_tensor_bugs
from tests.upstream.known_bugs import checked_verdict

RECORDS = [name for name in operators_of("relax") if name.startswith("relax.")]
KNOWN_BUGS = known_tensor_bugs.KNOWN_BUGS + known_layer_bugs.KNOWN_BUGS
DRAWS = 4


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
    assert "agree" in [checked_verdict(relax_worker, case, KNOWN_BUGS) for case in cases]
