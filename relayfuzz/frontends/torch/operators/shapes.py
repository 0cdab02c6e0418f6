"""Operators that rearrange, repeat, join and split."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from relayfuzz.frontends.torch.operators.attributes import as_list
from relayfuzz.frontends.torch.operators.eager import MANY, F, broadcast, eager, template
from relayfuzz.frontends.torch.operators.operands import (
    ANY,
    dim_of,
    dims_of,
    draw_other_dtype,
    operand,
    pick,
    rarely,
)
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Call,
    Draft,
    Draw,
    Tensor,
    axes_of,
    axis_of,
    call,
    coin_flip,
    maybe,
    shape_of_size,
    with_extent,
)
from relayfuzz.operators.record import Operator, Reach
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array, Shape, require


def draw_new_shape(d: Draft, size: int) -> Shape:
    """Draw a shape of this size, often with one extent left for PyTorch to infer."""
    shape = shape_of_size(d, size, d.rng.randint(1, 4))
    return with_extent(shape, axis_of(d, len(shape)), -1) if coin_flip(d, 0.4) else shape


def draw_reshape(d: Draft) -> Call:
    return call(x := operand(d), shape=draw_new_shape(d, x.size))


def draw_reshape_as(d: Draft) -> Call:
    return call(
        x := operand(d), d.tensor_of_type(x.dtype, shape_of_size(d, x.size, d.rng.randint(1, 4)))
    )


def draw_flatten(d: Draft) -> Call:
    x = operand(d)
    start, end = sorted(d.rng.randrange(max(x.rank, 1)) for _ in range(2))
    start, end = (dim - x.rank if coin_flip(d, 0.3) else dim for dim in (start, end))
    return call(x, start_dim=maybe(d, start, 0.8), end_dim=maybe(d, end))


def draw_unflatten(d: Draft) -> Call:
    x = operand(d, ANY, [1, 2, 3])
    return call(x, dim=(dim := dim_of(d, x)), sizes=draw_new_shape(d, x.shape[dim]))


def draw_squeeze(d: Draft) -> Call:
    x = operand(d)
    ones = [dim for dim in range(-x.rank, x.rank) if x.shape[dim] == 1]
    return call(x, dim=pick(d, None, *ones) if coin_flip(d, 0.7) else dims_of(d, x))


def draw_unsqueeze(d: Draft) -> Call:
    return call(x := operand(d, ANY, range(5)), dim=axis_of(d, x.rank + 1))


def draw_permute(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    dims = d.rng.sample(range(x.rank), x.rank)
    return call(x, dims=tuple(dim - x.rank if coin_flip(d, 0.2) else dim for dim in dims))


def swap(name: str, first: str, second: str, frequency: float) -> Operator:
    def draw(d: Draft) -> Call:
        x = operand(d)
        return call(x, **{first: dim_of(d, x), second: dim_of(d, x)})

    return eager(name, f"{first} {second}", draw, family="transpose", frequency=frequency)


def draw_expanded_shape(d: Draft, x: Tensor, keep: float = 0.0) -> Shape:
    """Draw a shape that `x` broadcasts to, with -1 for an extent with the chance `keep`."""
    own = [-1 if coin_flip(d, keep) else d.rng.randint(1, 3) if n == 1 else n for n in x.shape]
    return (*(d.rng.randint(1, 3) for _ in range(x.rank < 5 and coin_flip(d))), *own)


def draw_expand(d: Draft) -> Call:
    return call(x := operand(d), size=draw_expanded_shape(d, x, keep=0.2))


def draw_expand_as(d: Draft) -> Call:
    return call(
        x := operand(d), d.tensor_of_type(draw_other_dtype(d, x), draw_expanded_shape(d, x))
    )


def repetition(name: str, keyword: str, fewest: int) -> Operator:
    def draw(d: Draft) -> Call:
        x = operand(d, ANY, range(5))
        count = max(x.rank + d.rng.randint(fewest, 1), 1)
        return call(x, **{keyword: tuple(pick(d, 1, 1, 2, 3) for _ in range(count))})

    return eager(name, keyword, draw, largest=repeated_size, frequency=0.6)


def repeated_size(x: Array, *, repeats: Any = 1, dims: Any = 1, **_: Any) -> Sequence[int]:
    return [x.size, math.prod(as_list(repeats)), math.prod(as_list(dims))]


def draw_repeat_interleave(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    return call(x, repeats=pick(d, 1, 2, 3), dim=maybe(d, dim_of(d, x), 0.8))


def draw_flip(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    return call(x, dims=(dim_of(d, x),) if coin_flip(d, 0.7) else axes_of(d, x.rank))


def draw_roll(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    dims = maybe(d, axes_of(d, x.rank), 0.85)
    return call(x, shifts=tuple(d.rng.randint(-5, 5) for _ in dims or [0]), dims=dims)


def draw_triangle(d: Draft) -> Call:
    return call(operand(d, ANY, range(2, 6)), diagonal=maybe(d, d.rng.randint(-3, 3)))


def draw_pixel_shuffle(d: Draft) -> Call:
    x = operand(d, ANY, [4] if coin_flip(d, 0.8) else [3, 5])
    if x.shape[-3] % 4:
        x = d.apply("torch.cat", x, x, x, x, dim=x.rank - 3)
    return call(x, upscale_factor=2)


def draw_cat(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    dim = dim_of(d, x)
    shapes = [
        with_extent(x.shape, dim, pick(d, x.shape[dim], 1, 2)) for _ in range(pick(d, 0, 1, 1, 2))
    ]
    return call(x, *(d.tensor_of_type(draw_other_dtype(d, x), shape) for shape in shapes), dim=dim)


def draw_stack(d: Draft) -> Call:
    x = operand(d, ANY, range(5))
    others = [d.tensor_of_type(draw_other_dtype(d, x), x.shape) for _ in range(pick(d, 0, 1, 1, 2))]
    return call(x, *others, dim=axis_of(d, x.rank + 1))


def joining(name: str, draw: Draw, **more: Any) -> Operator:
    def largest(*args: Array, **_: Any) -> Sequence[int]:
        return [sum(x.size for x in args)]

    return eager(name, "dim", draw, takes_list=True, largest=largest, **more)


def splitting(
    name: str, keywords: str, cut: Callable[[Draft, int], Attrs], **more: Any
) -> Operator:
    """Return the record of a split, where `cut` draws the attributes that divide an extent."""

    def draw(d: Draft) -> Call:
        x = operand(d, ANY, NOT_SCALAR)
        return call(x, **cut(d, x.shape[dim := dim_of(d, x)]), dim=dim)

    def check(x: Array, *, dim: int = 0, **attrs: Any) -> None:
        piece = attrs.get("split_size_or_sections", 1 if not keywords else None)
        if isinstance(piece, int):
            require(x.shape[dim] <= 16 * MANY * piece, "it would have too many results")

    return eager(name, f"{keywords} dim", draw, check=check, frequency=0.6, **more)


def cut_split(d: Draft, extent: int) -> dict[str, Any]:
    first = d.rng.randint(1, max(extent, 1))
    return {
        "split_size_or_sections": (first, extent - first)
        if first < extent and coin_flip(d)
        else first
    }


def cut_tensor_split(d: Draft, extent: int) -> dict[str, Any]:
    if extent > 1 and coin_flip(d):
        return {"indices": tuple(sorted(d.rng.sample(range(1, extent), min(extent - 1, 2))))}
    return {"sections": d.rng.randint(1, max(extent, 1))}


def cut_chunks(d: Draft, extent: int) -> dict[str, Any]:
    return {"chunks": d.rng.randint(1, 4)}


def draw_meshgrid(d: Draft) -> Call:
    x = operand(d, ANY, [1])
    return call(x, d.tensor_of_type(x.dtype, d.shape(1)), indexing=rarely(d, "xy") or "ij")


OPERATORS = [
    eager("torch.reshape", "shape", draw_reshape, frequency=2),
    # A view needs strides that suit it, and a program does not record strides.
    eager(
        "torch.Tensor.view", "shape", draw_reshape, spell=template("{0}.contiguous().view({shape})")
    ),
    eager(
        "torch.Tensor.view_as",
        "",
        draw_reshape_as,
        tensors=2,
        spell=template("{0}.contiguous().view_as({1})"),
        frequency=0.3,
    ),
    eager("torch.Tensor.reshape_as", "", draw_reshape_as, tensors=2, frequency=0.3),
    eager("torch.flatten", "start_dim end_dim", draw_flatten),
    eager("torch.unflatten", "dim sizes", draw_unflatten, frequency=0.6),
    eager("torch.squeeze", "dim", draw_squeeze),
    eager("torch.unsqueeze", "dim", draw_unsqueeze),
    eager("torch.permute", "dims", draw_permute, family="transpose"),
    swap("torch.transpose", "dim0", "dim1", frequency=1),
    swap("torch.swapaxes", "axis0", "axis1", frequency=0.3),
    eager(
        "torch.t", "", lambda d: call(operand(d, ANY, range(3))), family="transpose", frequency=0.3
    ),
    eager("torch.Tensor.T", "", lambda d: call(operand(d)), spell=template("{0}.T"), frequency=0.3),
    eager("torch.Tensor.expand", "size", draw_expand),
    eager("torch.Tensor.expand_as", "", draw_expand_as, tensors=2, frequency=0.4),
    eager("torch.broadcast_to", "size", draw_expand, frequency=0.4),
    eager(
        "torch.broadcast_tensors",
        "",
        lambda d: call(x := operand(d), d.partner(x, draw_other_dtype(d, x))),
        reach=Reach.ELEMENT,
        tensors=4,
        largest=broadcast,
        frequency=0.4,
    ),
    eager("torch.meshgrid", "indexing", draw_meshgrid, reach=Reach.WHOLE, tensors=4, frequency=0.4),
    repetition("torch.Tensor.repeat", "repeats", fewest=0),
    repetition("torch.tile", "dims", fewest=-1),
    eager(
        "torch.repeat_interleave",
        "repeats dim",
        draw_repeat_interleave,
        largest=repeated_size,
        frequency=0.6,
    ),
    eager("torch.flip", "dims", draw_flip),
    eager("torch.roll", "shifts dims", draw_roll, frequency=0.6),
    eager("torch.tril", "diagonal", draw_triangle, family="triangle", frequency=0.4),
    eager("torch.triu", "diagonal", draw_triangle, family="triangle", frequency=0.4),
    eager(f"{F}.pixel_shuffle", "upscale_factor", draw_pixel_shuffle, frequency=0.4),
    joining("torch.cat", draw_cat, family="cat", frequency=2),
    joining("torch.concat", draw_cat, family="cat", frequency=0.2),
    joining("torch.stack", draw_stack),
    splitting("torch.split", "split_size_or_sections", cut_split),
    splitting("torch.tensor_split", "sections indices", cut_tensor_split),
    splitting("torch.chunk", "chunks", cut_chunks, family="chunk"),
    splitting("torch.unsafe_chunk", "chunks", cut_chunks, family="chunk"),
    splitting("torch.unbind", "", lambda d, extent: {}),
]
