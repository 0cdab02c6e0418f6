"""A TorchScript file, with eager PyTorch as its reference."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import torch
from torch.utils._pytree import tree_map_only

from relayfuzz.worker.check.graph import Graph, Piece, Watcher
from relayfuzz.worker.check.messages import InputSpec, Layer, Model, Ref, Refusal
from relayfuzz.worker.check.torch_interpreter import Interpreter, outputs_in, tensors_in

jit: Any = torch.jit  # Most of it has no types.

RETRACE = "Call model.eval() before torch.jit.trace."
DIAGNOSES = {
    "dropout": "Dropout was traced in training mode, in {places}. The model is random, not TVM: "
    f"PyTorch gives another result on each run, and TVM drops nothing. {RETRACE} It was checked "
    "as if that had been done.",
    "batch_norm": "Batch normalisation was traced in training mode, in {places}. PyTorch uses the "
    "statistics of each batch there, while TVM always uses the running ones, so the two differ. "
    f"{RETRACE} It was checked as if that had been done.",
    "device": "The device {details} is baked into the trace, in {places}, so PyTorch fails on a "
    "machine without it, whatever the map_location. Trace the model on the CPU, and make new "
    "tensors with x.new_zeros or register_buffer. It was checked with the CPU in its place.",
    "random": "The model draws random numbers, in {places} ({details}), so it gives another result "
    "on each run. What depends on them was not judged. Pass the noise in as an input.",
    "state": "The model changes its own {details} on each run, in {places}, and TVM keeps no state "
    "between runs. Its first run was checked. Pass the state in and out as tensors.",
}


@lru_cache(maxsize=1)
def load_module(path: str) -> Any:
    """Load a TorchScript file on the CPU. Raise `Refusal` if PyTorch cannot."""
    try:
        return jit.load(path, map_location="cpu")
    except Exception as error:
        raise Refusal(
            f"PyTorch {torch.__version__} cannot load it: {gist(error)}. If it is damaged, get it "
            "again; if it needs a library of custom operators, TVM cannot convert it."
        ) from None


class TorchGraph(Graph):
    """A TorchScript model, whose layers are the operators that it calls on its inputs."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.module = load_module(model.path)
        self.runs_whole = False
        self.interpreter = interpreter = Interpreter(Watcher())
        try:
            results = interpreter.forward(self.module, model.inputs)
            self.outputs = tuple(map(interpreter.name_of, results))
        except Refusal:
            raise
        except Exception as error:
            self.open_as_one_layer(f"{interpreter.place}: {gist(error)}")
            return
        finally:
            interpreter.names.clear()
            interpreter.attributes.clear()
            interpreter.paths.clear()
        self.layers, self.constants = interpreter.layers, interpreter.constants
        self.literals = {name for name in interpreter.literals if not self.constants[name].ndim}
        self.elements = interpreter.elements
        self.diagnoses = list(diagnoses(interpreter.trace_faults))

    def open_as_one_layer(self, complaint: str) -> None:
        """Treat the whole model as one layer, after the interpreter has failed on it.

        Raise `Refusal` if PyTorch fails too: then the input is at fault, not the interpreter.
        """
        try:
            first, again = (self.run_whole(list(self.model.inputs.values())) for _ in range(2))
        except Exception:
            raise Refusal(f"PyTorch cannot run it on this input, at {complaint}") from None
        kinds = re.findall(r"= (\w+::\w+)", str(self.module.inlined_graph))
        ops = " ".join(["forward", *sorted(set(kinds))])
        random = any(x.tobytes() != y.tobytes() for x, y in zip(first, again))
        self.outputs = tuple(f"v{i}" for i in range(len(first)))
        self.layers = [Layer("", ops, tuple(self.model.inputs), self.outputs, random=random)]
        self.elements = 2**20
        self.runs_whole = True
        self.diagnoses = [f"It could not be run layer by layer ({complaint}), only as a whole."]
        if random:
            self.diagnoses.append(f"PyTorch gives another result on each run. {RETRACE}")

    def run_whole(self, args: list[Any]) -> list[Any]:
        with torch.no_grad(), jit.optimized_execution(False):
            return [y.numpy().copy() for y in outputs_in(self.module(*map(torch.tensor, args)))]

    @staticmethod
    def input_specs(path: str) -> list[InputSpec]:
        if not hasattr(module := load_module(path), "forward"):
            raise Refusal("it has no `forward` method, which is what TVM converts")
        arguments = module.forward.schema.arguments[1:]
        for argument in arguments:
            if str(argument.type) != "Tensor":
                raise Refusal(
                    f"its argument `{argument.name}` is a {argument.type}. Trace a wrapper whose "
                    "arguments are all plain tensors."
                )
        return [InputSpec(argument.name) for argument in arguments]

    def run(self, watcher: Watcher) -> list[Any]:
        if self.runs_whole:
            args = list(self.model.inputs.values())
            results = self.run_whole(watcher.before(self.layers[0], args))
            watcher.after(self.layers[0], args, results)
            return results
        return [y.numpy() for y in Interpreter(watcher).forward(self.module, self.model.inputs)]

    def write(self, piece: Piece, path: str) -> None:
        examples = [torch.tensor(x) for x in piece.inputs.values()]
        replay = Replay(piece, self.interpreter.operators, self.interpreter.literals)
        with torch.no_grad():
            jit.save(jit.trace(replay.eval(), examples, check_trace=False), saved := io.BytesIO())
        with zipfile.ZipFile(saved) as archive, zipfile.ZipFile(path, "w") as copy:
            for member in archive.infolist():
                if not member.filename.endswith(".debug_pkl"):  # It holds the tracer's stack.
                    copy.writestr(member, archive.read(member))


class Replay(torch.nn.Module):
    """A module that calls the operators of a piece again, so that they can be traced."""

    def __init__(self, piece: Piece, operators: list[Any], literals: set[str]) -> None:
        super().__init__()
        self.piece, self.operators = piece, operators
        self.fields = {name: f"weight{i}" for i, name in enumerate(piece.constants)}
        for name, field in self.fields.items():
            tensor = torch.tensor(piece.constants[name])
            # The converter treats a tensor in the code differently from a buffer.
            (self.__setattr__ if name in literals else self.register_buffer)(field, tensor)

    def forward(self, *inputs: Any) -> Any:
        values = {name: getattr(self, field) for name, field in self.fields.items()}
        values.update(zip(self.piece.inputs, inputs))
        outside = set(values)
        for index, layer in self.piece.layers.items():
            args = [values[name] for name in layer.args]
            if self.operators[index]._schema.is_mutable and layer.args[0] in outside:
                args[0] = args[0].clone()
            values.update(
                zip(layer.results, call_operator(self.operators[index], layer, iter(args)))
            )
        outputs = tuple(values[name] for name in self.piece.outputs)
        return outputs if len(outputs) > 1 else outputs[0]


def call_operator(operator: Any, layer: Layer, args: Iterator[Any]) -> list[Any]:
    """Call the operator with the layer's attributes, and the next of `args` for each `Ref`."""
    return tensors_in(operator(**tree_map_only(Ref, lambda _: next(args), layer.attrs)))


def diagnoses(trace_faults: list[tuple[str, str, str]]) -> Iterator[str]:
    """Yield one diagnosis for each kind of fault that the interpreter found in the trace."""
    for kind, sentence in DIAGNOSES.items():
        if found := [(path or "forward", detail) for k, path, detail in trace_faults if k == kind]:
            places, details = map(short_list, zip(*found))
            yield sentence.format(places=places, details=details)


def short_list(words: tuple[str, ...]) -> str:
    """Return the first three distinct words as a list in prose, with a count of the others."""
    distinct = list(dict.fromkeys(words))
    return ", ".join(distinct[:3]) + (f" and {len(distinct) - 3} more" if distinct[3:] else "")


def gist(error: Exception) -> str:
    """Return the first sentence of an error, in at most 300 characters."""
    return re.split(r"\n|\. ", str(error).strip())[0][:300].rstrip(".: ") or type(error).__name__
