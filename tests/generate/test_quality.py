"""How good the generated programs are, by the reference alone.

`SAMPLE=1000 pytest -s tests/generate/test_quality.py` prints the figures for a larger sample.
"""

import os

import numpy as np
import pytest

from relayfuzz.casefile.dump import dump_case
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case, rng_for
from relayfuzz.program.tensors import NUMPY_DTYPES, extremes
from relayfuzz.reference.evaluate import evaluate


@pytest.fixture(scope="module")
def cases():
    return [
        draw_case(rng_for(0, i), GeneratorConfig())
        for i in range(int(os.environ.get("SAMPLE", 80)))
    ]


@pytest.fixture(scope="module")
def evaluated(cases):
    """For each case, the values under each set of inputs."""
    return [(case.program, [evaluate(program) for program in case.variants]) for case in cases]


def share(label, flags):
    print(f"\n{label}: {np.mean(flags):.1%}")
    return np.mean(flags)


def judged(program, sets):
    return np.concatenate([v[name].judged.ravel() for v in sets for name in program.outputs])


def test_a_seed_repeats_a_program(cases):
    again = [dump_case(draw_case(rng_for(0, i), GeneratorConfig())) for i in range(8)]
    assert again == [dump_case(case) for case in cases[:8]]
    assert len(set(again)) == 8


def test_every_rank_and_dtype_occurs(evaluated):
    values = [sets[0][name] for program, sets in evaluated for name in program.nodes]
    assert {value.centre.ndim for value in values} >= set(range(6))
    assert {value.dtype for value in values} == set(NUMPY_DTYPES)


def test_values_are_shared_and_programs_have_several_outputs(cases):
    def shares(program):
        uses = [a for node in program.nodes.values() for a in node.args if a in program.nodes]
        return len(uses) > len(set(uses))

    assert share("with a shared value", [shares(case.program) for case in cases]) > 0.4
    assert share("with several outputs", [len(case.program.outputs) > 1 for case in cases]) > 0.4


def test_nearly_every_output_element_is_judged(evaluated):
    masks = [judged(*pair) for pair in evaluated]
    assert share("judged", np.concatenate(masks)) >= 0.95
    assert share("judged, by program", [mask.mean() for mask in masks if mask.size]) >= 0.9
    assert share("inconclusive", [mask.size and not mask.any() for mask in masks]) < 0.03


def test_the_extremes_of_a_dtype_still_reach_judged_outputs(evaluated):
    def is_extreme(value):
        edges = [edge for edge in extremes(value.dtype) if abs(edge) > 1]
        return np.isin(value.native, np.array(edges, value.dtype)).any()

    def tests_an_extreme(program, values):
        fed = program.descendants(name for name in program.inputs if is_extreme(values[name]))
        return any(values[name].judged.any() for name in fed.intersection(program.outputs))

    reached = [any(tests_an_extreme(p, values) for values in sets) for p, sets in evaluated]
    assert share("with a judged extreme", reached) > 0.4


def test_values_stay_varied(evaluated):
    values = [sets[0][name] for program, sets in evaluated for name in program.nodes]
    assert share("all one value", [x.has_collapsed for x in values if x.centre.size > 1]) < 0.1


def test_a_graph_is_mostly_in_one_piece(cases):
    def largest_piece(program):
        pieces = []
        for name, node in program.nodes.items():
            joined = [piece for piece in pieces if piece.intersection(node.args)]
            pieces = [piece for piece in pieces if piece not in joined] + [{name}.union(*joined)]
        return max(map(len, pieces)) / len(program.nodes)

    assert share("in the largest piece", [largest_piece(case.program) for case in cases]) > 0.85
