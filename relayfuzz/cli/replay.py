"""`relayfuzz replay`."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from relayfuzz.cli import options
from relayfuzz.errors import CannotRun

if TYPE_CHECKING:
    from relayfuzz.campaign.replaying import Replayed


def replay(
    cases: Annotated[list[Path], Argument(help="Case files, or folders of them.")],
    as_json: options.Json = False,
    junit: Annotated[Path | None, options.path("FILE", "Write a JUnit XML report.")] = None,
    jobs: options.Jobs = None,
    target: options.Targets = None,
    tvm: options.Tvm = options.DEFAULT_TVM,
    tvm_python: options.TvmPython = None,
    time_limit: options.TimeLimit = options.TIME_LIMIT,
    no_fast_path: options.NoFastPath = False,
) -> None:
    """Run saved cases again."""
    from relayfuzz.campaign.replaying import replay_all
    from relayfuzz.cli.display import err, out
    from relayfuzz.report.junit import junit_xml, require_replaceable
    from relayfuzz.store.folders import make_folder
    from relayfuzz.store.records import SEVERITY

    if junit:
        require_replaceable(junit)
    paths = [path for case in cases for path in case_files(case)]
    toolchain = options.toolchain_of(tvm_python, time_limit, tvm, fast_path=not no_fast_path)
    targets = options.targets_of(target)
    verdicts: Counter[str] = Counter()
    rows, status = [], 0
    for path, done in replay_all(paths, toolchain, targets, jobs or options.cores()):
        if isinstance(done, Exception):
            err.print(f"error: {done}")
            status = max(status, done.exit_status)
            rows.append((str(path), "error", str(done)))
        else:
            print(json.dumps(done.as_json()), flush=True) if as_json else show(done)
            status = max(
                status, CannotRun.exit_status if done.limit_met else done.verdict in SEVERITY
            )
            rows.append((str(path), "error" if done.limit_met else done.verdict, done.title))
        verdicts[rows[-1][1]] += 1
    if len(paths) > 1 and not as_json:
        out.print(
            f"{len(paths)} cases: {', '.join(f'{n} {word}' for word, n in verdicts.most_common())}"
        )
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


def show(done: "Replayed") -> None:
    from rich.text import Text

    from relayfuzz.cli.display import coloured, out, show_differences, show_engines, show_upstream

    out.print(Text.assemble((f"{done.case}: ", "bold"), coloured(done.verdict)))
    out.print(f"  {done.title}")
    show_engines(done.engines)
    show_differences(done.differences)
    show_upstream(done.upstream, done.upstream_remark)
    out.print()
