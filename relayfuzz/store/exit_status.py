"""Decides a campaign's exit status. It is 0 only if work was done and judged."""

from collections import Counter

from relayfuzz.errors import CannotRun
from relayfuzz.store.known import Known
from relayfuzz.store.records import NEWLY_DECLINED, NOTICES, SEVERITY, Results

JUDGED = (*(f"verdict:{verdict}" for verdict in ("agree", "compiled", *SEVERITY)), NEWLY_DECLINED)
LOST = ("faults", "dropped", "unconfirmed", "unproven")
"""Tallies of work that may have hidden a bug."""


def exit_status(results: Results, known: Known) -> int:
    """Return 1 for a failure that counts, and 0 for none. Raises `CannotRun` if that is unsure."""
    findings = (entry.finding for entry in results.entries)
    if any(map(known.counts, findings)) or any(map(known.counts_waiting, results.queue)):
        return 1
    if (tally := results.tally)[NEWLY_DECLINED]:
        return 1
    if lost := [f"{tally[name]:,.0f} {NOTICES[name]}" for name in LOST if tally[name]]:
        raise CannotRun(f"nothing was found, but {', and '.join(lost)}")
    return 0


def require_checked(tally: Counter[str]) -> None:
    """Raise `CannotRun`, with the reason, if the work in this tally judged no program."""
    if any(tally[name] for name in tally if name in JUDGED or name.startswith("shrunk:")):
        return
    counts = {
        "programs were declined by TVM as unsupported": tally["verdict:unsupported"],
        "programs were inconclusive": tally["verdict:inconclusive"],
        NOTICES["faults"]: tally["faults"],
    }
    reasons = ", and ".join(f"{count:,.0f} {what}" for what, count in counts.items() if count)
    early = "the run ended before its first program did; give it more time"
    raise CannotRun(f"nothing was checked: {reasons or early}")
