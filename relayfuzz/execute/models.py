"""Sends a worker requests about a model file, which may kill the process that opens it."""

from typing import TYPE_CHECKING, Any

from relayfuzz.execute.process import Lost
from relayfuzz.execute.worker import REQUEST_SECONDS, Remote, Worker
from relayfuzz.worker.check.messages import Refusal, RelaxRequests, RelayRequests, TorchRequests

if TYPE_CHECKING:
    from relayfuzz.worker.check import relay_models, torch_models
    from relayfuzz.worker.relax import models

    # So that mypy holds those modules to the protocols.
    IMPLEMENTATIONS: tuple[TorchRequests, RelayRequests, RelaxRequests]
    IMPLEMENTATIONS = torch_models, relay_models, models

LOSSES = {
    "died": "the process that was reading or running it died",
    "timeout": f"it was still running after {REQUEST_SECONDS:.0f} seconds",
    "memory": "memory ran out",
}


def model_requests(worker: Worker) -> Any:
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
