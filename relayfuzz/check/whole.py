"""Judges a model as a whole, which says whether its outputs are right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from relayfuzz.check.expressible import judgeable
from relayfuzz.check.importing import UNKNOWN, WHOLE, ImportedModel
from relayfuzz.check.report import Report
from relayfuzz.execute.execution import Execution
from relayfuzz.execute.process import Lost
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge
from relayfuzz.judge.share import JudgedShare
from relayfuzz.judge.verdict import Failure, Judgement, Result
from relayfuzz.operators.opaque import OPAQUE
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import digest, is_float
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.layers import Translation
from relayfuzz.reference.types import types_of

BRANCH_BY_ROUNDING = "rounding or chance decides which way it takes"


@dataclass(frozen=True, eq=False)
class InputSet:
    """A model on one set of inputs."""

    program: Program
    """What the outputs of the whole model are held against."""
    layers: Translation
    """What is searched for the layer at fault."""
    counts: bool
    """Whether the share that was judged rests on it. The user's own sets do, if there are any."""
    doubt: str = ""
    """Why the program may not say what the model gives, if it may not."""


@dataclass(frozen=True, eq=False)
class Suspect:
    """A failure of the whole model, and the translations for the inputs that it may need."""

    failure: Failure
    translations: list[Translation]


def judge_whole(worker: Worker, model: ImportedModel) -> tuple[Report, list[Suspect]]:
    """Judge the model on each engine. Return a report with no findings yet, and the failures."""
    report = Report(model.name, list(dict.fromkeys(model.diagnoses)))
    report.inconclusive_reason, gaps, suspects = model.inconclusive_reason, list(model.gaps), []
    for sets in grouped(list(input_sets(model, gaps))):
        more = tuple(one.program.inputs for one in sets[1:])
        case = Case(sets[0].program, model.run, more, model.file, model.repeats)
        judgement = judge_within_limits(worker, case)
        results = dict(judgement.results)
        for failure in judgement.failures:
            shown = [one for one in sets if has_inputs(failure, one.program)] or sets
            if not failure.output or not (shown[0].doubt or why_unconvincing(failure)):
                suspects.append(Suspect(failure, [one.layers for one in shown]))
            elif shown[0].doubt:
                results |= dict.fromkeys(failure.engines, Result("ok"))
            else:
                report.leave_open(why_unconvincing(failure))
                unjudged = Result("skipped", "it differs, and could not be judged")
                results |= dict.fromkeys(failure.engines, unjudged)
        for one, share in zip(sets, judgement.shares, strict=False):
            if one.doubt and one.doubt != BRANCH_BY_ROUNDING:
                report.inconclusive_reason = report.inconclusive_reason or one.doubt
            if one.counts and UNKNOWN not in one.program.outputs:
                share = JudgedShare(share.elements) if one.doubt else share
                report.share = share + (report.share or JudgedShare())
        report.add_results(results)
        if judgement.shares and model.run.backend.is_current:
            skipped = (r.note for r in judgement.results.values() if r.status == "skipped")
            gaps += [f"an executor did not take it: {note}" for note in skipped]
    report.not_covered = "; ".join(dict.fromkeys(gaps))
    report.output_failures = [suspect.failure.symptom.kind for suspect in suspects]
    return report, suspects


def input_sets(model: ImportedModel, gaps: list[str]) -> Iterator[InputSet]:
    """Yield each set of inputs that is a fair test, and add to `gaps` what cannot be judged."""
    for index, translation in enumerate(model.translations):
        if model.file:
            program = translation.whole or translation.program
        elif judged := judgeable(translation, model.run, gaps):
            program, translation = judged, replace(translation, program=judged, conditions={})
        else:
            continue
        counts = index < model.own_sets or not model.own_sets
        # Only the user knows what is valid, and a trap on made-up values would end their run too.
        if counts or not Reference(program).domains_left:
            yield InputSet(program, translation, counts, doubt_about(program, translation))


def doubt_about(program: Program, translation: Translation) -> str:
    """Return why the program may not give what its model does, or an empty string."""
    if UNKNOWN in program.outputs:
        return "nothing says what its outputs should be, so it was only run"
    names = [name for name in translation.conditions if name in translation.program.nodes]
    conditions = Reference(translation.program.returning(*names)).outputs if names else {}
    if not all(condition.judged.all() for condition in conditions.values()):
        return BRANCH_BY_ROUNDING
    if any(not np.array_equal(x.native, translation.conditions[n]) for n, x in conditions.items()):
        return "it takes another way than the reference does"
    return ""


def grouped(sets: Sequence[InputSet]) -> list[list[InputSet]]:
    """Return the sets in groups that differ only in the values of inputs, and so share a build."""
    alike: dict[str, list[InputSet]] = defaultdict(list)
    for one in sets:
        program = one.program
        types = {name: (kind.dtype, kind.dims) for name, kind in types_of(program).items()}
        data = [digest(x) for x in program.constants.values() if sets[1:]]
        alike[repr((types, data, program.nodes, program.outputs, one.doubt))].append(one)
    return list(alike.values())


def has_inputs(failure: Failure, program: Program) -> bool:
    """Return whether the failure is of an output, and showed with this program's inputs."""
    inputs = failure.case.program.inputs
    return bool(failure.output) and all(x is inputs[name] for name, x in program.inputs.items())


def judge_within_limits(worker: Worker, case: Case) -> Judgement:
    """Return the judgement, with an executor skipped that failed on what it does not support."""
    judgement = judge(worker, case)
    if all(not failure.crash or failure.in_script for failure in judgement.failures):
        return judgement
    worker.refresh_if_damaged()
    try:
        limits = worker.risky_requests.executor_limits(Execution(worker, case).job)
    except Lost:
        return judgement
    crashed = (engine for engine in judgement.engines("crash") if engine.executor in limits)
    skipped = {engine: Result("skipped", limits[engine.executor]) for engine in crashed}
    failures = [
        replace(failure, engines=engines)
        for failure in judgement.failures
        if (engines := tuple(engine for engine in failure.engines if engine not in skipped))
    ]
    return replace(judgement, results={**judgement.results, **skipped}, failures=failures)


def why_unconvincing(failure: Failure) -> str:
    """Return why wrong values may be no bug, as they rest on an opaque node, or an empty string.

    They do convict one operator on floats. Elsewhere a tie, a jump or an index may explain them.
    """
    if not failure.output or failure.symptom.kind == "nondeterministic":
        return ""
    program = failure.case.program.returning(failure.output)
    opaque = [op.removeprefix(OPAQUE) for op in program.ops if op.startswith(OPAQUE)]
    if not opaque or failure.symptom.detail != "values":
        return ""
    is_alone = len(program.nodes) == 1 and opaque != [WHOLE]
    if is_alone and all(map(is_float, failure.case.program.leaves.values())):
        return ""
    return f"the engines differ at or after its {opaque[0]}, where a tie or a jump may decide"
