"""Matrix products, and the neighbours that Relax merges with them or moves across them."""

from relayfuzz.operators.draft import Draft, Tensor, coin_flip, invites, with_extent
from relayfuzz.program.tensors import FLOATS, Shape

MULTIPLIED = (*FLOATS, "int32")
ACTIVATIONS = ("relax.nn.relu", "relax.nn.gelu", "relax.nn.gelu_tanh", "relax.nn.silu")


def left_operand(d: Draft) -> Tensor:
    return d.tensor(MULTIPLIED, [d.rng.choice([1, 2, 2, 2, 2, 3, 3, 4])])


def operand(d: Draft, x: Tensor, shape: Shape) -> Tensor:
    """Return a value to combine with `x`, of this shape. Some patterns match no constant."""
    return (d.new_input if coin_flip(d, 0.8) else d.tensor_of_type)(x.dtype, shape, (-3, 3))


def right_shape(d: Draft, x: Tensor) -> Shape:
    """Draw the shape of a right operand for `x`: a matrix, or now and then a vector or a batch."""
    matrix = (x.shape[-1], d.rng.choice([1, 2, 3, 4, 8]))
    batch = tuple(1 if coin_flip(d, 0.3) else n for n in x.shape[:-2]) or (2,)
    return d.rng.choice([matrix] * 6 + [matrix[:1], batch + matrix, batch + matrix])


def broadcasting(d: Draft, shape: Shape) -> Shape:
    """Draw a shape that broadcasts to this one."""
    return tuple(1 if coin_flip(d, 0.25) else n for n in shape[d.rng.randint(0, len(shape)) :])


def matmul(d: Draft, x: Tensor, y: Tensor) -> Tensor:
    """Multiply the two, now and then into a wider dtype, which a rewrite must keep."""
    wider = {"float16": "float32", "float32": "float64", "int32": "int64"}.get(x.dtype)
    return d.apply("relax.matmul", x, y, out_dtype=wider if coin_flip(d, 0.06) else None)


def transposed(d: Draft, x: Tensor) -> Tensor:
    """Swap the last two axes or, as a near miss, permute them in another way."""
    order = tuple(range(x.rank))
    negative = tuple(axis - x.rank for axis in swapped(order))
    axes = d.rng.choice([*[swapped(order)] * 3, None, None, negative, order])
    return d.apply("relax.permute_dims", x, axes=axes)


def swapped(shape: Shape) -> Shape:
    """Return the entries with the last two exchanged."""
    return (*shape[:-2], *shape[-2:][::-1])


@invites("CombineParallelMatmul", "FuseOpsByPattern", "ReorderPermuteDimsAfterConcat")
def parallel_matmuls(d: Draft) -> None:
    """Build branches from one value, each with a bias and an activation that most of them share."""
    x = left_operand(d)
    shape, is_linear = right_shape(d, x), coin_flip(d, 0.2)
    bias_rank, activation = d.rng.choice([None, 0, 1, 1, 2, 2]), d.rng.choice([None, *ACTIVATIONS])
    for _ in range(d.rng.choice([2, 2, 3, 4])):
        own = shape if coin_flip(d, 0.7) else right_shape(d, x)
        weight = transposed(d, operand(d, x, swapped(own))) if is_linear else operand(d, x, own)
        y = matmul(d, x, weight)
        if bias_rank is not None:
            trailing = y.shape[max(y.rank - bias_rank, 0) :]
            bias = operand(d, y, tuple(1 if coin_flip(d, 0.3) else n for n in trailing))
            y = d.apply("relax.add", *((y, bias) if coin_flip(d, 0.9) else (bias, y)))
        if activation and x.dtype in FLOATS and coin_flip(d, 0.9):
            d.apply(activation, y)


@invites("AdjustMatmulOrder")
def matmul_chain(d: Draft) -> Tensor:
    """Multiply three values in either order, with the inner product transposed or not.

    As a rule one operand is a single column, which makes the other order the cheaper one.
    """
    a, is_transposed, is_narrow = left_operand(d), coin_flip(d, 0.2), coin_flip(d, 0.7)
    if coin_flip(d):
        ab = matmul(d, a, operand(d, a, right_shape(d, a)))
        ab = transposed(d, ab) if is_transposed else ab
        shape = (*ab.shape[-1:], 1) if is_narrow or not ab.rank else right_shape(d, ab)
        return matmul(d, ab, operand(d, ab, shape))
    shape = right_shape(d, a)
    shape, inner = (
        swapped(shape) if is_transposed else shape,
        1 if is_narrow else d.rng.choice([2, 5]),
    )
    b = operand(d, a, (*shape[:-1], inner))
    bc = d.apply("relax.matmul", b, operand(d, a, (inner, shape[-1])))
    return matmul(d, a, transposed(d, bc) if is_transposed else bc)


@invites("ExpandMatmulOfSum")
def matmul_of_sum(d: Draft) -> Tensor:
    """Multiply by a sum. It may be expanded only where neither term is broadcast."""
    x, is_transposed = left_operand(d), coin_flip(d, 0.3)
    shape = swapped(right_shape(d, x)) if is_transposed else right_shape(d, x)
    terms = [operand(d, x, s) for s in (shape, shape if coin_flip(d) else broadcasting(d, shape))]
    total = d.apply("relax.add", *d.rng.sample(terms, 2))
    return matmul(d, x, transposed(d, total) if is_transposed else total)


@invites("FuseTransposeMatmul", "ToMixedPrecision")
def linear(d: Draft) -> Tensor:
    x = left_operand(d)
    return matmul(d, x, transposed(d, operand(d, x, swapped(right_shape(d, x)))))


@invites("ReorderTakeAfterMatmul")
def matmul_of_take(d: Draft) -> Tensor:
    """Multiply by columns, or by matrices of a batch, that indices pick from a table."""
    x = left_operand(d)
    shape = (x.shape[0], x.shape[-1], 3) if x.rank == 3 and coin_flip(d) else right_shape(d, x)
    axis = d.rng.choice([0, len(shape) - 1, len(shape) - 1, -1])
    size, mode = d.rng.randint(1, 4), d.rng.choice([None, None, "clip", "wrap"])
    reach = (0, size - 1) if mode is None else (-size, 2 * size)
    indices = d.tensor_of_type(d.dtype(("int32", "int64")), (shape[axis],), reach)
    table = operand(d, x, with_extent(shape, axis, size))
    return matmul(d, x, d.apply("relax.take", table, indices, axis=axis, mode=mode))


@invites("ReorderPermuteDimsAfterConcat")
def concat_of_transposes(d: Draft) -> Tensor:
    x = d.tensor(MULTIPLIED, [2, 2, 3, 4])
    orders = [
        None,
        tuple(axis - x.rank * coin_flip(d, 0.2) for axis in d.rng.sample(range(x.rank), x.rank)),
    ]
    order, values = (
        d.rng.choice(orders),
        [x, *(operand(d, x, x.shape) for _ in range(d.rng.randint(1, 2)))],
    )
    parts = [
        d.apply("relax.permute_dims", y, axes=order if coin_flip(d, 0.9) else d.rng.choice(orders))
        for y in values
    ]
    return d.apply("relax.concat", *parts, axis=d.rng.randrange(-x.rank, x.rank))


MOTIFS = [
    *[parallel_matmuls, matmul_chain] * 2,
    matmul_of_sum,
    linear,
    matmul_of_take,
    concat_of_transposes,
]
