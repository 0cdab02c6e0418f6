"""Has LLVM compile each distinct kernel once, whichever executor or program asks for it.

A function that reaches LLVM is some forty assertions about its arguments, and then a computation.
The assertions hold the function's name, so no two executors' functions are equal, and they take
LLVM longer than a small computation does. So they go to StackVM, TVM's interpreter for host code,
which checks them at each call and then calls the computation. That part alone is compiled, by the
usual code generator at the usual level, and kept.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable

import tvm
from tvm import tir

from relayfuzz.worker.relay.fast_path.cache_key import CacheKey

BUILD_LLVM = tvm.get_global_func("target.build.llvm", allow_missing=True)
BUILD_STACKVM = tvm.get_global_func("target.build.stackvm", allow_missing=True)


@dataclass(frozen=True)
class Kernel:
    """A compiled computation: the LLVM module that holds it, and its name there."""

    library: Any
    symbol: str


compiled: dict[CacheKey, Kernel] = {}
"""The kernel of each computation. It lasts until the process grows too big and is retired."""


@dataclass(frozen=True)
class KernelStub:
    """A kernel's argument checks, which end in a call into its library."""

    checks: Any
    library: Any


def make_stubs(checked: list[Any], target: Any) -> list[KernelStub]:
    """Return a stub for each function, and compile the computations that are not cached.

    The functions must be ready for `target.build.llvm`, with their argument checks.
    """
    mod = tvm.IRModule({f"f{i}": function for i, function in enumerate(checked)})
    unchecked = tir.transform.SkipAssert()(mod)
    wanted = [
        CacheKey(computation_of(unchecked[f"f{i}"], function), str(target))
        for i, function in enumerate(checked)
    ]
    compile_together([c for c in dict.fromkeys(wanted) if c not in compiled], target)
    kernels = [compiled[computation] for computation in wanted]
    return [KernelStub(checks_then_call(k, f), k.library) for k, f in zip(kernels, checked)]


def linked(by_name: dict[str, KernelStub], target: Any) -> Any:
    """Return a runtime module of these stubs.

    It behaves as the module from `target.build.llvm` does, as long as nothing fails.
    """
    checks = {name: stub.checks.with_attr("global_symbol", name) for name, stub in by_name.items()}
    stub_module = BUILD_STACKVM(tvm.IRModule(checks), target)
    for library in {id(stub.library): stub.library for stub in by_name.values()}.values():
        stub_module.import_module(library)
    return stub_module


def compile_together(computations: list[CacheKey], target: Any) -> None:
    """Compile the computations into one LLVM module, and cache them.

    They share a module because even an empty one costs as much as a small kernel.
    """
    if not computations:
        return
    symbols = {f"kernel_{len(compiled) + i:06}": c for i, c in enumerate(computations)}
    functions = {name: c.function.with_attr("global_symbol", name) for name, c in symbols.items()}
    library = BUILD_LLVM(tvm.IRModule(functions), target)
    library.get_function(next(iter(symbols)))  # Makes the machine code, which can fail too.
    compiled.update({c: Kernel(library, symbol) for symbol, c in symbols.items()})


def computation_of(unchecked: Any, checked: Any) -> Any:
    """Return the function without its argument checks, and with a fixed name for its computation.

    The computation comes from the checked function, as any assertions inside it must stay.
    """
    endings: list[Any] = []
    rewrite_ending(checked, endings.append)
    [(scope, returning)] = endings
    scope = tir.AttrStmt(scope.node, scope.attr_key, "compute", scope.body)
    return with_body(
        unchecked, rewrite_ending(unchecked, lambda _: tir.SeqStmt([scope, returning]))
    )


def checks_then_call(kernel: Kernel, checked: Any) -> Any:
    """Return the checked function with a call of the kernel in place of its computation.

    The kernel finds its arguments without being told how many there are.
    """
    values, type_codes = checked.params[:2]
    call = tir.Call(
        "int32", "tir.tvm_call_packed_lowered", [kernel.symbol, values, type_codes, 0, 0]
    )
    return with_body(checked, rewrite_ending(checked, lambda _: tir.Evaluate(call)))


def rewrite_ending(function: Any, rewrite: Callable[[Any], Any]) -> Any:
    """Return the function's body with `rewrite` applied to its ending.

    The ending is the two statements after the checks: the compute scope, and a return.
    """

    def visit(sequence: Any) -> Any:
        first = sequence.seq[0]
        is_ending = isinstance(first, tir.AttrStmt) and first.attr_key == "compute_scope"
        return rewrite(sequence) if is_ending else None

    return tir.stmt_functor.ir_transform(function.body, visit, None, ["tir.SeqStmt"])


def with_body(function: Any, body: Any) -> Any:
    """Do as `PrimFunc.with_body` does, without its slow conversion of each parameter."""
    return tir._ffi_api.PrimFunc(function.params, body, function.ret_type, {}, function.attrs, None)
