"""Keeps each model that a user's script gives to `from_onnx`, and the inputs of its references."""

from __future__ import annotations

import hashlib
import importlib
import itertools
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from relayfuzz.worker.check.messages import ONNX, Capture, Tensors
from relayfuzz.worker.check.scripts import Arguments, add_inputs, save, watch

REFERENCES = {
    "onnxruntime": ("InferenceSession", "input_feed"),
    "onnx.reference": ("ReferenceEvaluator", "feed_inputs"),
}
"""The class of each module that runs a model, and the parameter of its `run` for the inputs."""
USUAL = {
    "opset": None,
    "keep_params_in_input": False,
    "freeze_params": True,
    "convert_config": None,
}
"""The options of `from_onnx` that a check does not pass on, each with its default."""


class OnnxRecorder:
    """Patches the converter and the references, and saves what passes through them."""

    def __init__(self, folder: Path) -> None:
        self.paths = (folder / f"{number:06}{ONNX}" for number in itertools.count())
        self.captures: dict[bytes, tuple[Capture, set[str]]] = {}
        """The capture of each model with the names of its inputs, the most recent last."""
        self.unclaimed: list[Tensors] = []
        """The sets of inputs that a reference ran on since a model was last converted."""

    def install(self, source: str, owners: Sequence[str]) -> None:
        """Patch `from_onnx` in these modules, and each reference that the script names."""
        with suppress(ImportError):  # The script will meet that too.
            for owner in owners if "from_onnx" in source else ():
                watch(importlib.import_module(owner), "from_onnx", self.on_conversion)
            for module, (name, _) in REFERENCES.items():
                if "from_onnx" in source and name in source:
                    watch(getattr(importlib.import_module(module), name), "run", self.on_run)

    def on_conversion(self, call: Arguments) -> None:
        model = call["model"]
        contents = model.SerializeToString()
        if (key := hashlib.sha256(contents).digest()) not in self.captures:
            (path := next(self.paths)).write_bytes(contents)
            changed = (name for name, usual in USUAL.items() if call.get(name, usual) != usual)
            capture = Capture(str(path), 3, (), other_settings=tuple(changed))
            capture.fixes_shapes = bool(call.get("shape") or call.get("shape_dict"))
            save(capture)
            names = {x.name for x in model.graph.input} - {x.name for x in model.graph.initializer}
            self.captures[key] = capture, names
        capture, names = self.captures[key] = self.captures.pop(key)
        for inputs in (xs for xs in self.unclaimed if xs.keys() == names):
            add_inputs(capture, inputs)
        self.unclaimed = []

    def on_run(self, call: Arguments) -> None:
        """Give a reference's inputs to the last model if that has none yet, or else to the next."""
        feeds: Any = next(call[key] for _, key in REFERENCES.values() if key in call)
        if not all(isinstance(x, (np.ndarray, np.generic)) for x in feeds.values()):
            return
        self.unclaimed.append(inputs := {name: np.array(x) for name, x in feeds.items()})
        for capture, names in list(self.captures.values())[-1:]:
            if inputs.keys() == names and not capture.input_sets:
                add_inputs(capture, self.unclaimed.pop())
