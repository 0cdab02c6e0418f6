"""A worker and a scratch folder, where models are opened and saved."""

import itertools
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from relayfuzz.errors import BadInput
from relayfuzz.execute.models import model_requests
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.crash import without_colour
from relayfuzz.worker.check.messages import Refusal, RelaxRequests, RelayRequests, TorchRequests


class Workspace:
    """A worker, its requests about models, and the folder for the files that a check makes."""

    def __init__(self, worker: Worker, folder: Path) -> None:
        self.worker = worker
        self.torch: TorchRequests = model_requests(worker)
        self.relay: RelayRequests = model_requests(worker)
        self.relax: RelaxRequests = model_requests(worker)
        self.folder = folder
        self.numbers = itertools.count()

    def new_path(self, suffix: str = "") -> Path:
        """Return a path in the scratch folder that has not been used yet."""
        return self.folder / f"model{next(self.numbers)}{suffix}"

    @contextmanager
    def opening(self, name: str) -> Iterator[None]:
        """Turn a `Refusal` of the model with this name into `BadInput`."""
        try:
            yield
        except Refusal as refusal:
            complaint = f"{name}: {refusal}"
            # Relay's parser and type checker print their complaints, and do not raise them.
            log = without_colour(self.worker.process.recent_log()).strip()
            if log and "Relay's" in str(refusal):
                complaint += ". Fix this:\n" + re.sub(r"\nnote: run with .*", "", log)[:1500]
            raise BadInput(complaint) from None
