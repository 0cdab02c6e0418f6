"""Keeps the Relax modules that a user's script gives to TVM, with their passes and inputs.

A module is kept as it was before its first pass. What follows is a list of steps.
"""

from __future__ import annotations

import ast
import itertools
import pickle
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import tvm
import tvm_ffi
from tvm import relax
from tvm.script import ir as script_ir
from tvm.script import relax as script_relax
from tvm.script import tirx as script_tir

from relayfuzz.worker.check.messages import CAPTURE, Capture
from relayfuzz.worker.check.onnx_capture import OnnxRecorder
from relayfuzz.worker.check.scripts import (
    Arguments,
    add_inputs,
    context_settings,
    run_script,
    save,
    watch,
)
from relayfuzz.worker.relax.signature import input_names
from relayfuzz.worker.relax.snapshot import functions_of
from relayfuzz.worker.relax.steps import Catalogue, Steps

CONVERTER = "tvm.relax.frontend.onnx"
TVMSCRIPT_NAMES = {"I": script_ir, "R": script_relax, "T": script_tir}
"""TVM prints a module with the imports of these as comments."""


class Origin:
    """A module as it was before any pass, with a capture for each way that it was treated."""

    def __init__(self, mod: Any) -> None:
        self.pickled = pickle.dumps(functions := functions_of(mod))
        self.parameters = {name: input_names(functions[name]) for name in entry_points(mod)}
        self.captures: dict[tuple[Any, ...], list[Capture]] = {}
        """For each sequence of steps with its settings, a capture of each entry point."""
        self.built: set[tuple[Any, ...]] = set()
        """The keys of the captures that have reached a build. Later steps replace the others."""
        self.inputs: dict[str, list[Any]] = {}
        """The sets of inputs that each entry point was last run on."""


class Recorder:
    """Patches TVM's entry points, and saves the modules and inputs that pass through them."""

    def __init__(self, folder: Path, passes: dict[str, str]) -> None:
        self.paths = (folder / f"captured{number:06}.module" for number in itertools.count())
        self.catalogue = Catalogue(passes)
        self.origins: dict[int, Origin] = {}
        """The modules that no pass made, by their structural hash."""
        self.derived: dict[tuple[int, int], tuple[Origin, Steps, Any]] = {}
        """How each other module was made, by its `id` and hash. It is kept, so the `id` lasts."""
        self.built: dict[int, tuple[Origin, list[Capture], Any]] = {}
        """What each executable and each vm was made of, by its `id`."""
        self.latest: tuple[Origin, list[Capture]] | None = None

    def install(self) -> None:
        """Patch the functions with which a script transforms, builds and runs a module."""
        self.catalogue.install()
        watch(tvm.transform.Pass, "__call__", self.on_pass, self.after_pass)
        for owner, name in ((relax, "build"), (relax.vm_build, "build"), (tvm, "compile")):
            watch(owner, name, self.on_build, self.after_build)
        watch(tvm.s_tir.Schedule, "__init__", lambda call: self.leave_out("own schedule"))
        vm = relax.VirtualMachine
        watch(vm, "__init__", self.on_vm)
        watch(vm, "__getitem__", lambda call: call, self.watched_function)
        watch(vm, "set_input", lambda c: self.on_run(c["self"], c["func_name"], c["args"]))

    def history(self, mod: Any) -> tuple[Origin, Steps]:
        """Return the module that this one was made from, and how."""
        if (key := (id(mod), tvm_ffi.structural_hash(mod))) in self.derived:
            return self.derived[key][:2]
        if key[1] not in self.origins:
            self.origins[key[1]] = Origin(mod)
        return self.origins[key[1]], Steps()

    def record(self, mod: Any, more: Steps, *, is_built: bool = False) -> tuple[Origin, Steps]:
        """Save the module with its steps so far and these, in place of an unbuilt earlier stage."""
        origin, before = self.history(mod)
        steps, (level, disabled, others) = before.then(more), context_settings()
        key = steps, level, disabled, others
        for stale in [k for k in origin.captures.keys() - origin.built - {key} if k[0] == before]:
            for capture in origin.captures.pop(stale):
                Path(capture.path).with_suffix(CAPTURE).unlink()
        if key not in origin.captures:
            settings = Capture("", level, disabled, [], others + steps.others)
            settings = replace(settings, passes=steps.passes, pipeline=steps.pipeline)
            origin.captures[key] = [self.saved(origin, f, settings) for f in origin.parameters]
        if is_built:
            origin.built.add(key)
        if origin.parameters:
            self.latest = origin, origin.captures[key]
        else:
            self.leave_out("module of TIR alone")
        return origin, steps

    def saved(self, origin: Origin, function: str, settings: Capture) -> Capture:
        """Save a capture. It starts with the module's earlier inputs, as a pass may crash first."""
        (path := next(self.paths)).write_bytes(origin.pickled)
        input_sets = list(origin.inputs.get(function, ()))
        save(capture := replace(settings, path=str(path), function=function, input_sets=input_sets))
        return capture

    def leave_out(self, what: str) -> None:
        """Note on the latest module that the script did something which a check does not."""
        for capture in self.latest[1] if self.latest else ():
            capture.other_settings = tuple(dict.fromkeys((*capture.other_settings, what)))
            save(capture)

    def on_definition(self, defined: Any) -> Any:
        """Save what TVMScript has parsed, if it is a module or a whole function, and return it."""
        if isinstance(defined, (tvm.IRModule, relax.Function)):
            self.record(as_module(defined), Steps())
        return defined

    def on_pass(self, call: Arguments) -> tuple[Origin, Steps]:
        return self.record(as_module(call["mod"]), self.catalogue.steps_of(call["self"]))

    def after_pass(self, history: tuple[Origin, Steps], mod: Any) -> Any:
        self.derived[id(mod), tvm_ffi.structural_hash(mod)] = *history, mod
        return mod

    def on_build(self, call: Arguments) -> None:
        target = tvm.target.Target(call["target"] or tvm.target.Target.current() or "llvm")
        others = [f"target {target.kind.name}"] * (target.kind.name != "llvm")
        others += ["tir_pipeline"] * (call["tir_pipeline"] not in ("default", None))
        steps = self.catalogue.steps_of(call["relax_pipeline"] or "default")
        self.record(as_module(call["mod"]), steps.then(Steps(others=tuple(others))), is_built=True)

    def after_build(self, _: None, executable: Any) -> Any:
        if self.latest:
            self.built[id(executable)] = *self.latest, executable
        return executable

    def on_vm(self, call: Arguments) -> None:
        """Note what a vm runs. A library that was loaded from a file is taken for the latest."""
        if made_of := self.built.get(id(call["rt_mod"]), self.latest):
            self.built[id(call["self"])] = made_of[0], made_of[1], call["self"]

    def watched_function(self, call: Arguments, function: Any) -> Any:
        def watched(*args: Any) -> Any:
            self.on_run(call["self"], call["key"], args)
            return function(*args)

        return watched

    def on_run(self, vm: Any, function: str, args: tuple[Any, ...]) -> None:
        if id(vm) not in self.built or not all(hasattr(x, "shape") for x in args):
            return
        origin, captures, _ = self.built[id(vm)]
        for capture in captures:
            names = origin.parameters[capture.function]
            if capture.function == function and len(args) == len(names):
                arrays = (np.array(x.numpy() if hasattr(x, "numpy") else x) for x in args)
                add_inputs(capture, dict(zip(names, arrays)))
                origin.inputs[function] = capture.input_sets


def as_module(mod: Any) -> Any:
    return mod if isinstance(mod, tvm.IRModule) else tvm.IRModule.from_expr(mod)


def entry_points(mod: Any) -> list[str]:
    """Return the public Relax functions that no other calls, and `main` in any case."""
    functions = {var: f for var, f in mod.functions_items() if isinstance(f, relax.Function)}
    called = set()
    for var, function in functions.items():
        called |= set(relax.analysis.all_global_vars(function)) - {var}
    public = [var for var, f in functions.items() if "global_symbol" in f.attrs] or functions
    return [
        "".join(var.name_hint) for var in public if var not in called or var.name_hint == "main"
    ]


class DefinitionWatcher(ast.NodeTransformer):
    """Rewrites a script to hand each class or function that has a decorator to `__defined__`."""

    def visit_ClassDef(self, node: Any) -> Any:
        if not node.decorator_list:
            return self.generic_visit(node)
        watcher = ast.copy_location(ast.Name("__defined__", ast.Load()), node.decorator_list[0])
        node.decorator_list.insert(0, watcher)
        return node if isinstance(node, ast.ClassDef) else self.generic_visit(node)

    visit_FunctionDef = visit_ClassDef


def capture_script(
    path: str, source: str, folder: str, passes: dict[str, str]
) -> tuple[list[int], str]:
    """Run a script. Return the lines whose assertions failed, and any error that ended it."""
    recorder = Recorder(Path(folder), passes)
    recorder.install()
    OnnxRecorder(Path(folder)).install(source, [CONVERTER, f"{CONVERTER}.onnx_frontend"])
    names = {**TVMSCRIPT_NAMES, "__defined__": recorder.on_definition}
    return run_script(path, source, names, DefinitionWatcher())
