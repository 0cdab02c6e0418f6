"""Relax, the IR of current TVM."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from types import MappingProxyType

from relayfuzz.backends.relax import (
    drawing,
    functions,
    install,
    module,
    passes,
    runner,
    schedules,
    spelling,
)
from relayfuzz.execute.engine import Engine
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.operators.construct import Construct, constructs_in
from relayfuzz.operators.record import Operator
from relayfuzz.program.backend import Backend, Inexpressible, pass_name
from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Node, Program
from relayfuzz.program.types import TensorType
from relayfuzz.render.repro import Runner
from relayfuzz.render.script import Script


class Relax(Backend):
    name = "Relax"
    versions = "0.25 to 0.27"
    is_current = True
    has_tvmscript = True
    worker_module = "relayfuzz.worker.relax.requests"
    native_source = "relax"
    # Relay's operators reach little here that Relax's own do not.
    source_shares = MappingProxyType({"relax": 8, "torch": 3, "onnx": 4})
    screened_programs = MappingProxyType({"relax": 3, "torch": 1, "onnx": 2})
    language_share = 0.3
    dynamic_share = 0.25

    executors = ("bytecode", "compiled", "fused-bytecode", "fused-compiled", "fused-inlined")
    unfused_executor = "bytecode"
    optional_passes = tuple(passes.PASSES)
    pipelines = runner.PIPELINES
    schedule_primitives = (schedules.INLINE.primitive, *schedules.PRIMITIVES)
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
        *("relax/analysis/", "relax/expr_functor.py", "relax/backend/cpu_generic/", "script/"),
        "s_tir/schedule/",
    )
    converter_folder = "relax/frontend/"
    constructor_folders = ("relax/op/",)
    compute_folders = ("topi/", "relax/transform/legalize_ops/", "relax/backend/")
    shared_computes = tuple(f"relax/transform/legalize_ops/{x}.py" for x in ("common", "binary"))

    def takes(self, op: Operator) -> bool:
        return op.relax is not None or (isinstance(op, Construct) and op.in_relax)

    def require_form(
        self, op: Operator, node: Node, args: Sequence[TensorType], result: TensorType
    ) -> None:
        if not self.takes(op):
            raise Inexpressible(f"Relax has no counterpart of {op.name}")
        if op.relax:
            spelling.spell_node(op, node, node.args, args, result, spelling.Scope())

    def python_names(self, ops: Iterable[Operator], passes: Iterable[str]) -> dict[str, str]:
        own = {op.name: op.name.removeprefix("relax.") for op in ops}
        return {
            **{name: f"relax.op.{path}" for name, path in own.items() if name != path},
            **{name: f"relax.transform.{name}" for name in map(pass_name, passes)},
        }

    def pass_sources(self) -> dict[str, str]:
        return {name: passes.making(name) for name in passes.PASSES}

    def write_module(self, script: Script, case: Case, names: Mapping[str, str]) -> None:
        module.write_module(script, case, names)

    def write_passes(self, script: Script, case: Case) -> None:
        nodes, constructs = case.program.nodes, constructs_in(case.program)
        has_local = any(functions.is_local(op, nodes[name]) for name, op in constructs.items())
        # The vm takes no local function, and no pipeline lifts one.
        lifting = ["LambdaLift"] * (has_local and "LambdaLift" not in case.run.passes)
        for name in [*case.run.passes, *lifting]:
            script.lines += passes.applying(name)

    def runner(
        self, script: Script, run: Run, executor: str, target: str, *, compile_only: bool
    ) -> Runner:
        return runner.running(script, run, executor, target)

    def build_source(self, run: Run, executor: str, target: str) -> str:
        return "\n".join(runner.building("mod", run, executor, target))

    def environment(self) -> Mapping[str, str]:
        return install.environment()

    def draw_run(
        self, rng: Random, program: Program, config: GeneratorConfig, invited: Sequence[str]
    ) -> Run:
        return drawing.draw_run(rng, program, config, invited)

    def serves(self, executor: str, target: str) -> bool:
        # On a GPU the default pipeline fuses and schedules, which these do as for a CPU.
        return target == "llvm" or not executor.startswith("fused-")

    def skip_reasons(self, case: Case, engine: Engine) -> Iterator[str]:
        return passes.misuses(case.run.passes, case.program)

    def precision(self, run: Run) -> str | None:
        return next(filter(None, (passes.PASSES[name].precision for name in run.passes)), None)

    def facts(self, run: Run) -> set[str]:
        return set(passes.facts_of(run.passes))

    def pass_file(self, name: str) -> str | None:
        return passes.file_of(name)

    def host_target(self, cpu: str) -> str:
        return json.dumps({"kind": "llvm", "mcpu": cpu})

    def name_executors(self, failing: Collection[str]) -> str:
        is_fused = len(failing) > 1 and all(name.startswith("fused-") for name in failing)
        return "Relax, fused" if is_fused else super().name_executors(failing)

    def is_set_up(self) -> bool:
        return install.is_installed()

    def set_up(self, version: str | None = None) -> str:
        release = install.release_named(version)
        install.install(release)
        python = install.write_interpreter(release)
        is_default = release == install.newest_installed()
        use = "--tvm upstream runs it. " * is_default + "For --tvm-python or --baseline, it is"
        return f"apache-tvm {release} is ready. {use} {python}"


BACKEND = Relax()
