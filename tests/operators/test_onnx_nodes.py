"""How an ONNX node is held, written, validated, and judged by two implementations."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from relayfuzz.errors import BadInput
from relayfuzz.frontends.onnx import runtime
from relayfuzz.frontends.onnx.records import never, operator
from relayfuzz.operators import operators_of
from relayfuzz.program.graph import Node
from relayfuzz.reference.documented import violations
from relayfuzz.reference.evaluate import evaluate, evaluate_node
from relayfuzz.reference.traits import traits_of
from relayfuzz.reference.validate import plain_values
from relayfuzz.reference.value import Value
from relayfuzz.render.script import module_script
from relayfuzz.report.issue import Origin
from relayfuzz.shrink.shrinker import shrink


@pytest.fixture
def on_x(case_of):
    """Makes a case of these nodes, whose outputs start with y."""

    def make(*nodes, dtype="float32", shape=(1, 2, 2), more=""):
        names = [node.partition(":")[0] for node in nodes]
        return case_of(f"""
            source: onnx
            inputs: {{x: {{dtype: {dtype}, shape: {list(shape)}, data: [1, 2, 3, 4]}}}}
            nodes: {{{", ".join(nodes)}}}
            outputs: [{", ".join(name for name in names if name.startswith("y"))}]
            {more}""")

    return make


def source_of(case):
    return "\n".join(module_script(case).lines)


def test_a_setting_is_an_attribute_or_an_initializer_as_the_opset_has_it(on_x):
    old, new = (
        on_x(f"y: {{op: ReduceSum, args: x, attrs: {{axes: [2], opset: {n}}}}}") for n in (11, 13)
    )
    assert 'helper.make_node("ReduceSum", ["x"], ["y"], axes=[2])' in source_of(old)
    assert 'helper.make_node("ReduceSum", ["x", "y_axes"], ["y"])' in source_of(new)
    assert [plain_values(case.program)["y"].tolist() for case in (old, new)] == [[[[3], [7]]]] * 2


def test_an_omitted_input_leaves_a_gap(on_x):
    high = "constants: {c: {dtype: float32, shape: [], data: 2}}"
    case = on_x("y: {op: Clip, args: [x, c], attrs: {omitted: [1]}}", more=high)
    assert '["x", "", "c"]' in source_of(case)
    assert plain_values(case.program)["y"].ravel().tolist() == [1, 2, 2, 2]


def test_the_results_of_one_call_are_one_node(on_x):
    split = "{op: Split, args: x, attrs: {split: [1, 2, 1], outputs: 3}, item: %d}"
    source = source_of(on_x(f"y: {split % 2}", f"y0: {split % 0}", shape=[4]))
    assert source.count('"Split"') == 1
    assert '["y0", "y_unused1", "y"]' in source


def test_a_graph_attribute_reads_outer_values_by_number(on_x):
    arm = '"arm () => (float[4] $out) { $out = %s($0) }"'
    attrs = f"{{then_branch: {arm % 'Neg'}, else_branch: {arm % 'Abs'}}}"
    flag = "constants: {c: {dtype: bool, shape: [], data: true}}"
    case = on_x(f"y: {{op: If, args: [c, x], attrs: {attrs}, item: 0}}", shape=[4], more=flag)
    assert "y_out = Neg(x)" in source_of(case)
    assert plain_values(case.program)["y"].tolist() == [-1, -2, -3, -4]


@pytest.mark.parametrize(
    ("nodes", "words"),
    [
        (["y: {op: Not, args: x}"], "ONNX refuses it"),
        (["y: {op: Gelu, args: x}"], "give it `opset: 20`"),
        (["y: {op: Softmax, args: x, attrs: {axis: 3}}"], "ONNX refuses it"),
        (
            ["y: {op: ArgMax, args: x, attrs: {select_last_index: 1, opset: 11}}"],
            "version 11 has no",
        ),
        (["a: {op: Neg, args: x, attrs: {opset: 13}}", "y: {op: Abs, args: a}"], "one opset"),
        (["y: {op: Constant, args: x}"], "must be a constant"),
        (["y: {op: Tile, args: x, attrs: {repeats: [99999, 99999, 9]}}"], "past the limit"),
        (["y: {op: MaxPool, args: x, attrs: {kernel_shape: 2, strides: 0}, item: 0}"], "MaxPool"),
    ],
)
def test_an_invalid_model_is_refused_in_one_line(on_x, nodes, words):
    with pytest.raises(BadInput, match=words):
        on_x(*nodes)


def test_the_runtime_starts_again_after_a_death(on_x):
    on_x("y: {op: Neg, args: x}")
    child = runtime.runtime_of(os.getpid())
    child.process.kill()
    assert child.ask("run", b"", {}) == runtime.Refusal(runtime.DIED)
    assert evaluate(on_x("y: {op: Cosh, args: x}").program)["y"].judged.all()


def judged_by(op, x):
    noise = np.random.default_rng(0)
    return evaluate_node(op, Node(op.name, ("x",)), [Value.given(x)], 4, noise).judged.tolist()


def test_only_the_elements_on_which_the_references_disagree_are_unjudged():
    mistaken = operator("Relu", never, compute=lambda x, **_: np.abs(x))
    assert judged_by(mistaken, np.float32([-1, 2])) == [False, True]


def test_a_dtype_that_onnxruntime_lacks_is_checked_in_float32():
    x = np.float64([0.5, 2])
    right = operator("Atan", never)
    assert not violations(right, {}, [x])
    assert violations(operator("Atan", never, compute=lambda x, **_: np.tanh(x)), {}, [x])


def test_what_only_onnx_reference_takes_as_valid_is_skipped(on_x):
    case = on_x("y: {op: Clip, args: [x, x]}")
    assert violations(case.program.frontend.operators["Clip"], {}, [case.program.inputs["x"]] * 2)


@pytest.mark.parametrize(
    ("node", "dtype", "words"),
    [
        ("{op: Relu, args: x}", "float32", "onnx.reference and onnxruntime both give"),
        ("{op: ReduceL1, args: x}", "uint64", "onnx.reference alone gives"),
        ("{op: Softmax, args: x, attrs: {opset: 11}}", "float32", "onnxruntime alone gives"),
    ],
)
def test_a_report_says_which_implementations_it_rests_on(on_x, node, dtype, words):
    assert words in Origin.of(on_x(f"y: {node}", dtype=dtype)).reference


def test_the_opset_is_dropped_from_all_nodes_at_once_or_stays_as_it_is(on_x):
    nodes = [
        "a: {op: Exp, args: x, attrs: {opset: 11}}",
        "y: {op: Softmax, args: a, attrs: {opset: 11}}",
    ]
    case = on_x(*nodes)

    def opsets(case):
        return [node.attrs.get("opset") for node in case.program.nodes.values()]

    assert opsets(shrink(case, lambda c: c.program.ops == case.program.ops)) == [None, None]
    assert opsets(shrink(case, lambda c: (opsets(c)[-1] or 18) < 13)) == [11]
    assert "the opset is below 13" in traits_of(case)


def test_constants_may_be_nodes(on_x):
    case = on_x("y: {op: Clip, args: x, attrs: {min: 2}}")
    source = source_of(replace(case, run=replace(case.run, conversion="constant-nodes")))
    assert '"Constant", [], ["y_min"]' in source
    assert "initializer" not in source


def test_naming_the_frontend_does_not_import_onnx():
    code = (
        "import sys, relayfuzz.frontends.onnx, relayfuzz.cli.app; assert 'onnx' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_extent_is_a_formula_only_if_an_input_has_its_name(on_x):
    def source_with(extents):
        attrs = f"{{axes: [0, 1], extents: {extents}}}"
        return source_of(on_x(f"y: {{op: dynamic, args: x, attrs: {attrs}}}"))

    assert '["n", "n + 1", 2]' in source_with("[n, n+1]")
    assert '["m", "dim_n_plus_1", 2]' in source_with("[m, n+1]")


def test_an_optional_output_is_dropped_if_the_failure_does_not_need_it(on_x):
    case = on_x("y: {op: MaxPool, args: x, attrs: {kernel_shape: 1, outputs: 2}, item: 1}")
    (node,) = shrink(case, lambda c: c.program.ops == ["MaxPool"]).program.nodes.values()
    assert (node.attrs, node.item) == ({"kernel_shape": (1,)}, 0)


@pytest.mark.parametrize(
    ("attrs", "opset"),
    [
        ({"coordinate_transformation_mode": "half_pixel_symmetric"}, 19),
        ({"roi": (), "scales": ()}, 11),
    ],
)
def test_a_form_of_resize_is_not_carried_to_an_opset_that_lacks_it(attrs, opset):
    resize, args = operators_of("onnx")["Resize"], [np.ones((1, 1, 2, 2), "float32")]
    attrs = attrs | {"sizes": (1, 1, 4, 4)}
    assert not violations(resize, attrs | {"opset": opset}, args)
    assert violations(resize, attrs, args)


def test_a_drawn_loop_counts_with_a_scalar():
    loop, attrs = operators_of("onnx")["Loop"], {"body": (("i", "go"), (), ("go", "i"))}
    assert not violations(loop, attrs, [np.array(2), np.array(True)])
    assert violations(loop, attrs, [np.array([2]), np.array(True)])
