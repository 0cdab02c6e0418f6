"""Holds `check` against running TVM directly, on the node tests that the onnx package ships.

    python -m benchmarks.onnx_node_tests [--tvm upstream] [--executor NAME] [--every 10] [--only RE]

Each test is checked with its stored inputs, through the importer and the judge that `check` uses,
on one executor and with nothing shrunk or filed. Then the same executor runs the test's own file,
and its results are compared with the stored ones. Both halves are kept in `--cache`, so a later
run does only what `--again` names.
"""

import json
import re
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import typer

from benchmarks.onnx_direct import Example, all_examples, run_directly
from relayfuzz.check.inputs import InputOption
from relayfuzz.check.onnx_models import import_onnx
from relayfuzz.check.whole import judge_whole
from relayfuzz.check.workspace import Workspace
from relayfuzz.errors import BadInput
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.program.backend import backend_named
from relayfuzz.program.case import Run
from relayfuzz.program.tensors import NUMPY_DTYPES
from relayfuzz.worker.cache import cache_folder

EXECUTORS = {"relay": "vm", "upstream": "bytecode"}
"""For each TVM, an executor that takes dynamic shapes and control flow."""
MATCHING = {
    "pass": "agree",
    "declined": "unsupported",
    "raises": "crash",
    "differs": "wrong-result",
    "not run": "not covered",
}
"""The verdict that says the same as each result of a direct run."""


@dataclass(frozen=True)
class Row:
    """What the two ways make of one test."""

    name: str
    direct: str
    error: str
    verdict: str
    cause: str


@dataclass(frozen=True)
class Reason:
    """Why the two ways differ on some tests. The reasons were model-labelled."""

    direct: str
    verdict: str
    pattern: str
    """A regular expression that is found in the test's name or in its direct error."""
    text: str

    def explains(self, row: Row) -> bool:
        is_same = (row.direct, row.verdict) == (self.direct, self.verdict)
        return is_same and bool(re.search(self.pattern, f"{row.name} {row.error}"))


REASONS = [
    Reason(
        "raises", "unsupported", "cannot handle ShapeExpr|k must be a constant",
        "The converter declines it on purpose, in words that the direct run does not know.",
    ),
    Reason(
        "raises", "unsupported", "tri[lu]_zero",
        "Relay takes an extent of 0 for an unknown one, and then declines the dynamic shape.",
    ),
    Reason(
        "declined", "crash", "gridsample.*(linear|cubic) is not supported",
        "The converter does not know opset 20's names for modes that TVM has. A kernel asserts.",
    ),
    Reason(
        "raises", "wrong-result", "dft_axis |antialias",
        "LLVM rejects the kernel. check gets past that, and finds wrong values behind it.",
    ),
    Reason(
        "differs", "crash", "resize_.*sizes_nearest",
        "TVM computes a wrong shape. In the runs of check, it was too large to allocate.",
    ),
    Reason(
        "pass", "wrong-result", "gelu_tanh_1",
        "The converter ignores `approximate`. The error is within the stored test's 0.1%.",
    ),
    Reason(
        "pass", "wrong-result", "adam_multiple",
        "The converter's default `epsilon` is the stored test's 0.01, and ONNX's is 1e-6.",
    ),
    Reason(
        "differs", "agree", "test_mish",
        "One element in 10,000 is off by 6e-7, which rounding in log(1 + exp(x)) allows.",
    ),
    Reason(
        "differs", "agree", "qlinearmatmul_.D_int8",
        "The stored output wraps around, where the specification and TVM saturate.",
    ),
    Reason(
        "differs", "agree", "maxunpool_export_with_output_shape",
        "The references disagree on just the 8 elements of 25 that differ, which go unjudged.",
    ),
    Reason("differs", "inconclusive", "bernoulli|training_dropout", "Its result is random."),
    Reason(
        "differs", "inconclusive", "roialign_mode_max",
        "The record leaves RoiAlign's mode `max` unjudged.",
    ),
    Reason(
        "pass", "inconclusive", "convtranspose_output_shape",
        "The record leaves this use of `output_shape` unjudged.",
    ),
    Reason(
        "pass", "inconclusive", "gridsample_volumetric_nearest|identical_boxes",
        "Ties decide most of the result.",
    ),
    Reason(
        "pass", "not covered", "test_mvn ",
        "ONNX's strict inference fails on the node, so no program holds it.",
    ),
]  # fmt: skip


def run_check(workspace: Workspace, example: Example, executor: str) -> tuple[str, str]:
    """Return the verdict of `check` on a test, and its cause. `not covered` stands for any gap."""
    run = Run(workspace.worker.toolchain.backend, executors=(executor,))
    plain = {name: x for name, x in example.tensors.items() if x.dtype.name in NUMPY_DTYPES}
    given = [InputOption(x.shape, x.dtype.name, x, name) for name, x in plain.items()]
    try:
        model = import_onnx(workspace, example.path, given, run)
    except BadInput as refusal:
        return "refused", str(refusal).removeprefix(f"{example.path}: ")
    del model.translations[1:]  # A direct run has only the stored inputs.
    report, suspects = judge_whole(workspace.worker, model)
    for failure in (suspect.failure for suspect in suspects):
        cause = failure.crash.message if failure.crash else failure.symptom.detail
        return failure.symptom.steady.kind, cause
    if not model.file or (report.not_covered and report.verdict == "agree"):
        return "not covered", report.not_covered
    return report.verdict, report.title


def measured(
    tvm: str, executor: str, examples: list[Example], cache: Path, again: str
) -> list[Row]:
    """Return a row for each test, from the cache where it has one."""
    cache.parent.mkdir(parents=True, exist_ok=True)
    kept = json.loads(cache.read_text()) if cache.exists() else {"direct": {}, "check": {}}
    with (
        tempfile.TemporaryDirectory() as scratch,
        Worker(Toolchain(backend=backend_named(tvm)), ["onnx"]) as worker,
    ):
        workspace = Workspace(worker, Path(scratch))
        halves = {
            "direct": lambda example: run_directly(worker, example, executor),
            "check": lambda example: run_check(workspace, example, executor),
        }
        try:
            for half, run in halves.items():
                for example in examples:
                    if example.name not in kept[half] or again in (half, "both"):
                        kept[half][example.name] = run(Example(example.name))
        finally:
            cache.write_text(json.dumps(kept))
    return [Row(x.name, *kept["direct"][x.name], *kept["check"][x.name]) for x in examples]


def print_table(rows: list[Row]) -> None:
    counts = Counter((row.direct, row.verdict) for row in rows)
    verdicts = list(dict.fromkeys([*MATCHING.values(), *sorted(row.verdict for row in rows)]))
    print(f"| directly | {' | '.join(verdicts)} |\n{'| --- ' * (len(verdicts) + 1)}|")
    for direct in MATCHING:
        print(f"| {direct} | {' | '.join(str(counts[direct, v] or '') for v in verdicts)} |")
    print(f"\n{sum(counts[pair] for pair in MATCHING.items())} of {len(rows)} match.")


def print_differences(rows: list[Row]) -> None:
    grouped: dict[str, list[Row]] = defaultdict(list)
    for row in (row for row in rows if row.verdict != MATCHING[row.direct]):
        grouped[next((reason.text for reason in REASONS if reason.explains(row)), "")].append(row)
    for reason in (reason.text for reason in REASONS if reason.text in grouped):
        names = ", ".join(row.name.removeprefix("test_") for row in grouped[reason])
        print(f"\n{len(grouped[reason])}: {reason}\n{names}")
    print(f"\n{len(grouped[''])} unexplained")
    for row in grouped[""]:
        print(f"{row.name}: {row.direct} ({row.error:.100}), {row.verdict} ({row.cause:.200})")


def main(
    tvm: str = "relay",
    executor: str = "",
    every: int = 1,
    only: str = "",
    cache: Path = cache_folder() / "onnx-node-tests",  # noqa: B008
    again: str = "check",
) -> None:
    """`--again` is `check`, `direct`, `both` or `none`."""
    executor = executor or EXECUTORS[tvm]
    examples = [example for example in all_examples() if re.search(only, example.name)][::every]
    rows = measured(tvm, executor, examples, cache / f"{tvm}-{executor}.json", again)
    print_table(rows)
    print_differences(rows)


if __name__ == "__main__":
    typer.run(main)
