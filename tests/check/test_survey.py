"""A fault is planted in the worker's own TVM, as this build has no kernel that is random."""

from dataclasses import replace

from relayfuzz.check.localising import localised
from relayfuzz.check.survey import survey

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


def test_an_engine_that_is_random_is_nondeterministic_at_its_first_layer(written, desk, opened):
    (subject,) = opened(written("model.txt", TEXT))
    run = replace(subject.run, executors=("graph",))
    try:
        planting = desk.models.capture_script("planting.py", RANDOM_SINE, str(desk.folder))
        assert planting == ([], "")
        deviation = survey(desk, subject.models, subject.outline, run).deviations[0]
        window, shown = localised(desk, subject.outline, deviation)
    finally:
        desk.worker.refresh()
    assert deviation.failure.symptom.kind == shown.failure.symptom.kind == "nondeterministic"
    assert [subject.outline.layers[index].op for index in window] == ["sin"]
