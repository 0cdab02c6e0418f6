"""A worker and a scratch folder: where models are opened, evaluated and cut."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from relayfuzz.execute.process import Lost
from relayfuzz.execute.worker import Worker
from relayfuzz.worker.check.messages import Model, Outline, Part, Refusal

SECONDS = 600.0
LOSSES = {
    "died": "the process that was reading or running it died",
    "timeout": f"it was still running after {SECONDS:.0f} seconds",
    "memory": "memory ran out",
}


class Desk:
    def __init__(self, worker: Worker, folder: Path) -> None:
        self.worker = worker
        self.folder = folder
        self.numbers = itertools.count()

    def ask(self, request: str, *args: Any) -> Any:
        """Call a function of `worker.check.requests`. Raises `Refusal`."""
        self.worker.refresh_if_damaged()
        # A fresh child's death is the model's doing, and a user's script must not run twice.
        retry = self.worker.process.answers > 0
        try:
            answer = self.worker.call("check", request, *args, seconds=SECONDS, retry_death=retry)
        except Lost as lost:
            raise Refusal(LOSSES[lost.why]) from None
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def new_path(self, suffix: str = "") -> Path:
        return self.folder / f"model{next(self.numbers)}{suffix}"

    def outline(self, model: Model) -> Outline:
        outline: Outline = self.ask("outline", model)
        return outline

    def part(self, model: Model, layers: Sequence[int], *, apart: bool = False) -> Part:
        part: Part = self.ask("part", model, list(layers), apart, str(self.new_path()))
        return part
