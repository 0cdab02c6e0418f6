import math
import re

import pytest

from relayfuzz.judge.judging import judge

F = "torch.nn.functional"


def one_node(op, types, attrs):
    """`types` are written as `float32[2, 3] int64[]`, and all the data is ones."""
    inputs = {
        f"x{i}": f"{{dtype: {dtype}, shape: [{shape}], data: {[1] * size(shape)}}}"
        for i, (dtype, shape) in enumerate(re.findall(r"(\w+)\[(.*?)\]", types))
    }
    return f"""
        source: {"torch" if op.startswith("torch") else "relay"}
        inputs: {{{", ".join(f"{name}: {entry}" for name, entry in inputs.items())}}}
        nodes: {{y: {{op: {op}, args: [{", ".join(inputs)}], attrs: {{{attrs}}}}}}}
        outputs: y"""


def size(shape):
    return math.prod(map(int, re.findall(r"\d+", shape)))


@pytest.mark.parametrize(
    ("op", "types", "attrs", "rule"),
    [
        ("torch.index_select", "float32[2] int64[]", "dim: 0", "the index has rank 1"),
        ("torch.gather", "float32[2] int64[]", "dim: 0", "one rank"),
        ("torch.any", "float32[2]", "dim: []", "not an empty list"),
        (f"{F}.adaptive_avg_pool2d", "float32[2, 2]", "output_size: 1", "rank 3 or 4"),
        (f"{F}.avg_pool2d", "float32[1, 1, 2, 2]", "kernel_size: [1]", "one number, or 2"),
        (f"{F}.conv_transpose1d", "float32[1, 1, 1] float32[1, 1, 1] int32[1]", "", "one dtype"),
        (f"{F}.linear", "float32[1, 2] float32[3, 2] float32[1]", "", "the bias"),
        (f"{F}.nll_loss", "float32[2] int64[1]", "", "the target"),
        (f"{F}.mse_loss", "float32[2] int64[2]", "", "one dtype"),
        ("gather", "float32[2] int32[0]", "axis: 0", "not empty"),
        ("dyn.nn.upsampling", "float32[1,1,1,1,2] float32[] float32[]", "layout: NCHW2c", "blocks"),
    ],
)
def test_a_form_that_the_documentation_rules_out_opens_and_is_no_finding(
    worker, case_of, op, types, attrs, rule
):
    judgement = judge(worker, case_of(one_node(op, types, attrs)))
    assert judgement.verdict == "unsupported"
    assert all(rule in result.note for result in judgement.results.values())


@pytest.mark.parametrize(
    ("op", "types", "attrs", "verdict"),
    [
        ("torch.index_select", "float32[2] int64[1]", "dim: 0", "agree"),
        (f"{F}.avg_pool2d", "float32[1, 1, 2, 2]", "kernel_size: [1, 1]", "agree"),
        (f"{F}.nll_loss", "float32[2] int64[]", "", "crash"),
    ],
)
def test_its_documented_neighbour_is_judged(worker, case_of, op, types, attrs, verdict):
    assert judge(worker, case_of(one_node(op, types, attrs))).verdict == verdict


def test_graph_normal_form_is_not_asked_to_keep_a_write(worker, case_of):
    case = case_of(one_node("ref", "bool[] float32[2] float32[2]", ""))
    assert judge(worker, case).verdict == "agree"
    assert judge(worker, case.with_run(passes=("ToGraphNormalForm",))).verdict == "unsupported"


def test_a_convolution_is_not_asked_to_take_dynamic_channels(worker, case_of):
    case = case_of("""
        inputs: {x: {dtype: float32, shape: [3, 2, 2, 2], seed: 0}}
        constants: {w: {dtype: float32, shape: [2, 2, 1, 1], seed: 1}}
        nodes:
          batch: {op: dynamic, args: x}
          called: {op: call, args: [batch, batch]}
          y: {op: nn.conv2d, args: [called, w], attrs: {channels: 2, kernel_size: [1, 1]}}
        outputs: y""")
    assert judge(worker, case).verdict == "unsupported"
