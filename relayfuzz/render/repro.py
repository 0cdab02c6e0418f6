"""repro.py: the module, the executor and one assertion. It needs nothing of relayfuzz."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from relayfuzz.operators.spelling import literal
from relayfuzz.program.case import Case
from relayfuzz.program.tensors import Array
from relayfuzz.reference.value import Value
from relayfuzz.render.script import Script, module_script
from relayfuzz.render.tidying import ending_at, indented, names_read, needed_imports, wrapped
from relayfuzz.render.tolerance import comparison_for
from relayfuzz.worker.protocol import device_of

DATA_FILE = "data.npz"

FLATTENING = [
    'while not all(hasattr(x, "numpy") for x in outputs):  # Flattens nested tuples.',
    '    outputs = [y for x in outputs for y in ([x] if hasattr(x, "numpy") else x)]',
]


@dataclass(frozen=True)
class Setting:
    """How the script calls TVM."""

    engines: list[tuple[str, str]]
    """Pairs of an executor and its target, as TVM spells it.

    The last one fails. One before it, if there is one, is right.
    """
    context: Mapping[str, object]
    """The arguments of the PassContext."""
    compile_only: bool = False


@dataclass(frozen=True)
class Runner:
    """The source that compiles a script's module for one engine, and calls it."""

    lines: list[str]
    """The lines that compile the module, within the PassContext."""
    call: str | None
    """The expression that runs it, or None if nothing runs."""
    getter: str | None = None
    """The function that gives an output by its flattened index, if `call` does not return it."""
    imports: list[str] = field(default_factory=list)


class Repro:
    """A writer of repro.py. Each symptom has a method, whose script fails while the bug exists."""

    def __init__(self, case: Case, setting: Setting, script: Script | None = None) -> None:
        """Take `script` to build the module, or if it is None build it from the case's program."""
        self.program = case.program
        self.backend = case.run.backend
        self.setting = setting
        self.script = script or module_script(case)
        self.runners = [
            self.backend.runner(
                self.script, case.run, executor, target, compile_only=setting.compile_only
            )
            for executor, target in setting.engines
        ]

    def conversion(self, failing_line: Callable[[str], int | None]) -> str:
        """Return a script that ends with the converter or constructor that fails.

        `failing_line` returns the number of the line at which a script fails, if it can tell.
        """
        imports, lines = self.parts([])
        head = [*needed_imports(imports, "\n".join(lines)), ""]
        number = failing_line("\n".join([*head, *lines])) or 0
        return joined(
            imports, ending_at(lines, number - len(head)) if number > len(head) else lines
        )

    def crash(self) -> str:
        """Return a script that compiles and runs the module, and checks nothing."""
        # A GPU reports a kernel's fault only when the host waits for it.
        waits = self.is_on_cuda and not self.setting.compile_only
        return self.text([*self.running(), *["tvm.cuda().sync()"] * waits])

    @property
    def is_on_cuda(self) -> bool:
        return device_of(self.setting.engines[-1][1]) == "cuda"

    def hang(self, seconds: float, memory: int | None) -> str:
        """Return a script that runs the module, and is killed after this many seconds.

        `memory` is a limit in bytes, given where the hang also allocates more than that.
        """
        limits = [f"signal.alarm({math.ceil(seconds)})  # Ends a hang."]
        if memory:
            limit = f"resource.setrlimit(resource.RLIMIT_DATA, [{memory >> 20} * 2**20] * 2)"
            limits.append(f"{limit}  # Ends a runaway allocation.")
        return self.text(self.running(), limits)

    def device_fault(self, marker: str) -> str:
        """Return a script that fails, under the target's checker, with the fault `marker`."""
        if self.is_on_cuda:
            note = f"# A GPU may let this {marker} pass. To see it, run:"
            command = "# compute-sanitizer --error-exitcode 1 python repro.py"
            return self.text([*self.running(), "tvm.cuda().sync()"], [note, command])
        logging = [
            "# Run this as `oclgrind python repro.py`. Oclgrind logs faults, and raises nothing.",
            'fault_log = tempfile.NamedTemporaryFile("r")',
            'os.environ.update(OCLGRIND_DATA_RACES="1", OCLGRIND_LOG=fault_log.name)',
        ]
        check = [
            "faults = fault_log.read()",
            f"assert {literal(marker)} not in faults, faults[:999]",
        ]
        return self.text([*self.running(), *check], logging)

    def disagreement(self, output: str) -> str:
        """Return a script that asserts that two engines give the same value for this output."""
        results = self.results(output, ["expected", "actual"])
        return self.text([*results, "np.testing.assert_equal(actual, expected)"])

    def wrong_type(self, output: str, expected: Value, aspect: str) -> str:
        """Return a script that checks one `aspect` of an output: its dtype or its shape."""
        lines, right = [], literal(expected.dtype) if aspect == "dtype" else expected.centre.shape
        if source := self.computed(output):
            lines, right = [f"expected = {source}"], f"expected.{aspect}"
        return self.comparing(
            output, lines, lambda x: f"assert {x}.{aspect} == {right}, {x}.{aspect}", 1
        )

    def wrong_values(self, output: str, expected: Value, actual: Array, attempts: int) -> str:
        """Return a script that checks an output's judged elements, over this many attempts."""
        source = self.computed(output)
        comparison = comparison_for(expected, actual, rounds_values=not source)
        lines = [f"expected = {source or self.script.array('expected', comparison.expected)}"]
        part = "" if comparison.judged.all() else "[judged]"
        if part:
            mask = self.script.array("judged", comparison.judged)
            lines.append(f"judged = {mask}  # Rounding or undefined behaviour decides the others.")

        def check(name: str) -> str:
            pair = f"{name}{part}, expected{part}"
            if comparison.tolerance:
                return f"np.testing.assert_allclose({pair}, rtol=0, atol={comparison.tolerance})"
            return f"np.testing.assert_array_equal({pair})"

        return self.comparing(output, lines, check, attempts)

    def comparing(
        self, output: str, definitions: list[str], check: Callable[[str], str], attempts: int
    ) -> str:
        """Return a script that applies `check` to the variable that holds each engine's output."""
        if attempts > 1:
            runner, names = self.runners[-1], ["actual", "again"]
            calls = [line for name in names for line in self.fetching(runner, output, name)]
            body = [*self.in_context([*runner.lines, *calls]), *map(check, names)]
            loop = f"for _ in range({attempts}):  # The fault comes and goes."
            return self.text([*definitions, loop, *indented(body)])
        passing = [f"{check('right')}  # This passes."] if len(self.runners) > 1 else []
        results = self.results(output, ["right", "actual"])
        return self.text([*results, *definitions, *passing, check("actual")])

    def computed(self, output: str) -> str | None:
        """Return the source that computes this output's right value, if the script can do that."""
        reference = self.script.reference
        return reference and f"{reference}{self.subscript(output)}.numpy()"

    def running(self) -> list[str]:
        """Return the lines that compile and run the module on each engine."""
        return self.in_context([x for run in self.runners for x in [*run.lines, run.call] if x])

    def results(self, output: str, names: list[str]) -> list[str]:
        """Return the lines that give each engine's output one of the last of these names."""
        lines = []
        for runner, name in zip(self.runners, names[-len(self.runners) :], strict=True):
            lines += [*runner.lines, *self.fetching(runner, output, name)]
        return self.in_context(lines)

    def fetching(self, runner: Runner, output: str, name: str) -> list[str]:
        """Return the lines that run the module, and assign this output as a NumPy array."""
        index = self.program.outputs.index(output)
        if runner.getter:
            return [f"{runner.call}", f"{name} = {runner.getter}({index}).numpy()"]
        if self.script.file:
            return [
                f"outputs = [{runner.call}]",
                *FLATTENING,
                f"{name} = outputs[{index}].numpy()",
            ]
        if self.script.may_return_shapes:
            return [
                f"{name} = {runner.call}{self.subscript(output)}",
                f'{name} = {name}.numpy() if hasattr({name}, "numpy") else np.array({name})',
            ]
        return [f"{name} = {runner.call}{self.subscript(output)}.numpy()"]

    def subscript(self, output: str) -> str:
        """Return the subscript that picks this output, or "" if the program has only one."""
        outputs = self.program.outputs
        return f"[{outputs.index(output)}]" if len(outputs) > 1 else ""

    def in_context(self, lines: list[str]) -> list[str]:
        """Return the lines within the PassContext."""
        context = ", ".join(f"{key}={value!r}" for key, value in self.setting.context.items())
        return [f"with tvm.transform.PassContext({context}):".replace("'", '"'), *indented(lines)]

    def text(self, ending: list[str], opening: Sequence[str] = ()) -> str:
        """Return the whole script: the imports, `opening`, the module, and then `ending`."""
        return joined(*self.parts(ending, opening))

    def parts(self, ending: list[str], opening: Sequence[str] = ()) -> tuple[list[str], list[str]]:
        """Return the imports that the script may need, and its other lines."""
        script = self.script
        inputs = script.input_lines if "inputs" in names_read("\n".join(ending)) else []
        lines = [*script.posted_lines, *inputs, *ending]
        if "data" in names_read("\n".join(lines)):
            lines.insert(0, f'data = np.load(Path(__file__).with_name("{DATA_FILE}"))')
        imports = [
            *(f"import {name}" for name in ("contextlib", "os", "resource", "signal", "tempfile")),
            *("from pathlib import Path", "import numpy as np", *script.imports),
            *(line for runner in self.runners for line in runner.imports),
        ]
        return imports, [*self.backend.preamble(), *opening, *lines]


def joined(imports: list[str], lines: list[str]) -> str:
    """Return a script of these lines, wrapped, after those of the imports that they use."""
    body = "\n".join(part for line in lines for part in wrapped(line)).strip()
    return "\n".join([*needed_imports(imports, body), "", body, ""])
