"""Names the TVM pass that a failure needs."""

import re

from relayfuzz.execute.trial import Trial
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge_plainly, on_engines
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.case import Case
from relayfuzz.worker.protocol import PASS_BEGINS, PASS_ENDS

INDISPENSABLE = (
    "sequential", "InferType", "LowerTE", "LowerTensorExpr", "PlanDevices", "FuseOps",
    "ToANormalForm", "ManifestAlloc", "AnnotateMemoryScope", "LabelOps", "tir.StorageFlatten",
    "tir.FlattenBuffer", "tir.MakePackedAPI", "tir.BindTarget", "tir.Lower", "tir.Filter",
    "tir.AnnotateEntryFunc", "tir.SplitHostDevice", "tir.ExtractPrimFuncConstants", "tir.Verify",
    "f_zero_pipeline", "_pipeline", "LegalizeOps", "AnnotateTIROpPattern", "FuseTIR", "Dispatch",
    "ToNonDataflow", "RemovePurityChecking", "CallTIRRewrite", "Lower", "VMShapeLower",
    "AttachGlobalSymbol", "s_tir.Lower", "s_tir.ConvertBlocksToOpaque", "tirx.FlattenBuffer",
    "tirx.MakePackedAPI", "tirx.BindTarget", "tirx.Lower", "tirx.Filter", "tirx.AnnotateEntryFunc",
)  # fmt: skip
"""Passes, by the start of their names, that nothing compiles without."""


def guilty_pass(worker: Worker, failure: Failure) -> str | None:
    """The last pass that changed the module and without which all is well.

    An earlier one may merely have set the scene for it.
    """
    if failure.in_script or failure.symptom.kind in ("undefined", "hang"):
        return None
    case = on_engines(failure.case, failure.engines[:1])
    changers = suspects(worker, case, failure)
    for name in reversed(changers):
        if is_well(worker, without(case, name)):
            return name
    for name in case.run.passes:  # The shrinker would have dropped an innocent one.
        return name
    # Two passes may hold one rewrite, and the second then does what the first was kept from.
    for name in reversed(changers):
        spared = without(case, name)
        stand_ins = [other for other in suspects(worker, spared, failure) if other not in changers]
        if stand_ins and is_well(worker, without(spared, stand_ins[0])):
            return name
    unfused = case.with_run(executors=(case.run.dialect.unfused,), opt_level=0)
    if (
        len(case.program.nodes) > 1
        and case.run.executors != ("debug",)
        and is_well(worker, unfused)
    ):
        return "FuseOps"
    return None


def suspects(worker: Worker, case: Case, failure: Failure) -> list[str]:
    outcome = Trial(worker, case, 0).run(failure.engines[0], watch_passes=True)
    names = unfinished_passes(outcome.log) if outcome.kind == "died" else outcome.passes
    return [name for name in dict.fromkeys(names) if not name.startswith(INDISPENSABLE)]


def unfinished_passes(log: str) -> list[str]:
    """No other is blamed for a death: one from damaged memory comes and goes with any change."""
    begun, ended = (re.findall(rf"^{line}(.*)", log, re.M) for line in (PASS_BEGINS, PASS_ENDS))
    return [name for name in begun if name not in ended]


def without(case: Case, name: str) -> Case:
    if name == "tir.VectorizeLoop":  # It must run, if only to turn vector loops into serial ones.
        return case.with_run(config={**case.run.config, "tir.disable_vectorize": True})
    return case.with_run(disabled_passes=(*case.run.disabled_passes, name))


def is_well(worker: Worker, case: Case) -> bool:
    judgement = judge_plainly(worker, case, hasty=True)
    return bool(judgement.engines("ok") or judgement.engines("compiled"))
