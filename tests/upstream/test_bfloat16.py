"""bfloat16, which only Relax's programs have."""

from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pytest

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.casefile.dump import dump_case
from relayfuzz.casefile.load import load_case, parse_case
from relayfuzz.cli.aims import configs_of
from relayfuzz.errors import BadInput
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import add_operator, draw_case, start_builder
from relayfuzz.judge.judging import judge
from relayfuzz.operators import operators_of
from relayfuzz.program.backend import all_backends, default_backend
from relayfuzz.program.tensors import seeded
from relayfuzz.reference.evaluate import FULL_SAMPLES, evaluate
from relayfuzz.reference.traits import traits_of
from relayfuzz.reference.types import is_valid, types_of
from relayfuzz.render.repro import Repro, Setting
from relayfuzz.render.script import module_script
from relayfuzz.shrink.contents import converted, plainer_data, plainer_dtypes, replace_dtype_attrs
from relayfuzz.triage.reproducer import complaint_in_new_interpreter, files_of, in_tvmscript, saved

SCALED = """
source: relax
inputs: {{x: {{dtype: bfloat16, {contents}}}}}
constants: {{c: {{dtype: bfloat16, shape: [], data: [0.3]}}}}
nodes:
  y: {{op: relax.multiply, args: [x, c]}}
outputs: y
run: {{executors: bytecode}}"""
SMALL = SCALED.format(contents="shape: [3], data: [0.1, -2.5, 3]")
BULKY = SCALED.format(contents="shape: [300], seed: 1")

THERE_AND_BACK = """
source: relax
inputs: {x: {dtype: float32, shape: [64], seed: 2}}
nodes:
  narrow: {op: relax.astype, args: x, attrs: {dtype: bfloat16}}
  y: {op: relax.astype, args: narrow, attrs: {dtype: float32}}
  whole: {op: relax.floor, args: y}
outputs: [y, whole]
run: {executors: [bytecode, fused-inlined]}"""


def parsed(text):
    return parse_case(text.encode(), Path("case.yaml"))


def dtypes_drawn(config, count):
    programs = (draw_case(Random(seed), config).program for seed in range(count))
    return {kind.dtype for program in programs for kind in types_of(program).values()}


def test_every_value_is_saved_and_loaded_exactly():
    every = np.arange(2**16, dtype="uint16").view("bfloat16")
    x = every[~np.isnan(every.astype("float32"))]
    case = parsed(SMALL)
    loaded = parsed(dump_case(case.with_program(case.program.with_data({"x": x}))))
    assert loaded.program.inputs["x"].tobytes() == x.tobytes()


def test_values_are_written_with_few_digits():
    assert "data: [0.1, -2.5, 3.0]" in dump_case(parsed(SMALL))


def test_an_archive_holds_it(tmp_path):
    x = seeded("bfloat16", (300,), 1)
    np.savez(tmp_path / "data.npz", x=x)
    (tmp_path / "case.yaml").write_text(dump_case(parsed(BULKY), "data.npz"))
    loaded = load_case(tmp_path / "case.yaml").program.inputs["x"]
    assert (loaded.dtype.name, loaded.tobytes()) == ("bfloat16", x.tobytes())


@pytest.mark.parametrize(
    ("source", "dtype", "node", "complaint"),
    [
        ("relay", "bfloat16", "op: abs", "inputs.x: a Relay program"),
        ("relay", "float32", "op: cast, attrs: {dtype: bfloat16}", "nodes.y: a Relay program"),
        ("torch", "bfloat16", "op: torch.abs", "inputs.x: a PyTorch program"),
    ],
)
def test_other_sources_are_refused_it(source, dtype, node, complaint):
    with pytest.raises(BadInput, match=f"{complaint} cannot have bfloat16; `source: relax` can"):
        parsed(f"""
            source: {source}
            inputs: {{x: {{dtype: {dtype}, shape: [2], seed: 1}}}}
            nodes: {{y: {{args: x, {node}}}}}
            outputs: y""")


def test_it_does_not_mix_with_float32():
    with pytest.raises(BadInput, match="the dtypes differ"):
        parsed(SMALL.replace("bfloat16", "float32", 1))


def test_only_relax_programs_are_drawn_with_it():
    dtypes = ("bfloat16", "int32")
    assert "bfloat16" in dtypes_drawn(
        GeneratorConfig("relax", (), dtypes, backend=RELAX, max_nodes=4), 8
    )
    assert "bfloat16" not in dtypes_drawn(GeneratorConfig("relay", (), dtypes, max_nodes=4), 8)


def test_asking_for_it_chooses_the_source_and_backend_that_have_it():
    (config,) = configs_of(all_backends(), None, dtypes="bfloat16")
    assert (config.source, config.backend) == ("relax", RELAX)
    with pytest.raises(BadInput, match="bfloat16 is not for Relay"):
        configs_of([default_backend()], None, dtypes="bfloat16")
    with pytest.raises(BadInput, match="--source torch has no bfloat16"):
        configs_of(all_backends(), "torch", dtypes="bfloat16")


@pytest.mark.parametrize(
    "op",
    [op for op in operators_of("relax").values() if "bfloat16" in op.dtypes],
    ids=lambda op: op.name,
)
def test_a_record_gives_it_wherever_it_would_give_float16(op):
    config = GeneratorConfig(
        "relax", (op.name,), ("bfloat16", "float32", "int64", "int32", "bool"), backend=RELAX
    )
    for seed in range(3):
        builder = start_builder(Random(seed), config)
        builder.home_dtype = "bfloat16"
        if builder.attempt(partial(add_operator, op=op), tries=5):
            program = builder.program()
            data = {
                name: converted(x, "float16")
                for name, x in program.leaves.items()
                if x.dtype == "bfloat16"
            }
            half = replace_dtype_attrs(program, "bfloat16", "float16").with_data(data)
            types = [str(kind).replace("bfloat", "float") for kind in types_of(program).values()]
            assert types == list(map(str, types_of(half).values()))


def test_an_intermediate_value_may_be_rounded_or_not():
    program = parsed(THERE_AND_BACK).program
    x, y = program.inputs["x"], evaluate(program, FULL_SAMPLES)["y"]
    assert y.judged.all() and y.dtype == "float32"
    assert not y.rejects(x).any() and not y.rejects(x.astype("bfloat16").astype("float32")).any()
    assert y.rejects(x * np.float32(1.05)).all()


@pytest.mark.parametrize("text", [SMALL, BULKY, THERE_AND_BACK])
def test_current_tvm_agrees_with_the_reference(set_up, relax_worker, text):
    assert judge(relax_worker, parsed(text)).verdict == "agree"


@pytest.mark.parametrize("text", [SMALL, BULKY.replace("}}\nconstants: {", "}, ")])
def test_a_script_tells_right_values_from_wrong_ones(set_up, relax_worker, text):
    def complaint(case, expected):
        module = in_tvmscript(relax_worker, module_script(case))
        repro = Repro(case, Setting([("bytecode", "llvm")], {}), module)
        script = repro.wrong_values("y", expected, -expected.native, attempts=1)
        # TVM prints a bfloat16 constant as metadata, which a script cannot hold.
        assert ("@I.ir_module" in script) == (not case.program.constants)
        with saved(files_of(script, module)) as path:
            return complaint_in_new_interpreter(relax_worker, path, ("llvm",))

    case, other = parsed(text), parsed(text.replace("0.3", "0.9"))
    expected = evaluate(case.program, FULL_SAMPLES)["y"]
    assert complaint(case, expected) is None
    assert "Not equal to tolerance" in complaint(other, expected)


def test_it_is_a_float_to_traits_and_to_the_shrinker():
    case = parsed(SMALL)
    assert {"the data is bfloat16", "the data is a float"} <= set(traits_of(case))
    plainer = next(other for other in plainer_dtypes(case) if is_valid(other.program))
    assert types_of(plainer.program)["y"].dtype == "float32"
    assert [-1, -2, -3] in [other.program.inputs["x"].tolist() for other in plainer_data(case)]


@pytest.mark.parametrize(
    "node", ["isnan, args: x", "isinf, args: x", "nn.prelu, args: [x, x], attrs: {axis: 0}"]
)
def test_an_operator_that_declines_it_is_no_crash(set_up, relax_worker, node):
    case = parsed(SMALL.replace("multiply, args: [x, c]", node))
    assert judge(relax_worker, case).verdict == "unsupported"
