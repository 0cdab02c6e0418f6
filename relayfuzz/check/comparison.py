"""Runs a model on its engines, and compares each output with the reference's."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace

from relayfuzz.check.conversion import worker_script
from relayfuzz.check.expectations import Expectation, expectation_of
from relayfuzz.check.workspace import Workspace
from relayfuzz.execute.engine import Engine, engines_of
from relayfuzz.execute.execution import confirm_timeout, job_on
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import merge_by_symptom, note_on, with_workaround
from relayfuzz.judge.outcomes import CaseFacts, classify
from relayfuzz.judge.outputs import failures_in, runs_of, symptoms
from relayfuzz.judge.share import JudgedShare
from relayfuzz.judge.verdict import Failure, Result, Symptom
from relayfuzz.program.case import Case, Run
from relayfuzz.program.frontend import DEFAULT_SOURCE
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array
from relayfuzz.worker.check.messages import Model, ModelSummary, Refusal
from relayfuzz.worker.protocol import Job, Outcome

Runs = Mapping[Engine, list[Array]]
"""One output as each engine gave it: from its first run, and from a later one that differed."""

LARGE = 2**20
"""A model that computes this many elements is run twice on each input, and a smaller one more."""
NO_PROGRAM = Program(DEFAULT_SOURCE, {}, {}, {}, ())
"""An empty program, for the `Case` of a model that is run from its own file."""


@dataclass(frozen=True, eq=False)
class Mismatch:
    """A failure that one model showed: a wrong or unstable output, a crash or a hang."""

    model: Model
    failure: Failure
    """What went wrong. Its case says how the model was run, and has an empty program."""
    output: int = 0
    """The index of the output that differs."""
    is_clear: bool = True
    """Whether it also fails under the wide tolerance, which no rounding can exceed."""
    is_by_records: bool = False
    """Whether the operators' records were the reference, which rules out rounding and chance."""

    @property
    def run(self) -> Run:
        return self.failure.case.run


@dataclass
class Comparison:
    """The results of running a model on its engines, over all its sets of inputs."""

    results: dict[Engine, Result] = field(default_factory=dict)
    mismatches: list[Mismatch] = field(default_factory=list)
    expectations: dict[Model, Expectation] = field(default_factory=dict)
    shares: dict[Model, JudgedShare] = field(default_factory=dict)
    """How much was judged, for each set of inputs that both an engine and the reference ran."""
    refusal: str = ""
    """Why the reference could not run on a set of inputs, if it could not."""

    def showing(self, symptom: Symptom) -> Mismatch | None:
        """Return the first mismatch with a symptom like this one, if there is any."""
        return next((m for m in self.mismatches if is_like(m.failure.symptom, symptom)), None)


def is_like(one: Symptom, other: Symptom) -> bool:
    """Return whether two symptoms may come from one fault.

    All symptoms of the outputs are alike, since a wrong shape in one layer is a wrong value in the
    next.
    """
    of_values = ("wrong-result", "nondeterministic", "undefined")
    return one == other or (one.kind in of_values and other.kind in of_values)


def compare_engines(
    workspace: Workspace,
    models: Sequence[Model],
    summary: ModelSummary,
    run: Run,
    repeats: int | None = None,
) -> Comparison:
    """Run the models on every engine of `run`, and compare their outputs with the reference.

    If a crash has a known workaround, run them again with it, to find what the crash hides.
    """
    found = compare_once(workspace, models, summary, run, repeats)
    for failure in [mismatch.failure for mismatch in found.mismatches]:
        if failure.crash and (workaround := with_workaround(failure, failure.crash)):
            retried = compare_engines(workspace, models, summary, workaround.run, repeats)
            hidden = [m for m in retried.mismatches if m.failure.symptom != failure.symptom]
            shares = found.shares or retried.shares
            return replace(found, mismatches=found.mismatches + hidden, shares=shares)
    return found


def compare_once(
    workspace: Workspace,
    models: Sequence[Model],
    summary: ModelSummary,
    run: Run,
    repeats: int | None = None,
) -> Comparison:
    """Run the models on every engine and compare their outputs, without trying workarounds.

    `models` are one file with several sets of inputs. `summary` describes the whole model, of which
    that file may be a part. `repeats` is the number of extra runs on each set.
    """
    found = Comparison()
    for model in models:
        try:
            found.expectations[model] = expectation_of(workspace, model)
        except Refusal as refusal:
            found.refusal = str(refusal)
    # A made-up input that the reference refuses is no fair test.
    models = [model for model in models if model in found.expectations or model is models[0]]
    if repeats is None:
        repeats = 1 if summary.elements > LARGE else 4
    input_sets = [model.inputs for model in models]
    time_factor = 1 + len(summary.layers) / 20 + summary.elements * len(models) / 1e6
    job = Job(worker_script(models[0]), {}, input_sets, repeats=repeats, time_factor=time_factor)
    references = [e.reference for e in found.expectations.values() if e.reference]
    facts = CaseFacts(
        case := Case(NO_PROGRAM, run),
        elements=(summary.elements + summary.stored_elements) * len(models),
        domains_left=frozenset().union(*(reference.domains_left for reference in references)),
        is_finite=bool(references) and all(reference.is_finite for reference in references),
    )
    ran, failures = {}, []
    for engine, outcome in run_engines(workspace, job, run, is_large=summary.elements > LARGE):
        if isinstance(outcome, str):
            found.results[engine] = Result("skipped", outcome)
            continue
        found.results[engine], failure = classify(engine, outcome, facts)
        if failure:
            failures.append(failure)
        elif found.results[engine].status == "ok":
            ran[engine] = outcome
    is_by_records = len(references) == len(models)
    found.mismatches = [
        Mismatch(models[0], failure, is_by_records=is_by_records)
        for failure in merge_by_symptom(failures)
    ]
    for variant, model in enumerate(models if ran else ()):
        if expectation := found.expectations.get(model):
            count = len(expectation.outputs)
            runs = [runs_of(ran, variant, index, count) for index in range(count)]
            compare_outputs(found, case, model, runs, expectation)
    workspace.worker.may_be_damaged |= bool(failures) or facts.may_trap
    return found


def run_engines(
    workspace: Workspace, job: Job, run: Run, *, is_large: bool
) -> Iterator[tuple[Engine, Outcome | str]]:
    """Yield each engine with its outcome, or with the reason why it cannot take the model."""
    worker, failed_script, engines = workspace.worker, None, engines_of(run)
    with ExitStack() as workers:
        workers.callback((thread := ThreadPoolExecutor(1)).shutdown, wait=False)
        in_background: dict[Engine, Future[Outcome]] = {}
        if is_large:
            worker.refresh()  # To let go of the reference's memory.
        # The exported library shares no kernel with the others, and takes as long as all of them.
        if is_large and (slowest := Engine("exported", "llvm", run.opt_level)) in engines[1:]:
            second_worker = Worker(worker.toolchain, worker.process.libraries)
            workers.enter_context(second_worker)
            in_background[slowest] = thread.submit(run_on, second_worker, job, slowest, run)
        for engine in engines:
            if skip_reason := next(run.backend.skip_reasons(Case(NO_PROGRAM, run), engine), None):
                yield engine, skip_reason
                continue
            outcome: Outcome = failed_script or (
                in_background[engine].result()
                if engine in in_background
                else run_on(worker, job, engine, run)
            )
            limits: dict[str, str] = {}
            if outcome.stage == "script":
                failed_script = outcome
            elif outcome.kind in ("raised", "died") and engine.executor != "debug":
                with suppress(Refusal):
                    limits = workspace.models.executor_limits(job)
            yield engine, limits.get(engine.executor, outcome)


def run_on(worker: Worker, job: Job, engine: Engine, run: Run) -> Outcome:
    """Run the job on one engine, and return its outcome after confirming any timeout."""
    job = job_on(worker, job, engine, run)
    return confirm_timeout(worker, job, *worker.run([job]))


def compare_outputs(
    found: Comparison, case: Case, model: Model, runs: Sequence[Runs], expectation: Expectation
) -> None:
    """Add the mismatches and the judged share of one set of inputs to `found`."""
    share = JudgedShare()
    for index, (value, by_engine) in enumerate(zip(expectation.outputs, runs, strict=True)):
        results = [x for engine in by_engine for x in by_engine[engine]]
        if symptoms(value, by_engine):
            value = expectation.with_full_tolerance(index, results)
        share += JudgedShare.of(value, results)
        for failure in failures_in(case, str(index), value, by_engine):
            is_clear = symptoms(
                expectation.with_wide_tolerance(value), {e: by_engine[e] for e in failure.engines}
            )
            is_by_records = expectation.reference is not None
            found.mismatches.append(Mismatch(model, failure, index, bool(is_clear), is_by_records))
            if failure.symptom.kind != "undefined":
                wrong = Result("wrong", note_on(failure.symptom))
                found.results |= dict.fromkeys(failure.engines, wrong)
    found.shares[model] = share
