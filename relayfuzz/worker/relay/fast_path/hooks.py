"""Hooks into TVM's compilers that supply cached results in place of repeated work.

A hook that meets an error falls back to TVM's own code, which then raises the error itself.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import tvm

from relayfuzz.worker.relay.fast_path import building, kernels, lowering
from relayfuzz.worker.relay.fast_path.inference import Inference
from relayfuzz.worker.relay.fast_path.kernels import KernelStub

BUILD_LOWERED = tvm.get_global_func("relay.backend.build", allow_missing=True)
"""TVM's own function with which the debug executor builds a kernel."""


@tvm.instrument.pass_instrument
class Passes:
    """A pass instrument that skips passes whose result is known, and reuses cached kernels."""

    def __init__(self) -> None:
        self.inference = Inference()
        self.last_result: Any = None
        self.taken_out: dict[str, KernelStub] = {}

    def should_run(self, mod: Any, info: Any) -> bool:
        name = info.name
        with suppress(Exception):
            if name == "InferType":
                return self.inference.begin(mod)
            if name == "sequential" and lowering.is_newly_scheduled(mod):
                lowering.lower_in_place(mod)
                return False
            if name == "tir.BindTarget":  # The first pass on the way to code generation.
                self.take_kernels_out(mod)
        return True

    def run_after_pass(self, mod: Any, info: Any) -> None:
        self.inference.after_any_pass(mod)
        self.last_result = mod

    def take_kernels_out(self, mod: Any) -> None:
        """Build the kernels that can be cached, and remove them from the module."""
        if functions := {name: f for name, f in by_name(mod).items() if building.takes(f)}:
            target = next(iter(functions.values())).attrs["target"]
            self.taken_out.update(building.build(functions, target))
            for name in functions:
                del mod[name]

    def put_kernels_back(self, mod: Any, target: Any) -> Any:
        """Stand in for `target.build.llvm`: link the kernels taken out with the rest of `mod`."""
        taken_out, self.taken_out = self.taken_out, {}
        if not taken_out:
            return kernels.BUILD_LLVM(mod, target)
        library = kernels.linked(taken_out, target)
        if len(mod.functions):
            library.import_module(kernels.BUILD_LLVM(mod, target))
        return library


class DebugKernels:
    """Builds the kernels of the debug executor, which constant folding uses too."""

    def __init__(self, passes: Passes | None) -> None:
        """With `passes`, build all of the program's kernels when the first is asked for."""
        self.passes = passes
        self.prebuilt: dict[Any, KernelStub] = {}

    def build(self, mod: Any, target: Any) -> Any:
        """Stand in for `relay.backend.build`, and use cached kernels where possible."""
        with suppress(Exception):
            self.prebuild(target)
        with suppress(Exception):
            functions = by_name(mod)
            known = {name: self.prebuilt[f] for name, f in functions.items() if f in self.prebuilt}
            if len(known) == len(functions):
                return kernels.linked(known, target)
            if all(map(building.takes, functions.values())):
                return kernels.linked(self.lower_and_build(functions, target), target)
        return BUILD_LOWERED(mod, target)

    def prebuild(self, target: Any) -> None:
        """Build all of the program's kernels together, on the first call only."""
        passes = self.passes
        if passes and passes.last_result:
            self.passes = None
            # The last pass to run before a kernel is called is the one that lowers the program.
            functions = {
                name: function
                for name, function in by_name(passes.last_result).items()
                if building.takes(function) and function.attrs["target"].same_as(target)
            }
            self.prebuilt = {
                functions[name]: stub
                for name, stub in self.lower_and_build(functions, target).items()
            }

    @staticmethod
    def lower_and_build(functions: dict[str, Any], target: Any) -> dict[str, KernelStub]:
        """Lower and build the functions. Like `tvm.build`, this lowers them a second time."""
        return building.build({name: lowering.lower(f) for name, f in functions.items()}, target)


def by_name(mod: Any) -> dict[str, Any]:
    return {str(variable.name_hint): function for variable, function in mod.functions.items()}
