"""Keeps the Relay modules and inputs that a user's script gives to TVM."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import tvm
from tvm import relay
from tvm.contrib import graph_executor
from tvm.relay.backend import interpreter, vm

from relayfuzz.worker.check.messages import Capture, Tensors
from relayfuzz.worker.check.onnx_capture import OnnxRecorder
from relayfuzz.worker.check.relay_module import save_module, text
from relayfuzz.worker.check.scripts import (
    Arguments,
    add_inputs,
    context_settings,
    is_called_by_tvm,
    run_script,
    save,
    watch,
)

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

    def record_module(self, mod: Any, params: Any = None) -> Entry:
        """Save a module with its params bound, if it is new. Return its entry in `captures`."""
        if not isinstance(mod, tvm.IRModule):
            mod = tvm.IRModule.from_expr(mod)
        main = mod["main"]
        if params:
            main = relay.build_module.bind_params_by_name(main, params)
        mod = with_main(mod, with_distinct_names(main))
        level, disabled, others = context_settings()
        # Executors change a module in place as they infer its types, so that is done first.
        key = (tvm.ir.structural_hash(typed_if_possible(mod)), level, disabled, others)
        if key not in self.captures:
            path = self.folder / f"captured{len(self.captures):06}.json"
            save_module(mod, str(path))
            save(capture := Capture(str(path), level, disabled, other_settings=others))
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


def capture_script(path: str, source: str, folder: str) -> tuple[list[int], str]:
    """Run a script. Return the lines whose assertions failed, and any error that ended it."""
    Recorder(Path(folder)).install()
    OnnxRecorder(Path(folder)).install(source, ["tvm.relay.frontend", "tvm.relay.frontend.onnx"])
    add_legacy_names()
    return run_script(path, source, {})
