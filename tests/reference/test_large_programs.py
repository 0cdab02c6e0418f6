import tracemalloc

import numpy as np
import pytest

from relayfuzz.reference.evaluate import FULL_SAMPLES, QUICK_SAMPLES
from relayfuzz.reference.expectation import AT_ONCE, Reference
from relayfuzz.reference.footprint import bytes_to_judge


@pytest.fixture
def chain(case_of):
    def case(*ops):
        nodes = ", ".join(f"v{i + 1}: {{op: {op}, args: v{i}}}" for i, op in enumerate(ops))
        return case_of(f"""
            inputs: {{v0: {{dtype: float32, shape: [{AT_ONCE // 512}, 256], seed: 0}}}}
            nodes: {{{nodes}}}
            outputs: v{len(ops)}""")

    return case


@pytest.mark.parametrize(
    "ops", [["tanh", "nn.relu"] * 4, ["exp", "nn.softmax"], ["sin", "floor"], ["exp", "argsort"]]
)
def test_the_estimate_that_limits_a_case_is_never_too_low(chain, ops):
    case = chain(*ops)
    tracemalloc.start()
    try:
        Reference(case.program).add_samples()
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < bytes_to_judge(case) < 2 * peak


def test_a_large_program_gets_more_samples_only_while_they_may_change_the_verdict(chain):
    reference = Reference(chain("exp", "tanh").program)
    right = reference.outputs["v2"].native
    assert not reference.with_full_tolerance("v2", [right]).rejects(right).any()
    assert reference.samples == QUICK_SAMPLES
    wrong = right * 1.001
    assert reference.with_full_tolerance("v2", [wrong]).rejects(wrong).any()
    assert reference.samples == 2 * QUICK_SAMPLES
    one_wrong = np.where(np.arange(right.size).reshape(right.shape) == 7, wrong, right)
    assert reference.with_full_tolerance("v2", [one_wrong]).rejects(one_wrong).sum() == 1
    assert reference.samples == FULL_SAMPLES
