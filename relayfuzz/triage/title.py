"""Gives a failure the title that a person would write."""

import re
from collections.abc import Sequence

from relayfuzz.execute.engine import engines_of
from relayfuzz.judge.verdict import Failure, Judgement
from relayfuzz.program.pattern import is_telling
from relayfuzz.reference.traits import is_about_form
from relayfuzz.triage.cause import domains_left, edge_cases, relevant_attrs

PHRASES = {"values": "wrong result", "shape": "wrong shape", "dtype": "wrong dtype"}
MAX_CONDITIONS = 2
MAX_GIST = 64
REWORDINGS = {
    r"^(?:InternalError|TVMError|DiagnosticError|Exception):[: ]+": "",
    r": #\[version.*|^\w+: (?=the kernel does not compile)": "",
    r"^Check failed: .*(?:is false| vs\. [^)]*\) ):[: ]+(?=\S)": "",
    r"^The (?:source maps are not populated|Relay type checker is).*": "the module is ill-typed",
    r"^Assert fail.*": "a kernel rejects its arguments",
    r"(?<=\w\w|\W\d)\. [A-Z].*| with the following errors.*|: Check failed.*": "",
}
"""Patterns for what an error says at length or for TVM's own use, each with what a title has."""


def title_of(failure: Failure, culprit: str = "", conditions: Sequence[str] = ()) -> str:
    """Return a title such as "graph, vm: wrong result in floor_divide after add (int32)".

    `culprit` is the part of TVM at fault, and `conditions` say when the case fails.
    """
    if failure.symptom.kind == "undefined":
        return f"executors disagree on undefined behaviour: {', '.join(domains_left(failure))}"
    culprit = culprit or (is_conversion(failure) and failure.case.converter) or ""
    culprit = culprit or failing_engines(failure)
    # The culprit's name says enough of the passes or the converter that the failure needs.
    implied = ("the pass ", "the conversion is fx")
    conditions = [trait for trait in conditions if not (culprit and trait.startswith(implied))]
    title = f"{what(failure)} in {where(failure, conditions)}"
    if failure.crash and (words := gist(failure.crash.message)):
        title += f": {words}"
    return f"{culprit}: {title}" if culprit else title


def is_conversion(failure: Failure) -> bool:
    """Return whether it failed in a script that does nothing but trace and convert a model."""
    case = failure.case
    return failure.in_script and bool(case.converter) and not case.run.passes


def failing_engines(failure: Failure) -> str:
    """Return the failing executors, unless all fail alike, and any GPU target."""
    run, failing = failure.case.run, dict.fromkeys(engine.executor for engine in failure.engines)
    takes = (e for e in engines_of(run) if not any(run.backend.skip_reasons(failure.case, e)))
    fail_alike = {engine.executor for engine in takes} <= failing.keys()
    executors = "" if fail_alike else run.backend.name_executors(failing)
    # A crash is in TVM's compiler or runtime, which are the real ones.
    marks = {e.target: "simulated " * (e.simulated and not failure.crash) for e in failure.engines}
    targets = [mark + target for target, mark in marks.items()]
    return " on ".join(filter(None, [executors, "" if "llvm" in targets else ", ".join(targets)]))


def what(failure: Failure) -> str:
    """Return the part of a title that names the symptom."""
    symptom = failure.symptom
    if symptom.kind == "wrong-result":
        return PHRASES.get(symptom.detail, symptom.detail)
    return "varying result" if symptom.kind == "nondeterministic" else symptom.kind


def where(failure: Failure, conditions: Sequence[str]) -> str:
    """Return the part of a title that names the operators, and when they fail."""
    program = failure.case.program
    program = program.returning(failure.output) if failure.output else program
    if len(program.nodes) > 4:
        return f"a program of {len(program.nodes)} operators"
    last, *earlier = [*map(program.frontend.short_name, reversed(program.ops))] or ["an output"]
    chain = last + (f" after {', '.join(dict.fromkeys(earlier))}" if earlier else "")
    telling = list(filter(is_telling, conditions))
    if not all(map(is_about_form, telling)):  # The notes below name the attributes that are given.
        return f"{chain} when {' and '.join(telling[:MAX_CONDITIONS])}".replace("`", "")
    notes = list(dict.fromkeys(x.dtype.name for x in program.leaves.values()))
    if len(program.nodes) == 1:
        ((name, node),) = program.nodes.items()
        notes += [f"to {node.attrs['dtype']}"] if "dtype" in node.attrs else []
        notes += [key for key in relevant_attrs(program, name, node) if key != "dtype"]
    notes += edge_cases(program)
    return f"{chain} ({', '.join(notes)})" if notes else chain


def gist(message: str) -> str:
    """Return the whole clauses at the start of an error message that fit in a title.

    If too few do, it is the error's type, or nothing where that is one of TVM's own.
    """
    text = message
    for pattern, plainer in REWORDINGS.items():
        text = re.sub(pattern, plainer, text)
    ends = (end.start() for end in re.finditer(r"[.,:;] |[.:]? *$| \(", text))
    clauses = (text[:end] for end in ends if end <= MAX_GIST)
    whole = [c for c in clauses if c.count("(") == c.count(")") and c.count("[") == c.count("]")]
    if whole and (whole[-1] == text or len(whole[-1].split()) > 2):
        return whole[-1].rstrip(": ")
    return "".join(re.findall(r"^(?:\w+Error|SIG[A-Z]+)\b", text))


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
        simulated = ", ".join(dict.fromkeys(e.target for e in judgement.results if e.simulated))
        share += f" ({simulated} simulated)" * bool(simulated)
        return f"every engine that ran is within what the reference allows{share}"
    if judgement.engines("ok"):
        share = f"all but {judged:,} of {elements:,} elements" if judged else "every element"
        return f"rounding, NaN or undefined behaviour decides {share}"
    return "; ".join(dict.fromkeys(result.note for result in judgement.results.values()))
