"""repro.py: the module, the executors and one assertion. It needs nothing of relayfuzz."""

import ast
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.resources import files

import numpy as np

from relayfuzz.operators.spelling import literal
from relayfuzz.program.case import Case
from relayfuzz.program.tensors import Array, is_float
from relayfuzz.reference.value import Value, distance
from relayfuzz.render.script import Script, module_script

DATA_FILE = "data.npz"


@dataclass(frozen=True)
class Setting:
    """How the script calls TVM."""

    engines: list[tuple[str, str]]
    """Pairs of an executor and its target, as TVM spells it."""
    context: Mapping[str, object]
    """The arguments of the PassContext."""
    compile_only: bool = False
    twice: bool = False
    """Whether each compiled function runs twice. An intermittent fault may show only then."""

    @property
    def executors(self) -> list[str]:
        return list(dict.fromkeys(executor for executor, _ in self.engines))

    @property
    def targets(self) -> list[str]:
        return list(dict.fromkeys(target for _, target in self.engines))

    @property
    def target_source(self) -> str:
        """The Python expression for the target, inside the script's `run`."""
        return literal(self.targets[0]) if len(self.targets) == 1 else "target"

    def returning(self, function: str) -> str:
        """Return the statement of `run` that calls this function on `args`."""
        if self.twice:
            return f"return [call(*args) for call in [{function}] * 2]"
        return f"return {function}(*args)"


@dataclass(frozen=True)
class Runner:
    """The backend's part of the script's `run` function, which can use `mod` and `executor`."""

    args: str | None
    """Python source for the arguments of the compiled function, or None if nothing runs."""
    body: list[str]
    """The lines within the PassContext."""
    helpers: list[str] = field(default_factory=list)
    imports: list[str] = field(default_factory=list)


class Repro:
    """A writer of repro.py. Each symptom has a method, whose script fails while the bug exists."""

    def __init__(
        self, case: Case, setting: Setting, title: str, script: Script | None = None
    ) -> None:
        """Take `script` to build the module, or if it is None build it from the case's program."""
        self.program = case.program
        self.backend = case.run.backend
        self.setting = setting
        self.title = title
        self.script = script or module_script(case)
        self.targets = setting.targets

    def conversion(self) -> str:
        """Return a script that only builds the module, for a failure in a converter."""
        return self.text([])

    def crash(self) -> str:
        """Return a script that compiles and runs the module on each engine, and checks nothing."""
        return self.text([*self.runner(), f"for {self.loop}:", f"    {self.call}"])

    def hang(self, seconds: float, memory: int | None) -> str:
        """Return a script that runs the module, and is killed after this many seconds.

        `memory` is a limit in bytes, given where the hang also allocates more than that.
        """
        if memory:
            self.script.imports.insert(0, "import resource")
            limit = f"resource.setrlimit(resource.RLIMIT_DATA, [{memory >> 20} * 2**20] * 2)"
            self.script.lines.insert(0, f"{limit}  # Ends a runaway allocation.")
        self.script.imports.insert(0, "import signal")
        self.script.lines.insert(0, f"signal.alarm({math.ceil(seconds)})  # Ends a hang.")
        return self.crash()

    def device_fault(self, marker: str) -> str:
        """Return a script that asserts that Oclgrind's log does not contain `marker`."""
        self.script.imports[:0] = ["import tempfile"]
        self.script.lines[:0] = [
            "# Run this as `oclgrind python repro.py`. Oclgrind logs faults, and raises nothing.",
            'fault_log = tempfile.NamedTemporaryFile("r")',
            'os.environ.update(OCLGRIND_DATA_RACES="1", OCLGRIND_LOG=fault_log.name)',
        ]
        check = [
            "faults = fault_log.read()",
            f"assert {literal(marker)} not in faults, faults[:999]",
        ]
        return self.text([*self.runner(), f"for {self.loop}:", f"    {self.call}", *check])

    def disagreement(self, output: str) -> str:
        """Return a script that asserts that all engines give the same value for this output."""
        results = f"[{self.fetch(self.call, output)} for {self.loop}]"
        check = ["for actual in results[1:]:", "    np.testing.assert_equal(actual, results[0])"]
        return self.text([*self.runner(reads_outputs=True), f"results = {results}", *check])

    def wrong_type(self, output: str, expected: Value, aspect: str) -> str:
        """Return a script that checks one `aspect` of an output: its dtype or its shape."""
        check = f"assert actual.{aspect} == expected.{aspect}, (executor, actual.{aspect})"
        return self.comparing(output, expected, [], check, 1)

    def wrong_values(self, output: str, expected: Value, actual: Array, attempts: int) -> str:
        """Return a script that checks an output's judged elements, over this many attempts."""
        tolerance, judged = tolerance_for(expected, actual)
        masks, pair = [], "actual, expected"
        if not judged.all():
            mask = self.script.array("judged", judged)
            masks = [f"judged = {mask}  # Rounding or undefined behaviour decides the others."]
            pair = "actual[judged], expected[judged]"
        check = f"np.testing.assert_array_equal({pair}, err_msg=executor)"
        if tolerance:
            check = (
                f"np.testing.assert_allclose({pair}, rtol=0, atol={tolerance}, err_msg=executor)"
            )
        return self.comparing(output, expected, masks, check, attempts)

    def comparing(
        self, output: str, expected: Value, masks: list[str], check: str, attempts: int
    ) -> str:
        """Return a script that defines `expected`, and runs `check` on each engine's `actual`."""
        right = self.program.frontend.expected_source(self.index(output))
        right = right or self.script.array("expected", expected.native)
        if attempts == 1:
            body = [f"for {self.loop}:", f"    actual = {self.fetch(self.call, output)}"]
            body.append(f"    {check}")
        else:
            body = [f"for {self.loop} * {attempts}:", f"    for result in {self.call}:"]
            body += [f"        actual = {self.fetch('result', output)}", f"        {check}"]
        runner = self.runner(twice=attempts > 1, reads_outputs=True)
        return self.text([*runner, f"expected = {right}", *masks, *body])

    @property
    def variables(self) -> str:
        """The source of the parameters of `run`, which are also the loop's variables."""
        return "executor" if len(self.targets) == 1 else "executor, target"

    @property
    def loop(self) -> str:
        """The source of a loop header over the engines, without the `for`."""
        engines = self.setting.engines
        items = [executor for executor, _ in engines] if len(self.targets) == 1 else engines
        return f"{self.variables} in {literal(items)}"

    @property
    def call(self) -> str:
        return f"run({self.variables})"

    def fetch(self, result: str, output: str) -> str:
        """Return the source that takes this output from `result`, as a NumPy array."""
        if self.script.has_nested_outputs:
            return f"tensors({result})[{output}]"
        return f"{result}{self.index(output)}.numpy()"

    def index(self, output: str) -> str:
        """Return the subscript that picks this output, or "" if the program has only one."""
        outputs = self.program.outputs
        return f"[{outputs.index(output)}]" if len(outputs) > 1 else ""

    def runner(self, *, twice: bool = False, reads_outputs: bool = False) -> list[str]:
        """Return the lines that define `run`."""
        runner = self.backend.runner(replace(self.setting, twice=twice))
        self.script.imports[:0] = runner.imports
        helpers = list(runner.helpers)
        if reads_outputs and self.script.has_nested_outputs:
            helpers.append(worker_source("steps.py", "tensors"))
        context = ", ".join(f"{key}={value!r}" for key, value in self.setting.context.items())
        return [
            *([f"args = {runner.args}"] if runner.args else []),
            *(f"\n\n{helper}" for helper in helpers),
            f"\n\ndef run({self.variables}):",
            f"    with tvm.transform.PassContext({context.replace(chr(39), chr(34))}):",
            *(f"        {line}" for line in runner.body),
            "\n",
        ]

    def text(self, ending: list[str]) -> str:
        """Return the whole script: the title, the imports, the module, and then `ending`."""
        imports, loading = list(self.script.imports), []
        if self.script.data:
            imports.insert(0, "from pathlib import Path")
            loading = [f'data = np.load(Path(__file__).with_name("{DATA_FILE}"))']
        imports[:0], loading[:0] = self.backend.preamble()
        heading = f"# {' '.join(self.title.split())}"
        head = [heading, *dict.fromkeys(imports), "", *loading]
        return "\n".join([*head, *self.script.lines, *ending, ""])


def tolerance_for(expected: Value, actual: Array) -> tuple[float, Array]:
    """Return one absolute tolerance that the worst element exceeds, and where it applies.

    The mask holds the judged elements whose own tolerance is no larger.
    """
    if not is_float(actual) or expected.exact:
        return 0.0, expected.judged
    allowed = expected.tolerance + distance(expected.native, expected.centre)
    errors = np.nan_to_num(distance(actual, expected.centre), nan=np.inf, posinf=np.inf)
    worst = np.where(expected.rejects(actual), errors - allowed, -np.inf).argmax()
    loosest = 2 * allowed[expected.judged].max()
    tolerance = float(
        f"{1.05 * max(min(loosest, errors.flat[worst] / 2), allowed.flat[worst]):.1e}"
    )
    return tolerance, np.asarray(expected.judged & (allowed <= tolerance))


def worker_source(file: str, function: str) -> str:
    """Return the source of a worker function without annotations, so that a script runs it too."""
    tree = ast.parse(files("relayfuzz.worker").joinpath(file).read_text())
    (definition,) = (node for node in tree.body if getattr(node, "name", "") == function)
    for node in ast.walk(definition):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.unparse(definition)
