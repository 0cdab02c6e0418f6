"""Functions of the elements of tensors that broadcast together."""

from relayfuzz.frontends.onnx.operators.operands import operand
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.draft import call
from relayfuzz.operators.record import Accuracy, Reach

OPERATORS = [
    operator(
        "Add",
        lambda d: call(x := operand(d, "Add"), d.partner(x)),
        Accuracy.ARITHMETIC,
        Reach.ELEMENT,
    ),
    operator(
        "Mul",
        lambda d: call(x := operand(d, "Mul"), d.partner(x)),
        Accuracy.ARITHMETIC,
        Reach.ELEMENT,
    ),
    operator("Relu", lambda d: call(operand(d, "Relu")), reach=Reach.ELEMENT),
    operator(
        "ReduceSum", lambda d: call(operand(d, "ReduceSum", [2, 3]), axes=(1,)), Accuracy.ARITHMETIC
    ),
]
