"""Verdicts and findings on the terminal. Text from a case or from TVM is never markup."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from rich.console import Console
from rich.text import Text

from relayfuzz.report.command import filing_command
from relayfuzz.store.known import Known, shipped_link
from relayfuzz.store.records import EngineRow, Entry, Finding, Results

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

COLOURS = {
    **dict.fromkeys(["wrong-result", "nondeterministic", "wrong", "reproduces"], "red"),
    **dict.fromkeys(["crash", "hang"], "magenta"),
    **dict.fromkeys(["agree", "ok", "fixed"], "green"),
    "worse": "red",
    "undefined": "yellow",
}


def coloured(word: str, width: int = 0) -> Text:
    return Text(word.ljust(width), style=COLOURS.get(word, "dim"))


def duration(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))


@contextmanager
def working(message: str) -> Iterator[None]:
    """Show a spinner and a clock during the block, or one plain line if there is no terminal."""
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    if not err.is_terminal:
        err.print(f"{message} ...")
    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as progress:
        progress.add_task(message)
        yield


def show_engines(engines: Sequence[EngineRow]) -> None:
    names = [f"{row['executor']}/{row['target']}/{row['opt_level']}" for row in engines]
    width = max([16, *map(len, names)])
    for name, row in zip(names, engines, strict=True):
        note = "; ".join(filter(None, ["simulated" * row["simulated"], row["note"]]))
        out.print(Text.assemble(f"  {name:{width}} ", coloured(row["status"], 9), note))


def show_differences(rows: Sequence[Sequence[str]]) -> None:
    if len(rows) > 1:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        out.print()
        for row in rows:
            line = "  ".join(map(str.ljust, row, widths))
            out.print(f"  {line.rstrip()}", style="bold" if row is rows[0] else "")


def show_upstream(state: str | None, remark: str = "", indent: int = 2) -> None:
    if state:
        out.print(
            Text.assemble(" " * indent, "current TVM: ", coloured(state), remark and f": {remark}")
        )


def show_filing(finding: Finding, folder: Path, indent: int = 2) -> None:
    show_upstream(finding.upstream, indent=indent)
    if link := shipped_link(finding):
        out.print(f"{'':{indent}}reported already: {link}", style="dim")
    if command := filing_command(finding, folder):
        out.print(f"{'':{indent}}to file it: {command}", style="dim")


def show_finding(finding: Finding, folder: Path) -> None:
    out.print(Text.assemble(coloured(finding.kind), f": {finding.title}"))
    show_engines(finding.engines)
    show_differences(finding.differences)
    if finding.fails_when:
        out.print(f"  fails when: {'; '.join(finding.fails_when)}")
    if finding.is_bug:
        out.print(f"  place in TVM: {finding.location or 'unknown'}")
    if finding.guilty_pass:
        out.print(f"  guilty pass: {finding.guilty_pass}")
    out.print(f"  operators: {len(finding.ops)}, in {folder / finding.dir}")
    if finding.is_private:
        kept = folder / finding.private_dir
        out.print(f"  It needs your own values. They are in {kept}, and not in the report.")
    show_filing(finding, folder)


def show_results(results: Results, known: Known, folder: Path) -> None:
    tally = results.tally
    out.print(results.name, style="bold")
    if tally["programs"]:
        out.print(
            f"{tally['programs']:,.0f} programs in {duration(tally['seconds'])} "
            f"({duration(tally['cpu_seconds'])} of CPU): {tally['operators_checked']:,.0f} "
            f"operators checked, of {len(results.counts('op'))} kinds"
        )
        verdicts = sorted(results.counts("verdict").items(), key=lambda pair: -pair[1])
        words = {"compiled": "compiled but not run"}
        out.print(", ".join(f"{count:,} {words.get(word, word)}" for word, count in verdicts))
    if results.expected_errors:
        out.print("\nErrors by which TVM declines a program, with how often:", style="bold")
    for error in results.expected_errors:
        line = "{count:7,}  {tvm}, {stage}, {place}: {reason}".format(**error)
        out.print(line, style="dim")
    statuses = Counter(known.status(entry.finding) for entry in results.entries)
    others = f", {statuses['fixed']} fixed" if statuses["fixed"] else ""
    out.print(f"\nFindings: {len(results.entries)} ({statuses['new']} new{others})", style="bold")
    for entry in known.in_order(results.entries):
        show_entry(entry, known.status(entry.finding), folder)
    for notice in results.notices:
        out.print(notice, style="yellow")


def show_entry(entry: Entry, status: str, folder: Path) -> None:
    """Print a finding as an item of a campaign's list."""
    finding, indent = entry.finding, 21
    word = Text(status.ljust(6), style="bold") if status == "new" else coloured(status, 6)
    out.print(Text.assemble(word, " ", coloured(finding.kind, 13), f" {finding.title}"))
    if finding.location:
        out.print(f"{'':{indent}}at {finding.location}")
    is_there = (folder / entry.dir).exists()
    where = folder / entry.dir if is_there else "deleted; it is written again when next met"
    out.print(f"{'':{indent}}{where}  (hits: {entry.hits})", style="dim")
    # A filing command for the other findings would only lengthen the list.
    if is_there and finding.upstream == "reproduces":
        show_filing(finding, folder, indent)
    else:
        show_upstream(finding.upstream, indent=indent)
