"""`relayfuzz replay`."""

import json
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from relayfuzz.cli import options
from relayfuzz.errors import CannotRun

if TYPE_CHECKING:
    from relayfuzz.campaign.replaying import Replayed

FEW = 12
"""The number of cases up to which each is printed in full."""
CHANGES = {"worse": "worse", "fixed": "fixed", "same": "as before"}


def replay(
    cases: Annotated[list[Path], Argument(help="Case files, or folders of them.")],
    as_json: options.Json = False,
    junit: Annotated[Path | None, options.path("FILE", "Write a JUnit XML report.")] = None,
    known: options.KnownFolders = None,
    baseline: options.Baseline = None,
    out: Annotated[
        Path | None, options.path("DIR", "Record the verdicts here, for a later --known DIR.")
    ] = None,
    jobs: options.Jobs = None,
    target: options.Targets = None,
    tvm: options.Tvm = None,
    tvm_python: options.TvmPython = None,
    time_limit: options.TimeLimit = options.TIME_LIMIT,
    no_fast_path: options.NoFastPath = False,
) -> None:
    """Run saved cases again."""
    from relayfuzz.campaign.gate import Record
    from relayfuzz.campaign.replaying import replay_all
    from relayfuzz.cli import display
    from relayfuzz.report.junit import junit_xml, require_replaceable
    from relayfuzz.store.folders import make_folder
    from relayfuzz.store.writing import open_store
    from relayfuzz.triage.baseline import SURE

    if junit:
        require_replaceable(junit)
    paths = [path for case in cases for path in case_files(case)]
    toolchain = options.toolchain_of(
        tvm_python, time_limit, tvm, fast_path=not no_fast_path, baseline=baseline
    )
    targets, record = options.targets_of(target), Record.of(known) if known else None
    rows: list[tuple[str, str, str, str | None]] = []
    changes, status = Counter[str | None](), 0
    with open_store(out) if out else nullcontext() as store:
        jobs, tries = jobs or options.cores(), SURE if out else 1
        for path, done in replay_all(paths, toolchain, targets, jobs, record, tries):
            if isinstance(done, Exception):
                display.err.print(f"error: {done}")
                status = max(status, done.exit_status)
                rows.append((str(path), "error", str(done), "error"))
                continue
            print(json.dumps(done.as_json()), flush=True) if as_json else show(done, len(paths))
            status = max(status, CannotRun.exit_status if done.limit_met else done.counts)
            verdict = "error" if done.limit_met else done.verdict
            rows.append((str(path), verdict, done.title, done.junit_tag))
            changes[done.change] += 1
            if store and not done.limit_met:
                with store.transaction():
                    store.add_replay(done.checksum, done.engines)
    if not as_json:
        show_summary(Counter(row[1] for row in rows), changes)
    if junit:
        make_folder(junit.parent)
        junit.write_bytes(junit_xml(rows))
    raise Exit(int(status))


def case_files(path: Path) -> list[Path]:
    """Return the case files under a folder, or else the path itself.

    So a folder with no case is refused along with any other bad file.
    """
    found = sorted(p for p in path.rglob("*") if p.suffix in (".yaml", ".yml") and p.is_file())
    shown = [p for p in found if not any(n.startswith(".") for n in p.relative_to(path).parts)]
    return shown or [path]


def show(done: "Replayed", cases: int) -> None:
    """Print a result, in full if it is one of few cases or has got worse, and else in one line.

    Against a baseline, one of many cases that has not changed is only counted.
    """
    from rich.text import Text

    from relayfuzz.cli.display import coloured, out, show_differences, show_engines, show_upstream

    heading = Text.assemble((f"{done.case}: ", "bold"), coloured(done.verdict))
    if done.change:
        heading.append_text(Text.assemble(", ", coloured(CHANGES[done.change])))
    if cases <= FEW or done.change == "worse":
        out.print(heading)
        out.print(f"  {done.title}")
        show_engines(done.engines)
        show_differences(done.differences)
        show_upstream(done.upstream, done.upstream_remark)
        out.print()
    elif done.change != "same" or done.limit_met:
        title = "" if done.verdict == "agree" else f": {done.title}"
        out.print(heading, title, f" (current TVM: {done.upstream})" * bool(done.upstream), sep="")


def show_summary(verdicts: Counter[str], changes: Counter[str | None]) -> None:
    from relayfuzz.cli.display import out

    if verdicts.total() > 1:
        counts = ", ".join(f"{count} {word}" for word, count in verdicts.most_common())
        out.print(f"{verdicts.total()} cases: {counts}")
        if any(changes):
            counts = ", ".join(f"{changes[change]} {word}" for change, word in CHANGES.items())
            out.print(f"Against the baseline: {counts}")
