"""Implements `messages.TorchRequests`. PyTorch is imported only when a request needs it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from relayfuzz.worker.check.messages import InputSpec, Refusal, Tensors
from relayfuzz.worker.protocol import ReadBack, last_line

if TYPE_CHECKING:
    from relayfuzz.worker.check.exported import Archive


def torchscript_inputs(path: str) -> list[InputSpec]:
    from relayfuzz.worker.check import torchscript

    return torchscript.input_specs(path)


def read_torchscript(path: str, inputs: Tensors) -> ReadBack:
    from relayfuzz.worker.check import torchscript

    return torchscript.read(path, inputs)


def exported_inputs(path: str, as_exported: bool) -> list[InputSpec]:
    with opened(path) as archive:
        return archive.input_specs(as_exported)


def read_exported(path: str, inputs: Tensors) -> ReadBack:
    with opened(path) as archive:
        return archive.read(inputs)


@contextmanager
def opened(path: str) -> Iterator[Archive]:
    """Open a .pt2 archive, and raise `Refusal` for any error while it is read or run."""
    from relayfuzz.worker.check.exported import Archive

    try:
        yield Archive(path)
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(f"{type(error).__name__}: {last_line(error)[:300]}") from None
