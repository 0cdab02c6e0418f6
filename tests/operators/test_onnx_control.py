"""ONNX's `If`, `Loop` and `Scan`: what their bodies mean, and how they shrink."""

from pathlib import Path

import pytest

from relayfuzz.casefile.load import parse_case
from relayfuzz.errors import BadInput
from relayfuzz.frontends.onnx.operators.control.bodies import Body
from relayfuzz.reference.evaluate import evaluate
from relayfuzz.shrink.shrinker import shrink

HEAD = """
source: onnx
inputs:
  x: {dtype: float32, shape: [2, 3], data: [1, 2, 3, 4, 5, 6]}
  w: {dtype: float32, shape: [2], data: [10, 20]}
  n: {dtype: int64, shape: [], data: [3]}
  flag: {dtype: bool, shape: [], data: [1]}
outputs: y
nodes:
"""
LOOP = """
  y:
    op: Loop
    args: [n, flag, w, x, w]
    item: {item}
    attrs:
      body:
      - [i, go, a, b]
      - - [[s], Add, [a, $0], []]
        - [[t], Neg, [b], []]
        - [[u], Softmax, [t], [[axis, 0]]]
      - [go, s, u, s]
"""
SCAN = """
  y:
    op: Scan
    args: [w, x]
    item: 1
    attrs:
      body: [[a, item], [[[s], Add, [a, item], []]], [s, s]]
      num_scan_inputs: 1
      scan_input_axes: [-1]
      scan_input_directions: [1]
      scan_output_axes: [1]
      scan_output_directions: [1]
"""
IF = """
  y:
    op: If
    args: [flag, x]
    item: 0
    attrs:
      then_branch: [[], [[[a], {first}, [$0], []], [[b], {second}, [a], []]], [b]]
      else_branch: [[], [], [$0]]
"""


def case_of(nodes):
    return parse_case((HEAD + nodes).encode(), Path("case.yaml"))


def value_of(nodes):
    return evaluate(case_of(nodes).program)["y"]


def test_a_loop_gives_what_its_body_gave_in_each_round():
    value = value_of(LOOP.format(item=2))
    assert value.native.tolist() == [[20, 40], [30, 60], [40, 80]]
    assert value.judged.all()


def test_a_scan_heeds_its_axes_and_directions():
    value = value_of(SCAN)
    assert value.native.tolist() == [[16, 15, 13], [35, 31, 26]]
    assert value.judged.all()


def test_the_nodes_of_a_body_set_the_tolerance():
    assert value_of(IF.format(first="Neg", second="Abs")).exact
    assert value_of(IF.format(first="Neg", second="Exp")).tolerance.all()


def test_a_jump_in_a_body_that_rounding_decides_is_unjudged():
    judged = value_of(IF.format(first="Sqrt", second="Floor")).judged
    assert judged.ravel().tolist() == [False, True, True, False, True, True]


def test_a_condition_that_rounding_decides_leaves_the_result_undefined():
    condition = """
  first: {op: GatherND, args: x, attrs: {indices: [0, 0]}}
  root: {op: Sqrt, args: first}
  doubt: {op: Less, args: [root, first]}"""
    assert value_of(
        condition + IF.format(first="Neg", second="Abs").replace("flag", "doubt")
    ).left_domain


def test_a_graph_may_be_text_instead():
    branch = '"g () => (float[2] $out) {{ $out = {}($0) }}"'
    attrs = f"{{then_branch: {branch.format('Neg')}, else_branch: {branch.format('Abs')}}}"
    node = f"  y: {{op: If, args: [flag, w], attrs: {attrs}, item: 0}}"
    assert value_of(node).native.tolist() == [-10, -20]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("[a, $0]", "[a, q]", "no value 'q'"),
        ("[a, $0]", "[a, $9]", "an argument for each outer value"),
        ("Neg", "Nag", "cannot have the operator 'Nag'"),
        ("[axis, 0]", '["print()", 0]', "attribute"),
        ("Softmax, [t], [[axis, 0]]", "Transpose, [t], []", "changes its shape"),
    ],
)
def test_a_faulty_body_is_refused_in_words(old, new, complaint):
    with pytest.raises(BadInput, match=complaint):
        case_of(LOOP.format(item=0).replace(old, new))


def test_an_endless_loop_is_refused():
    body = "[[i, go, a], [], [go, a]]"
    with pytest.raises(BadInput, match="more than 500 rounds"):
        case_of(
            f"  y: {{op: Loop, args: [flag, w], attrs: {{omitted: [0], body: {body}}}, item: 0}}"
        )


def operators_in(case):
    nodes = case.program.nodes.values()
    bodies = [Body.of(node.attrs["body"]) for node in nodes if "body" in node.attrs]
    return [*case.program.ops, *(statement.op for body in bodies for statement in body.statements)]


def test_a_fault_of_an_operator_in_a_body_shrinks_to_that_operator():
    shrunk = shrink(case_of(LOOP.format(item=1)), lambda case: "Softmax" in operators_in(case))
    assert shrunk.program.ops == ["Softmax"]


def test_a_fault_that_needs_the_loop_shrinks_to_a_body_of_one_node_and_one_state():
    case = case_of(LOOP.format(item=1))
    shrunk = shrink(case, lambda case: {"Loop", "Neg"} <= set(operators_in(case)))
    assert operators_in(shrunk) == ["Loop", "Neg"]
    assert len(Body.of(shrunk.program.nodes["y"].attrs["body"]).inputs) == 3


def test_a_scan_loses_a_scanned_input_that_its_body_does_not_read():
    body = "[[a, b], [[[s], Neg, [b], []]], [s]]"
    attrs = f"{{body: {body}, num_scan_inputs: 2, scan_input_directions: [0, 1]}}"
    case = case_of(f"  y: {{op: Scan, args: [w, x], attrs: {attrs}, item: 0}}")
    shrunk = shrink(case, lambda case: operators_in(case) == ["Scan", "Neg"])
    assert shrunk.program.nodes["y"].args == ("x",)
