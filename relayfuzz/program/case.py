"""A case: a program, and how TVM is to run it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from relayfuzz.program.dialect import RELAX, RELAY, Dialect
from relayfuzz.program.graph import Program
from relayfuzz.program.tensors import Array

EXECUTORS = RELAY.executors
ALL_EXECUTORS = (*EXECUTORS, "exported")
"""`exported` is the graph executor on a library that was written to disk and loaded again."""
TARGETS = ("llvm", "cuda", "opencl")

CONFIG_KEYS = ("tir.disable_vectorize",)

OPTIONAL_PASSES = (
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
BINDING_WITH_LET = ("ToANormalForm", "PartialEvaluate")
"""Those that leave it in A-normal form. The rewrites that lower operators do not see through it."""


@dataclass(frozen=True)
class Run:
    targets: tuple[str, ...] = ("llvm",)
    executors: tuple[str, ...] = EXECUTORS
    opt_level: int = 3
    passes: tuple[str, ...] = ()
    """Optional passes, applied to the module before any executor sees it."""
    disabled_passes: tuple[str, ...] = ()
    config: Mapping[str, bool] = field(default_factory=dict)
    host_cpu: bool = False
    """Compile for this machine's CPU, and not for the oldest of its architecture."""

    @property
    def dialect(self) -> Dialect:
        return RELAX if self.executors[0] in RELAX.executors else RELAY


@dataclass(frozen=True, eq=False)
class Case:
    program: Program
    run: Run = field(default_factory=Run)
    more_inputs: tuple[Mapping[str, Array], ...] = ()
    """Further sets of inputs: next to compiling a program, running it again is free.

    Their extents may differ from those of the first set, on the axes that are marked dynamic.
    """

    @property
    def variants(self) -> list[Program]:
        """The program with each set of inputs in turn."""
        return [self.program, *map(self.program.with_data, self.more_inputs)]

    def with_program(self, program: Program) -> "Case":
        return Case(program, self.run)

    def with_run(self, **changes: Any) -> "Case":
        return replace(self, run=replace(self.run, **changes))

    def in_dialect(self, dialect: Dialect) -> "Case":
        """On all its executors, and without the settings that name the other dialect's passes."""
        if dialect == self.run.dialect:
            return self
        run = Run(self.run.targets, dialect.executors, host_cpu=self.run.host_cpu)
        return replace(self, run=run)
