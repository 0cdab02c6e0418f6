"""A worker and a scratch folder: where models are opened, evaluated and cut."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from relayfuzz.execute.models import model_requests
from relayfuzz.execute.worker import Worker
from relayfuzz.worker.check.messages import Model, Part


class Workspace:
    def __init__(self, worker: Worker, folder: Path) -> None:
        self.worker = worker
        self.models = model_requests(worker)
        self.folder = folder
        self.numbers = itertools.count()

    def new_path(self, suffix: str = "") -> Path:
        return self.folder / f"model{next(self.numbers)}{suffix}"

    def part(self, model: Model, layers: Sequence[int], *, apart: bool = False) -> Part:
        return self.models.part(model, list(layers), apart, str(self.new_path()))
