"""Scores triage against reports/triage.yaml: the places that it names, its merges and its splits.

python -m benchmarks.triage [--part practice|held-out|all] [--verbose]

A third of the roots are held out. Tune on the rest. It needs `relayfuzz setup upstream`.
"""

import zlib
from collections import Counter

import typer
import yaml

from benchmarks.publish import TRIAGE, published_case
from relayfuzz.casefile.load import load_case
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.judge.judging import judge
from relayfuzz.store.identity import Identity
from relayfuzz.triage.diagnosis import Minimal, diagnose
from relayfuzz.triage.reduction import Reproduction, ShrinkSettings


def identity_of(relay: Worker, name: str) -> Identity | None:
    """Return what triage makes of a published case, or None if it does not fail here."""
    case = load_case(published_case(name))
    worker = relay.upstream(["torch"]) if case.run.backend.is_current else relay
    if not worker.has_targets(case.run.targets):
        return None
    judgement = judge(worker, case)
    for failure in judgement.failures[:1]:
        minimal = Minimal(Reproduction(judgement, failure))
        return diagnose(worker, minimal, ShrinkSettings(5)).identity
    return None


def score(identities: dict[str, Identity], labels: dict, verbose: bool) -> Counter[str]:
    """Count right and wrong places, and what merging the findings in order gets right and wrong."""
    counts, kept, roots_seen = Counter(), [], set()
    for name, identity in identities.items():
        root, place = labels[name].get("same_root", name), labels[name].get("place", "")
        location, remarks = identity.location, []
        if place:
            file = place.partition(",")[0]
            verdict = "unknown" if not location else "right" if location.file == file else "wrong"
            remarks += [f"file {verdict}"]
        into = next((other for other in kept if identities[other].explains(identity)), None)
        is_duplicate = (identity.backend, root) in roots_seen
        if into:
            is_right = labels[into].get("same_root", into) == root
            remarks += ["duplicate merged" if is_right else "different bug merged"]
        else:
            remarks += ["duplicate kept" if is_duplicate else "distinct bug kept"]
            kept.append(name)
            roots_seen.add((identity.backend, root))
        counts.update(remarks)
        if verbose and not set(remarks) <= {"file right", "duplicate merged", "distinct bug kept"}:
            print(f"{name}: {', '.join(remarks)} {into or ''}\n  {place}\n  {location}")
    return counts


def main(part: str = "practice", verbose: bool = False) -> None:
    labels = yaml.safe_load(TRIAGE.read_text())

    def part_of(name: str) -> str:
        root = labels[name].get("same_root", name)
        return "held-out" if zlib.crc32(root.encode()) % 3 == 0 else "practice"

    names = [n for n in labels if part in ("all", part_of(n)) and not n.startswith("undefined")]
    with Worker(Toolchain(), ["torch"]) as relay:
        found = {name: identity for name in names if (identity := identity_of(relay, name))}
    print(f"{len(found)} of {len(names)} cases fail here")
    for remark, count in sorted(score(found, labels, verbose).items()):
        print(f"{count:4} {remark}")


if __name__ == "__main__":
    typer.run(main)
