"""Makes one-line edits to a copy of TVM, and scores the gate and the place that triage names.

python -m benchmarks.gate practice|held_out [--programs 12] [--seed 1] [--jobs 2] [--out DIR]

Each edit gets a short campaign on its operator, once with `--baseline` and once with `--known`. An
unchanged build gets the same two, and its first is what is known.
It needs `relayfuzz setup upstream`.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import typer
import yaml

from benchmarks.planting import edited_tvm, python_with
from relayfuzz.backends.relax import install


def relayfuzz(*args: object) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "relayfuzz", *map(str, args)]
    with tempfile.TemporaryDirectory() as cache:  # So that no time goes on rechecks upstream.
        environment = os.environ | {"XDG_CACHE_HOME": cache}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def try_edit(edit: dict, folder: Path, options: list[object]) -> Counter[str]:
    """Run one edit's campaigns, print how they went, and return the counts."""
    site = install.location() if edit["tvm"] == "upstream" else None
    (folder / "edited").mkdir(parents=True)
    edited = edited_tvm(folder / "edited", edit["file"], edit["old"], edit["new"], site)
    sound = python_with(folder, {"PYTHONPATH": str(site)} if site else {})
    fuzz = ["fuzz", *options, "--ops", edit["op"], "--tvm", edit["tvm"], "--tvm-python"]
    unchanged = {"--baseline": folder / "main", "--known": folder / "unchanged"}
    counts, lines = Counter(), [f"{edit['op']}: {edit['file']}, {edit['function']}"]
    for gate, value in [("--baseline", sound), ("--known", folder / "main")]:
        passes = not relayfuzz(*fuzz, sound, gate, value, "--out", unchanged[gate]).returncode
        out, known = folder / gate.strip("-"), [gate, value] * (gate == "--known")
        fails = relayfuzz(*fuzz, edited, gate, value, "--out", out).returncode == 1
        findings = json.loads(relayfuzz("status", out, "--json", *known).stdout)["findings"]
        new = [f for f in findings if f["new"] and f["kind"] != "undefined"]
        cases = [out / f["dir"] / "case.yaml" for f in new]
        replay = ["replay", "--tvm", edit["tvm"], "--tvm-python", sound]
        old = [f for f, case in zip(new, cases, strict=True) if relayfuzz(*replay, case).returncode]
        new = [finding for finding in new if finding not in old]
        files = [(f["location"] or {}).get("file") for f in new]
        counts[f"{gate}: edits that fail the gate"] += fails
        counts[f"{gate}: unchanged builds that pass it"] += passes
        counts[f"{gate}: edits with a finding of their own"] += bool(new)
        counts[f"{gate}: findings of edits"] += len(new)
        counts[f"{gate}: findings of edits, with the right file"] += files.count(edit["file"])
        counts[f"{gate}: findings of edits, with no place"] += files.count(None)
        counts[f"{gate}: new findings that the unedited build has too"] += len(old)
        lines += [f"  {gate}: fails {fails}, unchanged passes {passes}"]
        lines += [f"    {file}: {f['title']}" for file, f in zip(files, new, strict=True)]
    print("\n".join(lines), flush=True)
    return counts


def main(
    part: str, programs: int = 12, seed: int = 1, jobs: int = 2, out: Path | None = None
) -> None:
    edits = yaml.safe_load((Path(__file__).with_name("edits") / f"{part}.yaml").read_text())
    options = ["--programs", programs, "--seed", seed, "--jobs", 1, "--target", "llvm"]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs) as threads:
        folders = [(out or Path(scratch)).absolute() / str(index) for index in range(len(edits))]
        total = Counter()
        for counts in threads.map(try_edit, edits, folders, [options] * len(edits)):
            total.update(counts)
    print(f"{len(edits)} edits")
    for name, count in total.items():
        print(f"{count:4} {name}")


if __name__ == "__main__":
    typer.run(main)
