"""The ways to place a fault, each of which answers only where its evidence applies."""

import os
from collections.abc import Callable
from difflib import get_close_matches

from relayfuzz.store.identity import Location
from relayfuzz.triage.blame import last_pass
from relayfuzz.triage.conversion import was_built_wrong
from relayfuzz.triage.location.clues import Clues
from relayfuzz.triage.location.native import is_generic, operator_hook, pass_source, symbol_source
from relayfuzz.triage.location.traces import (
    busiest_function,
    function_of,
)
from relayfuzz.worker.protocol import Line

LOWERING = ("src/te/", "src/tir/")
ALONE = "it implements the operator, which fails on its own"
RAISED = "the error is raised there"


def in_converter(clues: Clues) -> Location | None:
    """Return the converter's function for the operator, if the converter is to blame."""
    if not clues.in_converter:
        return None
    folder = clues.case.run.backend.converter_folder
    lines = [line for line in clues.lines if line.file.startswith(folder)]
    entries = [x for x in lines if not clues.plumbing.dispatches.isdisjoint(x.callers[-1:])]
    entries = entries or lines  # A layer of torch.nn is dispatched elsewhere than a function.
    for line in filter(None, (clues.line_at(frame, entries) for frame in clues.frames)):
        return Location(line.file, line.function, line.number, "the conversion fails there")
    evidence = "it converts the operator, and its module is wrong"
    names = {line.function for line in entries}
    if len(names) <= 1:
        return clues.among(entries, evidence)
    if methods := [line for line in entries if "." in line.function]:  # ONNX has one for each node.
        last = [line for line in methods if line.function == methods[-1].function]
        return clues.among(last, "it converts the last operator, and the module is wrong")
    # One operator may be exported as several, most of which only move data.
    ops = (op.rpartition(".")[2] for op in reversed(clues.case.program.ops))
    for name in (name for op in ops for name in get_close_matches(op, sorted(names))):
        return clues.among([line for line in entries if line.function == name], evidence)
    line = busiest_function(entries)[0]
    return Location(line.file, None, line.number, "it is one of several that convert the program")


def in_python_frame(clues: Clues) -> Location | None:
    """Return the innermost frame of an error that is not plumbing.

    A constructor that only hands its arguments to the C++ that raised is passed over.
    """
    backend = clues.case.run.backend
    frames = [f for f in clues.frames if not f.file.startswith(backend.skipped_frames)]
    for line in filter(None, (clues.line_at(f, clues.lines) for f in frames if not f.is_native)):
        if line.stage != "script" or not in_native_frame(clues):
            return Location(line.file, line.function, line.number, RAISED)
    return None


def in_pass(clues: Clues) -> Location | None:
    """Return what the guilty pass calls for these operators, or else the pass itself."""
    if not (name := clues.guilty_pass):
        return None
    worker, backend, ops = clues.worker, clues.case.run.backend, clues.case.program.ops
    is_required = name.startswith(backend.required_passes)
    evidence = f"the kernel is right until {name}" if is_required else f"all is well without {name}"
    called = [x for x in clues.lines if x.in_pass == name and not is_scheduling(x)]
    computes = [line for line in called if line.file.startswith(backend.compute_folders)]
    # What fails only behind another operator has mishandled what that one handed it.
    hook = backend.operator_hooks.get(name)
    later = [op for op in reversed(ops) if op != ops[0]]
    found = operator_hook(worker, later, hook, f"{evidence}, which calls it") if hook else None
    if not found and (len(ops) == 1 or not hook):
        found = clues.among(computes or called, f"{evidence}, which calls it")
    if found:
        return found
    source, raised = pass_source(worker, name, evidence), in_native_frame(clues)
    # With no source to read, the pass's own checks of an operator show only by where they raise.
    is_hook = source and not source.line and clues.failure.crash and clues.failure.crash.is_internal
    return raised if raised and (not source or is_hook or raised.file == source.file) else source


def in_native_frame(clues: Clues) -> Location | None:
    """Return the innermost C++ of an error that is not plumbing, unless it only noticed a fault."""
    if not (crash := clues.failure.crash) or not crash.names_its_cause:
        return None
    for frame in clues.frames[:1]:
        if frame.is_native and not is_generic(frame.file):
            function = clues.worker.requests.function_at(frame.file, frame.line)
            return Location(os.path.normpath(frame.file), function, frame.line, RAISED)
    callers = (symbol_source(clues.worker, name, "it leads to the error") for name in crash.symbols)
    return next((place for place in callers if place and not is_generic(place.file)), None)


def in_required_pass(clues: Clues) -> Location | None:
    """Return the pass that was running at a death, or that last changed an ill-typed module."""
    crash = clues.failure.crash
    if not crash or not (crash.died or crash.matches(["DiagnosticError"])):
        return None
    name = last_pass(clues.worker, clues.case, clues.failure)
    evidence = f"the process dies in {name}" if crash.died else f"the types break in {name}"
    return pass_source(clues.worker, name, evidence) if name else None


def in_running_pass(clues: Clues) -> Location | None:
    """Return the pass in which a shared check fails, where the backend lists that pass's file."""
    if not (crash := clues.failure.crash) or not crash.is_in_pass:
        return None
    name = last_pass(clues.worker, clues.case, clues.failure)
    file = clues.case.run.backend.pass_file(name) if name else None
    return Location(file, None, None, f"the error is raised in {name}") if file else None


def in_constructor(clues: Clues) -> Location | None:
    """Return the operator's Python constructor, if the module that it built is already wrong."""
    if clues.case.converter or not was_built_wrong(clues.worker, clues.failure):
        return None
    folders = clues.case.run.backend.constructor_folders
    lines = [x for x in clues.lines if x.stage == "script" and x.file.startswith(folders)]
    return clues.among(lines, "it builds the call, which is wrong before any pass runs")


def in_shape_function(clues: Clues) -> Location | None:
    """Return the shape function that the case runs, if it runs just one."""
    lines = [x for x in clues.lines if "shape_func" in x.function and x.stage != "script"]
    is_one = len(set(map(function_of, lines))) == 1 and not in_native_frame(clues)
    return clues.among(lines, "it computes the dynamic shape") if is_one else None


def in_python_compute(clues: Clues) -> Location | None:
    """Return the Python that computes the operator, if that one fails on its own.

    An error counts only if it comes from lowering the computation, and not from code generation.
    """
    case, raised = clues.case, in_native_frame(clues)
    if len(case.program.nodes) > 1 or case.converter or case.run.passes or case.run.schedule:
        return None
    if raised and not raised.file.startswith(LOWERING):
        return None
    on_gpu = "llvm" not in case.run.targets
    lines = [x for x in clues.lines if x.stage != "script" and (on_gpu or not is_scheduling(x))]
    return clues.among(
        [x for x in lines if x.file.startswith(case.run.backend.compute_folders)], ALONE
    )


def in_native_compute(clues: Clues) -> Location | None:
    """Return the C++ that computes the operator or its type, if that one is wrong on its own."""
    case = clues.case
    hook = case.run.backend.operator_hooks.get(clues.failure.symptom.detail)
    is_alone = len(case.program.nodes) == 1 and not case.converter
    return operator_hook(clues.worker, case.program.ops, hook, ALONE) if hook and is_alone else None


def is_scheduling(line: Line) -> bool:
    """Return whether the line runs within a schedule, which seldom changes a result on a CPU."""
    return any("schedule" in name for name in [line.function, *(f.function for f in line.callers)])


LOCATORS: list[Callable[[Clues], Location | None]] = [
    in_converter,
    in_python_frame,
    in_pass,
    in_constructor,
    in_shape_function,
    in_python_compute,
    in_native_frame,
    in_required_pass,
    in_native_compute,
    in_running_pass,
]


def locate(clues: Clues) -> Location | None:
    """Return the answer of the first locator that has one, or None if the place is unknown."""
    return next(filter(None, (locator(clues) for locator in LOCATORS)), None)
