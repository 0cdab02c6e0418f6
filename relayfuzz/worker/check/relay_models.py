"""Implements `messages.RelayRequests`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tvm
from tvm import relay

from relayfuzz.worker.check import capture, relay_module, relay_text
from relayfuzz.worker.check.messages import InputSpec, Layer, Refusal, Tensors
from relayfuzz.worker.check.relay_module import extents, load_module, save_module, text
from relayfuzz.worker.check.relay_reading import Reader
from relayfuzz.worker.protocol import ReadBack, last_line


@contextmanager
def refusing_errors() -> Iterator[None]:
    """Raise `Refusal` for any error of TVM's. The check proper meets it again, and reports it."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal(last_line(error)[:300]) from None


def capture_script(path: str, source: str, folder: str) -> tuple[list[int], str]:
    return capture.capture_script(path, source, folder)


@refusing_errors()
def parse_text(path: str, destination: str) -> list[str]:
    source = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    mod, notes = relay_text.parsed(source, Path(path).name)
    save_module(mod, destination)
    return notes


def relay_inputs(path: str) -> list[InputSpec]:
    main = load_module(path)["main"]
    if not all(isinstance(t, relay.TensorType) for t in relay_module.tensor_types(main.ret_type)):
        raise Refusal(f"@main returns {main.ret_type}; make it return tensors")
    for param in main.params:
        if not isinstance(param.checked_type, relay.TensorType):
            raise Refusal(f"%{param.name_hint} is no tensor; give @main tensors alone")
    return [
        InputSpec(text(p.name_hint), extents(p.checked_type), text(p.checked_type.dtype))
        for p in main.params
    ]


def read_relay(path: str, inputs: Tensors, max_layers: int) -> ReadBack:
    return Reader(load_module(path), inputs, max_layers).module


def save_layer(
    path: str, inputs: Tensors, layer: Layer, args: list[Any], destination: str
) -> Tensors:
    reader = Reader(load_module(path), inputs)
    mod, given = reader.layer_alone(layer, args)
    save_module(mod, destination)
    return given


@refusing_errors()
def run_unoptimised(path: str, inputs: Tensors) -> list[Any]:
    return relay_module.run_unoptimised(tvm.ir.load_json(Path(path).read_text()), inputs)
