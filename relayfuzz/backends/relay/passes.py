"""Relay's passes: those that a case may add, those that compiling requires, and workarounds."""

from relayfuzz.program.backend import Workaround

OPTIONAL = (
    "CanonicalizeOps",
    "CombineParallelBatchMatmul",
    "CombineParallelConv2D",
    "CombineParallelDense",
    "DeadCodeElimination",
    "DynamicToStatic",
    "EliminateCommonSubexpr",
    "FlattenAtrousConv",
    "FoldConstant",
    "FoldExplicitPadding",
    "FoldScaleAxis",
    "PartialEvaluate",
    "SimplifyExpr",
    "SimplifyInference",
    "ToANormalForm",
    "ToBasicBlockNormalForm",
    "ToGraphNormalForm",
)
"""The passes of `relay.transform` that keep a program's meaning and take no argument."""

PREPARED = {name: ["ToANormalForm", name] for name in ("PartialEvaluate", "ToGraphNormalForm")}
"""The sequence to run for each pass that takes only A-normal form, ending with that pass."""

REQUIRED = (
    "sequential", "InferType", "Lower", "PlanDevices", "FuseOps", "ToANormalForm", "ManifestAlloc",
    "AnnotateMemoryScope", "LabelOps", "tir.StorageFlatten", "tir.FlattenBuffer",
    "tir.MakePackedAPI", "tir.BindTarget", "tir.Lower", "tir.Filter", "tir.AnnotateEntryFunc",
    "tir.SplitHostDevice", "tir.ExtractPrimFuncConstants", "tir.Verify",
)  # fmt: skip

NO_VECTORS = "tir.disable_vectorize"

DEBUG_RECORDS = "#dbg_declare|TrailingDbgRecords"
"""A pattern for the errors that the debug record of a Let causes with LLVM 21 and later.

The record fails the verifier (apache/tvm#18585), or trips an assertion that hides some other error.
"""

WORKAROUNDS = (
    Workaround(DEBUG_RECORDS, ("tir.CommonSubexprElimTIR",), {NO_VECTORS: True}),
    # Constant folding compiles in a fresh context, which the workaround above does not reach.
    Workaround(DEBUG_RECORDS, ("FoldConstant",)),
)
