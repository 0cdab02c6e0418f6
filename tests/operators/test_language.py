import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

from relayfuzz.casefile.dump import dump_case
from relayfuzz.errors import BadInput
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case
from relayfuzz.judge.judging import judge
from relayfuzz.operators import operators_of
from relayfuzz.operators.construct import Construct
from relayfuzz.reference.evaluate import FULL_SAMPLES, evaluate
from relayfuzz.reference.validate import plain_values
from relayfuzz.render.script import module_script
from relayfuzz.shrink.shrinker import shrink

DOCS = (Path(__file__).parents[2] / "docs" / "language.md").read_text()
TABLE = operators_of("relay")

LEAVES = """
inputs:
  x: {dtype: int32, shape: [2], data: [3, 4]}
  y: {dtype: int32, shape: [2], data: [10, 20]}
  n: {dtype: int32, shape: [], data: [1]}
  flag: {dtype: bool, shape: [], data: [1]}
more_inputs: [{n: [0], flag: [0]}]
outputs: [out]
nodes:
  sum: {op: add, args: [x, y]}
"""
GRAPH_TOO, NO_GRAPH = ["debug", "graph", "vm"], ["debug", "vm"]
FORMS = ["local", "global", "closure", "argument", "tuple"]
CALLS = [f"call, args: [sum, x], attrs: {{form: {form}}}" for form in FORMS]

CHAIN = "[subtract, negative, multiply]"
LOOP = """
inputs:
  x: {{dtype: {dtype}, shape: [2], data: {x}}}
  y: {{dtype: {dtype}, shape: [2], data: {y}}}
  n: {{dtype: int32, shape: [], data: [2]}}
nodes:
  out: {{op: loop, args: [x, y, n], attrs: {{step: {step}}}}}
outputs: [out]
"""

RESIZED = """
inputs: {x: {dtype: int32, shape: [1, 2], data: [1, 2]}}
nodes: {any: {op: dynamic, args: [x]}, out: {op: sum, args: [any], attrs: {axis: 0}}}
outputs: [out]
more_inputs: [{x: {shape: [2, 2], data: [1, 2, 3, 4]}}]
"""


def ran_on(worker, case):
    judgement = judge(worker, case)
    assert judgement.verdict == "agree", judgement.results
    return [engine.executor for engine in judgement.engines("ok")]


@pytest.mark.parametrize(
    ("node", "first", "second", "executors"),
    [
        ("tuple, args: [n, sum], attrs: {index: 1, nested: true}", [13, 24], [13, 24], GRAPH_TOO),
        ("let, args: [sum, x, y]", [13, 24], [13, 24], GRAPH_TOO),
        *((call, [13, 24], [13, 24], NO_GRAPH) for call in CALLS),
        ("if, args: [flag, sum, y]", [13, 24], [10, 20], NO_GRAPH),
        ("match, args: [flag, sum, y]", [13, 24], [10, 20], NO_GRAPH),
        ("ref, args: [flag, sum, y]", [13, 24], [10, 20], ["debug"]),
        ("loop, args: [x, y, n], attrs: {step: multiply}", [30, 80], [3, 4], NO_GRAPH),
        ("loop, args: [x, y, n], attrs: {form: global}", [13, 24], [3, 4], NO_GRAPH),
        ("list.fold, args: [y, x, x], attrs: {step: subtract}", [4, 12], [4, 12], NO_GRAPH),
        (f"loop, args: [x, y, n], attrs: {{step: {CHAIN}}}", [70, 320], [3, 4], NO_GRAPH),
        (f"loop, args: [x, y, n], attrs: {{step: {CHAIN}, form: global}}", [70, 320], [3, 4],
         NO_GRAPH),
        (f"list.fold, args: [x, y, x], attrs: {{step: {CHAIN}}}", [-201, -1264], [-201, -1264],
         NO_GRAPH),
        ("list.nth, args: [n, x, y]", [10, 20], [3, 4], NO_GRAPH),
    ],
)  # fmt: skip
def test_a_construct_means_the_same_to_the_reference_and_its_executors(
    worker, case_of, node, first, second, executors
):
    case = case_of(f"{LEAVES}  out: {{op: {node}}}")
    assert [plain_values(program)["out"].tolist() for program in case.variants] == [first, second]
    assert ran_on(worker, case) == executors


def test_a_body_reads_its_parameters_and_captures_the_rest(case_of):
    lines = module_script(case_of(LEAVES + "  out: {op: call, args: [sum, x]}")).lines
    assert any(re.fullmatch(r"\w+ = relay.add\(out_p0, y\)", line) for line in lines)


def test_a_construct_that_is_reached_twice_binds_its_variables_once(worker, case_of):
    nodes = """
  picked: {op: match, args: [flag, x, y]}
  negated: {op: negative, args: [picked]}
  inner: {op: call, args: [negated]}
  out: {op: maximum, args: [inner, picked]}
"""
    assert ran_on(worker, case_of(LEAVES + nodes)) == NO_GRAPH


def test_a_construct_that_a_step_reads_twice_binds_its_variables_once(worker, case_of):
    nodes = """
  picked: {op: match, args: [flag, x, y]}
  out: {op: loop, args: [x, picked, n], attrs: {step: [add, multiply]}}
"""
    assert ran_on(worker, case_of(LEAVES + nodes)) == NO_GRAPH


def looped(case_of, **fields):
    return evaluate(case_of(LOOP.format(**fields)).program, FULL_SAMPLES)["out"]


def test_a_step_that_cancels_allows_for_its_rounding_and_no_more(case_of):
    x, y = np.float32([0.1, 0.1]), np.float32([1000, 0.25])
    out = looped(case_of, dtype="float32", x=x.tolist(), y=y.tolist(), step="[add, subtract]")
    assert out.judged.all()
    assert not out.rejects(x + y - y + y - y).any()
    assert out.rejects(x + np.float32(1e-4)).tolist() == [False, True]


def test_an_overflow_that_a_step_hides_is_not_judged(case_of):
    out = looped(case_of, dtype="int8", x=[2, 30], y=[10, 10], step="[multiply, minimum]")
    assert out.judged.tolist() == [True, False]


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ("[add, negative]", "negative does not take uint8"),
        ("[add, exp]", "step: .* is wrong"),
        ("[add, add, add, add, add]", "at most 4"),
    ],
)
def test_a_step_that_cannot_be_is_refused(case_of, step, complaint):
    with pytest.raises(BadInput, match=complaint):
        looped(case_of, dtype="uint8", x=[1, 2], y=[3, 4], step=step)


def test_the_shrinker_takes_away_the_operators_of_a_step_that_do_not_matter(case_of):
    def steps(case):
        return [op for node in case.program.nodes.values() for op in node.attrs.get("step", ())]

    case = case_of(LOOP.format(dtype="int32", x=[1, 2], y=[3, 4], step=CHAIN))
    assert steps(shrink(case, lambda case: "negative" in steps(case))) == ["negative"]


def test_every_construct_is_generated_saved_and_rendered(case_of):
    for name in [name for name, op in TABLE.items() if isinstance(op, Construct)]:
        case = draw_case(Random(0), GeneratorConfig(ops=(name,), max_nodes=6))
        assert name in case.program.ops
        assert module_script(case_of(dump_case(case))).lines == module_script(case).lines


def test_the_shrinker_takes_away_the_constructs_that_do_not_matter(case_of):
    nodes = "  inner: {op: call, args: [sum, x]}\n  out: {op: if, args: [flag, inner, y]}"
    minimal = shrink(case_of(LEAVES + nodes), lambda case: "call" in case.program.ops)
    assert minimal.program.ops == ["call"]


def test_one_compiled_program_runs_at_several_sizes(worker, case_of):
    case = case_of(dump_case(case_of(RESIZED)))
    assert [plain_values(program)["out"].tolist() for program in case.variants] == [[1, 2], [4, 6]]
    assert 'x = relay.var("x", shape=[relay.Any(), 2], dtype="int32")' in module_script(case).lines
    assert ran_on(worker, case) == NO_GRAPH


def test_generated_dynamic_programs_run_at_three_sizes(case_of):
    cases = [
        draw_case(Random(seed), GeneratorConfig(ops=("dynamic",), max_nodes=8))
        for seed in range(10)
    ]
    sizes = [
        {tuple(x.shape for x in program.inputs.values()) for program in loaded.variants}
        for loaded in (case_of(dump_case(case)) for case in cases)
    ]
    assert sum(len(shapes) == 3 for shapes in sizes) >= 7


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("shape: [2, 2]", "shape: [1, 4]", r"more_inputs.0.x: .* only on axes that are marked"),
        ("shape: [2, 2]", "shape: [4]", "only on axes that are marked"),
        ("shape: [2, 2]", "shape: [3, 2]", "needs 6 values"),
        ("shape: [2, 2], ", "", "more_inputs.0.x: `shape` is missing"),
        ("op: sum, args: [any], attrs: {axis: 0}", "op: dynamic, args: [any]", "is not an input"),
        ("sum, args: [any], attrs: {axis: 0}", "squeeze, args: [any], attrs: {axis: 0}", "set 0"),
    ],
)
def test_sizes_that_one_program_cannot_serve_are_refused(case_of, old, new, complaint):
    with pytest.raises(BadInput, match=complaint):
        case_of(RESIZED.replace(old, new))


def test_the_docs_show_what_is_rendered(case_of):
    function, resized = re.findall(r"```yaml\n(.*?)```", DOCS, re.S)
    (shown,) = re.findall(r"```python\n(.*?)```", DOCS, re.S)
    assert shown in "\n".join([*module_script(case_of(function)).lines, ""])
    assert len(case_of(resized).variants) == 2
