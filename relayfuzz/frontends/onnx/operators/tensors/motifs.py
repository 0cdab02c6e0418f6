"""Arithmetic on shapes as exporters write it, and subgraphs of constants.

Converters evaluate both while they convert, by other code than they use for tensors.
"""

from collections.abc import Sequence

from relayfuzz.frontends.onnx.operators.operands import has_attribute
from relayfuzz.frontends.onnx.operators.sketches import start_sketch
from relayfuzz.frontends.onnx.operators.tensors.places import either_way
from relayfuzz.generate.programs import grow
from relayfuzz.operators.draft import Draft, Rejected, Tensor, coin_flip, nonempty_tensor
from relayfuzz.program.tensors import FLOATS, NUMPY_DTYPES, extremes

Part = Tensor | int
"""Some entries of a shape: a scalar, a vector, or a number."""

END = int(extremes("int64")[1])


def extent(d: Draft, x: Tensor, axis: int) -> Tensor:
    """Return one of the tensor's extents, as a scalar."""
    if coin_flip(d, 0.25):
        return d.apply("Squeeze", extents(d, x, axis, axis + 1), axes=(0,))
    return d.apply("Gather", d.apply("Shape", x), indices=either_way(d, axis, x.rank), axis=0)


def extents(d: Draft, x: Tensor, start: int, end: int) -> Tensor:
    """Return a run of the tensor's extents, as a vector."""
    first = either_way(d, start, x.rank)
    last = either_way(d, end, x.rank) if end < x.rank else None
    if has_attribute(d, "Shape", "start") and coin_flip(d):
        return d.apply("Shape", x, start=first, end=last)
    if coin_flip(d, 0.2):
        return d.apply("Gather", d.apply("Shape", x), indices=tuple(range(start, end)))
    return d.apply("Slice", d.apply("Shape", x), starts=(first,), ends=(last or END,), axes=(0,))


def vector(d: Draft, part: Part) -> Tensor:
    if isinstance(part, int):
        return d.constant([part], "int64")
    if part.rank:
        return part
    if coin_flip(d, 0.15):
        return d.apply("Reshape", part, shape=(d.rng.choice([1, -1]),))
    return d.apply("Unsqueeze", part, axes=(0,))


def joined(d: Draft, *parts: Part) -> Tensor:
    return d.apply("Concat", *(vector(d, part) for part in parts), axis=0)


def with_number(d: Draft, op: str, n: Tensor, number: int) -> Tensor:
    """Return the result of an operator on an extent and a number, now and then cast again."""
    y = d.apply(op, n, d.constant(number, "int64"))
    return d.apply("Cast", y, to="int64") if coin_flip(d, 0.3) else y


def shaped(d: Draft, ranks: Sequence[int] = range(1, 5)) -> Tensor:
    return nonempty_tensor(d, NUMPY_DTYPES, ranks)


def merge_axes(d: Draft) -> None:
    """Add `x.view(x.size(0), -1)`, or the same with the product of two extents."""
    x = shaped(d, range(2, 5))
    if coin_flip(d, 0.25):
        shape = joined(d, -1, extents(d, x, x.rank - 1, x.rank))
    else:
        n = extent(d, x, 0)
        shape = joined(d, d.apply("Mul", n, extent(d, x, 1)) if coin_flip(d) else n, -1)
    d.apply("Reshape", x, shape)


def split_heads(d: Draft) -> None:
    """Add `x.view(*x.shape[:-1], heads, x.size(-1) // heads).transpose(-2, -3)`."""
    x = shaped(d, [2, 3])
    heads, last = next((k for k in (3, 2) if x.shape[-1] % k == 0), 1), x.rank - 1
    width = with_number(d, "Div", extent(d, x, last), heads) if coin_flip(d) else -1
    y = d.apply("Reshape", x, joined(d, extents(d, x, 0, last), heads, width))
    d.apply("Transpose", y, perm=(*range(last - 1), last, last - 1, last + 1))


def restore_shape(d: Draft) -> None:
    """Add `f(x.flatten()).view_as(x)`, now and then with `x.numel()` for the flat shape."""
    x = shaped(d)
    flat = vector(d, d.apply("Size", x) if coin_flip(d) else -1)
    d.apply("Reshape", d.apply("Identity", d.apply("Reshape", x, flat)), d.apply("Shape", x))


def expand_as(d: Draft) -> None:
    """Add `y.expand(x.size(0), -1)`, in which an exporter replaces each -1 by 1, or `expand_as`."""
    x = shaped(d)
    y = d.tensor_of_type(x.dtype, (1, *x.shape[1:]))
    if coin_flip(d):
        shape = d.apply("Shape", x)
    else:
        asked = joined(d, extent(d, x, 0), *[-1] * (x.rank - 1))
        ones = d.apply("ConstantOfShape", d.apply("Shape", asked), d.constant([1], "int64"))
        is_kept = d.apply("Equal", asked, with_number(d, "Mul", ones, -1))
        shape = d.apply("Where", is_kept, ones, asked)
    d.apply("Concat", d.apply("Expand", y, shape), x, axis=x.rank - 1)


def full_like(d: Draft) -> None:
    """Add `cat([x, full((*x.shape[:-1], 2), value)], -1)`, or the same with `full_like`."""
    x = shaped(d, range(2, 5))
    last = x.rank - 1
    shape = d.apply("Shape", x) if coin_flip(d) else joined(d, extents(d, x, 0, last), 2)
    d.apply("Concat", x, d.apply("ConstantOfShape", shape, d.weights(x.dtype, (1,))), axis=last)


def positions(d: Draft) -> None:
    """Add `arange(x.size(axis))`, and use it as indices or for a causal mask."""
    x = shaped(d)
    axis = d.rng.randrange(x.rank)
    n = extent(d, x, axis)
    if coin_flip(d, 0.25):
        places = d.apply("Range", with_number(d, "Sub", n, 1), limit=-1, delta=-1)
    else:
        places = d.apply("Range", n, start=0, delta=d.rng.choice([1, 1, 2]))
    if coin_flip(d):
        d.apply("Gather", x, places, axis=axis)
    else:
        d.apply("Less", places, d.apply("Unsqueeze", places, axes=(1,)))


def slice_by_extent(d: Draft) -> None:
    """Add `x[: x.size(axis) // 2]`, or a slice at another bound that is computed from an extent."""
    x = shaped(d)
    axis = d.rng.randrange(x.rank)
    op, number = d.rng.choice([("Div", 2), ("Sub", 1), ("Mod", 3), ("Min", 2), ("Mul", 1)])
    n = extent(d, x, axis) if coin_flip(d) else extents(d, x, axis, axis + 1)
    bound = vector(d, with_number(d, op, n, number))
    starts, ends = d.rng.choice([((0,), None), (None, (END,))])
    d.apply("Slice", x, bound, starts=starts, ends=ends, axes=(axis,))


def pad_to_multiple(d: Draft) -> None:
    """Add `pad(x, (0, 4 - x.size(-1) % 4))`."""
    x = shaped(d, [1, 2])
    rest = with_number(d, "Mod", extent(d, x, x.rank - 1), 4)
    width = d.apply("Sub", d.constant(4, "int64"), rest)
    d.apply("Pad", x, joined(d, *[0] * (2 * x.rank - 1), width))


def repeat_batch(d: Draft) -> None:
    """Add `y.repeat(x.size(0), 1)`."""
    x = shaped(d, [2, 3])
    y = d.tensor_of_type(x.dtype, (1, *x.shape[1:]))
    tiled = d.apply("Tile", y, joined(d, extent(d, x, 0), *[1] * (x.rank - 1)))
    d.apply("Concat", tiled, x, axis=1)


def scale_by_extent(d: Draft) -> None:
    """Add `x / sqrt(x.size(-1))`, or `x / x.numel()`."""
    x = nonempty_tensor(d, FLOATS)
    if coin_flip(d, 0.3):
        n = d.apply("ReduceProd", d.apply("Shape", x), keepdims=0)
    else:
        n = extent(d, x, x.rank - 1)
    scale = d.apply("Cast", n, to=x.dtype)
    d.apply("Div", x, d.apply("Sqrt", scale) if coin_flip(d) else scale)


def extent_formula(d: Draft) -> None:
    """Add a few operators on extents and numbers, whose values go negative, and keep the result."""
    x = shaped(d)
    n = extent(d, x, 0) if coin_flip(d, 0.75) else d.apply("Shape", x)
    for _ in range(d.rng.randint(1, 3)):
        op = d.rng.choice(["Add", "Sub", "Sub", "Mul", "Div", "Div", "Mod", "Max", "Min"])
        n = with_number(d, op, n, d.rng.choice([-3, -2, 2, 3, 7]))
    d.apply("Add", d.apply("Cast", n, to="float32"), d.tensor_of_type("float32", n.shape))


def constant_subgraph(d: Draft) -> None:
    """Add a few random operators that read only constants, and mostly one that adds an input."""
    sketch = start_sketch(d)
    grow(sketch, d.rng.choice([1, 1, 2, 3]))
    if not sketch.nodes:
        raise Rejected
    program = sketch.program()
    known = {name: d.constant(x, x.dtype.name) for name, x in program.leaves.items()}
    for name, node in program.nodes.items():
        args = (known[arg] for arg in node.args)
        y = known[name] = d.apply(node.op, *args, item=node.item, **node.attrs)
    if coin_flip(d, 0.7):
        d.apply("Xor" if y.dtype == "bool" else "Add", y, d.new_input(y.dtype, y.shape, None))


MOTIFS = [
    merge_axes,
    split_heads,
    restore_shape,
    expand_as,
    full_like,
    positions,
    slice_by_extent,
    pad_to_multiple,
    repeat_batch,
    scale_by_extent,
    extent_formula,
    *[constant_subgraph] * 6,
]
