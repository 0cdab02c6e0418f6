"""Finds passes and the parts of operators in TVM's C++, where the build came with it."""

import os
import re
from collections.abc import Iterable

from relayfuzz.execute.worker import Worker
from relayfuzz.store.identity import Location

GENERIC = (
    *("include/tvm/runtime/", "include/tvm/node/", "include/tvm/ffi/", "include/tvm/ir/"),
    *("include/tvm/tir/", "src/node/", "src/ir/", "src/tir/ir/", "src/te/tensor.cc"),
    *("src/te/operation/", "src/target/target.cc", "src/arith/const_fold.h"),
    *("src/relax/ir/", "src/relax/analysis/well_formed.cc", "src/tirx/ir/", "include/tvm/tirx/"),
    *("src/relax/op/op_common.", "src/relax/analysis/type_analysis.cc"),
)
"""The parts of TVM's C++ whose checks fail on behalf of any caller."""


def is_generic(file: str) -> bool:
    return os.path.normpath(file).startswith(GENERIC) or "functor" in file


def definition_of(function: str) -> str:
    """Return a pattern for the definition of a function that is not indented."""
    return rf"^(?:\w[^;(){{}}=\n]* )?{function}\([^;{{]*\{{"


def symbol_source(worker: Worker, symbol: str, evidence: str) -> Location | None:
    """Return where a function of a backtrace, such as `tvm::topi::take`, is defined."""
    *_, owner, name = symbol.split("::")
    if owner[0].isupper():
        name, pattern = f"{owner}::{name}", rf"^(?:class|struct) {owner} [:{{f]"
        found = worker.requests.search_sources(definition_of(name))
        found = found or worker.requests.search_sources(pattern)
    else:
        found = worker.requests.search_sources(definition_of(name), "" if owner == "tvm" else owner)
    return Location(found.file, name, found.line, evidence) if found else None


def pass_source(worker: Worker, name: str, evidence: str) -> Location | None:
    """Return where a pass is made. It names no function, as a pass has many unrelated ones."""
    # Relay and Relax have passes of one name, and TIR's have a prefix.
    folder = "" if "." in name else worker.toolchain.backend.name.lower()
    search, function = worker.requests.search_sources, name.rpartition(".")[2]
    found = search(rf"^Pass {re.escape(function)}\([^;]*\{{", folder or name.partition(".")[0])
    found = found or search(rf'Pass\([^;]*"{re.escape(name)}"', folder)
    if found:
        return Location(found.file, None, found.line, evidence)
    file = worker.toolchain.backend.pass_file(name)
    return Location(file, None, None, evidence) if file else None


def operator_hook(worker: Worker, ops: Iterable[str], hook: str, evidence: str) -> Location | None:
    """Return the function that the first of these operators to have this hook registers for it."""
    search = worker.requests.search_sources
    for op in ops:
        registration = search(rf'_OP\("{re.escape(op)}"\)(?:(?!_OP\()[\s\S])*')
        if registration and (name := re.search(rf"{hook}\s*(\w+)", registration.text)):
            definition = search(definition_of(name[1])) or registration
            return Location(definition.file, name[1], definition.line, evidence)
    return None
