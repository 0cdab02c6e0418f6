"""Says in a report which implementations of ONNX bear out a program's right result."""

from collections import defaultdict

from relayfuzz.frontends.onnx.agreement import Opinions, are_close, have_one_type
from relayfuzz.frontends.onnx.evaluation import evaluate, model_of
from relayfuzz.frontends.onnx.model import records_in
from relayfuzz.frontends.onnx.runtime import Refusal
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import IllTyped
from relayfuzz.reference.validate import plain_values

REFERENCE, RUNTIME = "onnx.reference", "onnxruntime"


def reference_phrase(program: Program) -> str | None:
    """Return words for the right result, or None if both implementations give it."""
    values, absent = plain_values(program), defaultdict[str, dict[str, None]](dict)
    for name, op in records_in(program).items():
        node = program.nodes[name]
        opinions = Opinions(op, [values[arg] for arg in node.args], node.attrs)
        if isinstance(opinions.runtime, Refusal):
            absent[RUNTIME][op.name] = None
        if not is_borne_out(opinions):
            absent[REFERENCE][op.name] = None
    if not absent:
        return None
    present = {REFERENCE, RUNTIME} - absent.keys()
    source = f"{present.pop()} alone gives" if present else "ONNX's specification says"
    lacks = (f"{who} lacks this form of {', '.join(ops)}" for who, ops in absent.items())
    return f"what {source} ({'; '.join(lacks)})"


def is_borne_out(node: Opinions) -> bool:
    """Return whether onnx.reference itself gives the node's results."""
    try:
        results = model_of(node.op, node.args, node.attrs).by_reference(node.args)
        ours = evaluate(node.op, node.args, node.attrs)
    except IllTyped:
        return False
    return have_one_type(ours, results) and all(map(are_close, ours, results))
