"""relayfuzz inside your own pytest suite: a Hypothesis strategy, and assertions on its cases."""

import atexit
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from hypothesis import note, reject
from hypothesis import strategies as st
from hypothesis.control import currently_in_test_context

from relayfuzz.casefile.dump import dump_case
from relayfuzz.errors import BadInput, CannotRun, known
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.strategy import cases_for
from relayfuzz.judge.judging import judge
from relayfuzz.judge.outputs import wrong_aspect
from relayfuzz.judge.verdict import is_enough
from relayfuzz.operators import operators_of
from relayfuzz.program.case import TARGETS, Case
from relayfuzz.program.frontend import DEFAULT_SOURCE, FRONTENDS, frontend_named
from relayfuzz.program.graph import MAX_NODES
from relayfuzz.program.tensors import DTYPES, Array
from relayfuzz.reference.expectation import Reference
from relayfuzz.render.names import identifiers
from relayfuzz.render.script import module_script
from relayfuzz.triage.title import summary_of, title_of

__all__ = ["Case", "assert_agrees", "assert_computes", "cases"]


def cases(
    *,
    source: str = DEFAULT_SOURCE,
    ops: Iterable[str] = (),
    dtypes: Iterable[str] = DTYPES,
    targets: Iterable[str] = ("llvm",),
    max_nodes: int = 12,
) -> st.SearchStrategy[Case]:
    """Return a strategy for valid programs with their inputs. Any `ops` make up about half of each.

    Hypothesis shrinks a failure to a few nodes; `relayfuzz shrink` takes it the rest of the way.
    """
    known("source", [source], FRONTENDS)
    if not 1 <= max_nodes <= MAX_NODES // 2:
        raise BadInput(f"max_nodes must be from 1 to {MAX_NODES // 2}, not {max_nodes}")
    config = GeneratorConfig(
        source,
        known("operator", ops, operators_of(source)),
        known("dtype", dtypes, DTYPES),
        known("target", targets, TARGETS) or ("llvm",),
        frontend_named(source).backends[0],
        max_nodes=max_nodes,
        leaves_domain=False,
    )
    return cases_for(config)


def assert_agrees(
    case: Case, *, ignore: Sequence[str] = (), tvm_python: str | Path | None = None
) -> None:
    """Assert that every executor gives what the reference allows. TVM runs in another process.

    `ignore` holds regular expressions for the titles of bugs that you know of. Differences in
    undefined behaviour never fail, and Hypothesis draws again if little could be judged.
    """
    __tracebackhide__ = True
    judgement = judge(worker_for(Path(tvm_python) if tvm_python else None), case)
    for failure in judgement.failures:
        title = title_of(failure)
        if failure.symptom.kind != "undefined" and not any(re.search(p, title) for p in ignore):
            raise AssertionError(f"{title}\n\n{as_file(failure.case)}")
    if limit := judgement.limit_met:
        raise CannotRun(f"the case could not be judged: {limit}")
    if judgement.verdict != "agree" and not judgement.failures:
        leave_unjudged(f"it is {judgement.verdict}: {summary_of(judgement)}")


def assert_computes(case: Case, run: Callable[[Any, dict[str, Array]], Any]) -> None:
    """Assert that `run(mod, inputs)` gives what the reference allows, for each set of inputs.

    `mod` is the case as an IRModule, built in this process, for your own pass or backend. `run`
    returns one tensor, or a sequence of them where the program has several outputs.
    """
    __tracebackhide__ = True
    if currently_in_test_context():
        note(as_file(case))
    script, names, masks = module_script(case), identifiers(case.program), []
    for variant, program in enumerate(case.variants):
        namespace: dict[str, Any] = {"data": script.data, "__name__": "case"}
        exec("\n".join([*script.imports, *script.lines]), namespace)  # `run` may change `mod`.
        result = run(
            namespace["mod"], {names[name]: x.copy() for name, x in program.inputs.items()}
        )
        results = [result] if hasattr(result, "shape") else list(result)
        if len(results) != len(program.outputs):
            raise AssertionError(f"{len(results)} outputs, where {len(program.outputs)} are right")
        reference = Reference(program)
        masks += [reference.outputs[name].judged for name in program.outputs]
        for name, tensor in zip(program.outputs, results, strict=True):
            x = np.asarray(tensor.numpy() if hasattr(tensor, "numpy") else tensor)
            if not wrong_aspect(reference.outputs[name], x):
                continue
            if aspect := wrong_aspect(expected := reference.with_full_tolerance(name, [x]), x):
                raise AssertionError(
                    f"wrong {aspect} in {name} ({program.nodes[name].op}), input set {variant}\n"
                    f"expected: {expected.native!r}\nactual: {x!r}"
                )
    if not is_enough(sum(int(mask.sum()) for mask in masks), sum(mask.size for mask in masks)):
        leave_unjudged("rounding, NaN or undefined behaviour decides most output elements")


def leave_unjudged(reason: str) -> None:
    """Have Hypothesis draw another case. Outside Hypothesis, raise `CannotRun`."""
    if currently_in_test_context():
        reject()
    raise CannotRun(f"the case could not be judged: {reason}")


def as_file(case: Case) -> str:
    return (
        f"Save this as case.yaml for `relayfuzz replay` or `relayfuzz shrink`:\n{dump_case(case)}"
    )


@cache
def worker_for(python: Path | None) -> Worker:
    """Return one worker for the whole test run, as TVM takes seconds to import."""
    worker = Worker(Toolchain(python))
    atexit.register(worker.__exit__)
    return worker
