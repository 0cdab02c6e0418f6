"""Times `status` and `report` on a store the size of ten nights.

    python benchmarks/large_store.py CAMPAIGN [--nights 10] [--findings 200] [--keep DIR]

The store is made of copies of a real campaign's findings. It is larger than ten real nights would
be: every night finds only new causes, and the queue of failures is full.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from relayfuzz.campaign.migration import read_identified
from relayfuzz.store.records import QueuedFailure
from relayfuzz.store.writing import MAX_QUEUED, open_store
from relayfuzz.worker.protocol import Build

NIGHT_SECONDS, PROGRAMS_A_NIGHT = 8 * 3600, 500_000
TARGET_SECONDS = 5


def fill(folder: Path, campaign: Path, nights: int, findings: int) -> None:
    real = read_identified(campaign)[-1]
    if not real.entries or not real.tally["programs"]:
        sys.exit(f"{campaign}: give a campaign that has a finding")
    samples = [
        (entry.finding, {path.name: path.read_bytes() for path in (campaign / entry.dir).iterdir()})
        for entry in real.entries
    ]
    scale = nights * PROGRAMS_A_NIGHT / real.tally["programs"]
    with open_store(folder) as store:
        store.use_build(Build(real.build, "", "", real.name, {}, "", "", {}))
        with store.transaction():
            store.count({name: n * scale for name, n in real.tally.items() if name != "seconds"})
            for n, (finding, files) in zip(range(nights * findings), itertools.cycle(samples)):
                # Its own key keeps a copy from sharing another's match with the known bugs.
                identity = replace(finding.identity, keys=(*finding.identity.keys, f"copy {n}"))
                copy = replace(finding, id=f"{finding.id}-{n}", identity=identity)
                store.count({"seconds": NIGHT_SECONDS / findings})
                store.hit(store.put(copy, files, None).id)
            for n in range(MAX_QUEUED):
                store.enqueue(QueuedFailure("crash", str(n), "#" * 20_000))


def seconds_for(*args: str | Path) -> float:
    """The slowest of three runs, from the start of the interpreter."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        ended = subprocess.run([sys.executable, "-m", "relayfuzz", *args], capture_output=True)
        times.append(time.perf_counter() - start)
        if ended.returncode > 1 or ended.stderr:
            sys.exit(ended.stderr.decode())
    return max(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("campaign", type=Path)
    parser.add_argument("--nights", type=int, default=10)
    parser.add_argument("--findings", type=int, default=200, help="a night")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the store")
    args = parser.parse_args()
    if args.keep and args.keep.exists():
        parser.error(f"{args.keep} is there already")
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        fill(folder, args.campaign, args.nights, args.findings)
        commands = ["status", "status --json", "report"]
        times = {command: seconds_for(*command.split(), folder) for command in commands}
        print(f"{args.nights} nights, {args.nights * args.findings:,} findings")
        for name in ("campaign.sqlite", "index.html"):
            print(f"{name:16}{(folder / name).stat().st_size / 2**20:6.1f} MiB")
    for command, seconds in times.items():
        print(f"{command:16}{seconds:6.2f} s")
    return int(max(times.values()) >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
