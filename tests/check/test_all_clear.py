"""`check` says `agree` only of what it has judged."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from benchmarks.planting import Fault, interpreter
from relayfuzz.cli.check import exit_status
from relayfuzz.errors import CannotRun
from relayfuzz.reference.validate import plain_values

PRELUDE = """
import numpy as np
import tvm
from tvm import relay
def run(y, *data):
    function = relay.create_executor("debug", tvm.IRModule.from_expr(y)).evaluate()
    return [function(np.float32(x)) for x in data]
x = relay.var("x", shape=(1,))
"""


@pytest.fixture(scope="module")
def faulty(cli, tmp_path_factory):
    """Checks a file on a TVM whose sine is a little off on every executor."""
    python = interpreter(folder := tmp_path_factory.mktemp("planted"), Fault("sin", "off"))

    def check(path):
        ended = cli("check", path, "--json", "--tvm-python", python, "--out", folder / "out")
        return ended.returncode, [json.loads(line) for line in ended.stdout.splitlines()]

    return check


def test_an_executor_that_is_wrong_within_a_branch_is_a_finding(written, checked):
    text = """def @main(%flag: bool, %x: Tensor[(1), int32]) {
        if (%flag) { %x } else { floor_divide(add(%x, 4), 5) } }"""
    report = checked(written("model.txt", text), executors=("debug", "vm"))
    assert (report.verdict, report.most_severe.ops) == ("wrong-result", ["add", "floor_divide"])
    assert [row["status"] for row in report.engines] == ["ok", "wrong"]


def test_a_fault_that_all_executors_share_is_found_within_a_loop(written, faulty):
    text = """def @repeat(%n: int32, %x: float32) -> float32 {
        if (equal(%n, 0)) { %x } else { @repeat(subtract(%n, 1), sin(%x)) } }
    def @main(%x: float32) { @repeat(3, %x) }"""
    status, (report,) = faulty(written("model.txt", text))
    assert (status, report["findings"][0]["ops"]) == (1, ["sin"])


@pytest.mark.parametrize(
    ("body", "doublings"),
    [
        ("let %f = fn (%y: float32) { add(%y, %y) }; %f(%f(%x))", 2),
        ("let %r = ref(%x); ref_write(%r, add(ref_read(%r), %x)); ref_read(%r)", 1),
        ("match (Both(%x, add(%x, %x))) { Neither => %x, Both(_, %b) => %b }", 1),
        ("let %t = if (less(%x, %x)) { (%x, %x) } else { (%x, add(%x, %x)) }; %t.1", 1),
    ],
)
def test_each_kind_of_control_flow_is_followed(written, opened, body, doublings):
    kind = "type Pair { Neither, Both(float32, float32), }"
    (imported,) = opened(written("model.txt", f"{kind}\ndef @main(%x: float32) {{ {body} }}"))
    translation = imported.translations[0]
    (output,) = translation.outputs
    assert plain_values(translation.program)[output] == translation.whole.inputs["x"] * 2**doublings


def test_a_branch_that_rounding_decides_is_not_judged(written, checked):
    text = """def @main(%x: float32) {
        if (less(log(exp(%x)), %x)) { 1f } else { 2f } }"""
    assert checked(written("model.txt", text), executors=("vm",)).verdict == "inconclusive"


def test_every_module_and_every_input_of_a_script_is_taken(written, opened):
    script = (
        f"{PRELUDE}for n in range(10): run(x + relay.const(n, 'float32'), *[[i] for i in range(7)])"
    )
    assert [len(imported.translations) for imported in opened(written("post.py", script))] == [
        7
    ] * 10


def test_modules_that_differ_outside_main_are_both_taken(written, opened):
    script = f"""{PRELUDE}
for op in ("exp", "sin"):
    text = "def @f(%x: float32) -> float32 {{ OP(%x) }}\\ndef @main(%x: float32) {{ @f(%x) }}"
    relay.vm.compile(relay.parse('#[version = "0.0.5"]' + text.replace("OP", op)), "llvm")"""
    assert len(opened(written("post.py", script))) == 2


@pytest.mark.parametrize(
    ("ending", "not_covered"),
    [
        ("run(x, [1]); nonsense", "stopped early"),
        ("run(x, *[[i] for i in range(257)])", "first 256"),
        ("with tvm.transform.PassContext(required_pass=['FastMath']): run(x, [1])", "FastMath"),
    ],
)
def test_a_script_that_was_not_seen_whole_has_not_passed(
    written, opened, checked, ending, not_covered
):
    (imported,) = opened(written("post.py", PRELUDE + ending))
    sound = checked(written("model.txt", "def @main(%x: float32) { abs(%x) }"))
    assert exit_status([sound]) == 0
    with pytest.raises(CannotRun, match=not_covered):
        exit_status([partial := replace(sound, not_covered="; ".join(imported.gaps))])
    assert not_covered in partial.as_json()["not_covered"]


def test_a_large_tensor_is_held_against_the_reference(written, faulty):
    text = "def @main(%x: Tensor[(2100, 2000), float32]) { max(sin(%x), axis=[0]) }"
    status, (report,) = faulty(written("model.txt", text))
    assert (status, report["verdict"], report["first_divergence"]) == (1, "wrong-result", "sin")


def test_a_module_past_the_limits_of_the_reference_is_inconclusive(written, checked):
    text = "def @main(%x: Tensor[(67108865), int8]) { negative(%x) }"
    report = checked(written("model.txt", text))
    assert (report.verdict, "past the limits" in report.title) == ("inconclusive", True)


def test_a_model_of_which_little_could_be_judged_exits_3(cli, written, tmp_path):
    text = "def @main(%x: Tensor[(50), float32]) { (log(subtract(%x, 9f)), ndarray_size(%x)) }"
    ended = cli("check", written("model.txt", text), "--out", tmp_path / "out")
    assert (ended.returncode, "model.txt: inconclusive" in ended.stdout) == (3, True)
    assert "judged: 1.9% (2 of 102 output elements); largest error: 0" in ended.stdout


@pytest.mark.parametrize(("own", "verdict"), [(10, "agree"), (-10, "inconclusive")])
def test_the_users_own_input_is_the_one_that_must_be_judged(
    written, checked, tmp_path, own, verdict
):
    np.save(tmp_path / "x.npy", np.full(4, own, "float32"))
    text = f"def @main(%x: Tensor[(4), float32]) {{ sqrt(add(%x, {-own / 2}f)) }}"
    report = checked(written("model.txt", text), str(tmp_path / "x.npy"))
    assert (report.verdict, report.as_json()["elements"]) == (verdict, 4)
    assert (report.as_json()["largest_error"] is None) == (own < 0)


def test_inputs_reach_a_module_that_is_run_after_another_was_built(written, opened):
    script = f"""{PRELUDE}
from tvm.contrib.graph_executor import GraphModule
def build(y):
    return GraphModule(relay.build(tvm.IRModule.from_expr(y), "llvm")["default"](tvm.cpu()))
first, second = build(relay.exp(x)), build(relay.sin(x))
first.run(x=np.float32([1]))
third = build(relay.cos(x))
first.run(x=np.float32([2]))
third.run(x=np.float32([3]))"""
    seen = {
        loaded.translations[0].layers[0].op: [
            t.whole.inputs["x"].item() for t in loaded.translations
        ]
        for loaded in opened(written("post.py", script))
    }
    assert (seen["exp"], seen["cos"]) == ([1, 2], [3])


def test_undefined_behaviour_in_one_output_hides_no_wrong_result_in_another(tmp_path, cli, traced):
    python = interpreter(tmp_path, Fault("aten::_weight_norm", "off"))

    def model(x):
        return x.long() << 699, torch._weight_norm(x, torch.ones(2, 1), 0)

    options = ["--input", "2x2", "--json", "--tvm-python", python, "--out", tmp_path / "out"]
    report = json.loads(cli("check", traced(model, (2, 2)), *options).stdout)
    assert report["verdict"] == "wrong-result"
