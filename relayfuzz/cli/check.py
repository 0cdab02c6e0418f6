"""`relayfuzz check`."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from relayfuzz.cli import options
from relayfuzz.errors import BadInput, CannotRun

if TYPE_CHECKING:
    from relayfuzz.check.report import Report


def check(
    model: Annotated[
        Path, Argument(help="TorchScript, a Python script that builds Relay, Relay text or ONNX.")
    ],
    inputs: Annotated[
        list[str] | None,
        Option(
            "--input",
            metavar="[NAME=]SPEC",
            help="Once for each input: 1x3x224x224:float32, or FILE.npy.",
        ),
    ] = None,
    out: Annotated[Path, options.path("DIR", "Each finding goes to DIR/findings/.")] = Path(
        "reports/check"
    ),
    as_json: options.Json = False,
    opt_level: Annotated[
        int | None, Option(min=0, max=4, help="[default: 3, or a script's own]")
    ] = None,
    target: options.Targets = None,
    tvm_python: options.TvmPython = None,
    time_limit: options.TimeLimit = options.TIME_LIMIT,
    no_fast_path: options.NoFastPath = False,
) -> None:
    """Check your own model on every executor, and name the first layer that diverges."""
    from relayfuzz.check.formats import kind_of
    from relayfuzz.check.inputs import parsed
    from relayfuzz.check.loading import libraries_for, load_models
    from relayfuzz.check.model_check import ModelCheck
    from relayfuzz.check.workspace import Workspace
    from relayfuzz.cli.display import err, working
    from relayfuzz.execute.worker import Worker

    toolchain, targets = (
        options.toolchain_of(tvm_python, time_limit, fast_path=not no_fast_path),
        options.targets_of(target),
    )
    if out.exists() and not out.is_dir():
        raise BadInput(f"{out}: --out needs a folder")
    kind, given, reports = kind_of(model), [parsed(text) for text in inputs or ()], []
    with (
        tempfile.TemporaryDirectory(prefix="relayfuzz-") as scratch,
        Worker(toolchain, libraries_for(model, kind)) as worker,
    ):
        for name in targets:
            worker.require(name)
        workspace = Workspace(worker, Path(scratch))
        if kind == "script":
            err.print(
                f"relayfuzz runs {model} as Python, to take the modules that it gives to TVM."
            )
        with working(f"Reading {model}"):
            loaded_models = load_models(workspace, model, kind, given)
        for loaded_model in loaded_models:
            level = loaded_model.run.opt_level if opt_level is None else opt_level
            run = replace(
                loaded_model.run, targets=targets or loaded_model.run.targets, opt_level=level
            )
            report = ModelCheck(workspace, replace(loaded_model, run=run), out, working).run()
            print(json.dumps(report.as_json()), flush=True) if as_json else show(report, out)
            reports.append(report)
    raise Exit(exit_status(reports))


def exit_status(reports: "list[Report]") -> int:
    """Return 1 for a finding, and 0 if all was judged and agrees. Else raise `CannotRun`."""
    if any(report.findings for report in reports):
        return 1
    for report in reports:
        if cause := report.not_covered if report.verdict == "agree" else f"it is {report.verdict}":
            raise CannotRun(f"{report.case} has not passed: {cause}")
    return 0


def show(report: "Report", folder: Path) -> None:
    from rich.text import Text

    from relayfuzz.check.share import JudgedShare
    from relayfuzz.cli.display import coloured, out, show_engines, show_finding

    out.print(Text.assemble((f"{report.case}: ", "bold"), coloured(report.verdict)))
    out.print(f"  {report.title}")
    show_engines(report.engines)
    out.print(f"  {report.share or JudgedShare()}")
    if place := report.first_divergence:
        out.print(f"  first divergence: {place.name} ({place.op})", style="bold")
    for sentence in report.diagnoses:
        out.print(Text.assemble("\n", ("diagnosis: ", "yellow"), sentence))
    for finding, _ in report.findings.values():
        out.print()
        show_finding(finding, folder)
    out.print()
