"""Runs a model on its engines, and holds each output against what its reference expects."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace

import numpy as np

from relayfuzz.check.conversion import worker_script
from relayfuzz.check.desk import Desk
from relayfuzz.execute.engine import Engine, context_of, engines_of
from relayfuzz.execute.trial import run_on
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.crash import Crash
from relayfuzz.judge.judging import note_on, reading, worked_around
from relayfuzz.judge.outputs import runs_of, symptoms, worst
from relayfuzz.judge.verdict import Failure, Result, Symptom
from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import is_float
from relayfuzz.reference.value import MARGIN, Doubt, Value, widened
from relayfuzz.worker.check.messages import Expected, Model, Outline, Refusal
from relayfuzz.worker.protocol import Job, Outcome

LARGE = 2**20
"""A model that computes this many elements is run twice on each input, and a smaller one more."""
GROSS = 16
"""So many allowances off, a value is wrong even if the allowance rests on a poor guess."""
NO_PROGRAM = Program("relay", {}, {}, {}, ())


@dataclass(frozen=True, eq=False)
class Deviation:
    model: Model
    failure: Failure
    """Its case says how the model was run, and has no program."""
    output: int = 0
    gross: bool = True

    @property
    def run(self) -> Run:
        return self.failure.case.run


@dataclass
class Survey:
    results: dict[Engine, Result] = field(default_factory=dict)
    deviations: list[Deviation] = field(default_factory=list)
    judged: bool = False
    refusal: str = ""
    """Why the reference could not run on a set of inputs, if it could not."""

    def showing(self, symptom: Symptom) -> Deviation | None:
        return next((d for d in self.deviations if is_like(d.failure.symptom, symptom)), None)


def is_like(one: Symptom, other: Symptom) -> bool:
    """A wrong shape in one layer is a wrong value in the next."""
    of_values = ("wrong-result", "nondeterministic", "undefined")
    return one == other or (one.kind in of_values and other.kind in of_values)


def survey(
    desk: Desk, models: Sequence[Model], outline: Outline, run: Run, repeats: int | None = None
) -> Survey:
    """Where a crash has a workaround, this also tells what lies behind it."""
    found = survey_plainly(desk, models, outline, run, repeats)
    for failure in [deviation.failure for deviation in found.deviations]:
        if failure.crash and (detour := worked_around(failure, failure.crash)):
            behind = survey(desk, models, outline, detour.run, repeats)
            fresh = [d for d in behind.deviations if d.failure.symptom != failure.symptom]
            return replace(
                found, deviations=found.deviations + fresh, judged=found.judged or behind.judged
            )
    return found


def survey_plainly(
    desk: Desk, models: Sequence[Model], outline: Outline, run: Run, repeats: int | None = None
) -> Survey:
    """`outline` is that of the whole model, of which these may be a part."""
    found = Survey()
    expectations: dict[Model, list[Expected]] = {model: [] for model in models}
    for model in models:
        try:
            expectations[model] = desk.ask("expected", model)
        except Refusal as refusal:
            found.refusal = str(refusal)
    # A made-up input that the reference refuses is no fair test.
    models = [model for model in models if expectations[model] or model is models[0]]
    if repeats is None:
        repeats = 1 if outline.elements > LARGE else 4
    input_sets = [model.inputs for model in models]
    job = Job(worker_script(models[0]), {}, input_sets, "", "", context_of(run), repeats=repeats)
    patience = 1 + len(outline.layers) / 20 + outline.elements * len(models) / 1e6
    ran, case = {}, Case(NO_PROGRAM, run)
    failures: dict[Symptom, Failure] = {}
    for engine, outcome in outcomes(desk, job, run, patience, is_large=outline.elements > LARGE):
        if isinstance(outcome, str):
            found.results[engine] = Result("skipped", outcome)
            continue
        found.results[engine], symptom = reading(outcome, set())
        if symptom:
            crash = Crash.of(outcome) if symptom.kind == "crash" else None
            engines = (*(failures[symptom].engines if symptom in failures else ()), engine)
            failures[symptom] = Failure(symptom, case, engines, crash, outcome.stage == "script")
        elif found.results[engine].status == "ok":
            ran[engine] = outcome
    found.deviations = [Deviation(models[0], failure) for failure in failures.values()]
    for variant, model in enumerate(models if ran else ()):
        expected = expectations[model]
        found.judged |= any(not e.unsure.all() or not e.centre.size for e in expected)
        for failure, output, gross in mismatches(case, expected, variant, ran):
            found.deviations.append(Deviation(model, failure, output, gross))
            wrong = Result("wrong", note_on(failure.symptom))
            found.results |= dict.fromkeys(failure.engines, wrong)
    return found


def outcomes(
    desk: Desk, job: Job, run: Run, patience: float, *, is_large: bool
) -> Iterator[tuple[Engine, Outcome | str]]:
    """Each engine's outcome, or why by design it cannot take the model."""
    worker, failed_script, engines = desk.worker, None, engines_of(run)
    with ThreadPoolExecutor(1) as thread, ExitStack() as workers:
        ahead: dict[Engine, Future[Outcome]] = {}
        if is_large:
            worker.refresh()  # To let go of the reference's memory.
        # The exported library shares no kernel with the others, and takes as long as all of them.
        if is_large and (slowest := Engine("exported", "llvm", run.opt_level)) in engines[1:]:
            second = Worker(worker.toolchain, with_torch=worker.process.with_torch)
            workers.enter_context(second)
            ahead[slowest] = thread.submit(run_on, second, job, slowest, run, patience)
        for engine in engines:
            if engine.obstacle:
                yield engine, engine.obstacle
                continue
            outcome: Outcome = failed_script or (
                ahead[engine].result()
                if engine in ahead
                else run_on(worker, job, engine, run, patience)
            )
            limits: dict[str, str] = {}
            if outcome.stage == "script":
                failed_script = outcome
            elif outcome.kind in ("raised", "died") and engine.executor != "debug":
                with suppress(Refusal):
                    limits = desk.ask("executor_limits", job)
            yield engine, limits.get(engine.executor, outcome)


def mismatches(
    case: Case, expected: Sequence[Expected], variant: int, ran: Mapping[Engine, Outcome]
) -> Iterator[tuple[Failure, int, bool]]:
    """Each with the index of its output, and whether it is gross."""
    for index, output in enumerate(expected):
        runs = runs_of(ran, variant, index, len(expected))
        value = value_of(output)
        for symptom, engines in symptoms(value, runs).items():
            actual = {engine: worst(value, xs) for engine, xs in runs.items()}
            gross = bool(symptoms(value_of(output, GROSS), {e: runs[e] for e in engines}))
            failure = Failure(symptom, case, engines, None, False, str(index), value, actual)
            yield failure, index, gross


@np.errstate(all="ignore")
def value_of(expected: Expected, allowances: float = 1) -> Value:
    centre, doubt = widened(expected.centre), expected.unsure * np.uint8(Doubt.UNSURE)
    if not is_float(centre):
        return Value(expected.centre.dtype.name, centre, np.asarray(doubt))
    allowance = allowances * (expected.absolute + expected.relative * np.abs(centre))
    world = np.asarray(centre + allowance / MARGIN)
    return Value(expected.centre.dtype.name, centre, np.asarray(doubt), (world,), exact=False)
