"""Relay's passes: those that a case may add, those that it cannot do without, and workarounds."""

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
"""Passes that take one form of program only, after those that give it."""

REQUIRED = (
    "sequential", "InferType", "Lower", "PlanDevices", "FuseOps", "ToANormalForm", "ManifestAlloc",
    "AnnotateMemoryScope", "LabelOps", "tir.StorageFlatten", "tir.FlattenBuffer",
    "tir.MakePackedAPI", "tir.BindTarget", "tir.Lower", "tir.Filter", "tir.AnnotateEntryFunc",
    "tir.SplitHostDevice", "tir.ExtractPrimFuncConstants", "tir.Verify",
)  # fmt: skip

NO_VECTORS = "tir.disable_vectorize"

DEBUG_RECORDS = "#dbg_declare|TrailingDbgRecords"
"""With LLVM 21 and later, the debug record of a Let fails the verifier (apache/tvm#18585), or
trips an assertion that hides some other error."""

WORKAROUNDS = (
    Workaround(DEBUG_RECORDS, ("tir.CommonSubexprElimTIR",), {NO_VECTORS: True}),
    # Constant folding compiles in a fresh context, which the workaround above does not reach.
    Workaround(DEBUG_RECORDS, ("FoldConstant",)),
)
