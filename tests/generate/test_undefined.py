from relayfuzz.frontends.native.undefined import UndefinedBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_builder, draw_case, rng_for
from relayfuzz.judge.judging import judge
from relayfuzz.triage.cause import domains_left


def test_an_undefined_shift_is_found_early(worker):
    """A campaign starts with short programs, and every other one is Relay's."""
    config = GeneratorConfig(max_nodes=8)
    numbers = (
        n for n in range(75) if isinstance(draw_builder(rng_for(0, n), config), UndefinedBuilder)
    )
    cases = (draw_case(rng_for(0, number), config) for number in numbers)
    failures = (
        f for c in cases if "left_shift" in c.program.ops for f in judge(worker, c).failures
    )
    assert any(f.symptom.kind == "undefined" and "left_shift" in domains_left(f) for f in failures)


def test_no_program_strays_where_that_is_turned_off():
    builders = [
        draw_builder(rng_for(0, n), GeneratorConfig(max_nodes=2, leaves_domain=False))
        for n in range(40)
    ]
    assert not any(value.left_domain for builder in builders for value in builder.values.values())
