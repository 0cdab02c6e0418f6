"""Cuts down the program of a model that TVM cannot be given as a file, to what it can be given."""

from dataclasses import replace

from relayfuzz.check.importing import TOO_LARGE
from relayfuzz.operators.dynamic import DYNAMIC
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Program
from relayfuzz.reference.footprint import MAX_BYTES, bytes_to_judge
from relayfuzz.reference.layers import Translation
from relayfuzz.reference.validate import Invalid, plain_values
from relayfuzz.render.script import module_script
from relayfuzz.worker.check.messages import FIXED_EXTENTS


def judgeable(translation: Translation, run: Run, gaps: list[str]) -> Program | None:
    """Return as much of the translation as can be judged, and add the rest to `gaps`."""
    if translation.lacking:
        gaps.append(f"relayfuzz cannot express its {', '.join(translation.lacking)}")
    if not (program := translation.program).outputs:
        gaps += ["it cannot be taken apart"] * (not gaps)
        return None
    try:
        if not (program := expressible(program, run, gaps)).outputs:
            return None
        if bytes_to_judge(Case(program, run)) <= MAX_BYTES:
            return program
        gaps.append(TOO_LARGE)
    except Invalid as complaint:
        gaps.append(complaint.cause)
    return None


def expressible(program: Program, run: Run, gaps: list[str]) -> Program:
    """Return the program without what cannot be written for the backend. Raises `Invalid`.

    Symbolic extents go first. Then each node that is left over becomes an input.
    """
    if not why_inexpressible(program, run):
        return program
    if DYNAMIC in program.ops:
        gaps.append(FIXED_EXTENTS)
        for name, node in program.nodes.items():
            program = program.rerouted(name, node.args[0]) if node.op == DYNAMIC else program
        return expressible(program, run, gaps)
    values, cut, outputs = plain_values(program), {}, list(program.outputs)
    for name, node in program.nodes.items():
        args = {arg: values[arg] for arg in node.args if arg in program.nodes}
        if lack := why_inexpressible(program.returning(name).with_leaves(args), run):
            gaps.append(lack)
            cut[name], outputs = values[name], outputs + list(args)
    kept = dict.fromkeys(name for name in outputs if name not in cut)
    return replace(program, outputs=tuple(kept)).with_leaves(cut)


def why_inexpressible(program: Program, run: Run) -> str:
    """Return why the program cannot be written for the backend, or an empty string if it can."""
    try:
        module_script(Case(program, run), holds_values=False)
    except Inexpressible as lack:
        return str(lack)
    return ""
