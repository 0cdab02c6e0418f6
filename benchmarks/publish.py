"""Publishes findings: scripts and an index in reports/, cases in corpus/found, and the known bugs.

python -m benchmarks.publish gather STORE CASE_OR_FOLDER...   judges each case afresh, into STORE
python -m benchmarks.publish write STORE...                   writes all of these from the stores
python -m benchmarks.publish verify                           runs every published script

They need `relayfuzz setup upstream`. reports/triage.yaml holds each finding's cause and link, by
its id, which is the name of its case. After a change to triage, gather corpus/found and
reports/found again: the ids stay, and the conditions and places are brought up to date.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import jinja2
import typer
import yaml

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install
from relayfuzz.casefile.load import load_case
from relayfuzz.cli.replay import case_files
from relayfuzz.errors import BadInput
from relayfuzz.execute.process import ENVIRONMENT
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.judge.judging import judge
from relayfuzz.program.case import Case
from relayfuzz.store.known import Example, Known, KnownBug
from relayfuzz.store.reading import read_campaign
from relayfuzz.store.records import Entry, Finding
from relayfuzz.store.writing import Store, open_store
from relayfuzz.triage.investigation import investigate
from relayfuzz.triage.reduction import Reproduction, ShrinkSettings, Unconfirmed
from relayfuzz.triage.reproducer import arguments_for

ROOT = Path(__file__).parent.parent
CORPUS, SCRIPTS = ROOT / "corpus/found", ROOT / "reports/found"
TRIAGE, KNOWN_BUGS = ROOT / "reports/triage.yaml", ROOT / "relayfuzz/store/known_bugs.json"
SHRINKING = ShrinkSettings(seconds=5)
"""The cases are minimal already."""

app = typer.Typer()


def published_case(name: str) -> Path:
    cases = SCRIPTS / name / "case.yaml", CORPUS / f"{name}.yaml"
    return next(case for case in cases if case.exists())


@app.command()
def gather(store_folder: Path, cases: list[Path]) -> None:
    with open_store(store_folder) as store, Worker(Toolchain(), ["torch"]) as relay:
        for path in (path for case in cases for path in case_files(case)):
            try:
                case = load_case(path)
                worker = relay.upstream(["torch"]) if case.run.backend is RELAX else relay
                name = path.parent.name if path.name == "case.yaml" else path.stem
                print(path, gathered(store, worker, case, name).title, flush=True)
            except (BadInput, Unconfirmed) as reason:
                print(path, f"left out: {reason}", flush=True)


def gathered(store: Store, worker: Worker, case: Case, name: str) -> Finding:
    """Write the case up under this id, whether or not triage would merge it with another."""
    store.use_build(worker.build)
    judgement = judge(worker, case)
    if not judgement.failures:
        raise Unconfirmed(judgement.verdict)
    done = investigate(worker, Reproduction(judgement, judgement.failures[0]), how=SHRINKING)
    with store.transaction():
        return store.put(done.finding, done.files, name)


@dataclass(frozen=True)
class Row:
    entry: Entry
    folder: Path
    label: dict[str, Any]

    @property
    def finding(self) -> Finding:
        return self.entry.finding

    def known_bugs(self) -> Iterator[KnownBug]:
        """Yield the bug as it ships, and once more if it shows on current TVM too."""
        found, link = self.finding, self.label.get("link")
        yield KnownBug(
            found.id, found.identity, link, Example.of(self.entry, self.folder / "case.yaml")
        )
        if found.upstream_identity:
            yield KnownBug(found.id, found.upstream_identity, link)

    @property
    def on_relax(self) -> bool:
        return self.finding.engines[0]["executor"] in RELAX.executors


@app.command()
def write(store_folders: list[Path]) -> None:
    """Findings that have no label in triage.yaml are left out."""
    labels = yaml.safe_load(TRIAGE.read_text())
    homes = {
        e.finding.id: (e, f) for f in store_folders for r in read_campaign(f) for e in r.entries
    }
    print("no label:", *sorted(homes.keys() - labels.keys()))
    entries = Known([]).in_order(homes[name][0] for name in labels)
    rows = [Row(e, homes[e.finding.id][1] / e.dir, labels[e.finding.id]) for e in entries]
    for folder in (CORPUS, SCRIPTS):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    for row in rows:
        case = shutil.copytree(row.folder, SCRIPTS / row.finding.id) / "case.yaml"
        if not row.on_relax and load_case(case).run.targets == ("llvm",):
            moved = case.rename(CORPUS / f"{row.finding.id}.yaml")
            load_case(moved)  # One with a data file would not open here.
    lines = ",\n".join(json.dumps(asdict(bug)) for row in rows for bug in row.known_bugs())
    KNOWN_BUGS.write_text(f"[\n{lines}\n]\n")
    page = jinja2.Template(
        Path(__file__).with_name("findings.md.jinja").read_text(), trim_blocks=True
    )
    (ROOT / "reports/README.md").write_text(page.render(rows=rows))


@app.command()
def verify() -> None:
    """Each in a fresh process, on the TVM that it is for."""
    scripts, passing = sorted(SCRIPTS.glob("*/repro*.py")), 0
    for script in scripts:
        run = load_case(published_case(script.parent.name)).run
        is_current = run.backend is RELAX or script.name != "repro.py"
        targets = () if is_current or "llvm" in run.targets else run.targets
        environment = (install.environment() if is_current else os.environ) | ENVIRONMENT
        ended = subprocess.run(
            [sys.executable, *arguments_for(script, targets)],
            cwd=script.parent,
            env=environment,
            capture_output=True,
            check=False,
        )
        passing += not ended.returncode
        death_message = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        print(script.relative_to(SCRIPTS), ended.returncode, death_message[:80], flush=True)
    print(f"{len(scripts) - passing} of {len(scripts)} scripts fail, as they should")
    raise typer.Exit(passing > 0)


if __name__ == "__main__":
    app()
