from random import Random

from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case
from relayfuzz.program.pattern import Pattern
from relayfuzz.triage.patterns import occurrences, pattern_of

CORNER = Pattern("cumsum", (("`axis` is negative",),))


def cases(**options):
    config = GeneratorConfig(max_nodes=4, leaves_domain=False, **options)
    return [draw_case(Random(seed), config) for seed in range(40)]


def test_the_generator_avoids_the_failing_corner_and_keeps_the_rest_of_the_operator():
    assert any(any(occurrences(case, [CORNER])) for case in cases(ops=("cumsum",)))
    steered = cases(ops=("cumsum",), avoided={CORNER: 1})
    assert not any(any(occurrences(case, [CORNER])) for case in steered)
    assert sum("cumsum" in case.program.ops for case in steered) > 30


def test_what_is_avoided_changes_no_program_that_lacks_it():
    plain, steered = cases(), cases(avoided={Pattern("no such operator"): 0.5})
    assert [case.program.nodes for case in plain] == [case.program.nodes for case in steered]


def test_a_node_that_shrinking_took_out_of_a_body_has_a_pattern(case_of):
    text = """
        inputs: {x: {dtype: int32, shape: [], seed: 0}}
        nodes: {y: {op: abs, args: x}}
        outputs: y
    """
    inner = case_of(text.replace("{y:", "{z:").replace(": y", ": z").replace("abs", "sign"))
    assert pattern_of(case_of(text), inner, ()) == Pattern("sign")
