"""Judges saved cases, several at a time."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from relayfuzz.casefile.load import load_case
from relayfuzz.errors import BadInput, CannotRun
from relayfuzz.execute.worker import OwnFault, Toolchain, Worker, on_one_backend
from relayfuzz.judge.judging import judge
from relayfuzz.judge.verdict import Judgement
from relayfuzz.program.case import Case
from relayfuzz.program.frontend import FRONTENDS, frontend_named
from relayfuzz.store.records import EngineRow, Upstream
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

    @staticmethod
    def of(name: str, judgement: Judgement) -> "Replayed":
        table = differences(judgement.failures[0]) if judgement.failures else []
        title, engines = summary_of(judgement), engine_rows(judgement)
        return Replayed(name, judgement.verdict, title, engines, table, judgement.limit_met)

    def as_json(self) -> dict[str, Any]:
        keys = ("case", "verdict", "title", "upstream", "engines")
        return {key: getattr(self, key) for key in keys}


def replay_all(
    paths: Sequence[Path], toolchain: Toolchain, targets: tuple[str, ...], jobs: int
) -> Iterator[tuple[Path, Replayed | BadInput | CannotRun]]:
    """Yield each path with its result or its error, in the order given.

    Threads suffice, as the work is done in the workers' processes.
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
            return replay_case(worker, path, case.with_run(targets=targets or case.run.targets))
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


def replay_case(worker: Worker, path: Path, case: Case) -> Replayed:
    """Judge a case in a process of its own, so that no verdict depends on the cases before it."""
    worker.refresh()
    judgement = judge(worker, case)
    done = Replayed.of(str(path), judgement)
    if judgement.failures and (again := recheck(worker, judgement.failures[0], blame=False)):
        return replace(done, upstream=again.state, upstream_remark=again.remark)
    return done


def likely_libraries(path: Path) -> tuple[str, ...]:
    """Guess the packages that a case needs. If that is too few, its worker starts again."""
    with suppress(OSError), path.open("rb") as file:
        head = file.read(2**12)
        for source in (s for s in FRONTENDS if f"source: {s}".encode() in head):
            return frontend_named(source).libraries
    return ()
