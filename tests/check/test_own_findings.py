"""A finding in a user's model is about that model, and gives none of it away."""

import io
import subprocess
import sys
import zipfile

import numpy as np
import torch

from benchmarks.planting import Fault, interpreter
from relayfuzz.casefile.load import load_case
from relayfuzz.shrink.anonymise import Anonymiser

WEIGHT, INPUT = 27182.75, 1618.125


def contents_of(folder):
    """Every file below the folder, and every member of those that are archives."""
    for path in (path for path in folder.rglob("*") if path.is_file()):
        yield path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
                yield from map(archive.read, archive.namelist())


def leaks(folder, *secrets):
    numbers = [s for s in secrets if isinstance(s, float)]
    marks = [str(s).partition(".")[0].encode() if s in numbers else s.encode() for s in secrets]
    marks += [np.float32(number).tobytes() for number in numbers]
    return {mark for mark in marks for contents in contents_of(folder) if mark in contents}


def test_two_models_with_like_faults_each_get_their_own_finding(tmp_path, checked):
    for name in ("cumsum", "prod", "cumsum"):
        function = getattr(torch, name)
        traced = torch.jit.trace(lambda x, f=function: f(x, 0), torch.ones(2, dtype=torch.int8))
        traced.save(str(path := tmp_path / f"{name}.pt"))
        finding = checked(path, "2:int8").most_severe
        assert f"torch.{name} (int8)" in finding.title
        assert f"torch.{name}(" in (tmp_path / "out" / finding.dir / "repro.py").read_text()
    assert len(list((tmp_path / "out/findings").iterdir())) == 2


def test_a_cast_to_bool_stays_one(traced, checked):
    finding = checked(traced(lambda x: x.neg().to(torch.bool), (3,)), "3").most_severe
    assert finding.title == "from_pytorch: wrong dtype in torch.Tensor.to (float32, to bool)"


def test_a_wide_shift_stays_one(written, checked, tmp_path):
    text = "def @main(%x: Tensor[(4), int64]) { left_shift(negative(%x), 777i64) }"
    finding = checked(written("model.txt", text), executors=("debug", "graph", "vm")).most_severe
    program = load_case(tmp_path / "out" / finding.dir / "case.yaml").program
    (node,) = program.nodes.values()
    assert (finding.kind, program.leaves[node.args[1]].tolist()) == ("undefined", 777)


class Normalised(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = torch.nn.Parameter(torch.full((2, 1), WEIGHT))

    def forward(self, x):
        return torch._weight_norm(x, self.gain, 0).neg()


def test_layers_without_a_record_are_filed_with_generated_values_and_no_path(cli, traced, tmp_path):
    np.save(tmp_path / "x.npy", np.float32([[INPUT, 2], [3, INPUT]]))
    python = interpreter(tmp_path, Fault("aten::_weight_norm", "off"))
    options = ["--input", tmp_path / "x.npy", "--tvm-python", python, "--out", tmp_path / "out"]
    assert cli("check", traced(Normalised(), (2, 2)), *options).returncode == 1
    (folder,) = (tmp_path / "out/findings").iterdir()
    assert "torch.ops.aten._weight_norm" in (folder / "case.yaml").read_text()
    assert not leaks(tmp_path / "out", WEIGHT, INPUT, str(tmp_path), "test_own_findings")
    assert b"Not equal" in subprocess.run([python, folder / "repro.py"], capture_output=True).stderr


def test_a_failure_that_needs_the_users_values_keeps_them_out_of_the_report(
    written, checked, tmp_path
):
    """The fault is TVM's own: a pixel is read through float32, which cannot hold this one."""
    np.save(tmp_path / "x.npy", np.int32([[[[2**24 + 1 + 2 * 271828]]]]))
    text = "def @main(%x: Tensor[(1, 1, 1, 1), int32]) { \n"
    text += "nn.upsampling(%x, scale_h=2f, scale_w=2f) }"
    finding = checked(written("model.txt", text), str(tmp_path / "x.npy")).most_severe
    out, secret = tmp_path / "out", str(2**24 + 1 + 2 * 271828)
    assert finding.is_private
    assert "left out of this report" in (out / finding.dir / "report.md").read_text()
    assert not leaks(out / "findings", secret[:-1])
    assert secret[:-1].encode() not in (out / "campaign.sqlite").read_bytes()
    assert secret in (out / finding.private_dir / "case.yaml").read_text()
    script = [sys.executable, out / finding.private_dir / "repro.py"]
    assert b"AssertionError" in subprocess.run(script, capture_output=True).stderr


def test_a_value_that_occurs_in_a_made_up_input_is_still_the_users():
    made_up = np.random.default_rng(0).standard_normal(50_000).astype("float16")
    anonymiser = Anonymiser(made_up=[made_up])
    assert (anonymiser.is_public(made_up), anonymiser.is_public(made_up[:4])) == (True, False)


def test_a_scalar_with_many_digits_is_a_weight(written, opened):
    text = "def @main(%x: float32) { add(multiply(%x, 0.044715f), 0.7312894f) }"
    (imported,) = opened(written("model.txt", text))
    assert np.unique(imported.literals) == [np.float32(0.044715)]
    assert imported.anonymiser() and not imported.file.is_public


class Scaled(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = torch.nn.Parameter(torch.tensor(WEIGHT))

    def forward(self, x):
        return x * float(self.gain)


def test_a_number_taken_out_of_a_weight_does_not_pass_for_code(opened, tmp_path):
    torch.jit.script(Scaled()).save(str(tmp_path / "model.pt"))
    (imported,) = opened(tmp_path / "model.pt", "3")
    assert str(WEIGHT) not in str(imported.translations[0].layers)
