"""The part of a script that builds `mod`, the module that every executor is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from relayfuzz.operators.record import Operator
from relayfuzz.operators.spelling import literal, spell_call
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import Array, is_bulky, written
from relayfuzz.render.names import identifiers


@dataclass
class Script:
    """Lines of Python, and the bulky tensors that they read from `data`."""

    imports: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    data: dict[str, Array] = field(default_factory=dict)
    has_nested_outputs: bool = False
    """Whether `mod` may return nested tuples. An output is then named by its flattened index."""
    holds_values: bool = True
    """Whether small tensors are written inline. If not, every tensor is read from `data`."""

    def array(self, name: str, x: Array) -> str:
        """Return Python for the tensor. A bulky one goes into `data`, under this name."""
        if is_bulky(x) or not self.holds_values:
            self.data[name] = x
            return f"data[{literal(name)}]"
        if not x.size:
            return f'np.zeros({literal(x.shape)}, "{x.dtype}")'
        return f'np.array({literal(written(x))}, "{x.dtype}")'

    def add_inputs(self, program: Program, names: Mapping[str, str]) -> None:
        """Add lines that define `inputs` as the program's inputs, keyed by their identifiers."""
        inputs = program.inputs.items()
        self.define_inputs({literal(names[name]): self.array(name, x) for name, x in inputs})

    def define_inputs(self, arrays: dict[str, str]) -> None:
        """Define `inputs` as this dict, whose keys and values are both Python source."""
        entries = [f"{key}: {array}" for key, array in arrays.items()]
        if len(entries) > 1:
            self.lines += ["inputs = {", *(f"    {entry}," for entry in entries), "}"]
        else:
            self.lines.append(f"inputs = {{{''.join(entries)}}}")


def module_script(case: Case, *, holds_values: bool = True) -> Script:
    """Return a script that defines `inputs`, by the names of the module's parameters, and `mod`.

    Raises `Inexpressible` for a case that its backend cannot be given.
    """
    script = Script(holds_values=holds_values)
    case.program.frontend.write_module(script, case, identifiers(case.program))
    case.run.backend.write_passes(script, case.run)
    return script


def call_source(op: Operator, function: str, node: Node, names: Mapping[str, str]) -> str:
    """Return Python for a node: by its record's `spell`, or else as a call of this function."""
    args = [names[arg] for arg in node.args]
    if op.spell:
        call = op.spell(args, node.attrs)
    else:
        call = spell_call(function, [f"[{', '.join(args)}]"] if op.takes_list else args, node.attrs)
    return call if node.item is None else f"{call}[{node.item}]"
