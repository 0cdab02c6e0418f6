"""The part of a script that builds `mod`, the module that every executor is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from relayfuzz.operators.record import Operator
from relayfuzz.operators.spelling import literal, spell_call
from relayfuzz.program.case import Case, ModelFile
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.tensors import Array, is_bfloat16, is_bulky, written
from relayfuzz.render.names import identifiers

LONGEST_LIST = 8
"""A longer tensor that counts 1, 2, 3 and so on is written as a range."""


@dataclass
class Script:
    """Lines of Python, and the bulky tensors that they read from `data`."""

    imports: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    data: dict[str, Array] = field(default_factory=dict)
    passes_from: int | None = None
    """The index of the first line after those that make the module. The rest apply passes."""
    module: str = "mod"
    """The variable that holds the module. The worker takes only `mod`."""
    input_lines: list[str] = field(default_factory=list)
    """The lines that define `inputs`, where only a call of the module needs that."""
    arguments: str = ""
    """The source of the arguments with which repro.py calls the compiled module."""
    reference: str | None = None
    """An expression for the right outputs, if the script can compute them."""
    posted: dict[str, str | None] = field(default_factory=dict)
    """What repro.py has in place of some of the worker's lines. None leaves the line out."""
    file: ModelFile | None = None
    """The model that the script reads from a file beside it. Its outputs may be nested tuples."""
    may_return_shapes: bool = False
    """Whether an output of `mod` may be a shape or a scalar, in place of a tensor."""
    holds_values: bool = True
    """Whether small tensors are written inline. If not, every tensor is read from `data`."""

    @property
    def posted_lines(self) -> list[str]:
        """The lines that build the module in repro.py."""
        lines = (self.posted.get(line, line) for line in self.lines)
        return [part for line in lines if line is not None for part in line.split("\n")]

    def is_inline(self, x: Array) -> bool:
        """Return whether the tensor's values are written in the script itself."""
        return self.holds_values and not is_bulky(x)

    def array(self, name: str, x: Array) -> str:
        """Return Python for the tensor. A bulky one goes into `data`, under this name."""
        if not self.is_inline(x):
            self.data[name] = x
            # An archive keeps the bytes of a bfloat16, and not its dtype.
            return f"data[{literal(name)}]" + f'.view("{x.dtype}")' * is_bfloat16(x)
        if not x.size:
            return f'np.zeros({literal(x.shape)}, "{x.dtype}")'
        return range_source(x, "np", f'"{x.dtype}"') or (
            f'np.array({literal(written(x))}, "{x.dtype}")'
        )

    def add_inputs(self, program: Program, names: Mapping[str, str]) -> None:
        """Have the module called on the program's inputs, by their identifiers."""
        inputs = program.inputs.items()
        self.define_inputs({names[name]: self.array(name, x) for name, x in inputs})

    def add_file(self, file: ModelFile, program: Program) -> None:
        """Have the module made from a model's file, and called on the inputs that it takes."""
        self.file, path = file, f"path = {str(file.path)!r}"
        self.imports += ["from pathlib import Path", *file.imports]
        self.lines += [path, *file.lines]
        self.posted[path] = f'path = str(Path(__file__).with_name("{file.name}"))'
        inputs = enumerate(file.inputs_of(program).items())
        self.define_inputs({name: self.array(f"input{i}", x) for i, (name, x) in inputs})
        self.arguments = file.arguments

    def define_inputs(self, arrays: Mapping[str, str]) -> None:
        """Have the module called by keyword, given the source of each parameter's array."""
        entries = (f"{literal(name)}: {array}" for name, array in arrays.items())
        self.input_lines, self.arguments = [f"inputs = {{{', '.join(entries)}}}"], "**inputs"


def range_source(x: Array, library: str, dtype: str) -> str | None:
    """Return the tensor as a call of the library's `arange`, if it is long and counts from 1."""
    if x.size <= LONGEST_LIST or x.itemsize < 4 or x.dtype.kind == "u":
        return None
    if x.ravel().tolist() != list(range(1, x.size + 1)):
        return None
    reshape = f".reshape{x.shape}" if x.ndim > 1 else ""
    return f"{library}.arange(1, {x.size + 1}, dtype={dtype}){reshape}"


def module_script(case: Case, *, holds_values: bool = True) -> Script:
    """Return a script that defines `mod`, and that says how to call it on the case's inputs.

    Raises `Inexpressible` for a case that its backend cannot be given.
    """
    script = Script(holds_values=holds_values)
    if case.file:
        script.add_file(case.file, case.program)
    else:
        case.program.frontend.write_module(script, case, identifiers(case.program))
    script.passes_from = len(script.lines)
    case.run.backend.write_passes(script, case)
    return script


def call_source(op: Operator, function: str, node: Node, names: Mapping[str, str]) -> str:
    """Return Python for a node: by its record's `spell`, or else as a call of this function."""
    args = [names[arg] for arg in node.args]
    if op.spell:
        call = op.spell(args, node.attrs)
    else:
        call = spell_call(function, [f"[{', '.join(args)}]"] if op.takes_list else args, node.attrs)
    return call if node.item is None else f"{call}[{node.item}]"
