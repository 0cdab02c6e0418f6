"""A worker and a scratch folder: where models are opened, evaluated and cut."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from relayfuzz.execute.models import model_requests
from relayfuzz.execute.worker import Worker
from relayfuzz.worker.check.messages import Model, Part


class Workspace:
    """A worker, its model requests, and the scratch folder for the files that a check makes."""

    def __init__(self, worker: Worker, folder: Path) -> None:
        self.worker = worker
        self.models = model_requests(worker)
        self.folder = folder
        self.numbers = itertools.count()

    def new_path(self, suffix: str = "") -> Path:
        """Return a path in the scratch folder that has not been used yet."""
        return self.folder / f"model{next(self.numbers)}{suffix}"

    def part(self, model: Model, layers: Sequence[int], *, apart: bool = False) -> Part:
        """Save these layers as a model. With `apart`, none of them reads another's result."""
        return self.models.part(model, list(layers), apart, str(self.new_path()))
