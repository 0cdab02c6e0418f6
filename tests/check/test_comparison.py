"""A fault is planted in the worker's own TVM, as this build has no kernel that is random."""

from dataclasses import replace

from relayfuzz.check.comparison import compare_engines
from relayfuzz.check.localising import localise

TEXT = """def @main(%x: Tensor[(2), float32]) {
    %0 = negative(%x); %1 = sin(%0); %2 = abs(%1); exp(%2) }"""

RANDOM_SINE = """
import numpy as np
import tvm
from tvm import relay, te

@tvm.register_func("noisy_sine")
def noisy_sine(x, out):
    out.copyfrom(np.sin(x.numpy()) + np.random.rand(2).astype("float32"))

def compute(attrs, args, kind):
    if tvm.transform.PassContext.current().opt_level < 3:
        return [tvm.topi.sin(args[0])]
    call = lambda xs, outs: tvm.tir.call_packed("noisy_sine", xs[0], outs[0])
    return [te.extern(args[0].shape, list(args), call, dtype="float32")]

def strategy(attrs, args, kind, target):
    chosen = relay.op.OpStrategy()
    chosen.add_implementation(compute, lambda _, outs, __: te.create_schedule(outs[0].op))
    return chosen

relay.op.get("sin").get_attr("FTVMStrategy").register(strategy, ["cpu"], allow_override=True)
relay.op.register_pattern("sin", relay.op.OpPattern.OPAQUE, level=11)
"""


def test_an_engine_that_is_random_is_nondeterministic_at_its_first_layer(
    written, workspace, opened
):
    (loaded_model,) = opened(written("model.txt", TEXT))
    run = replace(loaded_model.run, executors=("graph",))
    try:
        planting = workspace.models.capture_script(
            "planting.py", RANDOM_SINE, str(workspace.folder)
        )
        assert planting == ([], "")
        mismatch = compare_engines(
            workspace, loaded_model.models, loaded_model.summary, run
        ).mismatches[0]
        window, shown = localise(workspace, loaded_model.summary, mismatch)
    finally:
        workspace.worker.refresh()
    assert mismatch.failure.symptom.kind == shown.failure.symptom.kind == "nondeterministic"
    assert [loaded_model.summary.layers[index].op for index in window] == ["sin"]
