"""Writes a case as YAML, with one line for each tensor or node."""

from typing import Any

import yaml

from relayfuzz.casefile.schema import VERSION
from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Node
from relayfuzz.program.tensors import Array, is_bulky, written


class Inline(dict[str, Any]):
    """A mapping that is written in braces."""


class Word(str):
    """The text of an attribute: quoted, so that `none` or `inf` is read back as text."""


class Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


Dumper.add_representer(
    Inline, lambda d, entries: d.represent_mapping("tag:yaml.org,2002:map", entries, True)
)
Dumper.add_representer(Word, lambda d, w: d.represent_scalar("tag:yaml.org,2002:str", str(w), '"'))


def dump_case(case: Case, data_file: str | None = None) -> str:
    """Return the case as YAML.

    With `data_file`, bulky tensors refer to that archive, which the caller writes.
    """
    program = case.program

    def tensor(name: str, x: Array) -> Inline:
        contents = {"file": data_file} if data_file and is_bulky(x) else {"data": flat(x)}
        return Inline(dtype=x.dtype.name, shape=x.shape, **contents)

    def further_input(name: str, x: Array) -> Any:
        resized = x.shape != program.inputs[name].shape
        return Inline(shape=x.shape, data=flat(x)) if resized else flat(x)

    document = {
        "version": VERSION,
        "source": program.source,
        "inputs": {name: tensor(name, x) for name, x in program.inputs.items()},
        "constants": {name: tensor(name, x) for name, x in program.constants.items()},
        "nodes": {name: node_entry(node) for name, node in program.nodes.items()},
        "outputs": program.outputs,
        "run": run_entry(case.run),
        "more_inputs": [
            {n: further_input(n, x) for n, x in data.items()} for data in case.more_inputs
        ],
    }
    kept = {key: value for key, value in document.items() if value or key == "nodes"}
    text: str = yaml.dump(kept, Dumper=Dumper, sort_keys=False, default_flow_style=None, width=100)
    return text


def flat(x: Array) -> Any:
    return written(x.ravel())


def run_entry(run: Run) -> Inline:
    """Return the settings that are not empty, without the backend, which the executors imply."""
    steps = [Inline(vars(step)) for step in run.schedule]
    return Inline(drop_empty(vars(run) | {"backend": None, "schedule": steps}))


def node_entry(node: Node) -> Inline:
    attrs = {name: quote_strings(value) for name, value in node.attrs.items()}
    return Inline(drop_empty({"op": node.op, "args": node.args, "attrs": attrs, "item": node.item}))


def quote_strings(value: Any) -> Any:
    """Return the attribute's value with each string in it marked to be written in quotes."""
    if isinstance(value, tuple | list):
        return [quote_strings(item) for item in value]
    return Word(value) if isinstance(value, str) else value


def drop_empty(entries: dict[str, Any]) -> dict[str, Any]:
    """Return the entries without those that are empty, None or False. The number 0 stays."""
    return {key: value for key, value in entries.items() if value or type(value) is int}
