"""Gives a failure the title that a person would write."""

import re

from relayfuzz.judge.verdict import Failure, Judgement
from relayfuzz.triage.cause import domains_left, edge_cases, relevant_attrs

PHRASES = {"values": "wrong result", "shape": "wrong shape", "dtype": "wrong dtype"}


def title_of(failure: Failure, converter: bool = False) -> str:
    """Return a title such as "graph, vm: wrong result in floor_divide after add (int32)"."""
    if failure.symptom.kind == "undefined":
        return f"executors disagree on undefined behaviour: {', '.join(domains_left(failure))}"
    case = failure.case
    who = case.converter if converter or is_conversion(failure) else engines(failure)
    title = f"{who}: {what(failure)} in {where(failure)}"
    if convention := case.program.frontend.convention(case.program):
        return f"{title}, where {convention}"
    return f"{title}: {gist(failure.crash.message)}" if failure.crash else title


def is_conversion(failure: Failure) -> bool:
    """Return whether it failed in a script that does nothing but trace and convert a model."""
    case = failure.case
    return failure.in_script and bool(case.converter) and not case.run.passes


def engines(failure: Failure) -> str:
    """Return the part of a title that names the failing executors, and any GPU target."""
    run, failing = failure.case.run, dict.fromkeys(engine.executor for engine in failure.engines)
    executors = run.backend.name_executors(failing, run.executors) or ", ".join(failing)
    targets = list(dict.fromkeys(engine.target for engine in failure.engines))
    return executors if "llvm" in targets else f"{executors} on {', '.join(targets)}"


def what(failure: Failure) -> str:
    """Return the part of a title that names the symptom."""
    symptom = failure.symptom
    if symptom.kind == "wrong-result":
        return PHRASES.get(symptom.detail, symptom.detail)
    return "varying result" if symptom.kind == "nondeterministic" else symptom.kind


def where(failure: Failure) -> str:
    """Return the part of a title that names the operators, with their dtypes and attributes."""
    program = failure.case.program
    program = program.returning(failure.output) if failure.output else program
    if len(program.nodes) > 4:
        return f"a program of {len(program.nodes)} operators"
    ops = [program.frontend.short_name(op) for op in reversed(program.ops)] or ["an output"]
    notes = list(dict.fromkeys(x.dtype.name for x in program.leaves.values()))
    if len(program.nodes) == 1:
        ((name, node),) = program.nodes.items()
        notes += [f"to {node.attrs['dtype']}"] if "dtype" in node.attrs else []
        notes += [key for key in relevant_attrs(program, name, node) if key != "dtype"]
    notes += edge_cases(program)
    chain = ops[0] + (f" after {', '.join(ops[1:])}" if ops[1:] else "")
    return f"{chain} ({', '.join(notes)})" if notes else chain


def gist(message: str) -> str:
    """Return a short form of an error message, for a title.

    It drops the type of TVM's own errors, and a failed check that comes with an explanation.
    """
    text = re.sub(r"^(?:InternalError|TVMError|DiagnosticError): ", "", message)
    text = re.sub(r": #\[version.*", "", text)  # The first line of a printed module.
    text = re.sub(r"^Check failed: .*(?:is false| vs\. [^)]*\) ): +(?=\S)", "", text)
    text = re.sub(r"^The source maps are not populated.*", "the module is ill-typed", text)
    text = re.sub(r" with the following errors: # from tvm.*", "", text)
    text = text.replace("LLVM module verification failed with the following errors: ", "")
    return text.rstrip(": ") if len(text) <= 80 else f"{text[:77].rstrip()}..."


def summary_of(judgement: Judgement) -> str:
    """Return the title of the most severe failure, or else why there is none."""
    if judgement.failures:
        return title_of(judgement.failures[0])
    if judgement.limit_met:
        return judgement.limit_met
    judged, elements = judgement.judged_elements, judgement.elements
    if judgement.verdict == "agree":
        share = f", on the {judged:,} of {elements:,} elements that it decides" * (
            judged < elements
        )
        return f"every engine that ran is within what the reference allows{share}"
    if judgement.engines("ok"):
        share = f"all but {judged:,} of {elements:,} elements" if judged else "every element"
        return f"rounding, NaN or undefined behaviour decides {share}"
    return "; ".join(dict.fromkeys(result.note for result in judgement.results.values()))
