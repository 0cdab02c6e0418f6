"""ONNX's node tests, and what TVM makes of each when it is given the test's own file.

Only the worker is relayfuzz's, which outlives a crash. The model reaches `from_onnx` untouched, and
the results are held against the stored ones as ONNX's own test runner does.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import onnx
from onnx import numpy_helper

from relayfuzz.execute.engine import Engine
from relayfuzz.execute.execution import job_on
from relayfuzz.execute.worker import Worker
from relayfuzz.program.case import Run
from relayfuzz.program.tensors import DTYPES, Array, is_float
from relayfuzz.worker.protocol import Job, last_line

FOLDER = Path(onnx.__file__).parent / "backend/test/data/node"
CONVERTING = {
    "relay": ["from tvm.relay.frontend import from_onnx", "mod, _ = from_onnx(model)"],
    "upstream": [
        "from tvm.relax.frontend.onnx import from_onnx",
        "from tvm.relax.transform import DecomposeOpsForInference",
        "mod = from_onnx(model)",
        "mod = DecomposeOpsForInference()(mod)",
    ],
}
DECLINING = r"(?:not|n't|un).{0,20}(?:support|implemented)|only.{0,60}support|supports? only"
"""The wording by which an error is taken for a limit that TVM means to have."""
RTOL, ATOL = 1e-3, 1e-7


@dataclass(frozen=True)
class Example:
    """One of the node tests."""

    name: str

    @property
    def path(self) -> Path:
        return FOLDER / self.name / "model.onnx"

    @cached_property
    def model(self) -> Any:
        return onnx.load(self.path)

    @cached_property
    def tensors(self) -> dict[str, Array]:
        """By name, each stored input that is a tensor which TVM can be handed."""
        values = enumerate(self.model.graph.input)
        stored = ((value, self.stored(f"input_{i}", value)) for i, value in values)
        return {v.name: xs[0] for v, xs in stored if xs and v.type.HasField("tensor_type")}

    @cached_property
    def outputs(self) -> list[Array] | None:
        """The stored outputs with sequences flattened, or None if TVM cannot hand one back."""
        arrays = [self.stored(f"output_{i}", v) for i, v in enumerate(self.model.graph.output)]
        return None if any(xs is None for xs in arrays) else [x for xs in arrays for x in xs or ()]

    def stored(self, file: str, value: Any) -> list[Array] | None:
        """Return the tensors of a stored tensor or sequence, or None for any other value."""
        contents = (self.path.parent / "test_data_set_0" / f"{file}.pb").read_bytes()
        if value.type.HasField("tensor_type"):
            tensors = [onnx.TensorProto.FromString(contents)]
        elif value.type.HasField("sequence_type"):
            tensors = onnx.SequenceProto.FromString(contents).tensor_values
        else:
            return None
        arrays = [numpy_helper.to_array(tensor) for tensor in tensors]
        for index, tensor in enumerate(tensors):
            if value.type.tensor_type.elem_type not in (tensor.UNDEFINED, tensor.data_type):
                return None  # Some tests store a bfloat16 as a uint16.
            if tensor.data_type == tensor.BFLOAT16:
                arrays[index] = arrays[index].view(ml_dtypes.bfloat16)
            elif tensor.data_type > tensor.BFLOAT16 or arrays[index].dtype.name not in DTYPES:
                return None
        return arrays


def all_examples() -> list[Example]:
    return [Example(folder.name) for folder in sorted(FOLDER.iterdir())]


def run_directly(worker: Worker, example: Example, executor: str) -> tuple[str, str]:
    """Return `pass`, `declined`, `raises`, `differs` or `not run`, and the detail."""
    if len(example.tensors) < len(example.model.graph.input) or example.outputs is None:
        return "not run", "an input or an output has a type that TVM's runtime does not exchange"
    run = Run(worker.toolchain.backend)
    loading = f"import onnx\nmodel = onnx.load({str(example.path)!r})"
    lines = CONVERTING[run.backend.option]
    # That pass is meant to take batch normalisation out of training mode.
    kept = [
        line for line in lines if "ForInference" not in line or "training_mode" not in example.name
    ]
    job = Job("\n".join([loading, *kept]), {}, [example.tensors], repeats=0)
    (outcome,) = worker.run([job_on(worker, job, Engine(executor, "llvm", run.opt_level), run)])
    if outcome.kind == "ran":
        difference = difference_of(outcome.results[0], example.outputs)
        return "differs" if difference else "pass", difference
    worker.may_be_damaged |= outcome.stage == "run"
    worker.refresh_if_damaged()
    error = last_line(outcome.error) or outcome.kind
    return "declined" if re.search(DECLINING, error, re.IGNORECASE) else "raises", error[:300]


def difference_of(results: list[Array], stored: list[Array]) -> str:
    """Return how the results differ from the stored ones, or an empty string if they do not."""
    if len(results) != len(stored):
        return f"count: {len(results)} outputs for {len(stored)}"
    for x, y in zip(results, stored, strict=True):
        if x.shape != y.shape:
            return f"shape: {x.shape} for {y.shape}"
        if x.dtype != y.dtype:
            return f"dtype: {x.dtype} for {y.dtype}"
        a, b = x.astype("float64"), y.astype("float64")
        wrong = ~np.isclose(a, b, RTOL, ATOL, equal_nan=True) if is_float(y) else x != y
        if wrong.any():
            return f"values: {wrong.sum()} of {wrong.size}, as {a[wrong][0]:g} for {b[wrong][0]:g}"
    return ""
