import subprocess
import sys
import warnings
import zipfile
from pathlib import Path

import numpy as np
import pytest
import torch
from torch import nn

from relayfuzz.backends.relay import BACKEND as RELAY
from relayfuzz.casefile.dump import dump_case
from relayfuzz.casefile.load import load_case, parse_case
from relayfuzz.program.case import Case
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.validate import plain_values
from relayfuzz.render.script import module_script


class Block(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


class Network(nn.Module):
    def __init__(self, *blocks):
        super().__init__()
        self.blocks = nn.ModuleList(b if isinstance(b, nn.Module) else Block(b) for b in blocks)

    def forward(self, x):
        for block in self.blocks:
            x = block(x)
        return x


def rewritten(path, old, new):
    """The archive with some bytes replaced, in its code or in its pickles."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in contents for contents in members.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, contents in members.items():
            archive.writestr(name, contents.replace(old, new))
    return path


def test_a_sound_model_agrees_on_every_executor_and_on_the_exported_library(traced, checked):
    model = Network(nn.Linear(4, 3), nn.ReLU(inplace=True), lambda x: x.view(x.size(0) * 3))
    report = checked(traced(model.eval(), (2, 4)), "2x4", executors=RELAY.all_executors)
    assert (report.verdict, report.first_divergence, report.diagnoses) == ("agree", None, [])
    assert {row["executor"]: row["status"] for row in report.engines} == dict.fromkeys(
        RELAY.all_executors, "ok"
    )


def test_a_fault_that_later_layers_damp_is_named_and_shrunk(traced, checked, tmp_path):
    model = Network(torch.exp, lambda x: torch.add(x, x, alpha=3), lambda x: x.clamp(max=0))
    report = checked(traced(model, (2,)), "2")
    assert (report.verdict, report.first_divergence.name) == ("wrong-result", "blocks.1")
    assert report.most_severe.ops == ["torch.add"]
    assert (report.outputs, report.first_divergence.reaches_outputs) == ("agree", False)
    assert report.title.startswith("the outputs are right, but")
    assert "not in the outputs" in report.engines[0]["note"]
    assert (tmp_path / "out" / "findings" / report.most_severe.id / "case.yaml").exists()


def test_a_write_through_a_view_is_shrunk_as_one(traced, checked, tmp_path):
    def through_a_view(x):
        y = x.exp()
        y[0].mul_(3)  # The converter does not see that this changes y.
        return y.neg()

    report = checked(traced(Network(through_a_view, torch.abs), (2,)), "2")
    assert (report.verdict, report.first_divergence.name) == ("wrong-result", "blocks.0")
    folder = tmp_path / "out" / "findings" / report.most_severe.id
    assert report.most_severe.ops == ["torch.ops.aten.mul_.Tensor"]
    assert load_case(folder / "case.yaml").program.nodes["out"].attrs["through"]
    ended = subprocess.run([sys.executable, folder / "repro.py"], capture_output=True, text=True)
    assert "Not equal to tolerance" in ended.stderr


def test_rounding_that_decides_a_jump_is_no_finding(traced, checked):
    model = Network(lambda x: torch.sign((x + 1000.0 + 0.1) - (x + 1000.1)))
    report = checked(traced(model, (16,)), "16")
    assert not report.findings


def test_an_operator_that_the_converter_lacks_is_unsupported(traced, checked):
    report = checked(traced(Network(torch.lgamma), (2,)), "2")
    assert report.verdict == "unsupported"
    assert "aten::lgamma" in report.title


def test_training_mode_is_diagnosed_and_is_no_finding(traced, checked):
    report = checked(traced(Network(nn.BatchNorm1d(3), nn.Dropout()).train(), (4, 3)), "4x3")
    dropout, batch_norm = report.diagnoses
    assert dropout.startswith("Dropout was traced in training mode, in blocks.1.")
    assert batch_norm.startswith("Batch normalisation was traced in training mode, in blocks.0.")
    assert "model.eval()" in dropout and "model.eval()" in batch_norm
    assert report.verdict == "agree"


def test_a_baked_device_is_diagnosed_and_the_model_is_checked_on_the_cpu(traced, checked):
    path = traced(Network(lambda x: x + torch.ones(2, device=x.device)), (2,))
    report = checked(rewritten(path, b'torch.device("cpu")', b'torch.device("cuda:0")'), "2")
    assert report.diagnoses[0].startswith("The device cuda:0 is baked into the trace, in blocks.0")
    assert report.verdict == "agree"


def test_weights_saved_on_cuda_load_without_one(traced, opened):
    path = rewritten(traced(nn.Linear(2, 2), (1, 2)), b"\x03\0\0\0cpu", b"\x06\0\0\0cuda:0")
    with (
        pytest.raises(RuntimeError, match=r"CUDA|NVIDIA"),
        warnings.catch_warnings(action="ignore"),
    ):
        torch.jit.load(path)
    (imported,) = opened(path, "1x2")
    assert [layer.op for layer in imported.translations[0].layers] == ["aten::linear"]
    assert imported.diagnoses == []


def test_what_depends_on_random_numbers_is_not_judged(traced, opened):
    (imported,) = opened(traced(Network(lambda x: (x + torch.randn_like(x), x.exp())), (2,)), "2")
    assert "draws random numbers, in blocks.0" in imported.diagnoses[0]
    program = imported.translations[0].whole
    noisy, steady = map(Reference(program).outputs.get, program.outputs)
    assert steady.judged.all() and not noisy.judged.any()


def test_a_model_that_keeps_state_is_diagnosed(traced, opened):
    model = Block(lambda x: x + model.total.add_(1))
    model.register_buffer("total", torch.zeros(2))
    (imported,) = opened(traced(model, (2,)), "2")
    assert imported.diagnoses[0].startswith("The model changes its own total on each run")


def test_a_scripted_model_is_followed_through_its_branches_and_calls(tmp_path, opened):
    with warnings.catch_warnings(action="ignore"):
        model = nn.Sequential(nn.BatchNorm1d(3), nn.ReLU(), nn.Dropout())
        torch.jit.script(model.train()).save(tmp_path / "scripted.pt")
    (imported,) = opened(tmp_path / "scripted.pt", "4x3")
    layers = [(layer.path, layer.op) for layer in imported.translations[0].layers]
    assert layers[-3:] == [("0", "aten::batch_norm"), ("1", "aten::relu"), ("2", "aten::dropout")]
    assert len(set(imported.diagnoses)) == 2


def test_the_layers_of_common_networks_have_records(traced, opened):
    model = Network(
        *(nn.Conv2d(2, 4, 3, padding=1), nn.BatchNorm2d(4), nn.Hardswish(True), nn.PReLU(4)),
        *(nn.ConvTranspose2d(4, 4, 2, 2), nn.MaxPool2d(2), nn.Upsample(scale_factor=2)),
        *(nn.GroupNorm(2, 4), nn.AvgPool2d(2), lambda x: torch.cat([x[:, 1:], x * 0.5], 1)),
        *(lambda x: x.permute(0, 2, 3, 1).contiguous(), nn.LayerNorm(7), nn.GELU()),
        *(lambda x: x.chunk(2, 1)[1].mean(1), nn.Flatten(), nn.Linear(28, 3), nn.Softmax(1)),
    )
    (imported,) = opened(traced(model.eval(), (1, 2, 4, 4)), "1x2x4x4")
    assert imported.translations[0].lacking == []
    assert "aten" not in str(imported.translations[0].program.ops)


def test_a_layer_that_the_converter_lacks_does_not_hide_the_others(traced, checked):
    report = checked(traced(Network(torch.lgamma, lambda x: x.add(x, alpha=3)), (2,)), "2")
    assert (report.outputs, report.verdict) == ("unsupported", "wrong-result")
    assert report.first_divergence.name == "blocks.1"


def test_the_first_divergence_is_the_fault_that_reaches_the_outputs(traced, checked):
    def damped(x):
        return x + torch.add(x.exp(), x.exp(), alpha=3).clamp(max=0)

    report = checked(traced(Network(damped, lambda x: x.add(x, alpha=3)), (2,)), "2")
    assert (report.outputs, report.first_divergence.name) == ("wrong-result", "blocks.1")


def written_in_place(x):
    y = x.exp()
    row, column = y[0], y.t().chunk(2)[1]
    y[:, 1:] = 7
    column.neg_()
    return row + 1, y.mul_(2), column


def with_odd_operators(x):
    picked = x[:, torch.tensor([1, 0])]
    return torch.lgamma(picked), torch.kthvalue(x, 1)[1], torch.logcumsumexp(x, 1), x[x > 0]


@pytest.mark.parametrize("function", [written_in_place, with_odd_operators])
def test_any_model_becomes_a_program_that_gives_what_it_does(traced, opened, function):
    (imported,) = opened(traced(function, (2, 2)), "2x2")
    translation = imported.translations[0]
    program = parse_case(dump_case(Case(translation.whole)).encode(), Path("case.yaml")).program
    values, (x,) = plain_values(program), program.inputs.values()
    script = module_script(Case(program))
    scope = {}
    exec("\n".join(["import torch", "import torch.nn.functional as F", *script.lines[:-2]]), scope)
    written = eval(script.reference, scope)
    assert translation.lacking == []
    for name, y, right in zip(program.outputs, written, function(torch.tensor(x)), strict=True):
        torch.testing.assert_close([torch.tensor(values[name]), y], [right, right])


def test_an_index_that_a_tie_decides_is_not_judged(traced, opened):
    (imported,) = opened(traced(lambda x: torch.kthvalue(x, 2)[1], (2, 3)), "2x3")
    random, ones = (Reference(t.whole).outputs.popitem()[1] for t in imported.translations)
    assert random.judged.all() and not ones.judged.any()


class Looping(nn.Module):
    def forward(self, x):
        for _ in range(3):
            if bool(x.sum() > 0):
                x = x - 1
        return x


def test_a_scripted_model_is_converted_with_its_control_flow(tmp_path, checked):
    with warnings.catch_warnings(action="ignore"):
        torch.jit.script(Looping()).save(tmp_path / "scripted.pt")
    report = checked(tmp_path / "scripted.pt", "3", executors=("graph", "vm"))
    assert (report.verdict, report.not_covered) == ("agree", "")
    assert [row["note"] for row in report.engines] == ["the graph executor has no control flow", ""]


def test_a_quantised_model_is_held_against_pytorch_as_a_whole(traced, checked):
    def model(x):
        return torch.quantize_per_tensor(x, 0.25, 128, torch.quint8).dequantize()

    report = checked(traced(model, (1, 4)), "1x4")
    assert (report.verdict, report.share.judged_elements) == ("agree", 8)
    assert "only as a whole" in report.diagnoses[0]


def test_a_converter_that_needs_the_dtypes_which_saving_loses_is_shrunk(traced, checked, tmp_path):
    def attention(x):
        return nn.functional.scaled_dot_product_attention(x, x, x, torch.ones(2, 2) > 0)

    report = checked(traced(Network(torch.neg, attention), (1, 1, 2, 2)), "1x1x2x2")
    case = load_case(tmp_path / "out" / report.most_severe.dir / "case.yaml")
    assert (report.verdict, report.first_divergence.name) == ("crash", "blocks.1")
    assert (len(case.program.nodes), case.run.conversion) == (1, "saved")


def test_a_model_that_refuses_made_up_values_is_judged_on_the_users_own(checked, tmp_path):
    np.save(tmp_path / "depth.npy", depth := np.float32([10, 12]))
    table = torch.arange(3.0).reshape(3, 1)
    model = Network(lambda x: nn.functional.embedding((x - 10).long(), table))
    torch.jit.trace(model, torch.tensor(depth)).save(tmp_path / "model.pt")
    report = checked(tmp_path / "model.pt", str(tmp_path / "depth.npy"))
    assert (report.verdict, report.share.judged_elements, report.share.elements) == ("agree", 2, 2)
    assert "A made-up input was left out" in report.diagnoses[0]
