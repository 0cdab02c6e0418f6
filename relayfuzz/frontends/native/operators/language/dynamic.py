"""`Any`: axes of an input whose extents the compiler is not told."""

from relayfuzz.frontends.native.operators.attributes import Ints, checked_axes
from relayfuzz.frontends.native.operators.language.construct import Construct
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, axes_of, call
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import DTYPES, Array

DYNAMIC = "dynamic"


def dynamic(x: Array, *, axes: Ints = (0,)) -> Array:
    checked_axes(axes, x.ndim)
    return x


def draw_dynamic(d: Draft) -> Call:
    x = d.tensor(DTYPES, NOT_SCALAR)
    return call(x, axes=axes_of(d, x.rank))


def dynamic_axes(program: Program) -> dict[str, set[int]]:
    """Of each input."""
    marked: dict[str, set[int]] = {name: set() for name in program.inputs}
    for node in program.nodes.values():
        if node.op == DYNAMIC and (name := node.args[0]) in marked:
            marked[name].update(
                checked_axes(node.attrs.get("axes", (0,)), program.inputs[name].ndim)
            )
    return marked


OPERATORS = [
    Construct(
        name=DYNAMIC,
        meaning=dynamic,
        draw=draw_dynamic,
        write=lambda site: site.lines("$ = {0}"),
        has_variables=False,
        share=0,
    )
]
