"""Reading and writing elements by index. PyTorch itself refuses an index out of range."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from relayfuzz.frontends.torch.operators.attributes import as_list
from relayfuzz.frontends.torch.operators.eager import F, broadcast, eager, evaluate_source, template
from relayfuzz.frontends.torch.operators.operands import (
    ANY,
    NUMBERS,
    REALS,
    dim_of,
    draw_indices,
    draw_scalar,
    operand,
    pick,
    rarely,
)
from relayfuzz.frontends.torch.operators.rules import ONE_RANK
from relayfuzz.operators.draft import NOT_SCALAR, Call, Draft, call, coin_flip, maybe, with_extent
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.operators.spelling import literal
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import MAX_RANK, Array, extremes, is_integer, require


def draw_slice(d: Draft, extent: int) -> tuple[int | None, ...]:
    start = d.rng.randrange(max(extent, 1))
    stop = d.rng.randint(start + 1, extent + 1)
    return (
        pick(d, None, start, start, start - extent),
        pick(d, None, stop, stop - extent if stop < extent else None),
        maybe(d, pick(d, 2, 3), 0.25),
    )


def draw_getitem(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    count, from_end, shape = d.rng.randint(1, x.rank), coin_flip(d, 0.25), d.shape(pick(d, 1, 1, 2))
    index: list[Any] = ["..."] if from_end else []
    tensors = []
    for extent in x.shape[-count:] if from_end else x.shape[:count]:
        if coin_flip(d, 0.1):
            index.append(None)
        if coin_flip(d, 0.15):
            index.append("tensor")
            tensors.append(draw_indices(d, shape, extent, negative=True))
        elif extent and coin_flip(d, 0.25):
            index.append(d.rng.randrange(-extent, extent))
        else:
            index.append(draw_slice(d, extent))
    return call(x, *tensors, index=tuple(index))


def spell_getitem(args: Sequence[str], attrs: Attrs) -> str:
    index, tensors = as_list(attrs["index"]), iter(args[1:])
    require(index and index.count("tensor") == len(args) - 1, 'give one argument for each "tensor"')

    def spell_item(item: Any) -> str:
        if isinstance(item, list | tuple):
            return ":".join("" if n is None else literal(n) for n in item).removesuffix(":")
        return next(tensors) if item == "tensor" else "..." if item == "..." else literal(item)

    return f"{args[0]}[{', '.join(map(spell_item, index))}]"


def picked_size(x: Array, *tensors: Array, **_: Any) -> Sequence[int]:
    require(
        all(index.dtype.kind == "i" for index in tensors),
        "indices must be integers: a mask would give the result a shape that depends on data",
    )
    return [x.size // max(min(x.shape, default=1), 1), math.prod(broadcast(*tensors))]


def draw_select(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    extent = max(x.shape[dim := dim_of(d, x)], 1)
    return call(x, dim=dim, index=d.rng.randrange(-extent, extent))


def draw_narrow(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    extent = max(x.shape[dim := dim_of(d, x)], 1)
    start = d.rng.randrange(extent)
    length = d.rng.randint(1, extent - start)
    return call(x, dim=dim, start=start - extent if coin_flip(d, 0.2) else start, length=length)


def draw_index_select(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    dim = dim_of(d, x)
    return call(x, draw_indices(d, d.shape(1), x.shape[dim]), dim=dim)


def draw_take(d: Draft) -> Call:
    return call(
        x := operand(d), draw_indices(d, d.shape(d.rng.randrange(3)), x.size, negative=True)
    )


def draw_gather(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    dim = dim_of(d, x)
    shape = tuple(max(n - 1, 1) for n in x.shape) if coin_flip(d, 0.15) else x.shape
    return call(
        x, draw_indices(d, with_extent(shape, dim, d.rng.randint(1, 4)), x.shape[dim]), dim=dim
    )


def draw_scatter(d: Draft) -> Call:
    x = operand(d, ANY, NOT_SCALAR)
    extent = x.shape[dim := dim_of(d, x)]
    count = d.rng.randint(min(extent, 1), extent)
    rest = np.moveaxis(np.empty(x.shape), dim, -1).shape[:-1]
    rows = [d.rng.sample(range(extent), count) for _ in range(math.prod(rest))]
    index = d.constant(np.moveaxis(np.reshape(rows, (*rest, count)), -1, dim), "int64")
    if coin_flip(d, 0.2):
        return call(x, index, dim=dim, value=draw_scalar(d, x))
    return call(
        x, index, d.tensor_of_type(x.dtype, x.shape if coin_flip(d, 0.2) else index.shape), dim=dim
    )


def written_once(x: Array, index: Array, *src: Array, dim: int, **_: Any) -> Any:
    """Return the elements that are written at most once. Of several writes, any may win."""
    counts = evaluate_source(
        f"torch.scatter_add(x0, {int(dim)}, x1, x2)", np.zeros(x.shape), index, np.ones(index.shape)
    )
    return counts <= 1


def draw_scatter_add(d: Draft, **attrs: Any) -> Call:
    x = operand(d, (*REALS, "int32", "int64"), NOT_SCALAR)
    dim = dim_of(d, x)
    shape = with_extent(x.shape, dim, d.rng.randint(1, 4))
    return call(
        x, draw_indices(d, shape, x.shape[dim]), d.tensor_of_type(x.dtype, shape), dim=dim, **attrs
    )


def draw_scatter_reduce(d: Draft) -> Call:
    reduce = pick(d, "sum", "prod", "mean", "amax", "amin")
    return draw_scatter_add(d, reduce=reduce, include_self=rarely(d, False))


def scattered_fits(x: Array, index: Array, src: Array, *, dim: int, **attrs: Any) -> Any:
    """Return where no order of accumulation overflows."""
    sizes = [np.maximum(np.abs(a.astype("float64")), 1) for a in (x, src)]
    source = f"torch.scatter_reduce(x0, {int(dim)}, x1, x2, {literal(attrs.get('reduce', 'sum'))})"
    bound = evaluate_source(source.replace("mean", "sum"), sizes[0], index, sizes[1])
    return bound < extremes(x.dtype.name)[1]


def scattered_integers_fit(x: Array, *rest: Array, **attrs: Any) -> Any:
    return not is_integer(x) or scattered_fits(x, *rest, **attrs)


def draw_index_put(d: Draft) -> Call:
    x = operand(d, NUMBERS, NOT_SCALAR)
    depth = x.rank if coin_flip(d, 0.7) else d.rng.randint(1, x.rank)
    cells = math.prod(x.shape[:depth])
    flat = np.array(d.rng.sample(range(cells), min(cells, d.rng.randint(1, 4))), "int64")
    values = d.tensor_of_type(x.dtype, () if coin_flip(d, 0.15) else (len(flat), *x.shape[depth:]))
    places = [d.constant(index, "int64") for index in np.unravel_index(flat, x.shape[:depth])]
    return call(x, values, *places, accumulate=maybe(d, True, 0.3))


def spell_index_put(args: Sequence[str], attrs: Attrs) -> str:
    x, values, *places = args
    keyword = ", accumulate=True" if attrs.get("accumulate") else ""
    return f"torch.index_put({x}, [{', '.join(places)}], {values}{keyword})"


def put_once(x: Array, values: Array, *places: Array, accumulate: bool = False) -> Any:
    total = np.abs(x.astype("float64")) if accumulate else np.zeros(x.shape)
    np.add.at(total, places, np.abs(values.astype("float64")) if accumulate else 1)
    return (total <= extremes(x.dtype.name)[1]) | (not is_integer(x)) if accumulate else total <= 1


def draw_embedding(d: Draft) -> Call:
    table = operand(d, REALS, [2])
    index = draw_indices(d, d.shape(d.rng.randrange(3)), table.shape[0])
    return call(index, table, padding_idx=rarely(d, 0, -1))


def draw_one_hot(d: Draft) -> Call:
    count = d.rng.randint(1, 6)
    return call(d.tensor(("int64",), range(4), (0, count - 1)), num_classes=count)


OPERATORS = [
    eager(
        "torch.Tensor.__getitem__",
        "index",
        draw_getitem,
        tensors=1 + MAX_RANK,
        spell=spell_getitem,
        largest=picked_size,
        frequency=4,
    ),
    eager("torch.select", "dim index", draw_select, family="select", frequency=0.5),
    eager("torch.narrow", "dim start length", draw_narrow, frequency=0.6),
    eager(
        "torch.index_select",
        "dim",
        draw_index_select,
        named="index",
        largest=picked_size,
        documented={"the index has rank 1": lambda x, index, **_: index.ndim == 1},
        family="select",
    ),
    eager("torch.take", "", draw_take, tensors=2, frequency=0.5),
    eager("torch.gather", "dim", draw_gather, named="index", documented=ONE_RANK),
    eager(
        "torch.scatter",
        "dim value",
        draw_scatter,
        named="index src",
        documented=ONE_RANK,
        defined=written_once,
    ),
    eager(
        "torch.scatter_add",
        "dim",
        draw_scatter_add,
        Accuracy.ROUNDED,
        named="index src",
        documented=ONE_RANK,
        defined=scattered_integers_fit,
        frequency=0.6,
    ),
    eager(
        "torch.scatter_reduce",
        "dim reduce include_self",
        draw_scatter_reduce,
        Accuracy.ROUNDED,
        Reach.WHOLE,
        named="index src",
        documented=ONE_RANK,
        defined=scattered_integers_fit,
        stable=scattered_fits,
    ),
    eager(
        "torch.index_put",
        "accumulate",
        draw_index_put,
        Accuracy.ROUNDED,
        tensors=2 + MAX_RANK,
        spell=spell_index_put,
        largest=lambda x, values, *places, **_: picked_size(x, *places),
        defined=put_once,
    ),
    eager(
        f"{F}.embedding",
        "padding_idx",
        draw_embedding,
        tensors=2,
        largest=lambda index, table, **_: [index.size, *table.shape[1:]],
        frequency=0.6,
    ),
    eager(
        f"{F}.one_hot",
        "num_classes",
        draw_one_hot,
        reach=Reach.WHOLE,
        spell=template("F.one_hot({0}, {num_classes})"),
        largest=lambda x, num_classes: [x.size, num_classes],
        frequency=0.4,
    ),
]
