"""Hands out work, and records what comes back. Only the driver writes to the store."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import asdict

from relayfuzz.campaign.pool import Pool
from relayfuzz.campaign.settings import Settings
from relayfuzz.campaign.task_result import TaskResult
from relayfuzz.campaign.tasks import FuzzTask, ReplayTask, Task, TriageTask
from relayfuzz.casefile.load import load_case
from relayfuzz.errors import BadInput, CannotRun
from relayfuzz.program.case import Case
from relayfuzz.store.known import Known
from relayfuzz.store.records import FAST_PATH_DIFFERED, Finding
from relayfuzz.store.writing import Store
from relayfuzz.worker.protocol import last_line

LOG = "relayfuzz.log"
MAX_LOG_BYTES = 2**24
WARM_UP_SECONDS = 1500
"""How long shrinking gets its larger share of the CPU. Early on, most failures are new."""
EARLY_SHRINK_SHARE, LATE_SHRINK_SHARE = 0.7, 0.22
CLOSING_SHARE = 0.1
STARTING_SECONDS = 10
"""The time that a slot may take to import TVM and to draw a program."""


class Driver:
    def __init__(self, store: Store, settings: Settings, pool: Pool, known: Known) -> None:
        self.store = store
        self.settings = settings
        self.pool = pool
        self.known = known
        self.replays = self.findings_to_replay()
        self.numbers = store.numbers(settings.plan.seed)
        self.running: dict[Future[TaskResult], tuple[int, Task]] = {}
        self.begun: dict[int, float] = {}
        """When each slot was given its task."""
        self.retries: deque[Task] = deque()
        self.losses: Counter[str] = Counter()
        self.recent_faults: deque[bool] = deque(maxlen=40)
        self.issued = 0
        self.shrink_credit = 0.0
        """CPU seconds that shrinking may still take."""
        self.started = self.clock = time.monotonic()
        self.cpu_clock = 0.0

    def run(self, is_stopped: Callable[[], bool]) -> Iterator[list[Finding]]:
        """Run the campaign, and yield a list of any new findings at least twice a second."""
        with self.store.transaction():
            self.store.add_run(self.settings.plan.seed, asdict(self.settings))
        while not is_stopped() and self.seconds_left() != 0:
            self.fill_slots()
            if not self.running:
                break
            done, _ = wait(self.running, timeout=0.4, return_when=FIRST_COMPLETED)
            yield [finding for future in done for finding in self.collect(future)]
        with self.store.transaction():
            self.count_own_time()

    def seconds_left(self) -> float | None:
        if self.settings.seconds is None:
            return None
        return max(self.started + self.settings.seconds - time.monotonic(), 0)

    def fill_slots(self) -> None:
        for slot in set(range(self.pool.size)) - {slot for slot, _ in self.running.values()}:
            if task := self.next_task():
                self.running[self.pool.submit(slot, task)] = slot, task
                self.begun[slot] = time.monotonic()

    def next_task(self) -> Task | None:
        """Return a retry, a replay, a queued failure if shrinking has time left, or a program."""
        if self.retries:
            return self.retries.popleft()
        fast_path = not self.store.total(FAST_PATH_DIFFERED)
        if earlier := next(self.replays, None):
            return ReplayTask(*earlier, fast_path)
        fuzzing = self.settings.programs is None or self.issued < self.settings.programs
        busy = [task.id for _, task in self.running.values() if isinstance(task, TriageTask)]
        may_shrink = self.shrink_credit >= 0 or not fuzzing or self.is_closing()
        if may_shrink and (queued := self.store.next_in_queue(busy)):
            return TriageTask(*queued, self.store.causes(), self.known, fast_path)
        if not fuzzing:
            return None
        self.issued += 1
        return FuzzTask(self.settings.plan, next(self.numbers), self.store.causes(), fast_path)

    def findings_to_replay(self) -> Iterator[tuple[Finding, Case]]:
        """Yield the findings that are yet to be replayed on this build, and that have a case."""
        for finding in self.store.findings("needs_replay"):
            with suppress(BadInput):
                yield finding, load_case(self.store.folder / finding.dir / "case.yaml")

    def is_closing(self) -> bool:
        """Return whether the run is in its last tenth, where waiting failures come first."""
        seconds, left = self.settings.seconds, self.seconds_left()
        return seconds is not None and left is not None and left < CLOSING_SHARE * seconds

    def stalled(self) -> list[str]:
        """Return the programs that are still running, and have run past the time limit."""
        since = time.monotonic() - self.settings.toolchain.limits.seconds - STARTING_SECONDS
        running = self.running.values()
        return [
            str(t) for slot, t in running if isinstance(t, FuzzTask) and self.begun[slot] < since
        ]

    def collect(self, future: Future[TaskResult]) -> list[Finding]:
        """Store a task's result, and return its new findings. A lost task is retried once."""
        _, task = self.running.pop(future)
        if (error := future.exception()) and self.pool.is_loss(error):
            self.losses[name := f"{task} {getattr(task, 'id', '')}"] += 1
            if self.losses[name] == 1:  # The machine may be to blame, and not the task.
                self.retries.append(task)
                return []
            task_result = TaskResult(log=f"A worker slot died twice on {task}: {error}\n")
            task_result.counts["faults"] += 1
        else:
            task_result = future.result()
        with self.store.transaction():
            new = task_result.record(self.store, self.known)
            self.count_own_time()
            if isinstance(task, FuzzTask):
                self.store.finish(task.plan.seed, task.number)
            elif isinstance(task, TriageTask):
                self.store.dequeue(task.id)
        self.earn_credit(task_result)
        self.note_faults(task_result)
        return new

    def count_own_time(self) -> None:
        now, cpu = time.monotonic(), time.process_time()
        self.store.count({"seconds": now - self.clock, "cpu_seconds": cpu - self.cpu_clock})
        self.clock, self.cpu_clock = now, cpu

    def earn_credit(self, task_result: TaskResult) -> None:
        """Add shrinking's share of the task's CPU time to its credit, less what it spent."""
        early = self.store.total("seconds") < WARM_UP_SECONDS
        share = EARLY_SHRINK_SHARE if early else LATE_SHRINK_SHARE
        earned = share * task_result.counts["cpu_seconds"] - task_result.counts["shrink_seconds"]
        self.shrink_credit = min(self.shrink_credit + earned, 60)

    def note_faults(self, task_result: TaskResult) -> None:
        """Write the task's log. Raises `CannotRun` if most recent tasks could not be finished."""
        path = self.store.folder / LOG
        if task_result.log and (not path.exists() or path.stat().st_size < MAX_LOG_BYTES):
            with path.open("a", encoding="utf-8") as log:
                log.write(f"--- {time.ctime()}\n{task_result.log}\n")
        self.recent_faults.append(bool(task_result.counts["faults"]))
        if sum(self.recent_faults) > max(len(self.recent_faults) / 2, 10):
            last = last_line(task_result.log)
            raise CannotRun(
                f"most programs fail in relayfuzz itself or on this machine, so it stops: {last}. "
                f"See {path}"
            )
