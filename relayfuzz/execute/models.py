"""Sends a worker requests about a model file, which may kill the process that opens it."""

from typing import TYPE_CHECKING, Any, cast

from relayfuzz.execute.process import Lost
from relayfuzz.execute.worker import REQUEST_SECONDS, Remote, Worker
from relayfuzz.worker.check.messages import ModelRequests, Refusal

if TYPE_CHECKING:
    from relayfuzz.worker.check import requests

    IMPLEMENTATION: ModelRequests = requests  # So that mypy holds that module to the protocol.

LOSSES = {
    "died": "the process that was reading or running it died",
    "timeout": f"it was still running after {REQUEST_SECONDS:.0f} seconds",
    "memory": "memory ran out",
}


def model_requests(worker: Worker) -> ModelRequests:
    """Return the worker's requests about models. Each of them raises `Refusal`."""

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

    return cast(ModelRequests, Remote(ask))
