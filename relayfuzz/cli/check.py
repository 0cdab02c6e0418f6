"""`relayfuzz check`."""

import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from relayfuzz.cli import options
from relayfuzz.errors import BadInput, CannotRun

if TYPE_CHECKING:
    from relayfuzz.check.report import Report


def check(
    model: Annotated[
        Path,
        Argument(
            help="TorchScript, a .pt2, a Python script for Relay or Relax, Relay text or ONNX."
        ),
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
    tvm: options.Tvm = None,
    tvm_python: options.TvmPython = None,
    time_limit: options.TimeLimit = options.TIME_LIMIT,
    no_fast_path: options.NoFastPath = False,
) -> None:
    """Check your own model on every executor, and name the first layer that diverges."""
    from relayfuzz.check.checking import Request, backend_for, check_file
    from relayfuzz.check.formats import kind_of
    from relayfuzz.check.inputs import parsed
    from relayfuzz.cli.display import err, working

    offered, targets = options.backends_of(tvm, tvm_python), options.targets_of(target)
    if out.exists() and not out.is_dir():
        raise BadInput(f"{out}: --out needs a folder")
    kind, given, reports = kind_of(model), [parsed(text) for text in inputs or ()], []
    backend = backend_for(model, kind, offered)
    toolchain = options.toolchain_of(
        tvm_python, time_limit, backend.option, fast_path=not no_fast_path
    )
    if kind == "script":
        err.print(f"relayfuzz runs {model} as Python, to take the modules that it gives to TVM.")
    request = Request(model, kind, given, out, targets, opt_level)
    with closing(check_file(request, toolchain, working)) as checks:
        for report in checks:
            print(json.dumps(report.as_json()), flush=True) if as_json else show(report, out)
            reports.append(report)
    raise Exit(exit_status(reports))


def exit_status(reports: "list[Report]") -> int:
    """Return 1 for a finding, and 0 if all was judged and agrees. Else raise `CannotRun`."""
    if any(report.findings for report in reports):
        return 1
    for report in reports:
        verdict = f"it is {report.verdict}" * (report.verdict != "agree")
        if cause := "; ".join(filter(None, [verdict, report.not_covered])):
            raise CannotRun(f"{report.case} has not passed: {cause}")
    return 0


def show(report: "Report", folder: Path) -> None:
    from rich.text import Text

    from relayfuzz.cli.display import coloured, out, show_engines, show_finding
    from relayfuzz.judge.share import JudgedShare

    verdict = [coloured(report.verdict)]
    if report.findings and report.verdict != report.outputs:
        verdict = [coloured(report.outputs), Text(" as a whole, "), *verdict, Text(" in a layer")]
    out.print(Text.assemble((f"{report.case}: ", "bold"), *verdict))
    out.print(f"  {report.title}")
    show_engines(report.engines)
    out.print(f"  {report.share or JudgedShare()}")
    if place := report.first_divergence:
        out.print(f"  first divergence: {place.name} ({place.op})", style="bold")
    if report.not_covered:
        out.print(Text.assemble("  ", ("not covered: ", "yellow"), report.not_covered))
    for sentence in report.diagnoses:
        out.print(Text.assemble("\n", ("diagnosis: ", "yellow"), sentence))
    for finding, at in report.findings.values():
        out.print()
        if at:
            reach = ", and does not reach the outputs" * (at.reaches_outputs is False)
            out.print(f"In {at.name} ({at.op}){reach}:")
        show_finding(finding, folder)
    out.print()
