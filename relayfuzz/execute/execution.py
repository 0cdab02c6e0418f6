"""Runs a case on its engines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from relayfuzz.execute.engine import Engine, engines_of
from relayfuzz.execute.worker import Worker
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.case import Case, Run
from relayfuzz.reference.types import types_of
from relayfuzz.render.names import identifiers
from relayfuzz.render.script import module_script
from relayfuzz.worker.protocol import Job, Outcome, Probe

TIME_TO_CONFIRM = 3
"""A job that timed out is rerun with its limit multiplied by this, before it is called a hang."""


class Execution:
    """A case that is prepared to run on a worker: its job, and the factor for its timeout."""

    def __init__(self, worker: Worker, case: Case, *, short_timeout: bool = False) -> None:
        """With `short_timeout`, wait a quarter of the time for a hang, and do not confirm one."""
        self.worker = worker
        self.case = case
        self.confirms_hang = not short_timeout
        self.types = types_of(case.program).values()
        self.elements = sum(kind.size for kind in self.types) * (1 + len(case.more_inputs))
        self.elements += case.file.elements if case.file else 0
        self.time_factor = (1 + len(case.program.nodes) / 20 + self.elements / 1e6) / (
            4 if short_timeout else 1
        )
        worker.preload(case.program.frontend.libraries)

    def skip_reasons(self, engine: Engine) -> Iterator[str]:
        """Yield each reason why, by design, the engine cannot take this case."""
        lacking = self.worker.require(engine.target).unsupported_dtypes
        program, run = self.case.program, self.case.run
        for name in self.worker.lacking(program.frontend, program.ops, run.passes):
            yield f"this build of TVM lacks {name}"
        try:
            _ = self.job
        except Inexpressible as lack:
            yield str(lack)
        if not run.backend.serves(engine.executor, engine.target):
            yield f"the {engine.executor} executor is not for {engine.target}"
        yield from self.case.run.backend.skip_reasons(self.case, engine)
        for dtype in {kind.dtype for kind in self.types}.intersection(lacking):
            yield f"this {engine.target} device lacks {dtype}"

    def run(self, engines: Sequence[Engine], *probes: Probe) -> list[Outcome]:
        """Return each engine's outcome. A hang is confirmed on one of them, which is enough."""
        job = replace(self.job, probes=probes, time_factor=self.time_factor)
        jobs = [job_on(self.worker, job, engine, self.case.run) for engine in engines]
        outcomes = self.worker.run(jobs)
        for index, job in enumerate(jobs if self.confirms_hang else ()):
            outcomes[index] = confirm_timeout(self.worker, job, outcomes[index])
            if outcomes[index].kind == "timeout":
                break
        return outcomes

    @cached_property
    def job(self) -> Job:
        """The case's job, with no engine chosen yet. Raises `Inexpressible`."""
        script, names = module_script(self.case), identifiers(self.case.program)
        file = self.case.file
        return Job(
            script="\n".join([*script.imports, *script.lines]),
            data=script.data,
            input_sets=[
                file.inputs_of(program)
                if file
                else {names[n]: x for n, x in program.inputs.items()}
                for program in self.case.variants
            ],
            repeats=self.case.repeats,
        )


def engines_on(worker: Worker, run: Run) -> list[Engine]:
    """Return the run's engines, each marked with whether this worker simulates its device."""
    return [replace(e, simulated=worker.support(e.target).simulated) for e in engines_of(run)]


def job_on(worker: Worker, job: Job, engine: Engine, run: Run) -> Job:
    """Return the job as this engine is to run it, with these settings."""
    # A simulated device is slow, and so is a compiler for a real one.
    slowness = 1 if engine.target == "llvm" else 4
    target = target_string(worker, engine.target, run.host_cpu)
    return replace(
        job,
        executor=engine.executor,
        target=target,
        build=run.backend.build_source(run, engine.executor, target),
        context=run.backend.context(run),
        compile_only=worker.require(engine.target).state == "compiles",
        needs_linker=engine.executor in run.backend.exporting_executors,
        time_factor=job.time_factor * slowness,
    )


def confirm_timeout(worker: Worker, job: Job, outcome: Outcome) -> Outcome:
    """Return the outcome, or if that is a timeout, the outcome under a longer limit.

    The CUDA simulator's own time and memory are not TVM's, so there the job is only compiled.
    """
    is_simulated = job.device == "cuda" and worker.support("cuda").simulated
    if is_simulated and outcome.kind in ("timeout", "memory"):
        job = replace(job, compile_only=True)
    elif outcome.kind != "timeout":
        return outcome
    return worker.run([replace(job, time_factor=job.time_factor * TIME_TO_CONFIRM)])[0]


def target_string(worker: Worker, target: str, host_cpu: bool) -> str:
    """Return the target as this worker's TVM spells it."""
    if target == "llvm" and host_cpu:
        return worker.toolchain.backend.host_target(worker.build.cpu)
    return worker.require(target).target
