import numpy as np
import pytest

from relayfuzz.casefile.load import load_case
from relayfuzz.judge.judging import judge
from tests.check.test_onnx import SOUND, model_of

COMPRESS = """g (float[3, 4] x, bool[4] keep) => (float[3, ?] y) <float[3] bias = {1, 2, 3}> {
    grown = Exp(x)
    chosen = Compress <axis = 1> (grown, keep)
    biased = Add(chosen, bias)
    y = Relu(biased) }"""
KEEP = np.array([True, False, True, True])


@pytest.fixture
def saved(tmp_path):
    def save(graph):
        (path := tmp_path / "model.onnx").write_bytes(model_of(graph).SerializeToString())
        return path

    return save


def test_a_sound_model_agrees_with_its_symbolic_dimensions_kept(saved, imported, checked):
    (model,) = imported(saved(SOUND), "3x2")
    assert "mod = from_onnx(model)" in model.file.lines
    assert model.translations[0].program.ops == ["dynamic", "Mul", "Add"]
    report = checked(model)
    assert (report.verdict, report.diagnoses, report.not_covered) == ("agree", [], "")


def test_a_symbol_with_two_sizes_is_fixed_and_no_false_alarm(saved, imported, checked):
    graph = "g (float[N] a, float[N] b) => (float[?] y) { y = Concat <axis = 0> (a, b) }"
    report = checked(*imported(saved(graph), "2", "3"))
    assert report.verdict == "agree"
    assert "in place of the model's symbolic dimensions" in report.diagnoses[0]


def test_an_add_after_compress_is_a_shrunk_finding(
    saved, imported, checked, relax_worker, tmp_path
):
    np.save(tmp_path / "keep.npy", KEEP)
    report = checked(
        *imported(saved(COMPRESS), f"keep={tmp_path / 'keep.npy'}"), ("bytecode", "compiled")
    )
    assert len(report.findings) == 1
    case = load_case(tmp_path / "out" / report.most_severe.dir / "case.yaml")
    assert (case.program.ops[0], len(case.program.ops)) == ("Compress", 2)
    assert judge(relax_worker, case).verdict == report.verdict == "crash"


def test_a_script_gives_its_onnx_model_with_the_inputs_of_its_reference(imported, tmp_path):
    (tmp_path / "model.onnx").write_bytes(model_of(COMPRESS).SerializeToString())
    (tmp_path / "post.py").write_text(f"""
import numpy as np, onnx, onnxruntime
from tvm.relax.frontend.onnx import from_onnx
path = {str(tmp_path / "model.onnx")!r}
feeds = {{"x": np.ones((3, 4), "float32"), "keep": np.array({KEEP.tolist()})}}
onnxruntime.InferenceSession(path).run(None, feeds)
from_onnx(onnx.load(path), keep_params_in_input=True)
""")
    (model,) = imported(tmp_path / "post.py")
    assert model.translations[0].program.inputs["keep"].tolist() == KEEP.tolist()
    assert model.gaps == ["it was checked without the script's keep_params_in_input"]
