"""Runs of casts, clips, reshapes and transposes, which Relay merges or drops."""

from typing import Any

from relayfuzz.frontends.native.operators.motifs.following import follow
from relayfuzz.operators.draft import (
    Draft,
    Tensor,
    axes_of,
    coin_flip,
    divisor_of,
    invites,
    nonempty_tensor,
    shape_of_size,
)
from relayfuzz.program.tensors import DTYPES, INTEGERS, NUMBERS, NUMPY_DTYPES, extremes


def cast(d: Draft, x: Tensor, dtype: str) -> Tensor:
    """Cast `x`, but only to a dtype that the campaign has asked for."""
    return d.apply("cast", x, dtype=d.dtype((dtype,)))


@invites("SimplifyExpr")
def casts(d: Draft) -> Tensor:
    """Build a chain of casts. Relay may drop one in the middle only if it loses nothing."""
    x = first = d.tensor(DTYPES)
    for _ in range(d.rng.choice([1, 1, 2])):
        x = cast(d, x, d.rng.choice([dtype for dtype in NUMPY_DTYPES if dtype in NUMBERS]))
    if coin_flip(d, 0.3):
        return d.apply("cast_like", x, first)
    return cast(d, x, d.rng.choice(NUMPY_DTYPES))


@invites("SimplifyExpr")
def clip_and_casts(d: Draft) -> Tensor:
    """Clip to the range of a dtype, cast to it and cast back, as happens after requantising."""
    x = d.tensor(NUMBERS)
    narrow = d.rng.choice(["int8", "uint8", "int16", "uint16"])
    if coin_flip(d, 0.6):  # Otherwise few values would reach the bounds.
        x = d.apply("multiply", x, d.constant(d.rng.choice([11, 40]), x.dtype))
    (lowest, highest), (floor, ceiling) = extremes(narrow), extremes(x.dtype)
    low = max(lowest + d.rng.choice([0, 0, 0, -1, 1]), floor)
    high = min(highest + d.rng.choice([0, 0, 0, -1, 1]), ceiling)
    y = d.apply("clip", x, a_min=float(low), a_max=float(high))
    for dtype in [narrow, x.dtype, d.dtype(NUMBERS)][: d.rng.randint(0, 3)]:
        y = cast(d, y, dtype)
    return y


@invites("CanonicalizeCast")
def shared_cast(d: Draft) -> Tensor:
    """Build a widening cast with two users. CanonicalizeCast gives each a copy of its own."""
    x = d.apply("cast", d.tensor(("int8", "uint8", "int16", "float16")), dtype=d.dtype(NUMBERS))
    left, right = (d.apply(op, x, d.partner(x)) for op in ("add", "maximum"))
    return d.apply("subtract", left, right)


def cast_in_arithmetic(d: Draft) -> Tensor:
    """Mix arithmetic and casts. TIR moves a cast through a sum if it believes the sum fits."""
    x = d.tensor(INTEGERS)
    for dtype in d.rng.sample(INTEGERS, 2):
        op = d.rng.choice(["add", "subtract", "multiply", "floor_mod", "floor_divide", "maximum"])
        x = cast(d, d.apply(op, x, d.constant(d.rng.randint(1, 9), x.dtype)), dtype)
    return d.apply(d.rng.choice(["less", "minimum", "subtract"]), x, d.constant(3, x.dtype))


@invites("SimplifyExpr")
def reshapes(d: Draft) -> Tensor:
    """Build two reshapes. The second may refer to the first's extents, which a merge must heed."""
    x = d.tensor(DTYPES)
    y = d.apply("reshape", x, newshape=shape_of_size(d, x.size, d.rng.randint(2, 4)))
    return d.apply("reshape", y, newshape=d.rng.choice([(0, -1), (-3, -2), (-1, 0), x.shape]))


@invites("SimplifyExpr")
def transposes(d: Draft) -> Tensor:
    x = d.tensor(DTYPES, range(2, 6))
    order = d.rng.sample(range(x.rank), x.rank)
    inverse = sorted(range(x.rank), key=order.__getitem__)
    for axes in (order, d.rng.choice([inverse, order, sorted(order), None])):
        written = axes and tuple(axis - x.rank * coin_flip(d, 0.2) for axis in axes)
        x = d.apply("transpose", x, axes=written)
    return x


@invites("SimplifyExpr")
def layout_changes(d: Draft) -> Tensor:
    """Chain transposes and layout transforms, which merge even if they split or join channels."""
    x, layout = nonempty_tensor(d, DTYPES, [4]), "NCHW"
    channels = x.shape[1]
    for _ in range(d.rng.randint(2, 3)):
        if x.rank == 4 and coin_flip(d, 0.35):
            axes = tuple(d.rng.sample(range(4), 4))
            x, layout = d.apply("transpose", x, axes=axes), "".join(layout[axis] for axis in axes)
        else:
            new = d.rng.choice(["NCHW", "NHWC", f"NCHW{divisor_of(d, channels)}c"])
            x, layout = d.apply("layout_transform", x, src_layout=layout, dst_layout=new), new
    return x


@invites("SimplifyExpr")
def filled_operand(d: Draft) -> Tensor:
    """Combine a tensor with one that is filled with a single value.

    Relay turns the filled one into a scalar, unless it is what gives the result its shape.
    """
    x = d.tensor(NUMBERS, range(1, 5))
    shape = x.shape if coin_flip(d, 0.7) else (2, *x.shape)
    if coin_flip(d):
        fill = d.apply("full", d.weights(x.dtype, ()), shape=shape)
    else:
        fill = d.apply(d.rng.choice(["zeros", "ones"]), shape=shape, dtype=x.dtype)
    op = d.rng.choice(["add", "subtract", "multiply", "maximum", "less"])
    return d.apply(op, *d.rng.sample([x, fill], 2))


@invites("SimplifyExpr")
def ranking_dequantized(d: Draft) -> Tensor:
    """Rank dequantized values. Relay ranks the integers, which is right only under one scale."""
    x = follow(d, d.tensor(("int8", "uint8"), range(1, 5)), "qnn.dequantize")
    return follow(d, x, d.rng.choice(["argmax", "argmin", "argsort"]))


@invites("FuseOps")
def reindexing(d: Draft) -> Tensor:
    """Alternate reshapes with other movements.

    Once fused, they become one index of divisions and remainders for TIR to simplify.
    """
    x = d.tensor(DTYPES)
    for _ in range(2):
        x = d.apply("reshape", x, newshape=shape_of_size(d, x.size, d.rng.randint(2, 4)))
        axis = d.rng.randrange(x.rank)
        moves: list[tuple[str, dict[str, Any]]] = [
            ("transpose", {"axes": tuple(d.rng.sample(range(x.rank), x.rank))}),
            ("reverse", {"axis": axis}),
            ("repeat", {"repeats": 2, "axis": axis}),
            ("strided_slice", {"begin": (1,), "end": (99,), "strides": (2,), "axes": (axis,)}),
        ]
        op, attrs = d.rng.choice(moves)
        x = d.apply(op, x, **attrs)
    return x


@invites("EliminateCommonSubexpr")
def twins(d: Draft) -> Tensor:
    """Build two calls that are the same, or differ in one attribute or scalar and must stay two."""
    x = d.tensor(NUMBERS, range(1, 5))
    same = coin_flip(d)
    if coin_flip(d):
        op = d.rng.choice(["add", "multiply", "maximum"])
        pair = [d.apply(op, x, d.constant(n, x.dtype)) for n in (2, 2 if same else 3)]
    else:
        op, axis = d.rng.choice(["sum", "max"]), axes_of(d, x.rank)
        axes = (axis, axis if same else axes_of(d, x.rank))
        pair = [d.apply(op, x, axis=axis, keepdims=True) for axis in axes]
    return d.apply(d.rng.choice(["add", "multiply"]), *pair)


@invites("FoldConstant", "PartialEvaluate")
def constant_expression(d: Draft) -> Tensor:
    """Add a constant expression, which FoldConstant runs at compile time in its own context."""
    x = d.tensor(NUMBERS, range(1, 5))
    constant = d.weights(x.dtype, x.shape[::-1])
    op = d.rng.choice(["add", "multiply", "minimum", "floor_divide", "mod"])
    constant = d.apply(op, d.apply("transpose", constant), d.weights(x.dtype, (), (1, 9)))
    return d.apply("add", x, constant)


MOTIFS = [
    casts,
    casts,
    clip_and_casts,
    shared_cast,
    cast_in_arithmetic,
    reshapes,
    transposes,
    layout_changes,
    filled_operand,
    ranking_dequantized,
    reindexing,
    twins,
    constant_expression,
]
