import json
from pathlib import Path

import jsonschema
import numpy as np
import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from relayfuzz.casefile.dump import dump_case
from relayfuzz.casefile.schema import json_schema
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import NUMPY_DTYPES, extremes, seeded

SCHEMA = Path(__file__).parents[2] / "docs" / "case.schema.json"


def copying(x, name="x"):
    return Case(Program("relay", {name: x}, {}, {"copy!": Node("copy", (name,))}, ("copy!",)))


def bits(x):
    """All NaNs are one value."""
    return x.dtype, x.shape, np.where(x != x, np.nan, 0).tobytes(), x[x == x].tobytes()


def contents(case):
    leaves = [{name: bits(x) for name, x in p.leaves.items()} for p in case.variants]
    return leaves, list(case.program.inputs), case.program.nodes, case.program.outputs, case.run


@pytest.mark.parametrize("dtype", NUMPY_DTYPES)
def test_the_edges_of_a_dtype_survive(case_of, dtype):
    edges = [*extremes(dtype), 0, 1]
    if dtype.startswith("float"):
        edges += [np.nan, np.inf, -np.inf, -0.0, np.finfo(dtype).smallest_subnormal, 0.1]
    case = copying(np.array(edges, dtype))
    assert contents(case_of(dump_case(case))) == contents(case)


@example(x=np.zeros(1), name="<<")
@given(
    x=arrays.arrays(st.sampled_from(NUMPY_DTYPES), arrays.array_shapes(min_dims=0, min_side=0)),
    name=st.text(st.characters(codec="utf-8")),
)
def test_any_tensor_survives_under_any_name(case_of, x, name):
    case = copying(x, name)
    assert contents(case_of(dump_case(case))) == contents(case)


@settings(max_examples=25)
@given(rng=st.randoms(use_true_random=True), source=st.sampled_from(["relay", "torch"]))
def test_a_generated_case_survives_and_fits_the_schema(case_of, rng, source):
    case = draw_case(rng, GeneratorConfig(source, max_nodes=12))
    text = dump_case(case)
    assert contents(case_of(text)) == contents(case)
    jsonschema.validate(yaml.load(text, yaml.CSafeLoader), json.loads(SCHEMA.read_text()))


def test_a_case_that_only_returns_its_input_survives(case_of):
    case = Case(Program("relay", {"x": np.zeros(1)}, {}, {}, ("x",)))
    assert contents(case_of(dump_case(case))) == contents(case)


def test_the_published_schema_is_current():
    assert json.loads(SCHEMA.read_text()) == json.loads(json_schema())


def test_a_seed_means_the_same_values_in_every_release():
    assert seeded("int64", (4,), 0).tolist() == [2, -4, -8, -8]
    assert seeded("float32", (2,), 0).tolist() == pytest.approx([1.0956935, -1.8417063])
    assert seeded("bool", (3,), 0).tolist() == [False, True, True]
