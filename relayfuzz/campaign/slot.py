"""A worker slot is one core's share of a campaign: a process that runs tasks, and its worker."""

import traceback

from relayfuzz.campaign.settings import Settings
from relayfuzz.campaign.task_result import TaskResult
from relayfuzz.campaign.tasks import FuzzTask, Task, TriageTask
from relayfuzz.errors import BadInput, is_disk_full
from relayfuzz.execute.process import ServerLost
from relayfuzz.execute.worker import Worker
from relayfuzz.triage.reduction import cpu_clock


class WorkerSlot:
    def __init__(self, settings: Settings, index: int) -> None:
        self.worker = Worker(settings.toolchain, settings.plan.libraries, slot=index)
        self.cpu_reported = 0.0

    def run(self, task: Task) -> TaskResult:
        """Return the task's result. A fault of ours costs only this task, and is never TVM's."""
        task_result = TaskResult()
        self.worker.uses_fast_path &= task.fast_path
        try:
            task.run(self.worker, task_result)
        except Exception as error:
            is_users_fault = isinstance(error, BadInput) and isinstance(task, FuzzTask)
            if is_users_fault or is_disk_full(error):
                raise
            task_result.counts["faults"] += 1
            task_result.log = f"relayfuzz could not finish {task}.\n{traceback.format_exc()}"
            if isinstance(task, TriageTask):  # It leaves the queue, so this is its only copy.
                task_result.log = f"{task.queued.case:.20000}{task_result.log}"
            if isinstance(error, ServerLost):
                self.worker.restart()
        seconds = cpu_clock(self.worker) - self.cpu_reported
        self.cpu_reported += seconds
        task_result.counts["cpu_seconds"] += seconds
        task_result.counts["shrink_seconds"] += seconds * isinstance(task, TriageTask)
        return task_result
