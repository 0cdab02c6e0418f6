"""Sends a worker requests about a model file, which may kill the process that opens it."""

from typing import TYPE_CHECKING, Any, cast

from relayfuzz.execute.process import Lost
from relayfuzz.execute.worker import REQUEST_SECONDS, Remote, Worker
from relayfuzz.worker.check.messages import ImportRequests, ModelRequests, Refusal

if TYPE_CHECKING:
    from relayfuzz.worker.check import requests
    from relayfuzz.worker.relax import models

    # So that mypy holds those modules to the protocols.
    IMPLEMENTATIONS: tuple[ModelRequests, ImportRequests] = requests, models

LOSSES = {
    "died": "the process that was reading or running it died",
    "timeout": f"it was still running after {REQUEST_SECONDS:.0f} seconds",
    "memory": "memory ran out",
}


def model_requests(worker: Worker) -> ModelRequests:
    """Return a Relay worker's requests about models. Each of them raises `Refusal`."""
    return cast(ModelRequests, refusing(worker))


def import_requests(worker: Worker) -> ImportRequests:
    """Return the requests about models of a worker on current TVM. Each raises `Refusal`."""
    return cast(ImportRequests, refusing(worker))


def refusing(worker: Worker) -> Remote:
    """Return a proxy whose requests raise `Refusal` for a model that is refused, or is fatal."""

    def ask(request: str, *args: Any) -> Any:
        worker.refresh_if_damaged()
        # A fresh child's death is the model's doing, and a user's script must not run twice.
        try:
            answer = worker.call("check", request, *args, retry_death=worker.process.answers > 0)
        except Lost as lost:
            raise Refusal(LOSSES[lost.why]) from None
        if isinstance(answer, Refusal):
            raise answer
        return answer

    return Remote(ask)
