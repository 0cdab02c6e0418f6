from collections import Counter

from relayfuzz.generate.focus import Focus
from relayfuzz.generate.novelty import traits_in
from relayfuzz.generate.programs import draw_sketch, rng_for


def traits_reached(feedback):
    tried = Counter()
    for number in range(80):
        focus = Focus(max_nodes=20, tried=tried if feedback else {})
        tried.update(traits_in(draw_sketch(rng_for(0, number), focus).program()))
    return len(tried)


def test_feedback_reaches_more_with_as_many_programs():
    assert traits_reached(feedback=True) > 1.15 * traits_reached(feedback=False)


def test_a_node_has_traits_for_its_dtype_attributes_and_feeders(case_of):
    case = case_of("""
        version: 1
        inputs:
          x: {dtype: int8, shape: [2], data: [1, 2]}
        nodes:
          y: {op: add, args: [x, x]}
          z: {op: sum, args: [y], attrs: {keepdims: true}}
        outputs: [z]
    """)
    assert {"sum of int8", "sum with keepdims=True", "sum after add at 0"} <= set(
        traits_in(case.program)
    )
