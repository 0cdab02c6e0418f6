"""Turns the failures of one case, which a user brought, into findings in a folder."""

from dataclasses import asdict
from pathlib import Path

from relayfuzz.campaign.haul import Haul
from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.store.records import Finding
from relayfuzz.store.writing import Store, open_store
from relayfuzz.triage.investigation import Investigation, investigate
from relayfuzz.triage.reduction import sighting

SHRINK_SECONDS = 600.0
"""Someone waits for this one case, so it gets more time than one in a campaign."""


def file_failure(worker: Worker, failure: Failure, folder: Path) -> Finding:
    """The folder's finding for this failure's cause, old or new. Raises `Unconfirmed`."""
    with open_store(folder) as store:
        store.use_build(worker.build.id, worker.build.name, asdict(worker.build))
        first = sighting(worker, failure.case, failure.symptom)
        return filed(store, investigate(worker, first, seconds=SHRINK_SECONDS))


def filed(store: Store, done: Investigation) -> Finding:
    haul = Haul()
    haul.add(done)
    with store.transaction():
        haul.record(store)
    return next(e.finding for e in store.results().entries if e.finding.key == done.key)
