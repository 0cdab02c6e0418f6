import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from benchmarks.planting import edited_tvm
from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relay import BACKEND as RELAY
from relayfuzz.campaign.tasks import tally_of
from relayfuzz.casefile.load import load_case
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.judge.expected_errors import expected_error
from relayfuzz.judge.judging import judge
from relayfuzz.store.writing import open_store
from relayfuzz.worker.protocol import Frame, Outcome

DILATED = """
source: torch
inputs: {x: {dtype: float32, shape: [1, 1, 2, 2], seed: 0}}
nodes: {y: {op: torch.nn.functional.conv_transpose2d, args: [x, x], attrs: {dilation: [2, 2]}}}
outputs: y
"""
STRATEGY = "relay/op/strategy/x86.py:conv2d_transpose_strategy_cpu"


def test_each_expected_error_is_in_relays_source(missing_errors):
    assert missing_errors(RELAY, Path(find_spec("tvm").origin).parent) == []


def test_an_expected_error_skips_its_engines_and_status_counts_it(
    worker, case_of, cli, status, tmp_path
):
    judgement = judge(worker, case_of(DILATED))
    assert judgement.verdict == "unsupported"
    with open_store(tmp_path) as store:
        store.use_build(worker.build)
        with store.transaction():
            for _ in range(2):
                store.count(tally_of(judgement))
    (met,) = status(tmp_path)["expected_errors"]
    assert (met["tvm"], met["stage"], met["place"], met["count"]) == (
        "Relay",
        "compile",
        STRATEGY,
        2,
    )
    assert re.search(rf"2 +Relay, compile, {STRATEGY}", cli("status", tmp_path).stdout)


@pytest.mark.parametrize(
    ("tvm", "stage", "place", "message", "is_expected"),
    [
        (RELAY, "compile", STRATEGY, "not support dilate now", True),
        (RELAX, "compile", STRATEGY, "not support dilate now", False),
        (RELAY, "run", STRATEGY, "not support dilate now", False),
        (RELAY, "compile", "topi/math.py:sin", "not support dilate now", False),
        (RELAY, "compile", STRATEGY, "not supported", False),
        (RELAY, "compile", "src/arith/const_fold.h", "Divide by zero", False),
    ],
)
def test_an_error_is_expected_only_if_all_of_it_fits(tvm, stage, place, message, is_expected):
    file, _, function = place.partition(":")
    outcome = Outcome("raised", stage, frames=[Frame(file, 1, function)])
    assert bool(expected_error(tvm, outcome, message, ())) == is_expected


def test_a_schedule_that_refuses_its_own_operator_has_crashed(unary, tmp_path):
    python = edited_tvm(tmp_path, "topi/x86/reduction.py", '== "comm_reduce":', '== "other":')
    with Worker(Toolchain(python)) as worker:
        (failure,) = judge(worker, load_case(unary("sum"))).failures
    assert failure.crash.message.startswith("RuntimeError: Unsupported operator: compute(")
