"""The faults from which the mutation benchmark draws, on current TVM.

Each pool is about twice as large as the draw from it.
"""

from random import Random

from benchmarks.planting import Fault

KERNELS = """cos atan asinh rsqrt erf ceil sign bitwise_xor right_shift logical_xor not_equal
nn.leakyrelu nn.gelu_tanh nn.log_softmax nn.rms_norm nn.conv1d_transpose nn.adaptive_avg_pool2d
outer einsum tile repeat stack""".split()
BY_DTYPE = "subtract bitwise_and permute_dims concat where clip".split()
BY_ATTRIBUTE = [
    ("nn.avg_pool2d", "count_include_pad"),
    ("nn.avg_pool1d", "ceil_mode"),
    ("nn.max_pool2d", "ceil_mode"),
    ("prod", "keepdims"),
    ("min", "keepdims"),
    ("mean", "keepdims"),
]
BY_SHAPE = "minimum sigmoid negative expand_dims flatten take".split()
PATTERN_PASSES = """AdjustMatmulOrder CombineParallelMatmul DataflowUseInplaceCalls
DecomposeOpsForInference DecomposeOpsForTraining EliminateCommonSubexpr ExpandMatmulOfSum
ExpandTupleArguments FoldBatchnormToConv2D FuseOpsByPattern FuseTransposeMatmul
InlinePrivateFunctions RemoveRedundantReshape RemoveUnusedParameters ReorderPermuteDimsAfterConcat
ReorderTakeAfterMatmul""".split()
FUSED_KERNELS = "matmul conv2d softmax sum".split()
"""A pass that fuses changes nearly every program, so its fault needs one of these in the group."""
CONVERTERS = {
    "from_exported_program": """gelu.default leaky_relu.default hardtanh.default
        _log_softmax.default log1p.default reciprocal.default cumsum.default bmm.default
        index_select.default embedding.default celu.default softplus.default""".split(),
    "from_fx": "silu selu hardswish log10 linear layer_norm tril roll".split(),
}


def draw_faults(rng: Random) -> list[Fault]:
    """Return forty: half in legalisation, a quarter in passes and a quarter in the converters."""
    return [*in_legalisation(rng), *in_passes(rng), *in_converters(rng)]


def in_legalisation(rng: Random) -> list[Fault]:
    effects = ["off"] * 6 + ["off in the last element"] * 3 + ["raise", "segfault"]
    dtypes = ["int8", "int16", "int64", "uint8", "uint32"]
    kernels = zip(rng.sample(KERNELS, len(effects)), effects, strict=True)
    return [
        *(Fault(f"relax.{op}", effect) for op, effect in kernels),
        *(Fault(f"relax.{op}", "off", dtype=rng.choice(dtypes)) for op in rng.sample(BY_DTYPE, 3)),
        *(Fault(f"relax.{op}", "off", attr=attr) for op, attr in rng.sample(BY_ATTRIBUTE, 3)),
        *(Fault(f"relax.{op}", "off", symbolic=True) for op in rng.sample(BY_SHAPE, 3)),
    ]


def in_passes(rng: Random) -> list[Fault]:
    effects = ["off"] * 6 + ["raise"] * 2
    patterns = zip(rng.sample(PATTERN_PASSES, len(effects)), effects, strict=True)
    fusing = zip(["FuseOps", "FuseTIR"], rng.sample(FUSED_KERNELS, 2), strict=True)
    return [
        *(Fault(name, effect, place="pass") for name, effect in patterns),
        *(Fault(name, "off", after=kernel, place="pass") for name, kernel in fusing),
    ]


def in_converters(rng: Random) -> list[Fault]:
    return [
        Fault(entry, "off", place=converter)
        for converter, entries in CONVERTERS.items()
        for entry in rng.sample(entries, len(entries) // 2)
    ]
