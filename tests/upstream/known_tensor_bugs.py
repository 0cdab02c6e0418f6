"""The bugs that current TVM has in those of Relax's operators that are not layers."""

from relayfuzz.operators.draft import with_extent
from relayfuzz.program.tensors import UNSIGNED, extremes
from tests.upstream.known_bugs import KnownBug


def named(names):
    return tuple(f"relax.{name}" for name in names.split())


KNOWN_BUGS = [
    KnownBug(
        named("asin acos atan atan2 sinh cosh asinh acosh"),
        lambda x: x.dtype == "float16",
        "crash: .*unknown intrinsic",
        "The default lowering rule names a C function only for float32 and float64.",
    ),
    KnownBug(
        named("equal not_equal less less_equal greater greater_equal maximum minimum"),
        lambda x: x.dtype == "bool",
        "crash: .*(Invalid operand types for FCmp|kDLFloat)",
        "Code generation takes two booleans for floats.",
    ),
    KnownBug(
        named("sign"),
        lambda x: x.dtype.name in UNSIGNED,
        "crash: topi/math.py:sign",
        "TOPI makes the constant -1 in the argument's dtype.",
    ),
    KnownBug(
        named("argmax argmin"),
        lambda x, **_: any((x == limit).any() for limit in extremes(x.dtype.name)),
        "wrong-result: values",
        "The index starts at -1, and stays so if no element beats the dtype's limit.",
    ),
    KnownBug(
        named("argmax argmin"),
        lambda x, **_: x.dtype.name == "bfloat16",
        "crash: src/tirx/ir/stmt.cc",
        "After bfloat16 is legalised, a variable of the reduction is bound to another dtype.",
    ),
    KnownBug(
        named("log_add_exp"),
        lambda x: x.dtype.name == "bfloat16",
        "crash: topi/broadcast.py:log_add_exp",
        "TIR's logaddexp does not count bfloat16 as a float.",
    ),
    KnownBug(
        named("sort argsort topk median"),
        lambda x, **_: x.dtype.name == "bfloat16",
        "(wrong-result|nondeterministic): values",
        "The runtime's sort has no bfloat16, yet the call compiles and returns arbitrary values.",
    ),
    KnownBug(
        named("median"),
        lambda x, axis=None, keepdims=False: x.ndim > 1 and axis is None and keepdims,
        "wrong-result: shape",
        "Legalisation flattens the input, and keeps the one axis of that.",
    ),
    KnownBug(
        named("unique"),
        lambda x, axis=None, return_inverse=False, **_: (
            x.ndim > 1 and axis is None and return_inverse
        ),
        "crash: .*input_shape.size",
        "The inverse has the type of a vector, but NumPy 2 gives it the input's shape.",
    ),
    KnownBug(
        named("take"),
        lambda x, mode="fast", **_: mode == "nan",
        "crash: topi/transform.py:take",
        "TOPI puts the NaN in the index, and not in the result.",
    ),
    KnownBug(
        named("index_tensor"),
        lambda x: True,
        "(wrong-result|nondeterministic): values|crash: SIG",
        "A negative index is not counted from the end as in NumPy, and reads outside the tensor.",
        lambda x, *indices: any((i < 0).any() for i in indices),
    ),
    KnownBug(
        named("scatter_elements"),
        lambda x, **_: x.ndim > 1,
        "wrong-result: values",
        "TOPI takes the strides of the indices for those of the data, which may be larger.",
        lambda x, indices, updates, axis=0, **_: (
            with_extent(x.shape, axis, 0) != with_extent(indices.shape, axis, 0)
        ),
    ),
    KnownBug(
        named("eye_like"),
        lambda x, dtype=None, **_: dtype not in (None, x.dtype.name),
        "wrong-result: dtype",
        "Legalisation never reads dtype.",
    ),
    KnownBug(
        named("one_hot"),
        lambda x, axis=-1, **_: axis < -1,
        "crash: topi/transform.py:one_hot",
        "The type rule counts any negative axis from the end, but TOPI knows only -1.",
    ),
]
