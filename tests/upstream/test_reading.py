from random import Random

import numpy as np
import pytest

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.campaign.filing import file_failure
from relayfuzz.execute.execution import Execution
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case
from relayfuzz.judge.judging import judge
from relayfuzz.operators import operators_of
from relayfuzz.reference.validate import plain_values
from relayfuzz.triage.conversion import as_native

DRAWS = 4
NOT_READ = {
    "loop": "a recursive function has no flat form",
    "call_tir": "a kernel has no record",
    "relax.vision.all_class_non_max_suppression": "no program may cast its count of boxes",
    "shaped": "a shape may pass through a tensor, whose values are not known while reading",
}
PARTLY_READ = {
    "relax.layout_transform": "TVM folds a block of one element out of the index map",
}
WRITTEN_AS_OTHERS = ("unused", "block", "dynamic")
"""The constructs that may leave no trace in a module of one node."""


def outputs_of(program):
    values = plain_values(program)
    return [values[name] for name in program.outputs]


def builds(worker, case):
    (outcome,) = worker.run([Execution(worker, case.with_run(passes=())).job])
    return outcome.stage != "script"


@pytest.mark.parametrize("op", sorted(operators_of("relax").keys() - NOT_READ.keys()))
def test_a_case_that_is_written_and_read_back_has_the_same_values(op, relax_worker):
    config, seen = GeneratorConfig("relax", (op,), backend=RELAX, max_nodes=1), []
    for index in range(DRAWS):
        case = draw_case(Random(f"{op}:{index}"), config)
        if not NOT_READ.keys().isdisjoint(case.program.ops):
            continue
        if not (read := as_native(relax_worker, case)):
            assert op in PARTLY_READ or not builds(relax_worker, case), case.program.nodes
            continue
        for x, y in zip(outputs_of(read.program), outputs_of(case.program), strict=True):
            tolerance = 1e-5 if x.dtype.kind == "f" else 0  # Some attributes are float32.
            np.testing.assert_allclose(x, y, rtol=tolerance, atol=tolerance, strict=True)
        seen.append(op in read.program.ops or op in WRITTEN_AS_OTHERS)
    assert any(seen)


def test_one_bug_has_one_identity_whatever_the_source(set_up, relax_worker, case_of, tmp_path):
    """TVM 0.27 compares two booleans with a floating-point instruction."""
    identities = []
    for source, op in {"relay": "equal", "relax": "relax.equal", "torch": "torch.eq"}.items():
        case = case_of(f"""
        source: {source}
        inputs: {{x: {{dtype: bool, shape: [2], seed: 1}}, y: {{dtype: bool, shape: [2], seed: 2}}}}
        nodes: {{z: {{op: {op}, args: [x, y]}}}}
        outputs: [z]
        run: {{executors: [bytecode]}}
        """)
        (failure,) = judge(relax_worker, case).failures
        identities.append(file_failure(relax_worker, failure, tmp_path / source).identity)
    assert {identity.keys[0] for identity in identities} == {"crash in Relax's relax.equal"}
    assert all(one.explains(other) for one in identities for other in identities)
