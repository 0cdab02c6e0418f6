"""Operators that work on each element alone, with broadcasting."""

from relayfuzz.frontends.native.operators.elementwise import relax_clip
from relayfuzz.frontends.native.relax.sharing import shared

AS_IN_RELAY = """
    add subtract multiply divide floor_divide mod floor_mod power maximum minimum negative abs sign
    left_shift right_shift bitwise_and bitwise_or bitwise_xor bitwise_not where nn.relu
    equal not_equal less less_equal greater greater_equal logical_and logical_or logical_xor
    logical_not isnan isinf isfinite exp log sqrt rsqrt sigmoid tanh erf floor ceil trunc
    sin cos tan asin acos atan sinh cosh asinh acosh atanh
"""

OPERATORS = [
    *map(shared, AS_IN_RELAY.split()),
    shared("relax.square", "square"),
    shared("cast", "astype"),
    shared(
        "clip",
        renamed={"a_min": "min", "a_max": "max"},
        relax=lambda x, *, min, max: relax_clip(x, a_min=min, a_max=max),
    ),
]
