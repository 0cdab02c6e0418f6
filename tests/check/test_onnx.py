import json

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from benchmarks.planting import edited_tvm
from relayfuzz.casefile.load import load_case
from relayfuzz.errors import BadInput
from relayfuzz.judge.judging import judge
from tests.check.test_own_findings import WEIGHT, leaks


def model_of(graph, opset=17, **weights):
    opsets = f'"": {opset}, "com.microsoft": 1, "local": 1'
    model = onnx.parser.parse_model(f"<ir_version: 10, opset_import: [{opsets}]> {graph}")
    model.graph.initializer.extend(map(numpy_helper.from_array, weights.values(), weights))
    return model


@pytest.fixture
def saved(written):
    return lambda *args, **more: written("model.onnx", model_of(*args, **more).SerializeToString())


@pytest.fixture
def data(tmp_path):
    def save(name, x):
        np.save(path := tmp_path / f"{name}.npy", x)
        return f"{name}={path}"

    return save


SOUND = """g (float[N, 2] x, float[2] w) => (float[N, 2] y) <float[2] w = {2, 3}> {
    half = Constant <value = float {0.5}> ()
    scaled = Mul(x, w)
    y = Add(scaled, half) }"""


@pytest.mark.parametrize("opset", [6, 17])
def test_a_sound_model_agrees(opset, saved, checked):
    graph = SOUND if opset > 6 else "g (float[N, 2] x) => (float[N, 2] y) { y = Softmax(x) }"
    report = checked(saved(graph, opset), "3x2")
    assert (report.verdict, report.diagnoses, report.not_covered) == ("agree", [], "")


def test_a_converters_fault_is_named_shrunk_and_replayable_without_the_weights(
    written, checked, worker, tmp_path
):
    model = model_of(f"""g (float[8] x) => (float[8] y) <float top = {{{-WEIGHT}}}> {{
        grown = Exp(x)
        secret_sum = Clip(grown, , top)  # With no minimum, the converter loses the maximum.
        y = Neg(secret_sum) }}""")
    model.graph.node[1].name = "/block.0/Clip"
    model.graph.node[1].doc_string = "/home/someone/train.py(12): forward"
    report = checked(written("model.onnx", model.SerializeToString()))
    assert (report.verdict, report.first_divergence.name) == ("wrong-result", "/block.0/Clip")
    case = load_case(tmp_path / "out" / report.most_severe.dir / "case.yaml")
    assert (case.program.ops, judge(worker, case).verdict) == (["Clip"], "wrong-result")
    assert not leaks(tmp_path / "out", -WEIGHT, "someone")


def test_a_converters_crash_is_shrunk_to_its_node(saved, checked):
    graph = """g (float[2] x) => (float[2] y) {
        half = Constant <value_float = 0.5> ()
        y = Mul(x, half) }"""
    report = checked(saved(graph))
    assert (report.verdict, report.most_severe.ops) == ("crash", ["Constant"])


def test_an_attention_mask_leaves_the_layers_after_it_judged(saved, data, cli, tmp_path):
    graph = """g (float[4, 12] x, int64[1, 12] mask) => (float[4, 16] y)
        <float one = {1}, float lowest = {-3.4028235e38}> {
        kept = Cast <to = 1> (mask)
        dropped = Sub(one, kept)
        bias = Mul(dropped, lowest)
        scores = Add(x, bias)
        shares = Softmax <axis = -1> (scores)
        y = MatMul(shares, w) }"""
    path = saved(graph, 13, w=np.random.default_rng(0).normal(size=(12, 16)).astype("float32"))
    file, line = "topi/x86/dense_alter_op.py", "packw_bn = cfg"
    python = edited_tvm(tmp_path, file, line, f"inputs = [-inputs[0], inputs[1]]; {line}")
    mask = data("mask", np.int64([[1] * 7 + [0] * 5]))
    options = ["--input", mask, "--tvm-python", python, "--out", tmp_path / "out", "--json"]
    report = json.loads(cli("check", path, *options).stdout)
    assert (report["verdict"], report["first_divergence"]) == ("wrong-result", "y")


def test_a_depth_and_a_scale_are_judged_on_the_users_own_values(saved, data, checked):
    graph = """g (float[1, 1, 2, 2] x, float[4] scales, int64[3] ids, float depth)
        => (float[1, 1, ?, ?] y, float[3, ?] hot) <float[2] ends = {0, 1}> {
        y = Resize(x, , scales)
        hot = OneHot(ids, depth, ends) }"""
    given = data("scales", np.float32([1, 1, 2, 2])), data("depth", np.float32(9))
    report = checked(saved(graph), *given, executors=("vm",))
    assert (report.verdict, report.not_covered) == ("agree", "")
    assert report.share.judged_elements == report.share.elements == 16 + 27


def test_an_operator_that_onnxruntime_lacks_is_held_against_the_other_reference(saved, checked):
    graph = "g (double[4] x) => (double[4] y) { y = Atan(x) }"  # It has Atan for float32 alone.
    report = checked(saved(graph))
    assert (report.verdict, report.not_covered) == ("agree", "")


@pytest.mark.parametrize(
    "nodes",
    [
        "y = com.microsoft.BiasGelu(x, w)",
        """pair = SequenceConstruct(x, x)
           sum = ConcatFromSequence <axis = 0, new_axis = 1> (pair)
           y = ReduceMax <axes = [0], keepdims = 0> (sum)""",
        """r = Relu(x)
           y = If(flag) <
               then_branch = a () => (float[1, 2, 3] t) <float[3] v = {0.123456, 2, 3}> {
                   t = Add(r, v) },
               else_branch = b () => (float[1, 2, 3] e) { e = Mul(r, w) }>""",
    ],
)
def test_other_domains_sequences_and_subgraphs_are_programs_too(nodes, saved, opened, checked):
    graph = f"g (float[1, 2, 3] x, bool flag) => (float[1, 2, 3] y) {{ {nodes} }}"
    (model,) = opened(path := saved(graph, w=np.float32([0.3, -1, 2])))
    assert not model.translations[0].lacking
    assert "0.123456" not in repr(model.translations[0].program.nodes)
    report = checked(path, executors=("vm",))
    assert (report.verdict, report.not_covered) == ("agree", "")


def test_a_local_function_is_declined_by_tvm_and_its_body_is_still_judged(saved, checked):
    graph = """g (float[8] x) => (float[8] y) { y = local.Capped(x) }
        <domain: "local", opset_import: ["": 17]>
        Capped (a) => (b) {
            top = Constant <value = float {-5}> ()
            c = Exp(a)
            b = Clip(c, , top) }"""
    report = checked(saved(graph))
    assert report.most_severe.ops == ["Clip"]
    assert "Capped" in report.results[next(iter(report.results))].note


def test_an_input_that_is_no_tensor_is_not_covered_and_the_rest_is_judged(saved, checked):
    graph = """g (seq(float[2]) xs, float[2] x) => (int64 n, float[2] y) {
        n = SequenceLength(xs)
        y = Relu(x) }"""
    report = checked(saved(graph))
    assert (report.verdict, report.share.judged_elements > 0) == ("agree", True)
    assert "its input `xs` is a sequence" in report.not_covered


def test_a_sequence_that_is_an_output_is_judged_whole(saved, checked):
    graph = "g (float[2] x) => (seq(float[2]) ys) { y = Neg(x) ys = SequenceConstruct(x, y) }"
    report = checked(saved(graph))
    assert (report.verdict, report.share.elements) == ("agree", 2 * 4)


def test_an_operator_that_no_reference_has_never_passes(saved, checked):
    report = checked(saved("g (float[2] x) => (float[2] y) { y = local.Relu(x) }"))
    assert report.verdict == "inconclusive"
    assert "can run its Relu `y`" in report.not_covered


def test_a_weight_that_no_program_holds_is_not_covered_and_stays_private(written, opened):
    graph = "g (float[2] x) => (float[2] y) { d = DequantizeLinear(w, s) y = Add(x, d) }"
    model = model_of(graph, 21, s=np.array(0.5, "float32"))
    model.graph.initializer.append(onnx.helper.make_tensor("w", onnx.TensorProto.INT4, [2], [1, 7]))
    (imported,) = opened(written("model.onnx", model.SerializeToString()))
    assert set(imported.gaps) == {"relayfuzz cannot express its DequantizeLinear"}
    assert (imported.translations[0].program.ops, imported.file.is_public) == (["Add"], False)


def test_a_cast_out_of_range_is_never_a_wrong_result(saved, checked):
    graph = """g (float[9] x) => (uint8[9] y) <float scale = {-1e6}> {
        huge = Mul(x, scale)
        y = Cast <to = 2> (huge) }"""
    assert checked(saved(graph)).verdict != "wrong-result"


def test_a_shape_that_is_computed_in_floats_is_no_false_alarm(saved, checked):
    graph = """g (float[10] x) => (float[2, 5] y) <float[2] shares = {0.2, 0.5}> {
        size = Shape(x)
        real = Cast <to = 1> (size)
        scaled = Mul(real, shares)
        extents = Cast <to = 7> (scaled)
        y = Reshape(x, extents) }"""
    assert not checked(saved(graph)).findings


def test_external_data_is_read_and_its_loss_is_named(tmp_path, opened, checked):
    model = model_of("g (float[9] x) => (float[9] y) { y = Add(x, w) }", w=np.ones(9, "float32"))
    path, options = tmp_path / "model.onnx", {"location": "weights.bin", "size_threshold": 0}
    onnx.save(model, path, save_as_external_data=True, **options)
    assert checked(path).verdict == "agree"
    (tmp_path / "weights.bin").unlink()
    with pytest.raises(BadInput, match=r"external data cannot be read.*weights\.bin"):
        opened(path)


def test_a_dynamic_axis_needs_an_input(saved, opened):
    with pytest.raises(BadInput, match=r"Give `x`, which is \?x2:float32 with --input"):
        opened(saved(SOUND))


def test_a_truncated_model_is_refused(saved, written, opened):
    with pytest.raises(BadInput, match="not a whole ONNX model"):
        opened(written("cut.onnx", saved(SOUND).read_bytes()[:40]))


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ("y = Relu <slope = 2> (x)", "not valid ONNX.*slope"),
        ("y = Relu(nothing)", "not valid ONNX.*nothing"),
        ("z = Relu(x)", "no node gives its output `y`"),
        ("i = Cast <to = 7> (x) y = Add(x, i)", "not valid ONNX.*int64"),
        ("i = Constant <value = int64[2] {0, 7}> () y = Gather(x, i)", "Gather `y`.*bounds"),
    ],
)
def test_an_invalid_model_is_refused_with_the_cause(nodes, cause, saved, opened):
    with pytest.raises(BadInput, match=cause):
        opened(saved(f"g (float[2] x) => (float[2] y) {{ {nodes} }}"))


def test_a_scripts_onnx_model_is_checked_with_the_inputs_of_its_module(written, opened):
    script = """
import numpy as np, onnx
from tvm import relay
model = onnx.parser.parse_model('<ir_version: 8, opset_import: ["": 17]> '
    'g (float[N] x) => (float[N] y) { y = Relu(x) }')
mod, _ = relay.frontend.from_onnx(model, {"x": (3,)})
relay.create_executor("debug", mod).evaluate()(np.float32([1, -2, 3]))
"""
    converted, _ = opened(written("post.py", script))
    (translation,) = converted.translations
    assert (translation.program.ops, converted.own_sets) == (["Relu"], 1)
    assert translation.program.inputs["x"].tolist() == [1, -2, 3]
