"""A lane is one core's share of a campaign: a process that generates and judges, and its worker."""

import traceback

from relayfuzz.campaign.haul import Haul
from relayfuzz.campaign.settings import Settings
from relayfuzz.campaign.tasks import Examine, Task
from relayfuzz.errors import BadInput, is_disk_full
from relayfuzz.execute.process import ServerLost
from relayfuzz.execute.worker import Worker
from relayfuzz.triage.reduction import cpu_clock


class Lane:
    def __init__(self, settings: Settings, index: int) -> None:
        self.worker = Worker(settings.toolchain, settings.plan.libraries, lane=index)
        self.cpu_reported = 0.0

    def run(self, task: Task) -> Haul:
        """A fault of our own costs this task alone, and is never blamed on TVM."""
        haul = Haul()
        self.worker.uses_fast_path &= task.fast_path
        try:
            task.run(self.worker, haul)
        except Exception as error:
            if isinstance(error, BadInput) or is_disk_full(error):
                raise
            haul.counts["faults"] += 1
            haul.log = f"relayfuzz could not finish {task}.\n{traceback.format_exc()}"
            if isinstance(task, Examine):  # It leaves the queue, so this is its only copy.
                haul.log = f"{task.suspect.case:.20000}{haul.log}"
            if isinstance(error, ServerLost):
                self.worker.restart()
        seconds = cpu_clock(self.worker) - self.cpu_reported
        self.cpu_reported += seconds
        haul.counts["cpu_seconds"] += seconds
        haul.counts["shrink_seconds"] += seconds * isinstance(task, Examine)
        return haul
