"""Implements `messages.ImportRequests`."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from relayfuzz.worker.check.messages import Capture, InputSpec, Refusal, Tensors
from relayfuzz.worker.protocol import ReadBack, last_line
from relayfuzz.worker.relax import reading, signature
from relayfuzz.worker.relax.plain import Unreadable, attribute_names

if TYPE_CHECKING:
    from relayfuzz.worker.check.exported import Archive


def check(request: str, *args: Any) -> Any:
    """Call the function of this module that `request` names. Return its result or a `Refusal`."""
    try:
        return globals()[request](*args)
    except Refusal as refusal:
        return refusal
    except Unreadable as part:
        return Refusal(f"relayfuzz cannot express {part}")


def capture_script(
    path: str, source: str, folder: str, passes: dict[str, str]
) -> tuple[list[int], str]:
    from relayfuzz.worker.relax import capture

    return capture.capture_script(path, source, folder, passes)


def functions_in(capture: Capture) -> Any:
    return pickle.loads(Path(capture.path).read_bytes())  # Our own.


def relax_inputs(capture: Capture, size: int | None) -> list[InputSpec]:
    return signature.input_specs(functions_in(capture)[capture.function], size)


def read_relax(capture: Capture, inputs: Tensors) -> ReadBack:
    functions = functions_in(capture)
    module = reading.read_back(functions, capture.function, inputs)
    # Only passes read which parameters are weights.
    harmless = {"global_symbol", "relax.force_pure", *["num_input"] * (not capture.passes)}
    names = {name for f in functions.values() for name in attribute_names(f)} - harmless
    module.left_out += [f"it was checked without the attribute {name}" for name in sorted(names)]
    return module


def exported_inputs(path: str, as_exported: bool) -> list[InputSpec]:
    with opened(path) as archive:
        return archive.input_specs(as_exported)


def read_exported(path: str, inputs: Tensors) -> tuple[ReadBack, Tensors]:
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
