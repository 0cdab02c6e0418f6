"""The passes of `relax.transform`: those that a case may apply, and why it may apply no other."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, product

from relayfuzz.program.backend import pass_name
from relayfuzz.program.graph import Program
from relayfuzz.reference.types import types_of

LEGALISED = ("LegalizeOps",)
ANNOTATED = (*LEGALISED, "AnnotateTIROpPattern")


@dataclass(frozen=True)
class Pass:
    """A pass that keeps the meaning of the programs that it is for."""

    arguments: str = ""
    after: tuple[str, ...] = ()
    """The passes without which it has nothing to change."""
    file: str = ""
    """Its file under `relax/transform/`, unless that is its name in snake case, in C++."""
    takes: tuple[str, Callable[[Program], bool]] | None = None
    """The programs that it is for, in words and as a test, if it is not for all."""
    precision: str | None = None
    """The dtype whose rounding it may bring in, by design."""
    is_last: bool = False
    """Whether it leaves calls that later passes may not move or merge."""


def in_mode(training: bool) -> tuple[str, Callable[[Program], bool]]:
    """Return the condition that every batch norm has the mode that a pass assumes."""

    def holds(program: Program) -> bool:
        nodes = program.nodes.values()
        norms = [node for node in nodes if node.op.endswith(("batch_norm", "BatchNormalization"))]
        # Only Relax's own batch norm trains by default. An instance norm may convert to either.
        modes = {
            node.attrs.get(
                "training", node.attrs.get("training_mode", node.op.startswith("relax."))
            )
            for node in norms
        }
        is_converted = program.frontend.libraries and any("instance_norm" in n.op for n in nodes)
        return modes <= {training} and not is_converted

    return f"batch norms with training={training}", holds


def is_float32(program: Program) -> bool:
    return all(kind.dtype == "float32" for kind in types_of(program).values())


def layouts(*pairs: tuple[str, str]) -> Pass:
    """Return ConvertLayout with these layouts of the data and kernel, for conv1d and upwards.

    No layout is blocked, as such a convolution has no kernel on a CPU.
    """
    entries = (f'"relax.nn.conv{n}d": ["{x}", "{w}"]' for n, (x, w) in enumerate(pairs, 1))
    return Pass(f"{{{', '.join(entries)}}}")


BIASED = 'relax.dpl.make_fused_bias_activation_pattern("relax.matmul", with_bias=True)'
SORTINGS = product(("depth-first", "breadth-first"), ("from-inputs", "from-outputs"))

PASSES = {
    "AdjustMatmulOrder": Pass(),
    "AnnotateTIROpPattern": Pass(after=LEGALISED, file="annotate_tir_op_pattern.cc"),
    "AttachAttrLayoutFreeBuffers": Pass(after=LEGALISED),
    "CanonicalizeBindings": Pass(),
    "CombineParallelMatmul": Pass(),
    "ConvertLayout": layouts(("NWC", "OWI"), ("NHWC", "OHWI"), ("NDHWC", "ODHWI")),
    "ConvertLayout/channels-first": layouts(("NCW", "OIW"), ("NCHW", "OIHW"), ("NCDHW", "OIDHW")),
    "ConvertToDataflow": Pass("min_size=1", file="convert_dataflow.cc"),
    "DataflowUseInplaceCalls": Pass(file="dataflow_inplace.cc", is_last=True),
    "DeadCodeElimination": Pass(),
    "DecomposeOpsForInference": Pass(file="decompose_ops.cc", takes=in_mode(training=False)),
    "DecomposeOpsForTraining": Pass(file="decompose_ops.cc", takes=in_mode(training=True)),
    "EliminateCommonSubexpr": Pass(),
    "EliminateCommonSubexpr/calls": Pass("call_only=True"),
    "ExpandMatmulOfSum": Pass(),
    "ExpandTupleArguments": Pass(),
    "FastMathTransform": Pass(file="fast_math.py", precision="float16"),
    "FoldBatchnormToConv2D": Pass(
        file="fold_batch_norm_to_conv2d_for_inference.py", takes=in_mode(training=False)
    ),
    "FoldConstant": Pass(),
    "FuseOps": Pass(after=ANNOTATED),
    "FuseOpsByPattern": Pass(f'[("biased", {BIASED})], bind_constants=False', file="fuse_ops.cc"),
    "FuseTIR": Pass(after=(*ANNOTATED, "FuseOps"), file="fuse_tir.cc"),
    "FuseTransposeMatmul": Pass(file="fuse_transpose_matmul.py"),
    "InlinePrivateFunctions": Pass(file="inline_functions.cc"),
    "LambdaLift": Pass(),
    "LegalizeOps": Pass(),
    "RemovePurityChecking": Pass(after=("ToNonDataflow",), is_last=True),
    "RemoveRedundantReshape": Pass(file="remove_redundant_reshape.py"),
    "RemoveUnusedOutputs": Pass(),
    "RemoveUnusedParameters": Pass(),
    "ReorderPermuteDimsAfterConcat": Pass(),
    "ReorderTakeAfterMatmul": Pass(),
    "RewriteDataflowReshape": Pass(after=LEGALISED),
    "ToMixedPrecision": Pass(takes=("programs in float32 alone", is_float32), precision="float16"),
    "ToNonDataflow": Pass(),
    "TopologicalSort": Pass(),
    **{f"TopologicalSort/{a}-{b}": Pass(f'"{a}", "{b}"') for a, b in list(SORTINGS)[1:]},
}

LOWERING = {
    "AttachGlobalSymbol": Pass(),
    "CallTIRRewrite": Pass(file="call_tir_rewrite.cc"),
    "ComputePrimValue": Pass(),
    "KillAfterLastUse": Pass(),
    "LowerAllocTensor": Pass(),
    "LowerRuntimeBuiltin": Pass(file="../backend/vm/lower_runtime_builtin.cc"),
    "StaticPlanBlockMemory": Pass(),
    "VMShapeLower": Pass(file="../backend/vm/vm_shape_lower.cc"),
}
"""The passes with which every pipeline ends."""

LEFT_OUT = {
    "every pipeline ends with it, and no other pass takes its result": " ".join(LOWERING),
    "it is an old name of LowerRuntimeBuiltin": "VMBuiltinLower",
    "it changes what a function takes or returns": """
        BindParams BindSymbolicVars BundleModelParams Gradient LazyGetInput LazySetOutput
        LazyTransformParams LiftTransformParams UpdateParamType UpdateParamStructInfo""",
    "it has nothing to change in a module that BlockBuilder made": "Normalize NormalizeGlobalVar",
    "it needs kernels, patterns or an external compiler of the user's own": """
        AllocateWorkspace AlterOpImpl AttachExternModules MergeCompositeFunctions RunCodegen
        SplitCallTIRByPattern""",
    "it takes two layout transforms for inverses, which holds only after AlterOpImpl": """
        OptimizeLayoutTransform""",
    "it needs a tuning run": """
        MetaScheduleApplyDatabase MetaScheduleTuneIRMod MetaScheduleTuneTIR
        SplitLayoutRewritePreproc""",
    "it is for GPUs, or for several devices": """
        IPCAllReduceRewrite LowerGPUIPCAllocStorage RealizeVDevice RewriteCUDAGraph
        SpecializePrimFuncBasedOnCallSite UpdateVDevice""",
}
"""By the reason, the passes that no case applies."""


def making(name: str) -> str:
    """Return the expression that makes a pass."""
    return f"relax.transform.{pass_name(name)}({PASSES[name].arguments})"


def applying(name: str) -> list[str]:
    """Return the lines that apply a pass to `mod`, and check that the result is valid Relax."""
    return [f"mod = {making(name)}(mod)", "relax.analysis.well_formed(mod)"]


def misuses(names: Sequence[str], program: Program) -> Iterator[str]:
    """Yield each way in which these passes, in this order, are not meant for the program."""
    for position, name in enumerate(names, 1):
        record = PASSES[name]
        if record.takes and not record.takes[1](program):
            yield f"the pass {name} is for {record.takes[0]}"
        if record.is_last and position < len(names):
            yield f"no pass may follow {name}"


def file_of(name: str) -> str | None:
    """Return the file in which a pass is defined, if it is one of those that a case runs."""
    if name not in (*PASSES, *LOWERING):
        return None
    file = (PASSES | LOWERING)[name].file or re.sub(r"\B(?=[A-Z])", "_", name).lower() + ".cc"
    return posixpath.normpath(f"{'src/' * file.endswith('.cc')}relax/transform/{file}")


def facts_of(names: Sequence[str]) -> Iterator[str]:
    """Yield what these passes, in this order, have done that an expected error may rest on."""
    from_grouping = list(dropwhile(lambda name: not name.startswith("FuseOps"), names))
    if from_grouping:
        yield "a pass has grouped operators"
    if from_grouping[1:2] not in ([], ["FuseTIR"]):
        yield "a pass has rewritten the groups"
