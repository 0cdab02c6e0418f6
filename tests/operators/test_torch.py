"""Sweeps of the table of PyTorch operators."""

import ast
import importlib.util
import warnings
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np
import pytest
import torch

from relayfuzz.frontends.torch.model import Style, forward_lines
from relayfuzz.frontends.torch.positions import by_position
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.programs import add_operator, draw_case
from relayfuzz.operators import operators_of
from relayfuzz.program.frontend import frontend_named
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import IllTyped
from relayfuzz.reference.evaluate import FULL_SAMPLES, evaluate
from relayfuzz.reference.validate import plain_values, results_of, typed_attrs

F = "torch.nn.functional"
TABLE = operators_of("torch")
CONFIG = GeneratorConfig(source="torch")

torch.set_num_threads(1)


@cache
def programs_of(name):
    """A few programs that end in this operator."""
    found = []
    for seed in range(60):
        builder = ProgramBuilder(Random(f"{name}:{seed}"), CONFIG)
        if builder.attempt(partial(add_operator, op=TABLE[name])):
            found.append(builder.program())
        if len(found) == 6:
            break
    return found


def forward(program, *, is_positional=False):
    """The program's source as one function of its leaves, so that views and aliases are real."""
    names = {name: name for name in [*program.leaves, *program.nodes]}
    of_inputs = replace(program, inputs=program.leaves, constants={})
    lines = forward_lines(of_inputs, names, Style(is_positional=is_positional), {})
    lines[-1] += ","
    scope = {"__name__": __name__, "torch": torch, "F": torch.nn.functional}
    exec("\n    ".join([f"def forward({', '.join(program.leaves)}):", *lines]), scope)
    return scope["forward"], [torch.tensor(x) for x in program.leaves.values()]


def meaning(name, *args, **attrs):
    return results_of(TABLE[name], attrs, [np.asarray(x) for x in args])


def judged(name, *args, item=None, **attrs):
    inputs = {f"x{i}": np.asarray(x) for i, x in enumerate(args)}
    program = Program("torch", inputs, {}, {"y": Node(name, tuple(inputs), attrs, item)}, ("y",))
    return evaluate(program, FULL_SAMPLES)["y"].judged.tolist()


def converter_entries():
    """The keys of the converter's table, read from its source to spare importing TVM."""
    source = Path(importlib.util.find_spec("tvm").origin).parent / "relay/frontend/pytorch.py"
    nodes = ast.walk(ast.parse(source.read_text()))
    method = next(node for node in nodes if getattr(node, "name", "") == "create_convert_map")
    return {key.value for key in method.body[0].value.keys}


@pytest.mark.parametrize("name", TABLE)
def test_the_spelled_source_computes_the_meaning_and_leaves_its_arguments_alone(name):
    assert programs_of(name)
    for index, program in enumerate(programs_of(name)):
        function, tensors = forward(program, is_positional=index % 2)
        with warnings.catch_warnings(action="ignore"):
            results = function(*tensors)
        values = plain_values(program)
        for output, result in zip(program.outputs, results, strict=True):
            np.testing.assert_array_equal(result.numpy(), values[output], strict=True)
        for tensor, leaf in zip(tensors, program.leaves.values(), strict=True):
            np.testing.assert_array_equal(tensor.numpy(), leaf)


@pytest.mark.parametrize("name", TABLE)
def test_attributes_keep_their_spelling_when_a_case_file_types_them(name):
    op = TABLE[name]
    for program in programs_of(name):
        node = list(program.nodes.values())[-1]
        assert op.spell(node.args, typed_attrs(op, node.attrs)) == op.spell(node.args, node.attrs)


@pytest.mark.filterwarnings("ignore")
def test_the_traces_cover_most_of_the_converter():
    entries, kinds = converter_entries(), set()
    for name in (name for name, op in TABLE.items() if op.in_relay):
        for program in programs_of(name):
            traced = torch.jit.trace(*forward(program), check_trace=False)
            kinds |= {node.kind() for node in traced.inlined_graph.nodes()}
    assert len(entries) == 266
    assert len(kinds & entries) >= 215


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(20))
def test_the_reference_allows_what_pytorch_computes_for_a_whole_program(seed):
    for program in draw_case(Random(seed), CONFIG).variants:
        function, tensors = forward(program)
        values = evaluate(program, FULL_SAMPLES // 4)
        for output, result in zip(program.outputs, function(*tensors), strict=True):
            assert not values[output].rejects(result.numpy()).any()


@pytest.mark.parametrize("motif", frontend_named("torch").motifs, ids=lambda motif: motif.__name__)
def test_a_network_block_can_be_built(motif):
    builder = ProgramBuilder(Random(0), CONFIG)
    assert any(builder.attempt(motif) for _ in range(5))
    assert len(builder.program().nodes) >= 3


def test_keywords_and_promotion_mean_what_they_do_in_pytorch():
    x = np.float32([1, 2, 3])
    assert meaning("torch.add", x, x, alpha=3).tolist() == [4, 8, 12]
    assert meaning("torch.add", x, other=2.5).tolist() == [3.5, 4.5, 5.5]
    assert meaning("torch.cumsum", np.uint8([80, 160, 240]), dim=0).tolist() == [80, 240, 480]
    image = np.float32([[[1, 2], [3, 4]]])
    assert meaning(f"{F}.avg_pool2d", image[None], kernel_size=2, divisor_override=2).item() == 5
    assert meaning(f"{F}.max_pool2d", image, kernel_size=2).item() == 4


def test_an_update_changes_a_copy_through_its_view():
    x, index = np.int32([[1, 2], [3, 4]]), ((None, None, None), 1)
    assert meaning("torch.Tensor.__setitem__", x, other=7, index=index).tolist() == [[1, 7], [3, 7]]
    assert meaning("torch.Tensor.add_", x, x[0], index=index).tolist() == [[1, 3], [3, 6]]
    assert x.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("call", "written"),
    [
        ("torch.gather(x, index=i, dim=0)", "torch.gather(x, 0, i)"),
        ("torch.add(x, other=2, alpha=3)", "torch.add(x, 2, alpha=3)"),
        ("x.expand(size=[2, 3])", "x.expand([2, 3])"),
        ("F.conv2d(x, w, stride=2)", "F.conv2d(x, w, stride=2)"),
    ],
)
def test_only_required_arguments_go_by_position(call, written):
    assert by_position(call) == written


def test_no_program_for_relay_has_an_operator_that_is_for_relax():
    cases = [draw_case(Random(seed), replace(CONFIG, max_nodes=10)) for seed in range(20)]
    assert all(TABLE[op].in_relay for case in cases for op in case.program.ops)
    assert {case.run.conversion for case in cases} == {""}


def test_an_index_is_spelled_as_a_person_writes_it():
    index = ("...", None, (1, None, None), (None, None, 2), "tensor", -1)
    spelled = TABLE["torch.Tensor.__getitem__"].spell(["x", "i"], {"index": index})
    assert spelled == "x[..., None, 1:, ::2, i, -1]"


def test_what_pytorch_leaves_open_is_not_judged():
    x = np.float32([5, 1, 5])
    assert judged("torch.argsort", x) == [True, False, False]
    assert judged("torch.argsort", x, stable=True) == [True, True, True]
    assert judged("torch.topk", x, k=3, item=1) == [False, False, True]
    assert judged("torch.median", x, dim=0, item=0)
    assert not judged("torch.median", x, dim=0, item=1)
    assert judged("torch.scatter", x, [0, 0, 1], x, dim=0) == [False, True, True]
    assert judged("torch.index_put", x, x, [0, 0, 1]) == [False, True, True]
    assert judged("torch.Tensor.to", np.float32([1, 300]), dtype="int8") == [True, False]
    assert judged("torch.Tensor.__lshift__", np.int8([1, 1]), np.int8([2, 8])) == [True, False]
    assert judged("torch.remainder", np.float32([0.3, 0.35]), other=0.1) == [False, True]


def test_a_normalisation_is_not_judged_where_the_mean_dwarfs_the_deviation():
    x = np.float32([[[2.63, 2.5], [1, -2]]])
    assert judged(f"{F}.instance_norm", x) == [[[False, False], [True, True]]]


X = np.ones((1, 1, 2, 2), "float32")
TALL, WIDE = np.ones((9000, 1), "float32"), np.ones((1, 9000), "float32")


@pytest.mark.parametrize(
    ("name", "args", "attrs"),
    [
        ("torch.zeros", [], {"size": (2**30, 2**10)}),
        ("torch.arange", [], {"end": 1e12}),
        ("torch.Tensor.repeat", [X], {"repeats": (4096, 4096, 4096, 1)}),
        ("torch.Tensor.expand", [X], {"size": (2**20, 2**20, 2, 2)}),
        ("torch.repeat_interleave", [X], {"repeats": 2**30}),
        ("torch.add", [TALL, WIDE], {}),
        ("torch.matmul", [TALL, WIDE], {}),
        ("torch.einsum", [TALL, WIDE], {"equation": "ij,jk"}),
        (f"{F}.pad", [X], {"pad": (2**20, 0, 2**20, 0)}),
        (f"{F}.conv2d", [X, X], {"padding": 4096}),
        (f"{F}.conv_transpose2d", [X, X], {"stride": 4096}),
        (f"{F}.interpolate", [np.tile(X, 2)], {"scale_factor": 4096.0}),
        (f"{F}.adaptive_avg_pool2d", [X], {"output_size": 2**20}),
    ],
)
def test_a_huge_result_is_refused(name, args, attrs):
    with pytest.raises(IllTyped, match="past the limit"):
        meaning(name, *args, **attrs)


@pytest.mark.parametrize(
    ("name", "args", "attrs", "complaint"),
    [
        ("torch.Tensor.to", [X], {"dtype": "float32.__class__"}, "dtype"),
        ("torch.Tensor.__getitem__", [X], {"index": ("print()",)}, "index"),
        ("torch.add", [X, X], {"out": 1}, "out"),
        ("torch.Tensor.repeat", [X, 3], {}, "at most 1"),
        ("torch.neg", [np.uint32([1])], {}, "lacks uint32"),
        ("torch.fmod", [np.int32([-(2**31)]), np.int32([-1])], {}, "overflows"),
        (f"{F}.conv2d", [X, X], {"dilation": 0}, "dilation: 0 is wrong"),
        ("torch.gru", [X[0], X[0], X[0, 0], X[0, 0]], {}, "needs these"),
    ],
)
def test_bad_input_is_refused_with_its_cause(name, args, attrs, complaint):
    with pytest.raises(IllTyped, match=complaint):
        meaning(name, *args, **attrs)
