"""Implements `messages.RelaxRequests`."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from relayfuzz.worker.check.messages import Capture, InputSpec, Refusal, Tensors
from relayfuzz.worker.protocol import ReadBack
from relayfuzz.worker.relax import reading, signature
from relayfuzz.worker.relax.plain import Unreadable, attribute_names


@contextmanager
def refusing_unreadable() -> Iterator[None]:
    try:
        yield
    except Unreadable as part:
        raise Refusal(f"relayfuzz cannot express {part}") from None


def capture_script(
    path: str, source: str, folder: str, passes: dict[str, str]
) -> tuple[list[int], str]:
    from relayfuzz.worker.relax import capture

    return capture.capture_script(path, source, folder, passes)


def functions_in(capture: Capture) -> Any:
    return pickle.loads(Path(capture.path).read_bytes())  # Our own.


@refusing_unreadable()
def relax_inputs(capture: Capture, size: int | None) -> list[InputSpec]:
    return signature.input_specs(functions_in(capture)[capture.function], size)


@refusing_unreadable()
def read_relax(capture: Capture, inputs: Tensors) -> ReadBack:
    functions = functions_in(capture)
    module = reading.read_back(functions, capture.function, inputs)
    # Only passes read which parameters are weights.
    harmless = {"global_symbol", "relax.force_pure", *["num_input"] * (not capture.passes)}
    names = {name for f in functions.values() for name in attribute_names(f)} - harmless
    module.left_out += [f"it was checked without the attribute {name}" for name in sorted(names)]
    return module
