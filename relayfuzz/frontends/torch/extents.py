"""Tells `torch.export` which extents of a model's inputs are dynamic."""

from relayfuzz.frontends.torch.model import Names
from relayfuzz.program.backend import Inexpressible
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Program
from relayfuzz.program.types import Extent
from relayfuzz.reference.types import named_sizes, types_of

LEAST_SIZE = 2
"""An export is specialised to an extent of 0 or 1, and holds for neither if made at another."""
USUAL_LIMIT = 64
PREFIX = "dim_"


def is_static(program: Program) -> bool:
    return all(types_of(program)[name].is_static for name in program.inputs)


def dim_lines(case: Case) -> list[str]:
    """Return lines that define a `Dim` for each name, whose range has every size of the case.

    Raises `Inexpressible` for a size or an axis that `torch.export` does not take.
    """
    types = [[types_of(program)[name] for name in program.inputs] for program in case.variants]
    for kind in (kind for kinds in types for kind in kinds):
        if None in kind.dims:
            raise Inexpressible("torch.export needs `extents` for each dynamic axis")
    sizes = [named_sizes(dict(zip(case.program.inputs, kinds, strict=True))) for kinds in types]
    lines = []
    for name in sizes[0]:
        seen = [size[name] for size in sizes]
        if min(seen) < LEAST_SIZE:
            raise Inexpressible(f"torch.export takes no dynamic extent below {LEAST_SIZE}")
        bounds = f"min={min(seen)}, max={max(USUAL_LIMIT, 2 * max(seen))}"
        lines.append(f'{PREFIX}{name} = torch.export.Dim("{name}", {bounds})')
    return lines


def dynamic_shapes_source(program: Program) -> str:
    """Return the source of the `dynamic_shapes` of the model's inputs."""

    def entry(name: str) -> str:
        dims = enumerate(types_of(program)[name].dims)
        axes = (f"{axis}: {dim.source(PREFIX)}" for axis, dim in dims if isinstance(dim, Extent))
        return f"{{{', '.join(axes)}}}"

    return f"[{', '.join(map(entry, program.inputs))}]"


def resized_inputs(case: Case, names: Names) -> list[list[str]]:
    """Return source for the inputs at each other size of the case, with their values repeated."""
    shapes = [tuple(x.shape for x in program.inputs.values()) for program in case.variants]
    return [
        [
            f"torch.tensor(np.resize({names[name]}.numpy(), {shape}))"
            for name, shape in zip(case.program.inputs, other, strict=True)
        ]
        for other in list(dict.fromkeys(shapes))[1:]
    ]
