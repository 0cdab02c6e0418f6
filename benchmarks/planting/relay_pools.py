"""The faults from which the mutation benchmark draws, on Relay."""

from random import Random

from benchmarks.planting import Fault

KERNELS = """sin cos tan tanh atan exp log log2 sqrt rsqrt sigmoid erf sinh cosh floor ceil trunc
sign abs minimum maximum bitwise_not bitwise_or bitwise_xor right_shift logical_xor logical_or
not_equal greater_equal nn.leaky_relu reverse tile repeat stack nn.batch_flatten""".split()
BY_DTYPE = "subtract bitwise_and transpose concatenate strided_slice where clip nn.relu".split()
BY_ATTRIBUTE = [
    ("nn.avg_pool2d", "count_include_pad"),
    ("nn.avg_pool1d", "count_include_pad"),
    ("nn.max_pool2d", "ceil_mode"),
    ("argmin", "select_last_index"),
    ("cumsum", "exclusive"),
    ("prod", "keepdims"),
    ("min", "exclude"),
    ("argsort", "is_ascend"),
]
REWRITES = [
    ("multiply", "add"),
    ("add", "multiply"),
    ("divide", "multiply"),
    ("sum", "cast"),
    ("reshape", "transpose"),
    ("nn.bias_add", "nn.dense"),
    ("negative", "cast"),
]
CONVERTERS = """gelu silu softplus hardswish elu celu selu log1p softmax layer_norm linear flip
tril cumsum lerp addcmul""".split()


def draw_faults(rng: Random) -> list[Fault]:
    """Forty, no two of them in one operator."""
    effects = ["off"] * 8 + ["off in the last element"] * 4 + ["raise"] * 2 + ["segfault", "abort"]
    dtypes = ["int8", "int16", "int64", "uint8", "uint32"]
    return [
        *map(Fault, rng.sample(KERNELS, len(effects)), effects),
        *(Fault(op, "off", dtype=rng.choice(dtypes)) for op in rng.sample(BY_DTYPE, 6)),
        *(Fault(op, "ignore attribute", attr=attr) for op, attr in rng.sample(BY_ATTRIBUTE, 5)),
        *(Fault(op, "off", after=after) for op, after in rng.sample(REWRITES, 4)),
        *(Fault(f"aten::{name}", "off") for name in rng.sample(CONVERTERS, 7)),
        Fault(rng.choice(["less", "greater"]), "or equal"),
        Fault("If", "swap branches"),
    ]
