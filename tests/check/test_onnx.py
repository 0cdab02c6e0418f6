import pytest

from relayfuzz.errors import BadInput
from relayfuzz.report.page import write_page
from relayfuzz.store.known import Known
from relayfuzz.store.reading import read_campaign

onnx = pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")


@pytest.fixture
def saved(written):
    def save(graph):
        model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": 17]> {graph}')
        return written("model.onnx", model.SerializeToString())

    return save


SOUND = """g (float[N, 2] x) => (float[N, 2] y) <float[2] w = {2, 3}> {
    half = Constant <value = float {0.5}> ()
    scaled = Mul(x, w)
    y = Add(scaled, half) }"""


def test_a_sound_model_agrees_with_onnxruntime(saved, checked):
    report = checked(saved(SOUND), "3x2")
    assert (report.verdict, report.diagnoses) == ("agree", [])


def test_a_converters_fault_is_named_by_its_node_and_listed(saved, checked, status, tmp_path):
    graph = """g (float[8] x) => (float[8] y) <float top = {0.5}> {
        grown = Exp(x)
        clipped = Clip(grown, , top)  # With no minimum, the converter loses the maximum.
        y = Neg(clipped) }"""
    report = checked(saved(graph))
    assert (report.verdict, report.first_divergence.name) == ("wrong-result", "clipped")
    folder = tmp_path / "out" / report.most_severe.dir
    assert len(onnx.load(folder / "model.onnx").graph.node) == 1
    text = (folder / "report.md").read_text()
    assert "what onnxruntime gives" in text and "`model.onnx`, which is attached" in text
    (listed,) = status(tmp_path / "out")["findings"]
    assert (listed["id"], listed["source"], listed["hits"]) == (report.most_severe.id, "onnx", 1)
    assert listed["title"] == "from_onnx: wrong result in Clip"
    assert (
        "model.onnx</a>"
        in write_page(tmp_path / "out", read_campaign(tmp_path / "out"), Known([])).read_text()
    )


def test_a_converters_crash_is_filed_with_a_script_that_only_converts(saved, checked, tmp_path):
    graph = "g (float[2] x) => (float[2] y) <float ratio = {0.5}> { y = Dropout(x, ratio) }"
    finding = checked(saved(graph)).most_severe
    assert finding.title.startswith("from_onnx: crash in Dropout")
    script = (tmp_path / "out" / finding.dir / "repro.py").read_text()
    assert "TOPHUB_LOCATION" in script and "create_executor" not in script


def test_a_dynamic_axis_needs_an_input(saved, opened):
    with pytest.raises(BadInput, match=r"Give `x`, which is \?x2:float32 with --input"):
        opened(saved(SOUND))


def test_a_truncated_model_is_refused(saved, written, opened):
    with pytest.raises(BadInput, match="not a whole ONNX model"):
        opened(written("cut.onnx", saved(SOUND).read_bytes()[:40]))


def test_a_cast_out_of_range_is_never_a_finding(saved, checked):
    graph = """g (float[9] x) => (uint8[9] y) <float scale = {-1e6}> {
        huge = Mul(x, scale)
        y = Cast <to = 2> (huge) }"""
    assert not checked(saved(graph)).findings


@pytest.mark.parametrize(
    "graph",
    [
        """g (float[1, 1, 2, 2] x, float[1, 1, 4, 4] skip) => (float[1, 1, 4, 4] y)
        <float[4] scales = {1, 1, 2, 2}> { large = Resize(x, , scales) y = Add(large, skip) }""",
        """g (float[8] x) => (float[1] y)
        <float two = {2}> { squares = Pow(x, two) y = ReduceMean(squares) }""",
    ],
)
def test_a_scale_or_an_exponent_is_exact_and_leaves_the_output_judged(
    graph, saved, workspace, opened
):
    (loaded_model,) = opened(saved(graph))
    (expected,) = workspace.models.expected(loaded_model.models[0])
    assert not expected.unsure.any()


def test_a_shape_that_rounding_may_decide_leaves_the_output_unjudged(saved, workspace, opened):
    graph = """g (float[8] x) => (float[2, 4] y) <float[2] shares = {0.25, 0.5}> {
        size = Shape(x)
        real = Cast <to = 1> (size)
        scaled = Mul(real, shares)
        extents = Cast <to = 7> (scaled)
        y = Reshape(x, extents) }"""
    (loaded_model,) = opened(saved(graph))
    (expected,) = workspace.models.expected(loaded_model.models[0])
    assert expected.unsure.all()
