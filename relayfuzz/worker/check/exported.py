"""Reads an archive from `torch.export.save`, and runs it in eager PyTorch, one operator at a time.

`torch.export.load` unpickles parts of an archive, and evaluates its extents as Python. This reads
only the graph's JSON and the raw bytes of its tensors, and calls only ATen's operators.
"""

from __future__ import annotations

import json
import operator
import re
import zipfile
from typing import Any

import torch
from torch.utils._pytree import tree_leaves

from relayfuzz.worker.check.messages import FIXED_EXTENTS, InputSpec, Refusal, Tensors
from relayfuzz.worker.check.torch_layers import LayerRecorder, tensors_in
from relayfuzz.worker.protocol import ReadBack

DTYPES = {
    **dict(enumerate(["uint8", "int8", "int16", "int32", "int64"], 1)),
    **{6: "float16", 7: "float32", 8: "float64", 12: "bool", 13: "bfloat16"},
}
"""The dtype that each code in an archive stands for."""
CODES = {
    "as_scalar_type": {code: 15 if code == 13 else code - 1 for code in DTYPES},
    "as_layout": {7: 0},
    "as_memory_format": {1: 0, 2: 2, 3: 3, 4: 1},
}
"""For each kind of argument, ATen's code by the archive's."""
ATEN = r"torch\.ops\.aten\.(?!save\.|from_file\.)(\w+)\.(\w+)"
ON_SIZES = r"_operator\.(add|sub|mul|floordiv|mod|neg|eq|ne|lt|le|gt|ge)"
CHANGES = {
    "dropout": "its dropout was checked as after model.eval()",
    "batch_norm": "its batch normalisation was checked as after model.eval()",
    "state": "the change that it makes to a buffer was not checked",
}
"""What a check does not cover, by the recorder's name for the cause."""


class Archive:
    """The first program in an archive."""

    def __init__(self, path: str) -> None:
        self.zip = zipfile.ZipFile(path)
        self.members = {name.partition("/")[2]: name for name in self.zip.namelist()}
        module = json.loads(self.bytes_of("models/model.json"))["graph_module"]
        self.graph, self.signature = module["graph"], module["signature"]
        self.values: dict[str, Any] = {}

    def bytes_of(self, member: str) -> bytes:
        if member not in self.members:
            raise Refusal(f"it lacks {member}; save it again with a current PyTorch")
        return self.zip.read(self.members[member])

    def specs(self, side: str, kind: str) -> list[Any]:
        """Return the signature's entries of one kind, among its `input` or `output` ones."""
        return [spec[kind] for spec in self.signature[f"{side}_specs"] if kind in spec]

    def input_specs(self, as_exported: bool) -> list[InputSpec]:
        def extent(size: Any) -> int | None:
            example = size["as_expr"]["hint"] if as_exported and "as_expr" in size else size
            return (example or {}).get("as_int")

        specs = []
        for arg in (spec["arg"] for spec in self.specs("input", "user_input")):
            if "as_tensor" not in arg:
                raise Refusal("it has an input that is no tensor")
            kind = self.graph["tensor_values"][name := arg["as_tensor"]["name"]]
            shape = tuple(map(extent, kind["sizes"]))
            specs.append(InputSpec(name, shape, DTYPES.get(kind["dtype"], "of an unknown dtype")))
        return specs

    def stored(self, name: str) -> Any:
        """Return a parameter, a buffer or a constant."""
        for folder in ("weights", "constants"):
            config = json.loads(self.bytes_of(f"data/{folder}/model_{folder}_config.json"))
            if entry := config["config"].get(name):
                break
        if not entry or entry["use_pickle"]:
            raise Refusal(f"`{name}` is pickled, and would run code if it were loaded")
        kind, data = entry["tensor_meta"], self.bytes_of(f"data/{folder}/{entry['path_name']}")
        dtype = getattr(torch, DTYPES[kind["dtype"]])
        flat = (
            torch.frombuffer(bytearray(data), dtype=dtype) if data else torch.empty(0, dtype=dtype)
        )
        sizes, strides = ([n["as_int"] for n in kind[key]] for key in ("sizes", "strides"))
        return flat.as_strided(sizes, strides, kind["storage_offset"]["as_int"]).contiguous()

    def read(self, inputs: Tensors) -> ReadBack:
        """Run the program, and return its layers and outputs."""
        recorder = LayerRecorder()
        for name, x in inputs.items():
            self.values[name] = recorder.assign_name(torch.tensor(x), name)
        for kind in ("parameter", "buffer", "tensor_constant"):
            for spec in self.specs("input", kind):
                name = spec[f"{kind}_name"]
                self.values[spec["arg"]["name"]] = recorder.add_weight(self.stored(name), name)
        nodes, returned = self.graph["nodes"], self.specs("output", "user_output")
        last_uses = {name: node for node in nodes for name in names_under(node["inputs"])}
        last_uses.update(dict.fromkeys(names_under(returned)))
        with torch.no_grad():
            for node in nodes:
                self.run_node(node, recorder)
                for name in names_under(node["inputs"]):
                    if last_uses[name] is node:
                        self.values.pop(name, None)
        module = recorder.finish(tensors_in([self.argument(spec["arg"]) for spec in returned]))
        causes = [cause for cause, _, _ in recorder.trace_faults]
        causes += ["state"] * (len(returned) < len(self.signature["output_specs"]))
        module.left_out += [words for cause, words in CHANGES.items() if cause in causes]
        if any(None in (spec.shape or ()) for spec in self.input_specs(as_exported=False)):
            module.left_out.append(FIXED_EXTENTS)
        return module

    def run_node(self, node: Any, recorder: LayerRecorder) -> None:
        target = node["target"]
        if not (name := re.fullmatch(ATEN, target) or re.fullmatch(ON_SIZES, target)):
            raise Refusal(f"relayfuzz cannot express {target}")
        given = [(entry["name"], self.argument(entry["arg"])) for entry in node["inputs"]]
        if target.startswith("_operator"):
            result = getattr(operator, name[1])(*(value for _, value in given))
        else:
            overload = getattr(getattr(torch.ops.aten, name[1]), name[2])
            args = [dict(given).get(a.name, a.default_value) for a in overload._schema.arguments]
            modules = node["metadata"].get("nn_module_stack", "").rpartition(";")[2].split(",")
            result = recorder.call(overload, args, "".join(modules[1:2]))
        names = [name for output in node["outputs"] for name in names_in(output)]
        self.values.update(zip(names, result if isinstance(result, (list, tuple)) else [result]))

    def argument(self, arg: Any) -> Any:
        """Return the value of an argument, which the archive tags with its kind."""
        ((kind, value),) = arg.items()
        if kind in CODES:
            return CODES[kind][value]
        if kind in ("as_tensor", "as_name"):
            return self.values[value["name"] if kind == "as_tensor" else value]
        if kind in ("as_tensors", "as_floats"):
            return [self.argument({kind[:-1]: item}) for item in value]
        if kind.startswith(("as_sym_", "as_optional_")):
            return list(map(self.argument, value)) if kind.endswith("s") else self.argument(value)
        if kind == "as_float":
            return float(value)  # JSON has infinity and NaN as strings.
        return {"as_none": None, "as_device": torch.device("cpu")}.get(kind, value)


def names_in(output: Any) -> list[str]:
    """Return the names that a node gives to one of its results, which may be a list."""
    ((kind, value),) = output.items()
    if kind == "as_none":
        return [""]
    items = value if isinstance(value, list) else [value]
    return [item.get("name") or item.get("as_name", "") for item in items]


def names_under(entry: Any) -> list[str]:
    """Return every string in a part of the graph's JSON. The names of its values are among them."""
    return [leaf for leaf in tree_leaves(entry) if isinstance(leaf, str)]
