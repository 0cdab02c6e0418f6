"""Relay, the IR of TVM up to 0.19."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from types import MappingProxyType
from typing import Any

from relayfuzz.backends.relay import module, passes, runner
from relayfuzz.execute.engine import Engine
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.operators.record import Operator
from relayfuzz.operators.relay import BINDING_WITH_LET, EXECUTORS
from relayfuzz.program.backend import Backend
from relayfuzz.program.case import Case, Run
from relayfuzz.program.graph import Program
from relayfuzz.render.repro import Runner
from relayfuzz.render.script import Script


class Relay(Backend):
    name = "Relay"
    versions = "0.19 or older"
    worker_module = "relayfuzz.worker.relay.requests"
    native_source = "relay"

    executors = EXECUTORS
    exporting_executors = ("exported",)
    """The graph executor, on a library that was written to disk and loaded again."""
    unfused_executor = "graph"
    interpreter = "debug"

    optional_passes = passes.OPTIONAL
    default_rewrites = ("AlterOpLayout", "CanonicalizeCast", "FuseOps")
    config_keys = (passes.NO_VECTORS,)
    required_passes = passes.REQUIRED

    skipped_frames = (
        *("_ffi/", "runtime/", "ir/", "tir/", "te/", "target/", "driver/", "autotvm/"),
        *("relay/build_module.py", "relay/backend/", "relay/expr.py", "relay/op/op.py"),
        "contrib/graph_executor.py",
    )
    compiling_frames = ("ir/transform.py:", "relay/backend/", "relay/build_module.py:build")
    converter_folder = "relay/frontend/"
    constructor_folders = ("relay/op/", "relay/qnn/op/")
    compute_folders = ("topi/",)
    operator_hooks = MappingProxyType(
        {
            "AlterOpLayout": '"FInferCorrectLayout",',
            "values": '"FTVM(?:Compute|QnnCanonicalize)",',
            **dict.fromkeys(["shape", "dtype"], r'add_type_rel\("\w+",'),
        }
    )
    workarounds = passes.WORKAROUNDS
    masking_errors = ("TrailingDbgRecords",)

    has_fast_path = True
    has_unnamed_extents = True
    language_share = 0.12  # The graph executor takes few such programs, and no dynamic one.
    dynamic_share = 0.07

    def takes(self, op: Operator) -> bool:
        return op.in_relay

    def write_module(self, script: Script, case: Case, names: Mapping[str, str]) -> None:
        module.write_module(script, case.program, names)

    def write_passes(self, script: Script, case: Case) -> None:
        prepared = (passes.PREPARED.get(name, [name]) for name in case.run.passes)
        for step in chain.from_iterable(prepared):
            script.lines.append(f"mod = relay.transform.{step}()(relay.transform.InferType()(mod))")

    def runner(
        self, script: Script, run: Run, executor: str, target: str, *, compile_only: bool
    ) -> Runner:
        if compile_only:
            return runner.compiling(executor, target)
        return runner.running(executor, target, script.arguments)

    def preamble(self) -> list[str]:
        # A converter compiles too, to learn a constant's value.
        return ['os.environ["TOPHUB_LOCATION"] = "NONE"  # No downloaded tuning logs.']

    def draw_run(
        self, rng: Random, program: Program, config: GeneratorConfig, invited: Sequence[str]
    ) -> Run:
        # Only level 4 combines three or more similar branches from one value.
        branches = Counter((node.op, node.args[:1]) for node in program.nodes.values())
        highest = 40 if max(branches.values()) >= 3 else 3
        (opt_level,) = rng.choices([0, 1, 2, 3, 4], [1, 1, 3, 12, highest])
        count = rng.randint(1, 2) if rng.random() < 0.15 else 0
        incompatible = {
            name
            for op in program.ops
            for name in program.frontend.operators[op].incompatible_passes
        }
        fitting = [name for name in self.optional_passes if name not in incompatible]
        chosen = tuple(rng.sample(fitting, count))
        if config.passes:
            aimed = [name for name in config.passes if name in fitting]
            chosen = tuple(dict.fromkeys([*rng.sample(aimed, len(aimed)), *chosen]))
            opt_level = max(opt_level, 3)  # The last of the default rewrites starts there.
        executors = self.all_executors if rng.random() < 0.02 else self.executors
        host_cpu = rng.random() < 0.25
        return Run(self, config.targets, executors, opt_level, chosen, host_cpu=host_cpu)

    def skip_reasons(self, case: Case, engine: Engine) -> Iterator[str]:
        if engine.executor == "vm" and engine.opt_level == 0:
            yield "the vm needs an opt level of 1 or more"
        executor = "graph" if engine.executor == "exported" else engine.executor
        for op in map(case.program.frontend.operators.__getitem__, case.program.ops):
            if executor not in op.executors:
                yield f"the {executor} executor does not take {op.name}"
            if engine.opt_level < op.least_opt_level:
                yield f"{op.name} needs an opt level of {op.least_opt_level} or more"
            for step in (step for step in case.run.passes if step in op.incompatible_passes):
                yield f"the pass {step} does not take {op.name}"

    def context(self, run: Run) -> dict[str, Any]:
        # FastMath gives up accuracy by design, so its results cannot be judged.
        disabled = run.disabled_passes + ("FastMath",) * (run.opt_level >= 4)
        return super().context(replace(run, disabled_passes=disabled))

    def host_target(self, cpu: str) -> str:
        return f"llvm -mcpu={cpu}"

    def facts(self, run: Run) -> set[str]:
        return {"a pass brought in let"} if set(run.passes) & set(BINDING_WITH_LET) else set()

    def without_pass(self, case: Case, name: str) -> Case:
        if name == "tir.VectorizeLoop":  # It must run, if only to make vector loops serial.
            return case.with_run(config={**case.run.config, passes.NO_VECTORS: True})
        return super().without_pass(case, name)


BACKEND = Relay()
