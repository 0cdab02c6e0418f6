"""What `check` does otherwise for a large model. The thresholds are lowered to suit a small one."""

from contextlib import nullcontext
from dataclasses import replace

import pytest
import torch
from torch import nn

from benchmarks import planting
from relayfuzz.check import importing
from relayfuzz.check.program_check import check_imported
from relayfuzz.execute.worker import Toolchain, Worker


@pytest.fixture
def network(monkeypatch):
    monkeypatch.setattr(importing, "LARGE", 0)
    torch.manual_seed(0)
    return nn.Sequential(*(nn.Linear(4, 4, bias=False) for _ in range(3))).eval()


def test_a_fault_in_the_weight_of_one_of_several_like_layers_is_placed_without_bisection(
    network, traced, opened, tmp_path
):
    (model,) = opened(traced(network, (1, 4)), "1x4")
    model.run, steps = replace(model.run, executors=("graph",)), []
    python = planting.interpreter(tmp_path, planting.misread(network[1].weight.detach().numpy()))
    with Worker(Toolchain(python), ["torch"]) as worker:
        report = check_imported(
            worker, model, tmp_path / "out", lambda step: nullcontext(steps.append(step))
        )
    assert report.verdict == "wrong-result"
    assert [place.name for _, place in report.findings.values()] == ["1"]
    assert not any("diverges" in step for step in steps)


def test_a_large_model_runs_on_every_executor(network, traced, checked):
    report = checked(traced(network, (1, 4)), "1x4", executors=("debug", "graph", "vm"))
    assert report.verdict == "agree"
    assert [engine.executor for engine in report.results] == ["debug", "graph", "vm"]
