"""The conversions of PyTorch models to Relax."""

import ast
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from random import Random

import numpy as np
import pytest
import torch

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.frontends.torch.conversions import CONVERSIONS
from relayfuzz.frontends.torch.lacking import LACKING
from relayfuzz.frontends.torch.layers import LAYERS
from relayfuzz.frontends.torch.model import write_model
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import add_operator, draw_case, rng_for
from relayfuzz.judge.judging import judge
from relayfuzz.operators import operators_of
from relayfuzz.program.backend import Inexpressible, default_backend
from relayfuzz.reference.types import named_sizes, types_of
from relayfuzz.reference.validate import plain_values
from relayfuzz.render.names import identifiers
from relayfuzz.render.script import Script, module_script
from relayfuzz.report.issue import Origin

F = "torch.nn.functional"
TABLE = operators_of("torch")
CONFIG = GeneratorConfig(source="torch", backend=RELAX)
WAYS = CONVERSIONS["Relax"]
UNSURVEYED = ("dynamic", "torch.take", "torch.cond")
"""One needs no entry, PyTorch cannot always decompose the next, and the last is slow to export."""

pytestmark = pytest.mark.filterwarnings("ignore")


@lru_cache(None)
def programs_of(name):
    """A few programs that end in this operator."""
    builders = (ProgramBuilder(Random(f"{name}:{seed}"), CONFIG) for seed in range(60))
    grown = (b for b in builders if b.attempt(partial(add_operator, op=TABLE[name])))
    return [builder.program() for builder in islice(grown, 5)]


def model_of(program, conversion):
    script, names = Script(), identifiers(program)
    write_model(script, program, names, WAYS[conversion].style)
    scope = {"data": script.data, "__name__": __name__}
    exec("\n".join(script.imports + script.lines), scope)
    return scope["Model"]().eval(), tuple(scope[names[name]] for name in program.inputs)


def entries_of(folder, conversion):
    """The keys of the converter's table, read from its source."""
    stem = "fx" if WAYS[conversion].converter == "from_fx" else "exported_program"
    (source,) = folder.glob(f"**/*0.27*/tvm/relax/frontend/torch/{stem}_translator.py")
    nodes = ast.walk(ast.parse(source.read_text()))
    method = next(node for node in nodes if getattr(node, "name", "") == "create_convert_map")
    return {
        key.value if isinstance(key, ast.Constant) else key.attr
        for key in method.body[-1].value.keys
    }


def traced_entries(model):
    """The entries that the model's symbolic trace needs, or None among them if it has no trace."""
    try:
        nodes = torch.fx.symbolic_trace(model).graph.nodes
    except (TypeError, RuntimeError, ValueError):
        return {None}
    return {
        type(model.get_submodule(node.target)).__name__
        if node.op == "call_module"
        else getattr(node.target, "__name__", node.target)
        for node in nodes
        if node.op.startswith("call_")
    }


def exported_entries(models, decomposes):
    """The entries that each model needs. One export of them all is much quicker than many."""

    class Together(torch.nn.ModuleList):
        def forward(self, inputs):
            return [model(*args) for model, args in zip(self, inputs, strict=True)]

    together, inputs = Together(model for model, _ in models), [args for _, args in models]
    program = torch.export.export(together, (inputs,))
    needs = [set() for _ in models]
    for node in (program.run_decompositions() if decomposes else program).graph.nodes:
        paths = [path for path, _ in node.meta.get("nn_module_stack", {}).values() if path]
        if node.op == "call_function" and paths:
            needs[int(paths[0])].add(node.target.__name__)
    return needs


def survey(folder, conversion, count):
    """For each operator, whether the converter has all the entries for each of a few programs."""
    pairs = [(n, p) for n in TABLE if n not in UNSURVEYED for p in programs_of(n)[:count]]
    models = [model_of(program, conversion) for _, program in pairs]
    if WAYS[conversion].converter == "from_fx":
        needs = [traced_entries(model) for model, _ in models]
    else:
        needs = exported_entries(models, decomposes=not conversion)
    entries, taken = entries_of(folder, conversion), defaultdict(list)
    for (name, _), needed in zip(pairs, needs, strict=True):
        taken[name].append(needed <= entries)
    return taken


@pytest.mark.parametrize(
    ("conversion", "count"), [("", 1), ("undecomposed", 1), ("fx", 5), ("fx-layers", 5)]
)
def test_the_operators_listed_as_lacking_are_those_that_the_converter_lacks(
    cache, conversion, count
):
    taken, lacking = survey(cache, conversion, count), LACKING[conversion]
    assert lacking <= TABLE.keys()
    # Of some operators a converter has only some forms, which so few programs cannot show.
    in_part = {
        "torch.sort",
        "torch.std",
        "torch.where",
        f"{F}.interpolate",
        "torch.Tensor.__setitem__",
    }
    declined = {name for name, answers in taken.items() if not any(answers)}
    assert (declined ^ (lacking & taken.keys())) - in_part == set()


@pytest.mark.parametrize("name", LAYERS)
def test_a_layer_computes_what_its_function_does(name):
    builders = (ProgramBuilder(Random(seed), CONFIG) for seed in range(40))
    programs = [b.program() for b in builders if b.attempt(partial(add_operator, op=TABLE[name]))]
    layers = 0
    for program in programs:
        model, inputs = model_of(program, "fx-layers")
        layers += len([*model.children()])
        results, values = model(*inputs), plain_values(program)
        results = results if isinstance(results, tuple) else [results]
        for output, result in zip(program.outputs, results, strict=True):
            np.testing.assert_array_equal(result.numpy(), values[output], strict=True)
    assert layers


DENSE = """
source: torch
inputs: {x: {dtype: float32, shape: [3, 2], seed: 0}}
constants: {w: {dtype: float32, shape: [4, 2], seed: 1}}
nodes:
  a: {op: torch.nn.functional.linear, args: [x, w]}
  y: {op: torch.mul, args: a, attrs: {other: 2.0}}
outputs: y
"""
RESIZED = """
source: torch
inputs:
  x: {dtype: float32, shape: [3], seed: 0}
  z: {dtype: float32, shape: [6], seed: 1}
nodes:
  a: {op: dynamic, args: x, attrs: {extents: [n]}}
  b: {op: dynamic, args: z, attrs: {extents: [2*n]}}
  y: {op: torch.cat, args: [a, b], attrs: {dim: 0}}
outputs: y
more_inputs:
  - {x: {shape: [2], data: [1, 2]}, z: {shape: [4], data: [3, 4, 5, 6]}}
  - {x: {shape: [4], data: [7, 8, 9, 0]}, z: {shape: [8], data: [1, 2, 3, 4, 5, 6, 7, 8]}}
"""
STATEFUL = """
source: torch
inputs: {x: {dtype: float32, shape: [2], data: [1, 2]}}
constants: {total: {dtype: float32, shape: [2], data: [10, 20]}}
nodes: {y: {op: torch.Tensor.add_, args: [total, x]}}
outputs: y
"""
BRANCHING = """
source: torch
inputs:
  flag: {dtype: bool, shape: [], data: [true]}
  x: {dtype: float32, shape: [2], data: [1, 2]}
nodes: {y: {op: torch.cond, args: [flag, x]}}
outputs: y
more_inputs: [{flag: [false]}]
"""


@pytest.fixture
def converted(set_up, case_of):
    def convert(text, conversion=""):
        case = case_of(text).on_backend(RELAX)
        return case.with_run(executors=("bytecode",), conversion=conversion)

    return convert


def posted(case):
    return "\n".join(module_script(case).posted_lines)


@pytest.mark.parametrize(
    ("conversion", "converter", "sign"),
    [
        ("", "from_exported_program", "unwrap_unit_return_tuple=True)"),
        ("undecomposed", "from_exported_program", "run_ep_decomposition=False"),
        ("fx", "from_fx", "torch.mul(a, 2.0)"),
        ("fx-layers", "from_fx", "torch.nn.Linear("),
    ],
)
def test_each_conversion_runs_and_is_named(relax_worker, converted, conversion, converter, sign):
    case = converted(DENSE, conversion)
    assert judge(relax_worker, case).verdict == "agree"
    assert sign in posted(case)
    assert "run_decompositions" not in posted(case) and "assert_close" not in posted(case)
    assert Origin.of(case).converters(RELAX) == converter


def test_a_method_that_the_converter_lacks_is_no_crash(relax_worker, converted):
    assert judge(relax_worker, converted(STATEFUL, "fx")).verdict == "unsupported"


@pytest.mark.parametrize("conversion", ["", "undecomposed"])
def test_one_export_runs_at_several_sizes(relax_worker, converted, conversion):
    case = converted(RESIZED, conversion)
    judgement = judge(relax_worker, case)
    assert (judgement.verdict, judgement.judged_elements) == ("agree", 9 + 6 + 12)
    assert "dynamic_shapes=[{0: dim_n}, {0: 2 * dim_n}]" in posted(case)


def test_a_size_that_the_export_would_refuse_is_not_judged(relax_worker, converted):
    lone = RESIZED + "  - {x: {shape: [1], data: [1]}, z: {shape: [2], data: [3, 4]}}"
    with pytest.raises(Inexpressible, match="below 2"):
        module_script(converted(lone))
    # The reshape holds only where n is 3.
    fixed = RESIZED.partition("more_inputs")[0].replace(
        "torch.cat, args: [a, b], attrs: {dim: 0}", "torch.reshape, args: a, attrs: {shape: [3]}"
    )
    assert judge(relax_worker, converted(fixed)).verdict == "unsupported"


def test_a_traced_model_has_no_dynamic_shapes(converted):
    for case in converted(RESIZED, "fx"), converted(RESIZED).on_backend(default_backend()):
        with pytest.raises(Inexpressible, match="traced"):
            module_script(case)


@pytest.mark.parametrize("conversion", ["", "undecomposed"])
def test_a_buffer_is_updated_in_place_and_judged_on_the_first_call(
    relax_worker, converted, conversion
):
    case = converted(STATEFUL, conversion)
    assert "y = self.total\n        y.add_(x)" in posted(case)
    assert judge(relax_worker, case).verdict == "agree"


def test_both_branches_of_a_cond_run(relax_worker, converted):
    judgement = judge(relax_worker, converted(BRANCHING))
    assert (judgement.verdict, judgement.judged_elements) == ("agree", 4)


def test_drawn_programs_mostly_get_a_conversion_that_has_their_operators():
    cases = [draw_case(rng_for(0, i), replace(CONFIG, max_nodes=8)) for i in range(100)]
    assert {case.run.conversion for case in cases} == WAYS.keys()
    assert sum(LACKING[case.run.conversion].isdisjoint(case.program.ops) for case in cases) >= 90
    dynamic = [case for case in cases if "dynamic" in case.program.ops]
    sizes = {n for c in dynamic for p in c.variants for n in named_sizes(types_of(p)).values()}
    assert min(sizes) == 2 and len(sizes) > 4
