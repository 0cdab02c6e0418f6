"""Sweeps of the table of ONNX operators."""

from functools import cache, partial
from pathlib import Path
from random import Random

import onnx
import pytest

from relayfuzz.casefile.dump import dump_case
from relayfuzz.casefile.load import parse_case
from relayfuzz.frontends.onnx.drawing import OnnxBuilder
from relayfuzz.frontends.onnx.model import write_model
from relayfuzz.frontends.onnx.runtime import Refusal, run_on_onnxruntime
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import add_operator, draw_case
from relayfuzz.operators import operators_of
from relayfuzz.program.backend import all_backends, current_backend
from relayfuzz.program.case import Case
from relayfuzz.program.frontend import frontend_named
from relayfuzz.reference.evaluate import FULL_SAMPLES, evaluate
from relayfuzz.render.names import identifiers
from relayfuzz.render.script import Script

TABLE = operators_of("onnx")
DRAWN = [name for name, op in TABLE.items() if op.frequency]


@cache
def programs_of(name):
    """A few programs that end in this operator, in various opsets."""
    config, found = GeneratorConfig("onnx", (name,), backend=current_backend()), []
    for seed in range(60):
        builder = OnnxBuilder(Random(f"{name}:{seed}"), config)
        if builder.attempt(partial(add_operator, op=TABLE[name])):
            found.append(builder.program())
        if len(found) == 6:
            break
    return found


def model_of(program, **options):
    script = Script()
    write_model(script, program, identifiers(program), **options)
    exec("\n".join([*script.imports, *script.lines]), scope := {"data": script.data})
    return scope["model"]


def assert_allows_onnxruntime(program, model):
    names = identifiers(program)
    results = run_on_onnxruntime(model, {names[name]: x for name, x in program.inputs.items()})
    if isinstance(results, Refusal):
        assert results.is_lack, results.message
        return
    values = evaluate(program, FULL_SAMPLES // 4)
    for output, result in zip(program.outputs, results, strict=True):
        assert values[output].has_type_of(result)
        assert not values[output].rejects(result).any()


@pytest.mark.parametrize("name", DRAWN)
def test_each_draw_makes_a_model_that_passes_the_checker_and_means_what_the_record_says(name):
    assert len(programs_of(name)) == 6
    for index, program in enumerate(programs_of(name)):
        model = model_of(program, has_constant_nodes=index % 2)
        onnx.checker.check_model(model, full_check=True)
        assert_allows_onnxruntime(program, model)


@pytest.mark.parametrize("name", DRAWN)
def test_a_case_file_gives_back_the_same_model(name):
    for program in programs_of(name)[:3]:
        loaded = parse_case(dump_case(Case(program)).encode(), Path("case.yaml"))
        assert model_of(loaded.program) == model_of(program)


@pytest.mark.parametrize("backend", all_backends(), ids=str)
@pytest.mark.parametrize("seed", range(10))
def test_a_whole_program_passes_the_checker_and_allows_what_onnxruntime_computes(backend, seed):
    case = draw_case(Random(seed), GeneratorConfig("onnx", backend=backend, max_nodes=16))
    onnx.checker.check_model(model := model_of(case.program), full_check=True)
    for program in case.variants:
        assert_allows_onnxruntime(program, model)


@pytest.mark.parametrize("motif", frontend_named("onnx").motifs, ids=lambda motif: motif.__name__)
def test_a_motif_can_be_built(motif):
    config = GeneratorConfig("onnx", backend=current_backend())
    builders = (OnnxBuilder(Random(seed), config) for seed in range(20))
    program = next(builder for builder in builders if builder.attempt(motif)).program()
    onnx.checker.check_model(model_of(program), full_check=True)


def test_every_operator_of_the_default_domain_has_a_record():
    assert {s.name for s in onnx.defs.get_all_schemas() if not s.domain} <= TABLE.keys()


def test_the_cpu_time_of_onnxruntime_is_counted(case_of):
    before = frontend_named("onnx").cpu_seconds()
    case_of("""
        source: onnx
        inputs: {x: {dtype: float32, shape: [11, 13], seed: 0}}
        nodes: {y: {op: Neg, args: x}}
        outputs: y
    """)
    assert frontend_named("onnx").cpu_seconds() > before
