"""Relax, the IR of current TVM."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random

from relayfuzz.backends.relax import install, module, runner, spelling
from relayfuzz.operators.construct import Construct
from relayfuzz.operators.record import Operator
from relayfuzz.program.backend import Backend
from relayfuzz.program.case import Case, Run
from relayfuzz.program.frontend import DEFAULT_SOURCE, frontend_named
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.types import TensorType
from relayfuzz.render.repro import Runner
from relayfuzz.render.script import Script
from relayfuzz.worker.check.messages import Layer


class Relax(Backend):
    name = "Relax"
    versions = "0.27"
    is_current = True
    has_tvmscript = True
    worker_module = "relayfuzz.worker.relax.requests"

    executors = ("bytecode", "compiled", "fused-bytecode", "fused-compiled", "fused-inlined")
    unfused_executor = "bytecode"
    required_passes = (
        "sequential", "f_zero_pipeline", "_pipeline", "LegalizeOps", "AnnotateTIROpPattern",
        "FuseOps", "FuseTIR", "Dispatch", "ToNonDataflow", "RemovePurityChecking", "CallTIRRewrite",
        "Lower", "VMShapeLower", "AttachGlobalSymbol", "s_tir.Lower", "s_tir.ConvertBlocksToOpaque",
        "tirx.FlattenBuffer", "tirx.MakePackedAPI", "tirx.BindTarget", "tirx.Lower", "tirx.Filter",
        "tirx.AnnotateEntryFunc",
    )  # fmt: skip
    skipped_frames = (
        *("runtime/", "ir/", "te/", "target/", "driver/", "tirx/", "s_tir/pipeline.py"),
        *("relax/block_builder.py", "relax/utils.py", "relax/vm_build.py", "relax/pipeline.py"),
    )
    converter_folder = "relax/frontend/"
    constructor_folders = ("relax/op/",)
    compute_folders = ("topi/", "relax/transform/legalize_ops/", "relax/backend/")

    def takes(self, op: Operator) -> bool:
        return op.relax is not None or (isinstance(op, Construct) and op.in_relax is not None)

    def require_form(
        self, op: Operator, node: Node, args: Sequence[TensorType], result: TensorType
    ) -> None:
        if isinstance(op, Construct) and not op.relax:
            spelling.require_construct(op, node)
        else:
            spelling.spell_node(op, node, node.args, args, result)

    def write_module(self, script: Script, case: Case, names: Mapping[str, str]) -> None:
        module.write_module(script, case, names)

    def runner(self, script: Script, executor: str, target: str, *, compile_only: bool) -> Runner:
        return runner.running(script, executor, target)

    def environment(self) -> Mapping[str, str]:
        return install.environment()

    def draw_run(self, rng: Random, program: Program, targets: tuple[str, ...]) -> Run:
        return Run(self, targets, host_cpu=rng.random() < 0.25)

    def host_target(self, cpu: str) -> str:
        return json.dumps({"kind": "llvm", "mcpu": cpu})

    def name_executors(self, failing: Collection[str]) -> str:
        is_fused = len(failing) > 1 and all(name.startswith("fused-") for name in failing)
        return "Relax, fused" if is_fused else super().name_executors(failing)

    def as_native(self, layer: Layer) -> Layer:
        name = layer.op.removeprefix("relax.")
        operators = frontend_named(DEFAULT_SOURCE).operators
        same = (op for op in operators.values() if getattr(op.relax, "name", None) == name)
        if not (op := operators.get(name) or next(same, None)):
            return layer
        attrs = {key: value for key, value in layer.attrs.items() if key in op.attribute_types}
        return replace(layer, op=op.name, attrs=attrs)

    def is_set_up(self) -> bool:
        return install.is_installed()

    def set_up(self) -> str:
        install.install()
        return f"apache-tvm {install.VERSION} is ready, in {install.location()}."


BACKEND = Relax()
