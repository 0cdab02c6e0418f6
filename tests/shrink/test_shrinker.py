import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from relayfuzz.casefile.dump import dump_case
from relayfuzz.casefile.load import load_case
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import draw_case
from relayfuzz.judge.judging import judge
from relayfuzz.program.graph import Node
from relayfuzz.reference.types import types_of
from relayfuzz.reference.validate import plain_values
from relayfuzz.render.names import with_short_names
from relayfuzz.shrink.order import sort_key
from relayfuzz.shrink.shrinker import shrink
from relayfuzz.triage.investigation import investigate
from relayfuzz.triage.reduction import reproduce


@settings(max_examples=12)
@given(st.randoms(use_true_random=True))
def test_shrinking_keeps_the_failure_and_nothing_else(rng):
    case = draw_case(rng, GeneratorConfig(max_nodes=16))
    guilty = rng.choice(case.program.ops)
    minimal = shrink(case, lambda candidate: guilty in candidate.program.ops)
    plain_values(minimal.program)
    assert minimal.program.ops == [guilty]
    assert not minimal.more_inputs


@pytest.mark.parametrize("shape", [[], [2, 0], [2, 3]])
def test_a_corner_of_shapes_is_left_only_where_it_matters(case_of, shape):
    case = case_of(f"""
        inputs: {{x: {{dtype: float32, shape: {shape}, seed: 1}}}}
        nodes: {{y: {{op: sin, args: x}}}}
        outputs: y""")
    minimal = shrink(case, lambda candidate: "sin" in candidate.program.ops)
    assert minimal.program.inputs["x"].shape == (1,)


def test_shrinking_an_attribute_makes_no_empty_tensor(case_of):
    case = case_of("""
        inputs: {x: {dtype: float32, shape: [4], seed: 1}}
        nodes: {y: {op: strided_slice, args: x, attrs: {begin: [1], end: [3]}}}
        outputs: y""")
    minimal = shrink(case, lambda candidate: "strided_slice" in candidate.program.ops)
    assert plain_values(minimal.program)["y"].size


def test_shrinking_mixes_no_dtypes_and_keeps_indices_as_pytorch_documents_them(case_of):
    def shrunk_dtypes(dtype, node, needed):
        tensor = f"{{dtype: {dtype}, shape: [1], data: [0]}}"
        inputs = f"inputs: {{x: {tensor}, y: {tensor}}}"
        case = case_of(f"source: torch\n{inputs}\nnodes: {{z: {node}}}\noutputs: z")

        def fails(candidate):
            program = candidate.program
            is_whole = program.ops == case.program.ops and len(program.inputs) == 2
            return is_whole and program.inputs["y"].dtype.kind == needed

        return [x.dtype.name for x in shrink(case, fails).program.inputs.values()]

    assert shrunk_dtypes("int16", "{op: torch.add, args: [x, y]}", "i") == ["int64", "int64"]
    gather = "{op: torch.gather, args: [x, y], attrs: {dim: 0}}"
    assert shrunk_dtypes("int64", gather, "i") == ["float32", "int64"]


def buried(case, count):
    """With harmless operators before each input and after the output."""
    program, before, after = case.program, {}, {}
    name = last = next(iter(program.inputs))
    for n in range(count // 2):
        before[f"before{n}"], last = Node("maximum", (last, name)), f"before{n}"
    inner = replace(program, nodes={**before, **program.rerouted(name, last).nodes})
    last = program.outputs[0]
    for n in range(count // 2):
        after[f"after{n}"], last = Node("copy", (last,)), f"after{n}"
    return case.with_program(replace(inner, nodes={**inner.nodes, **after}, outputs=(last,)))


def found(worker, case):
    failure = judge(worker, case).failures[0]
    return investigate(worker, reproduce(worker, failure.case, failure.symptom))


@pytest.mark.parametrize(
    ("name", "ops", "guilty_pass"),
    [
        ("argmax_of_lowest", ["argmax"], None),
        ("cast_through_unsigned", ["cast", "cast"], "SimplifyExpr"),
        ("conv_then_squeeze", ["nn.conv2d", "squeeze"], "AlterOpLayout"),
    ],
)
def test_a_buried_bug_shrinks_back_to_its_own_size(worker, examples, name, ops, guilty_pass):
    finding = found(worker, buried(load_case(examples / f"{name}.yaml"), 40)).finding
    assert (finding.ops, finding.guilty_pass) == (ops, guilty_pass)


def test_left_shift_shrinks_to_a_script_that_needs_no_relayfuzz(worker, examples, tmp_path):
    done = found(worker, load_case(examples / "left_shift.yaml"))
    assert (done.finding.key, len(done.finding.ops)) == ("undefined: left_shift", 2)
    assert b"advise against filing" in done.files["report.md"]
    without_us = b"import sys; sys.modules['relayfuzz'] = None\n" + done.files["repro.py"]
    ended = subprocess.run([sys.executable], input=without_us, capture_output=True, cwd=tmp_path)
    assert b"AssertionError" in ended.stderr


@settings(max_examples=12)
@given(st.integers(0, 2**32))
def test_like_failures_end_at_the_same_case(seed):
    def fails(case):
        types = types_of(case.program)
        nodes = case.program.nodes.values()
        return any(node.op == "nn.softmax" and types[node.args[0]].size > 1 for node in nodes)

    case = draw_case(Random(seed), GeneratorConfig(ops=("nn.softmax",), max_nodes=10))
    assume(fails(case))
    keys = [sort_key(case)]
    minimal = shrink(case, lambda c: fails(c) and not keys.append(sort_key(c)))
    assert keys == sorted(set(keys), reverse=True)
    assert yaml.safe_load(dump_case(minimal.with_program(with_short_names(minimal.program)))) == {
        "version": 1,
        "source": "relay",
        "inputs": {"x": {"dtype": "float32", "shape": [2], "data": [1, 2]}},
        "nodes": {"out": {"op": "nn.softmax", "args": ["x"]}},
        "outputs": ["out"],
        "run": {"targets": ["llvm"], "executors": list(case.run.executors), "opt_level": 3},
    }


def test_floats_keep_only_the_digits_that_matter(case_of):
    case = case_of("""
        inputs: {x: {dtype: float64, shape: [1], data: [0.000123456789]}}
        nodes:
          y: {op: clip, args: x, attrs: {a_min: 0.10000000149011612, a_max: 0.7029702970297029}}
        outputs: y""")

    def fails(candidate):
        node, x = candidate.program.nodes["y"], candidate.program.inputs["x"]
        return node.op == "clip" and node.attrs["a_max"] > 0.702 and 1.1e-4 < x.max() < 1e-3

    program = shrink(case, fails).program
    assert program.nodes["y"].attrs == {"a_min": 0.1, "a_max": 0.703}
    assert program.inputs["x"].astype(str).tolist() == ["0.00012"]
