"""Runs a user's script, and keeps the modules and inputs that it gives to TVM.

Each is written down before TVM sees it, so that it outlives a crash of this process.
"""

from __future__ import annotations

import ast
import functools
import inspect
import sys
import traceback
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Callable
from weakref import WeakKeyDictionary

import numpy as np
import tvm
from tvm import relay
from tvm.contrib import graph_executor
from tvm.relay.backend import interpreter, vm

from relayfuzz.worker.check.messages import CAPTURE, Capture, Tensors
from relayfuzz.worker.check.relay_graph import text
from relayfuzz.worker.protocol import Pickler, last_line
from relayfuzz.worker.steps import TVM_FOLDER

MAX_INPUT_SETS = 256
MAX_INPUT_BYTES = 2**26
"""The limit on the size of one module's sets of inputs. The first set does not count."""

Arguments = dict[str, Any]
Entry = tuple[Capture, Any]
"""A capture, and the parameters of its `main`."""


class Recorder:
    """Patches TVM's entry points, and saves the modules and inputs that pass through them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.captures: dict[tuple[Any, ...], Entry] = {}
        """The entries by the module's hash and its settings, the most recently used last."""
        self.latest: list[Entry] = []
        """The modules that were last built one after another, with no run in between."""
        self.has_run = False
        """Whether anything has run since the last module was built."""
        self.candidates: WeakKeyDictionary[Any, list[Entry]] = WeakKeyDictionary()
        """For each graph executor or vm, the modules of which it may have been made."""
        self.pending: WeakKeyDictionary[Any, dict[Any, Any]] = WeakKeyDictionary()
        """The inputs that have been set on each graph executor."""
        self.failed_lines: list[int] = []

    def record_module(self, mod: Any, params: Any = None) -> Entry:
        """Save a module with its params bound, if it is new. Return its entry in `captures`."""
        if not isinstance(mod, tvm.IRModule):
            mod = tvm.IRModule.from_expr(mod)
        main = mod["main"]
        if params:
            main = relay.build_module.bind_params_by_name(main, params)
        mod = with_main(mod, with_distinct_names(main))
        context = tvm.transform.PassContext.current()
        settings = int(context.opt_level), tuple(map(text, context.disabled_pass))
        others = tuple(map(text, [*context.required_pass, *context.config.keys()]))
        # Executors change a module in place as they infer its types, so that is done first.
        key = (tvm.ir.structural_hash(typed_if_possible(mod)), *settings, others)
        if key not in self.captures:
            path = self.folder / f"captured{len(self.captures):06}.json"
            path.write_text(tvm.ir.save_json(mod))
            save(capture := Capture(str(path), *settings, other_settings=others))
            self.captures[key] = capture, list(mod["main"].params)
        entry = self.captures[key] = self.captures.pop(key)
        self.latest, self.has_run = [entry] if self.has_run else [*self.latest, entry], False
        return entry

    def record_inputs(self, given: dict[Any, Any], candidates: list[Entry]) -> None:
        """Add a set of inputs to each candidate that fits, or else to the latest such module.

        The keys of `given` are names or positions.
        """
        self.has_run = True
        fitting = list(fits_among(candidates, given))
        for fit in fitting or islice(fits_among(reversed(self.captures.values()), given), 1):
            add_inputs(*fit)

    def install(self) -> None:
        """Patch the functions with which a script builds and runs a module."""
        for owner in (relay, relay.build_module):
            watch(owner, "build", lambda call: self.record_module(call["ir_mod"], call["params"]))
        watch(vm, "compile", lambda call: self.record_module(call["mod"], call["params"]))
        watch(vm.VMCompiler, "lower", lambda call: self.record_module(call["mod"]))
        watch(graph_executor.GraphModule, "set_input", self.on_set_input)
        watch(graph_executor.GraphModule, "run", self.on_graph_run)
        for method in ("run", "invoke", "invoke_stateful", "set_input"):
            watch(tvm.runtime.vm.VirtualMachine, method, self.on_vm_run)
        interpreter.Executor.evaluate = self.wrap_evaluate(interpreter.Executor.evaluate)

    def on_set_input(self, call: Arguments) -> None:
        pending = self.pending.setdefault(call["self"], {})
        pending.update({call["key"]: call["value"], **call["params"]})

    def on_graph_run(self, call: Arguments) -> None:
        given = {**self.pending.get(call["self"], {}), **call["input_dict"]}
        self.record_inputs(given, self.candidates.setdefault(call["self"], self.latest))

    def on_vm_run(self, call: Arguments) -> None:
        given = {**dict(enumerate(call["args"])), **call["kwargs"]}
        self.record_inputs(given, self.candidates.setdefault(call["self"], self.latest))

    def wrap_evaluate(self, evaluate: Any) -> Any:
        """Return a wrapper of `Executor.evaluate` that records the module and its inputs."""

        def watched(executor: Any, expr: Any = None, binds: Any = None) -> Any:
            if is_called_by_tvm():
                return evaluate(executor, expr, binds)
            mod = executor.mod
            main = mod[expr] if isinstance(expr, relay.GlobalVar) else expr
            is_function = main is None or isinstance(main, relay.Function)
            if not is_function:
                main = relay.Function(list(binds or ()), expr)
            entry = self.record_module(mod if main is None else with_main(mod, main))
            if not is_function:
                self.record_inputs(dict(enumerate((binds or {}).values())), [entry])
                return evaluate(executor, expr, binds)
            function = evaluate(executor, expr, binds)

            def call(*args: Any, **kwargs: Any) -> Any:
                self.record_inputs({**dict(enumerate(args)), **kwargs}, [entry])
                return function(*args, **kwargs)

            return call

        return watched


def fits_among(
    entries: Iterable[Entry], given: dict[Any, Any]
) -> Iterator[tuple[Capture, Tensors]]:
    """Yield each capture whose parameters the given values fit, with those values by name."""
    for capture, params in entries:
        names = [text(param.name_hint) for param in params]
        values = [given.get(name, given.get(i)) for i, name in enumerate(names)]
        arrays = list(map(array_for, params, values))
        if all(x is not None for x in arrays):
            yield capture, dict(zip(names, arrays))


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


def watch(owner: Any, name: str, listener: Callable[[Arguments], object]) -> None:
    """Patch `owner.name` to pass the arguments of each call by the script to the listener first."""
    function = getattr(owner, name)

    @functools.wraps(function)
    def watched(*args: Any, **kwargs: Any) -> Any:
        if not is_called_by_tvm():
            bound = inspect.signature(function).bind(*args, **kwargs)
            bound.apply_defaults()
            listener(bound.arguments)
        return function(*args, **kwargs)

    setattr(owner, name, watched)


def is_called_by_tvm() -> bool:
    """Return whether the patched function was called by TVM, and not by the script.

    Executors and converters build modules of their own. Calls from TVM's `testing` and `tvmc`
    packages count as the script's.
    """
    caller = Path(sys._getframe(2).f_code.co_filename)
    is_for_users = {"testing", "tvmc"}.intersection(caller.parts[len(TVM_FOLDER.parts) :])
    return caller == Path(__file__) or (caller.is_relative_to(TVM_FOLDER) and not is_for_users)


def with_main(mod: Any, main: Any) -> Any:
    """Return a copy of the module with this function as its `main`."""
    others = {var: f for var, f in mod.functions.items() if var.name_hint != "main"}
    copy = tvm.IRModule(others, mod.type_definitions)
    has_main = len(others) < len(mod.functions)
    copy[mod.get_global_var("main") if has_main else "main"] = main
    return copy


def typed_if_possible(mod: Any) -> Any:
    try:
        return relay.transform.InferType()(mod)
    except tvm.TVMError:
        return mod


def with_distinct_names(main: Any) -> Any:
    """Return the function, with its parameters numbered if any two share a name."""
    if len({param.name_hint for param in main.params}) == len(main.params):
        return main
    fresh = {
        param: relay.var(f"{param.name_hint}{i}", param.type_annotation)
        for i, param in enumerate(main.params)
    }
    return relay.Function(list(fresh.values()), relay.bind(main.body, fresh))


def array_for(param: Any, value: Any) -> Any:
    """Return the value as an array of the parameter's type, or None if it does not fit."""
    kind = param.type_annotation
    value = value.data if isinstance(value, relay.Constant) else value
    if value is None or not isinstance(kind, relay.TensorType):
        return None
    x = np.array(value.numpy() if hasattr(value, "numpy") else value, kind.dtype)
    fits = x.ndim == len(kind.shape) and all(
        not isinstance(extent, tvm.tir.IntImm) or int(extent) == n
        for extent, n in zip(kind.shape, x.shape)
    )
    return x if fits else None


def add_legacy_names() -> None:
    """Add the names that TVM 0.6 and 0.7 had, since many posted scripts were written for those."""
    create_executor = relay.create_executor

    def with_ctx(*args: Any, ctx: Any = None, **kwargs: Any) -> Any:
        return create_executor(*args, **kwargs, **({"device": ctx} if ctx else {}))

    relay.create_executor = relay.build_module.create_executor = with_ctx
    relay.Module, tvm.context = tvm.IRModule, tvm.device
    tvm.contrib.graph_runtime = sys.modules["tvm.contrib.graph_runtime"] = graph_executor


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


def run_script(path: str, source: str, folder: str) -> tuple[list[int], str]:
    """Run a script. Return the lines whose assertions failed, and any error that ended it."""
    recorder = Recorder(Path(folder))
    recorder.install()
    add_legacy_names()
    sys.argv, sys.path[:0] = [path], [str(Path(path).parent)]
    script = sys.modules["__main__"] = type(sys)("__main__")
    vars(script).update(__file__=path, __failed_lines__=recorder.failed_lines)
    np.random.seed(0)
    try:
        tree = AssertionCatcher().visit(ast.parse(source, path))
        exec(compile(tree, path, "exec", dont_inherit=True), vars(script))
    except SystemExit as ending:
        return recorder.failed_lines, f"it exited with {ending.code!r:.200}" if ending.code else ""
    except Exception as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        message = last_line(error)[:200]
        return recorder.failed_lines, f"line {line}: {type(error).__name__}: {message}"
    return recorder.failed_lines, ""
