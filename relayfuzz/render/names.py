"""Python identifiers for the names in a case, which may be any text at all."""

import builtins
import keyword
import re
from collections.abc import Iterable
from dataclasses import replace

from relayfuzz.program.graph import Program

RESERVED = {
    *keyword.kwlist,
    *dir(builtins),
    *("np", "tvm", "relay", "torch", "F", "Path", "Model", "self", "signal"),
    *("mod", "params", "model", "traced", "data", "inputs", "result"),
    *("expected", "actual", "judged", "types"),
    *("os", "io", "copy", "tempfile", "faults", "function", "scope"),
    *("relax", "bb", "program", "resource", "contextlib", "vm", "fused", "schedule", "block"),
    *("right", "again", "outputs", "folder", "lib", "module", "utils", "GraphModule"),
    *("name", "body", "lowered", "key", "value", "R", "I", "T", "Module", "loops", "pipeline"),
    *("extents",),
    # torch.nn.Module refuses a buffer with the name of one of its own attributes.
    *("forward", "training", "to", "train", "half", "double", "bfloat16", "apply"),
    *("cpu", "cuda", "xpu", "ipu", "mtia", "buffers", "children", "modules", "parameters"),
}


def identifiers(program: Program) -> dict[str, str]:
    """Return a Python identifier for each name in the program.

    A name stays as it is where it can, so that a script reads like its case.
    """
    names = [*program.leaves, *program.nodes]
    taken = RESERVED | set(names)
    chosen = {}
    for index, name in enumerate(names):
        # Underscores are kept for the renderer's own use, and off torch.nn.Module's attributes.
        if re.fullmatch(r"[A-Za-z][A-Za-z0-9]{0,40}", name) and name not in RESERVED:
            chosen[name] = name
            continue
        stem = re.sub(r"[^A-Za-z0-9]+", "_", name[:40]).strip("_")
        word = f"{stem}_{index}" if stem[:1].isalpha() else f"v{stem}_{index}"
        while word in taken:
            word += "_"
        taken.add(word)
        chosen[name] = word
    return chosen


def with_short_names(program: Program) -> Program:
    """Return the program with the short names that a person would give: x, y, c, v1, v2, out."""

    def numbered(names: Iterable[str], letters: str, stem: str) -> dict[str, str]:
        return {
            name: letters[i] if i < len(letters) else f"{stem}{i + 1}"
            for i, name in enumerate(names)
        }

    names = numbered(program.inputs, "xyz", "x") | numbered(program.constants, "c", "c")
    names |= numbered(program.nodes, "", "v") | dict.fromkeys(list(program.nodes)[-1:], "out")
    return Program(
        program.source,
        {names[name]: x for name, x in program.inputs.items()},
        {names[name]: x for name, x in program.constants.items()},
        {
            names[name]: replace(node, args=tuple(names[arg] for arg in node.args))
            for name, node in program.nodes.items()
        },
        tuple(names[name] for name in program.outputs),
    )
