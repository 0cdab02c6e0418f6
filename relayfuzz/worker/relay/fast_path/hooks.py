"""Where TVM's compilers call out, and are given what is known already.

A hook that meets an error steps aside, and TVM meets the error for itself.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import tvm

from relayfuzz.worker.relay.fast_path import building, kernels, lowering
from relayfuzz.worker.relay.fast_path.inference import Inference
from relayfuzz.worker.relay.fast_path.kernels import KernelStub

BUILD_LOWERED = tvm.get_global_func("relay.backend.build", allow_missing=True)
"""How the debug executor builds a kernel."""


@tvm.instrument.pass_instrument
class Passes:
    """Turns away the passes whose result is known, and builds kernels in TVM's stead."""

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
        if functions := {name: f for name, f in by_name(mod).items() if building.takes(f)}:
            target = next(iter(functions.values())).attrs["target"]
            self.taken_out.update(building.build(functions, target))
            for name in functions:
                del mod[name]

    def put_kernels_back(self, mod: Any, target: Any) -> Any:
        """In place of `target.build.llvm`."""
        taken_out, self.taken_out = self.taken_out, {}
        if not taken_out:
            return kernels.BUILD_LLVM(mod, target)
        library = kernels.linked(taken_out, target)
        if len(mod.functions):
            library.import_module(kernels.BUILD_LLVM(mod, target))
        return library


class DebugKernels:
    """Builds the kernels of the debug executor, and of constant folding, which is one too."""

    def __init__(self, passes: Passes | None) -> None:
        """Given `passes`, it builds all the program's kernels at the first that is asked for."""
        self.passes = passes
        self.ahead: dict[Any, KernelStub] = {}

    def build(self, mod: Any, target: Any) -> Any:
        """In place of `relay.backend.build`."""
        with suppress(Exception):
            self.look_ahead(target)
        with suppress(Exception):
            functions = by_name(mod)
            known = {name: self.ahead[f] for name, f in functions.items() if f in self.ahead}
            if len(known) == len(functions):
                return kernels.linked(known, target)
            if all(map(building.takes, functions.values())):
                return kernels.linked(self.built(functions, target), target)
        return BUILD_LOWERED(mod, target)

    def look_ahead(self, target: Any) -> None:
        passes = self.passes
        if passes and passes.last_result:
            self.passes = None
            # The last pass to run before a kernel is called is the one that lowers the program.
            functions = {
                name: function
                for name, function in by_name(passes.last_result).items()
                if building.takes(function) and function.attrs["target"].same_as(target)
            }
            self.ahead = {functions[name]: e for name, e in self.built(functions, target).items()}

    @staticmethod
    def built(functions: dict[str, Any], target: Any) -> dict[str, KernelStub]:
        """Like `tvm.build`, it lowers what was lowered already."""
        return building.build({name: lowering.lower(f) for name, f in functions.items()}, target)


def by_name(mod: Any) -> dict[str, Any]:
    return {str(variable.name_hint): function for variable, function in mod.functions.items()}
