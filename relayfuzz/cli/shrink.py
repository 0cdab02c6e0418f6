"""`relayfuzz shrink`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from relayfuzz.cli import options
from relayfuzz.errors import CannotRun


def shrink(
    case: Annotated[Path, Argument(help="A case file that fails.")],
    out: Annotated[Path, options.path("DIR", "Each finding goes to DIR/findings/.")],
    target: options.Targets = None,
    tvm: options.Tvm = None,
    tvm_python: options.TvmPython = None,
    time_limit: options.TimeLimit = options.TIME_LIMIT,
    no_fast_path: options.NoFastPath = False,
) -> None:
    """Make a failing case minimal, and write its script and report."""
    from relayfuzz.campaign.filing import file_failure
    from relayfuzz.campaign.gate import checksum_of
    from relayfuzz.casefile.load import load_case
    from relayfuzz.cli import display
    from relayfuzz.execute.worker import Worker, on_one_backend
    from relayfuzz.judge.judging import judge
    from relayfuzz.store.writing import open_store
    from relayfuzz.triage.evidence import engine_rows
    from relayfuzz.triage.reduction import Unconfirmed
    from relayfuzz.triage.title import summary_of

    toolchain = options.toolchain_of(tvm_python, time_limit, tvm, fast_path=not no_fast_path)
    targets = options.targets_of(target)
    toolchain, loaded = on_one_backend(toolchain, load_case(case))
    with Worker(toolchain, loaded.program.frontend.libraries) as worker:
        with display.working(f"Running {case}"):
            loaded = loaded.with_run(targets=targets or loaded.run.targets)
            judgement = judge(worker, loaded)
        if judgement.limit_met:
            raise CannotRun(f"{case} could not be judged: {judgement.limit_met}")
        if not judgement.failures:
            display.out.print(f"Nothing to shrink. {judgement.verdict}: {summary_of(judgement)}")
        unconfirmed = []
        for failure in judgement.failures:
            with display.working(f"Shrinking a {failure.symptom.kind} case"):
                try:
                    finding = file_failure(worker, failure, out)
                except Unconfirmed as reason:
                    unconfirmed.append(f"a failure could not be pinned down: {reason}")
                    continue
            display.show_finding(finding, out)
    if len(unconfirmed) < len(judgement.failures):  # So that `replay --known` knows the case.
        with open_store(out) as store, store.transaction():
            store.add_replay(checksum_of(loaded), engine_rows(judgement))
    if unconfirmed and len(unconfirmed) == len(judgement.failures):
        raise CannotRun(unconfirmed[0])
    for reason_text in unconfirmed:
        display.err.print(f"Besides, {reason_text}")
    raise Exit(1 if judgement.failures else 0)
