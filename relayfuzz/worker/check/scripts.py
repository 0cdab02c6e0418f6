"""Runs a user's script, and watches what it gives to TVM. Relay and Relax share this.

Each module is written down before TVM sees it, so that it outlives a crash of this process.
"""

from __future__ import annotations

import ast
import functools
import inspect
import linecache
import sys
import traceback
from pathlib import Path
from typing import Any, Callable

import numpy as np
import tvm

from relayfuzz.worker.check.messages import CAPTURE, Capture, Tensors
from relayfuzz.worker.protocol import Pickler, last_line
from relayfuzz.worker.steps import TVM_FOLDER

WORKER_FOLDER = Path(__file__).parents[1]
MAX_INPUT_SETS = 256
MAX_INPUT_BYTES = 2**26
"""The limit on the size of one module's sets of inputs. The first set does not count."""

Arguments = dict[str, Any]


def context_settings() -> tuple[int, tuple[str, ...], tuple[str, ...]]:
    """Return the present `PassContext`: its opt level, disabled passes and other settings."""
    context = tvm.transform.PassContext.current()
    others = [*context.required_pass, *context.config.keys()]
    # TVM's subclass of str cannot be unpickled without TVM.
    return (
        int(context.opt_level),
        tuple(map("".join, context.disabled_pass)),
        tuple(map("".join, others)),
    )


def add_inputs(capture: Capture, inputs: Tensors) -> None:
    """Add a set of inputs to the capture and save it, unless it is a repeat or past the limits."""

    def is_same(old: Tensors) -> bool:
        return all(
            x.shape == old[name].shape and x.tobytes() == old[name].tobytes()
            for name, x in inputs.items()
        )

    sets = capture.input_sets
    if capture.has_more_inputs or any(map(is_same, sets)):
        return
    size = len(sets) * sum(x.nbytes for x in inputs.values())
    capture.has_more_inputs = len(sets) == MAX_INPUT_SETS or size > MAX_INPUT_BYTES
    if not capture.has_more_inputs:
        sets.append(inputs)
    save(capture)


def save(capture: Capture) -> None:
    """Write the capture beside its module, atomically, since the process may crash at any time."""
    temporary = Path(capture.path).with_suffix(".draft")
    with temporary.open("wb") as file:
        Pickler(file, protocol=4).dump(capture)
    temporary.replace(temporary.with_suffix(CAPTURE))


def watch(
    owner: Any,
    name: str,
    listener: Callable[[Arguments], Any],
    then: Callable[[Any, Any], Any] = lambda heard, result: result,
) -> None:
    """Patch `owner.name` to pass the arguments of each call by the script to the listener first.

    The script gets what `then` makes of the listener's answer and the function's result.
    """
    function = getattr(owner, name)

    @functools.wraps(function, updated=())
    def watched(*args: Any, **kwargs: Any) -> Any:
        if is_called_by_tvm():
            return function(*args, **kwargs)
        bound = inspect.signature(function).bind(*args, **kwargs)
        bound.apply_defaults()
        return then(listener(bound.arguments), function(*args, **kwargs))

    setattr(owner, name, watched)


def is_called_by_tvm() -> bool:
    """Return whether the patched function was called by TVM, and not by the script.

    Executors and converters build modules of their own. Calls from TVM's `testing` and `tvmc`
    packages count as the script's.
    """
    caller = Path(sys._getframe(2).f_code.co_filename)
    is_for_users = {"testing", "tvmc"}.intersection(caller.parts[len(TVM_FOLDER.parts) :])
    is_in_tvm = caller.is_relative_to(TVM_FOLDER) and not is_for_users
    return is_in_tvm or caller.is_relative_to(WORKER_FOLDER)


class AssertionCatcher(ast.NodeTransformer):
    """Rewrites a script to note a failed `assert` or `assert_allclose(...)`, and go on."""

    def visit_Assert(self, node: ast.stmt) -> Any:
        handler = f"try: pass\nexcept AssertionError: __failed_lines__.append({node.lineno})"
        guard: Any = ast.parse(handler).body[0]
        for part in ast.walk(guard):
            ast.copy_location(part, node)
        guard.body = [node]
        return guard

    def visit_Expr(self, node: ast.Expr) -> Any:
        return self.visit_Assert(node) if isinstance(node.value, ast.Call) else node


def run_script(
    path: str, source: str, names: dict[str, Any], *rewriters: ast.NodeTransformer
) -> tuple[list[int], str]:
    """Run a script. Return the lines whose assertions failed, and any error that ended it.

    It starts with these `names` defined, and each of the `rewriters` edits it first.
    """
    sys.argv, sys.path[:0], failed_lines = [path], [str(Path(path).parent)], list[int]()
    script = sys.modules["__main__"] = type(sys)("__main__")
    vars(script).update(names, __file__=path, __failed_lines__=failed_lines)
    # TVMScript's parser reads the source, which may differ from a file that has prompts.
    linecache.cache[path] = len(source), None, source.splitlines(keepends=True), path
    np.random.seed(0)
    try:
        tree = ast.parse(source, path)
        for rewriter in (AssertionCatcher(), *rewriters):
            tree = rewriter.visit(tree)
        exec(compile(tree, path, "exec", dont_inherit=True), vars(script))
    except SystemExit as ending:
        return failed_lines, f"it exited with {ending.code!r:.200}" if ending.code else ""
    except Exception as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        return failed_lines, f"line {line}: {type(error).__name__}: {last_line(error)[:200]}"
    return failed_lines, ""
