import math

import numpy as np
import pytest

from relayfuzz.casefile.load import load_case, parse_case
from relayfuzz.errors import BadInput

CLEAN = """\
version: 1
inputs:
  x: {dtype: float32, shape: [2, 2], data: [1, 2, 3, 4]}
nodes:
  y: {op: sum, args: [x], attrs: {axis: [0]}}
outputs: [y]
"""
BLOCK_STYLE = """
    op: sum
    args: [x]
    attrs:
      axis: (0,)"""


def edited(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"---\n{CLEAN}constants:\nrun:\n...\n".encode(),
        edited("[1, 2, 3, 4]", "[[1, 2], [3, 4]]").encode(),
        edited("[1, 2, 3, 4]", "[1e0, +2., '3', 0.4E1]").encode(),
        edited("axis: [0]", "axis: 0").encode(),
        edited("[2, 2]", "(2, 2)").replace("[0]", "(0,)").encode(),
        edited("[1, 2, 3, 4]", "[(1, 2), (3, 4)]").encode(),
        edited("[1, 2, 3, 4]", "((1, 2), (3, 4))").replace("[x]", "(x,)").encode(),
        edited("{op: sum, args: [x], attrs: {axis: [0]}}", BLOCK_STYLE).encode(),
        edited("args: [x]", "args: x").replace("[y]", "y").encode(),
    ],
)
def test_a_file_as_people_type_it_means_what_they_meant(tmp_path, text):
    program = parse_case(text, tmp_path / "case.yaml").program
    assert program.inputs["x"].tolist() == [[1, 2], [3, 4]]
    assert (program.nodes["y"].attrs, program.outputs) == ({"axis": (0,)}, ("y",))


@pytest.mark.parametrize(
    "name", ["in", "on", "0", "input.1", "null", "1e3", "007", "(1)", "()", "(a"]
)
def test_a_name_is_only_a_name(case_of, name):
    case = case_of(edited("  x:", f"  {name}:").replace("[x]", f"[{name}]"))
    assert list(case.program.inputs) == [name]


def test_numbers_may_be_spelt_as_in_python(case_of):
    x = case_of(edited("1, 2, 3, 4", "1e10, nan, -inf, .inf")).program.inputs["x"].ravel()
    np.testing.assert_equal(x, np.array([1e10, math.nan, -math.inf, math.inf], "float32"))
    whole = case_of(edited("float32", "int64").replace("1, 2, 3, 4", "1e10, 010, 0x10, 4.0"))
    assert whole.program.inputs["x"].ravel().tolist() == [10**10, 10, 16, 4]


def test_nodes_out_of_order_are_sorted(case_of):
    case = case_of(edited("nodes:\n", "nodes:\n  z: {op: exp, args: [y]}\n"))
    assert list(case.program.nodes) == ["y", "z"]


LAUGHS = "a0: &a0 [1, 1, 1, 1]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(30)
)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (edited("op: sum", "op: summ"), ":5: nodes.y.op: unknown relay operator 'summ'; did you"),
        (edited("shape:", "shap:"), ":3: inputs.x.shap: unknown key 'shap'; did you mean 'shape'?"),
        (edited("axis:", "axes:"), ":5: nodes.y.attrs: unknown attribute 'axes'; did you mean"),
        (edited("op: sum", "op: relay.sum"), "did you mean 'sum'?"),
        (edited("op: sum", "op: SUM"), "did you mean 'sum'?"),
        (edited("op: sum", "op: tvm.relay.op.nn.relu"), "did you mean 'nn.relu'?"),
        (edited("op: sum", "op: softmax"), "did you mean 'nn.softmax'?"),
        (edited("float32", "float"), "did you mean 'float16' or 'float32' or 'float64'?"),
        (edited("float32", "np.int8"), "did you mean 'int8'?"),
        (edited("[2, 2]", "(2, 2"), ":3: a ( is not closed"),
        (edited("float32", "flaot32"), "did you mean 'float32'?"),
        (edited("nodes:", "nodes:\n  y: {op: exp, args: [x]}"), ":6: duplicate key 'y', first on"),
        (edited("  y:", "  x:"), "already used in inputs"),
        (edited("[x]", "[w]"), ":5: nodes.y.args: unknown name 'w'"),
        (edited("[y]", "[z]"), ":6: outputs: unknown name 'z'"),
        (edited("[x]", "[y]"), "these nodes form a cycle: y -> y"),
        (edited(", 4]", "]"), ":3: inputs.x: shape [2, 2] needs 4 values, not 3"),
        (edited("[1, 2, 3, 4]", "[[1], [2, 3, 4]]"), "does not follow the shape"),
        (edited("float32", "int8").replace("4]", "400]"), "400 does not fit int8"),
        (edited("float32", "int8").replace("4]", "4.5]"), "4.5 does not fit int8"),
        (edited("float32", "int8").replace("4]", "1e999999999]"), "does not fit int8"),
        (edited("4]", "1e39]"), "1e39 is too large for float32"),
        (edited("[0]", "[2]"), "sum(float32[2, 2]): axis 2 is out of range for rank 2"),
        (edited("version: 1", "version: 2\nnovelty: 1"), "upgrade relayfuzz"),
        (edited("outputs: [y]\n", ""), "`outputs` is missing"),
        (edited("op: sum", "op: torch.sum"), "add `source: torch`"),
        (edited("[2, 2], data: [1, 2, 3, 4]", "[99999, 99999], seed: 0"), "past the limit"),
        (edited("[0]", "!!python/object/apply:os.getcwd []"), "plain data"),
        (edited("[0]", "\"__import__('os')\""), "axis: "),
        ("# Nothing here.\n", "the file is empty"),
        ("[1, 2]", "expected a mapping"),
        (f"```yaml\n{CLEAN}```\n", "remove the ``` lines"),
        (edited("inputs:\n", "inputs:\N{NO-BREAK SPACE}\n"), "no-break spaces"),
        ("a: [", ":2: this is not valid YAML"),
        (f"{CLEAN}---\n{CLEAN}", ":8: a second document"),
        pytest.param("[" * 100, "the nesting is past the limit", id="nesting"),
        pytest.param(LAUGHS, "past the limit of 4,194,304 values", id="aliases"),
        pytest.param(
            edited("nodes:\n", "nodes:\n" + "".join(f"  n{n}: {{op: exp}}\n" for n in range(2000))),
            "2001 nodes are past the limit of 2000",
            id="nodes",
        ),
    ],
)
def test_a_wrong_file_is_refused_with_its_place_and_cause(case_of, text, complaint):
    with pytest.raises(BadInput, match=r"^case\.yaml:\d+: ") as refusal:
        case_of(text)
    assert complaint in str(refusal.value)


def test_a_data_file_is_read_and_never_unpickled(tmp_path):
    (path := tmp_path / "case.yaml").write_text(edited("data: [1, 2, 3, 4]", "file: data.npz"))
    np.savez(tmp_path / "data.npz", x=np.eye(2, dtype="float32"))
    assert load_case(path).program.inputs["x"].tolist() == [[1, 0], [0, 1]]
    np.savez(tmp_path / "data.npz", x=np.array([print], object))
    with pytest.raises(BadInput, match=r"cannot read data\.npz"):
        load_case(path)


def test_an_archive_in_the_other_byte_order_is_read_in_this_machines(tmp_path):
    np.savez(tmp_path / "data.npz", x=np.array([1, 2], np.dtype("float32").newbyteorder()))
    (tmp_path / "case.yaml").write_text(
        "inputs: {x: {dtype: float32, shape: [2], file: data.npz}}\nnodes: {}\noutputs: x"
    )
    x = load_case(tmp_path / "case.yaml").program.inputs["x"]
    assert (x.dtype.isnative, x.tolist()) == (True, [1, 2])


@pytest.mark.parametrize(
    ("op", "attrs", "channels", "kernel_size"),
    [
        ("nn.conv2d", "{}", 4, (1, 2)),
        ("nn.conv2d", "{channels: 4}", 4, (1, 2)),
        ("nn.conv2d", "{data_layout: NHWC, kernel_layout: HWIO}", 2, (4, 4)),
        ("nn.conv2d_transpose", "{groups: 2}", 8, (1, 2)),
    ],
)
def test_a_convolution_takes_its_sizes_from_its_weight(case_of, op, attrs, channels, kernel_size):
    shape = [1, 4, 4, 1] if "NHWC" in attrs else [1, 4, 4, 4]
    case = case_of(f"""
        inputs:
          x: {{dtype: float32, shape: {shape}, seed: 0}}
          w: {{dtype: float32, shape: [4, 4, 1, 2], seed: 1}}
        nodes: {{w2: {{op: abs, args: w}}, y: {{op: {op}, args: [x, w2], attrs: {attrs}}}}}
        outputs: y""")
    found = case.program.nodes["y"].attrs
    assert (found["channels"], found["kernel_size"]) == (channels, kernel_size)


def test_a_case_that_would_take_too_much_memory_is_refused(tmp_path):
    names = [f"y{number}" for number in range(15)]
    nodes = ", ".join(f"{name}: {{op: copy, args: x}}" for name in names)
    (path := tmp_path / "case.yaml").write_text(
        "inputs: {x: {dtype: int8, shape: [16777216], seed: 0}}\n"
        f"nodes: {{{nodes}}}\noutputs: [{', '.join(names)}]"
    )
    with pytest.raises(BadInput, match=r"GiB, which is past the limit of 3\.5 GiB"):
        load_case(path)
