"""Runs a case on its engines."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from relayfuzz.execute.engine import Engine, context_of
from relayfuzz.execute.worker import Worker
from relayfuzz.operators import operators_of
from relayfuzz.operators.relax import Inexpressible
from relayfuzz.program.case import Case, Run
from relayfuzz.program.dialect import RELAX
from relayfuzz.render.module import module_script
from relayfuzz.render.names import identifiers
from relayfuzz.worker.protocol import Job, Outcome

PATIENCE_TO_CONFIRM = 3
"""A job that ran out of time is run again with this much more, before it is called a hang."""


class Trial:
    """A case made ready for a worker."""

    def __init__(self, worker: Worker, case: Case, elements: int, *, hasty: bool = False) -> None:
        """`elements` counts all its tensors. A hasty trial takes a short wait for a hang."""
        self.worker = worker
        self.case = case
        self.confirms_hang = not hasty
        self.patience = 1 + len(case.program.nodes) / 20 + elements * len(case.variants) / 1e6
        if hasty:
            self.patience /= 4
        self.failed_script: Outcome | None = None
        if case.program.source == "torch":
            worker.load_torch()

    def obstacles(self, engine: Engine, dtypes: set[str]) -> Iterator[str]:
        """Why, by design, the engine cannot take this case."""
        if self.case.run.dialect == RELAX:
            yield from self.inexpressible
            return
        if engine.obstacle:
            yield engine.obstacle
        table = operators_of(self.case.program.source)
        executor = "graph" if engine.executor == "exported" else engine.executor
        for op in self.case.program.ops:
            if executor not in table[op].executors:
                yield f"the {executor} executor does not take {op}"
            if engine.opt_level < table[op].least_opt_level:
                yield f"{op} needs an opt level of {table[op].least_opt_level} or more"
            for step in (step for step in self.case.run.passes if step in table[op].spoilt_by):
                yield f"the pass {step} does not take {op}"
        for dtype in dtypes.intersection(self.worker.require(engine.target).unsupported_dtypes):
            yield f"this {engine.target} device lacks {dtype}"

    def run(self, engine: Engine, *, watch_passes: bool = False) -> Outcome:
        if self.failed_script:
            return self.failed_script
        job = replace(self.job, watch_passes=watch_passes)
        outcome = run_on(
            self.worker, job, engine, self.case.run, self.patience, confirm=self.confirms_hang
        )
        if outcome.stage == "script":
            self.failed_script = outcome
        if outcome.kind == "timeout":  # Once is enough for a case.
            self.confirms_hang = False
        return outcome

    @cached_property
    def inexpressible(self) -> list[str]:
        try:
            _ = self.job
        except Inexpressible as lack:
            return [str(lack)]
        return []

    @cached_property
    def job(self) -> Job:
        script, names = module_script(self.case), identifiers(self.case.program)
        return Job(
            script="\n".join([*script.imports, *script.lines]),
            data=script.data,
            input_sets=[
                {names[name]: x for name, x in program.inputs.items()}
                for program in self.case.variants
            ],
            executor="",
            target="",
            context=context_of(self.case.run),
        )


def run_on(
    worker: Worker, job: Job, engine: Engine, run: Run, patience: float, *, confirm: bool = True
) -> Outcome:
    job = replace(
        job,
        executor=engine.executor,
        target=target_string(worker, engine.target, run.host_cpu),
        compile_only=worker.require(engine.target).state == "compiles",
    )
    if engine.target != "llvm":  # A simulated device is slow, and so is a compiler for a real one.
        patience *= 4
    outcome = worker.run(job, patience)
    if outcome.kind == "timeout" and confirm:
        outcome = worker.run(job, patience * PATIENCE_TO_CONFIRM)
    return outcome


def target_string(worker: Worker, target: str, host_cpu: bool) -> str:
    if target == "llvm" and host_cpu and worker.toolchain.dialect == RELAX:
        return json.dumps({"kind": "llvm", "mcpu": worker.build.cpu})
    if target == "llvm" and host_cpu:
        return f"llvm -mcpu={worker.build.cpu}"
    return worker.require(target).target
