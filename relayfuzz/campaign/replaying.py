"""Judges saved cases, several at a time."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from relayfuzz.campaign.gate import Change, Record, change_in, checksum_of, fresh_judgement
from relayfuzz.casefile.load import load_case
from relayfuzz.errors import BadInput, CannotRun
from relayfuzz.execute.worker import OwnFault, Toolchain, Worker, on_one_backend
from relayfuzz.judge.verdict import Judgement
from relayfuzz.program.case import Case
from relayfuzz.program.frontend import FRONTENDS, frontend_named
from relayfuzz.store.records import SEVERITY, EngineRow, Upstream
from relayfuzz.triage.evidence import differences, engine_rows
from relayfuzz.triage.recheck import recheck
from relayfuzz.triage.title import summary_of


@dataclass(frozen=True)
class Replayed:
    """The result of replaying one case, as plain data to print."""

    case: str
    verdict: str
    title: str
    engines: list[EngineRow]
    differences: list[list[str]]
    limit_met: str | None
    upstream: Upstream | None = None
    upstream_remark: str = ""
    change: Change | None = None
    """How it differs from the baseline, if there is one."""
    checksum: str = ""

    @staticmethod
    def of(name: str, judgement: Judgement) -> "Replayed":
        table = differences(judgement.failures[0]) if judgement.failures else []
        title, engines = summary_of(judgement), engine_rows(judgement)
        return Replayed(name, judgement.verdict, title, engines, table, judgement.limit_met)

    @property
    def counts(self) -> bool:
        """Whether it gives exit status 1. With a baseline, only a case that got worse does."""
        return self.change == "worse" if self.change else self.verdict in SEVERITY

    @property
    def junit_tag(self) -> str | None:
        """The element that JUnit XML has for it, if it did not simply pass."""
        if self.limit_met:
            return "error"
        return "failure" if self.counts else None if self.verdict == "agree" else "skipped"

    def as_json(self) -> dict[str, Any]:
        keys = ("case", "verdict", "title", "upstream", "change", "engines")
        return {key: getattr(self, key) for key in keys}


def replay_all(
    paths: Sequence[Path],
    toolchain: Toolchain,
    targets: tuple[str, ...],
    jobs: int,
    record: Record | None = None,
    tries: int = 1,
) -> Iterator[tuple[Path, Replayed | BadInput | CannotRun]]:
    """Yield each path with its result or its error, in the order given.

    A case that passes is run `tries` times. Threads suffice, as the work
    is done in the workers' processes.
    """
    mine = threading.local()

    def worker_for(tools: Toolchain, libraries: tuple[str, ...]) -> Worker:
        own: dict[str, Worker] = vars(mine)
        if tools.backend.name not in own:
            own[tools.backend.name] = workers.enter_context(Worker(tools, libraries))
        return own[tools.backend.name]

    def replayed(path: Path) -> Replayed | BadInput | CannotRun:
        try:
            worker_for(toolchain, likely_libraries(path))  # It imports TVM while we read the case.
            tools, case = on_one_backend(toolchain, load_case(path))
            worker = worker_for(tools, case.program.frontend.libraries)
            case = case.with_run(targets=targets or case.run.targets)
            return replay_case(worker, path, case, record, tries)
        except BadInput as error:
            return error
        except (CannotRun, OwnFault, OSError) as error:
            return CannotRun(f"{path}: {error}")

    threads = ThreadPoolExecutor(jobs)
    with ExitStack() as workers:
        try:
            yield from zip(paths, threads.map(replayed, paths), strict=True)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


def replay_case(
    worker: Worker, path: Path, case: Case, record: Record | None, tries: int
) -> Replayed:
    """Judge a case, hold it against any baseline, and try a failure that counts on current TVM."""
    for _ in range(tries):
        if (judgement := fresh_judgement(worker, case)).failures:
            break
    done = replace(Replayed.of(str(path), judgement), checksum=checksum_of(case))
    if record or worker.toolchain.baseline:
        done = replace(done, change=change_in(worker, case, judgement, record))
    counts = judgement.failures and done.change in (None, "worse")
    if counts and (again := recheck(worker, judgement.failures[0], blame=False)):
        return replace(done, upstream=again.state, upstream_remark=again.remark)
    return done


def likely_libraries(path: Path) -> tuple[str, ...]:
    """Guess the packages that a case needs. If that is too few, its worker starts again."""
    with suppress(OSError), path.open("rb") as file:
        head = file.read(2**12)
        for source in (s for s in FRONTENDS if f"source: {s}".encode() in head):
            return frontend_named(source).libraries
    return ()
