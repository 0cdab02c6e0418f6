"""`relayfuzz status`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit

from relayfuzz.cli import options

if TYPE_CHECKING:
    from relayfuzz.store.known import Known
    from relayfuzz.store.records import Entry, Results


def status(
    folder: Annotated[Path, Argument(metavar="DIR", help="A campaign's folder.")],
    as_json: options.Json = False,
    known: options.KnownFolders = None,
) -> None:
    """Show what a campaign has found so far."""
    from relayfuzz.campaign.baselines import known_from
    from relayfuzz.campaign.migration import read_identified
    from relayfuzz.store.exit_status import exit_status, require_checked
    from relayfuzz.store.records import Results

    builds, known_bugs = read_identified(folder), known_from(known)
    whole = Results.summed(builds)
    entries = known_bugs.in_order(whole.entries)
    if as_json:
        findings = [entry_json(entry, known_bugs) for entry in entries]
        apart = [{"id": r.build, "name": r.name, **totals(r)} for r in builds]
        print(json.dumps({**totals(whole), "findings": findings, "builds": apart}))
    else:
        from relayfuzz.cli.display import show_results

        for results in builds:
            show_results(results, known_bugs, folder)
    if not whole.entries and not whole.queue:
        require_checked(whole.tally)
    # What waited or was lost on an earlier build is no part of how the latest one stands.
    latest = replace(Results.summed(builds[-1:]), entries=whole.entries)
    raise Exit(exit_status(latest, known_bugs))


def totals(results: "Results") -> dict[str, Any]:
    tally = results.tally
    counts = (
        "programs",
        "operators_checked",
        "screened_programs",
        "screened_operators",
        "adopted",
        "elements",
        "judged_elements",
        "faults",
        "unconfirmed",
        "unproven",
        "dropped",
        "newly_declined",
        "audited_jobs",
        "fast_path_differed",
    )
    return {
        **{name: int(tally[name]) for name in counts},
        **{name: round(tally[name], 2) for name in ("seconds", "cpu_seconds", "shrink_seconds")},
        "inconclusive": int(tally["verdict:inconclusive"]),
        "waiting": results.waiting,
        "expected_errors": results.expected_errors,
        "left_out": sorted(results.counts("lacking")),
    }


def entry_json(entry: "Entry", known: "Known") -> dict[str, Any]:
    from relayfuzz.store.known import shipped_link

    finding = entry.finding
    bug, place = None if known.is_new(finding) else known.match(finding), finding.location
    shown = (
        "id",
        "kind",
        "title",
        "source",
        "ops",
        "upstream",
        "key",
        "blamed",
        "guilty_pass",
        "rate",
        "labels",
        "fixed",
    )
    return {
        **{name: getattr(finding, name) for name in shown},
        "simulated": finding.is_simulated,
        "nodes": len(finding.ops),
        "hits": entry.hits,
        "dir": entry.dir,
        "new": known.is_new(finding),
        "known_as": bug.id if bug else None,
        "regression": finding.is_regression if finding.baseline else None,
        "location": place and {"file": place.file, "function": place.function, "line": place.line},
        "conditions": {
            name: getattr(finding, name) for name in ("fails_when", "passes", "also_fails")
        },
        "link": shipped_link(finding),
        "build": entry.build,
    }
