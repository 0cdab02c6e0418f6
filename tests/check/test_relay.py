import json
import subprocess

import numpy as np
import pytest

from benchmarks.planting import Fault, interpreter
from relayfuzz.backends.relay import BACKEND as RELAY

FORUM_POST = """
import numpy as np
import tvm
from tvm import relay

x = relay.var("x", shape=(7, 9, 5), dtype="int64")
amounts = relay.const(np.random.randint(20, 999, (9, 5), "int64"), "int64")
func = relay.Function([x], relay.left_shift(relay.ones_like(x), amounts))
data = np.zeros((7, 9, 5), "int64")
results = []
for kind in ["debug", "graph", "vm"]:
    executor = relay.create_executor(kind, ctx=tvm.cpu(), target="llvm")
    results.append(executor.evaluate(func)(data).asnumpy())
    np.testing.assert_allclose(results[0], results[-1])
print("the end")
"""

PRELUDE = """
import os
import numpy as np
import tvm
from tvm import relay
from tvm.contrib import graph_executor
x, w = relay.var("x", shape=(2,)), relay.var("w", shape=(2,))
mod = tvm.IRModule.from_expr(x + w)
data, params = np.array([5, 6], "float32"), {"w": np.ones(2, "float32")}
"""

ADD = "def @main(%x: Tensor[(2), float32]) { add(%x, 1f) }"


def test_a_forum_script_with_wide_shifts_is_undefined_and_shrunk(cli, written, tmp_path):
    ended = cli("check", written("post.py", FORUM_POST), "--json", "--out", tmp_path / "out")
    report = json.loads(ended.stdout)
    assert (ended.returncode, report["verdict"]) == (1, "undefined")
    assert "runs" in ended.stderr and "post.py as Python" in ended.stderr
    assert report["first_divergence"] == "left_shift"
    assert "assertion on line 14 failed" in report["diagnoses"][0]
    assert [row["executor"] for row in report["engines"]] == list(RELAY.all_executors)
    (finding,) = report["findings"]
    assert len(finding["ops"]) <= 2
    assert "left_shift" in (tmp_path / "out" / finding["dir"] / "case.yaml").read_text()


def test_a_script_gives_its_modules_inputs_and_opt_levels_past_an_assertion(written, opened):
    script = f"""{PRELUDE}
with tvm.transform.PassContext(opt_level=1):
    lib = relay.build(mod, "llvm", params=params)
module = graph_executor.GraphModule(lib["default"](tvm.cpu()))
module.set_input("x", data)
module.run()
assert False
code = relay.vm.compile(tvm.IRModule.from_expr(relay.exp(x)), "llvm")
tvm.runtime.vm.VirtualMachine(code, tvm.cpu()).run(tvm.nd.array(2 * data))
"""
    built, compiled = opened(written("script.py", script))
    assert (built.run.opt_level, compiled.run.opt_level) == (1, 2)
    assert [{k: x.tolist() for k, x in t.whole.inputs.items()} for t in built.translations] == [
        {"x": [5, 6]}
    ]
    assert compiled.translations[0].whole.inputs["x"].tolist() == [10, 12]
    assert [layer.op for layer in compiled.translations[0].layers] == ["exp"]


def test_a_module_outlives_the_death_of_its_script(written, opened):
    script = f"{PRELUDE}\nrelay.create_executor('debug', mod).evaluate()\nos.abort()"
    (imported,) = opened(written("script.py", script))
    assert "died" in imported.diagnoses[0]
    assert "some were made up" in imported.diagnoses[1]


@pytest.mark.parametrize(
    "text",
    [
        ADD,
        f'#[version = "0.0.5"]\n{ADD}',
        "fn (%x: Tensor[(2), float32]) { add(%x, 1f) }",
        "free_var %x: Tensor[(2), float32];\nadd(%x, 1f)",
        "def @main(%x: Tensor[(2), float32]) { let %y = add(%x, 1f); %y }",
        ADD.encode("utf-8-sig"),
        f"// caf\xe9\n{ADD}".encode("latin-1"),
    ],
)
def test_relay_text_is_read_in_each_form_that_tvm_prints(text, written, opened):
    (imported,) = opened(written("model.txt", text))
    assert imported.translations[0].program.ops == ["add"]


def test_constants_that_the_text_leaves_out_are_made_up_and_it_is_said(written, opened):
    constant = "meta[relay.Constant][0] /* ty=Tensor[(2), float32] */"
    (imported,) = opened(written("model.txt", ADD.replace("1f", constant)))
    assert "random ones were used" in imported.diagnoses[0]


def test_a_convolution_keeps_its_attributes_as_a_program(written, opened):
    text = """def @main(%x: Tensor[(1, 2, 4, 4), float32], %w: Tensor[(3, 2, 3, 3), float32]) {
        %0 = nn.pad(%x, 1f, pad_width=[[0, 0], [0, 0], [1, 1], [1, 1]]);
        %1 = nn.conv2d(%0, %w, strides=[2, 2], channels=3, kernel_size=[3, 3]);
        %4 = nn.dropout(%1, rate=0.5f);
        %2 = split(%4.0, indices_or_sections=3, axis=1);
        %3 = (%2.0, %2.2);
        sum(concatenate(%3, axis=1), axis=[1], keepdims=True) }"""
    (imported,) = opened(written("model.txt", text))
    translation = imported.translations[0]
    assert translation.lacking == []
    pad, conv, *_ = translation.program.nodes.values()
    assert (pad.attrs["pad_value"], conv.attrs["strides"]) == (1, (2, 2))


def test_an_operator_without_a_record_is_compared_between_executors(written, checked):
    text = "def @main(%x: Tensor[(2), float32]) { exp(fast_exp(%x)) }"
    report = checked(written("model.txt", text))
    assert report.verdict == "agree"
    assert "fast_exp, so there the executors were only" in report.diagnoses[0]
    assert report.not_covered == "relayfuzz has no reference for its fast_exp"


def test_a_crash_in_an_operator_without_a_record_is_filed_with_that_operator_alone(
    written, cli, tmp_path
):
    python = interpreter(tmp_path, Fault("fast_exp", "raise"))
    path = written("model.txt", "def @main(%x: Tensor[(2), float32]) { exp(fast_exp(abs(%x))) }")
    ended = cli("check", path, "--json", "--tvm-python", python, "--out", tmp_path / "out")
    report = json.loads(ended.stdout)
    (finding,) = report["findings"]
    assert (ended.returncode, report["first_divergence"]) == (1, "fast_exp")
    assert (finding["kind"], finding["ops"]) == ("crash", ["fast_exp"])
    script = tmp_path / "out" / finding["dir"] / "repro.py"
    assert b"cannot lower" in subprocess.run([python, script], capture_output=True).stderr


def test_a_resize_is_judged_with_the_defaults_that_relay_fills_in(written, checked):
    text = """def @main(%x: Tensor[(1, 2, 2, 2), float32]) {
        image.resize2d(%x, size=[4, 4], roi=[0f, 0f, 0f, 0f], method="nearest_neighbor",
            coordinate_transformation_mode="asymmetric", rounding_method="") }"""
    report = checked(written("model.txt", text))
    assert (report.verdict, report.not_covered, report.diagnoses) == ("agree", "", [])


def test_the_graph_executor_is_skipped_where_there_is_control_flow(written, checked):
    text = """def @twice(%x: float32) { add(%x, %x) }
    def @main(%x: float32, %flag: bool) { if (%flag) { @twice(%x) } else { %x } }"""
    report = checked(written("model.txt", text), executors=("graph", "vm"))
    assert report.verdict == "agree"
    assert [row["status"] for row in report.engines] == ["skipped", "ok"]


def test_data_from_a_file_is_run_beside_random_and_constant_inputs(written, opened, tmp_path):
    np.save(tmp_path / "x.npy", np.array([7, 8], "float32"))
    (imported,) = opened(written("model.txt", ADD), f"x={tmp_path / 'x.npy'}")
    own, random, constant = (t.whole.inputs["x"].tolist() for t in imported.translations)
    assert (own, constant) == ([7, 8], [1, 1])
    assert len({*own, *random, *constant}) == 5


def test_undefined_behaviour_on_made_up_values_does_not_count_beside_the_users_own(
    written, checked, tmp_path
):
    np.save(tmp_path / "x.npy", np.float32([0, 1.5e-15]))
    text = 'def @main(%x: Tensor[(2), float32]) { cast(multiply(%x, 1e15f), dtype="int32") }'
    report = checked(written("model.txt", text), str(tmp_path / "x.npy"), executors=("debug", "vm"))
    assert (report.verdict, report.share.judged_elements) == ("agree", 2)
