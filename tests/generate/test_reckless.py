from relayfuzz.frontends.native.undefined import RecklessSketch
from relayfuzz.generate.focus import Focus
from relayfuzz.generate.programs import draw_case, draw_sketch, rng_for
from relayfuzz.judge.judging import judge
from relayfuzz.triage.cause import domains_left


def test_an_undefined_shift_is_found_early(worker):
    """A campaign starts with short programs, and every other one is Relay's."""
    focus = Focus(max_nodes=8)
    numbers = (
        n for n in range(75) if isinstance(draw_sketch(rng_for(0, n), focus), RecklessSketch)
    )
    cases = (draw_case(rng_for(0, number), focus) for number in numbers)
    failures = (
        f for c in cases if "left_shift" in c.program.ops for f in judge(worker, c).failures
    )
    assert any(f.symptom.kind == "undefined" and "left_shift" in domains_left(f) for f in failures)


def test_no_program_strays_where_that_is_turned_off():
    sketches = [draw_sketch(rng_for(0, n), Focus(max_nodes=2, strays=False)) for n in range(40)]
    assert not any(value.left_domain for sketch in sketches for value in sketch.values.values())
