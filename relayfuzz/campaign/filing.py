"""Turns the failures of one case, which a user brought, into findings in a folder."""

from collections.abc import Mapping
from pathlib import Path

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.verdict import Failure
from relayfuzz.render.script import module_script
from relayfuzz.report.issue import Origin
from relayfuzz.shrink.anonymise import Anonymiser
from relayfuzz.store.folders import write_folder
from relayfuzz.store.records import Finding
from relayfuzz.store.writing import open_store
from relayfuzz.triage.diagnosis import diagnose, minimise, with_plain_names
from relayfuzz.triage.investigation import write_up
from relayfuzz.triage.privacy import without_values
from relayfuzz.triage.reduction import ShrinkSettings, reproduce

SHRINK_SECONDS = 600.0
"""The CPU time for shrinking. A user waits for this one case, so it gets more than a campaign's."""


def file_failure(
    worker: Worker, failure: Failure, folder: Path, anonymiser: Anonymiser | None = None
) -> Finding:
    """Shrink the failure, and return the finding that it has in the folder. Raises `Unconfirmed`.

    With an anonymiser, the case's values are a user's own, and stay out of what gets filed.
    """
    if failure.symptom.kind == "undefined":  # Nothing is offered for filing.
        anonymiser = None
    how = ShrinkSettings(SHRINK_SECONDS, is_faithful=True, anonymiser=anonymiser)
    shrunk = minimise(worker, reproduce(worker, failure.case, failure.symptom), how)
    shrunk = with_plain_names(worker, shrunk)
    finding, files = write_up(worker, shrunk, diagnose(worker, shrunk, how))
    minimal = shrunk.seen.failure
    if not anonymiser or all(map(anonymiser.is_public, minimal.case.program.leaves.values())):
        return store_finding(worker, folder, finding, files)
    origin = Origin.of(minimal.case)
    module = module_script(minimal.case, holds_values=False)
    finding, public, private = without_values(worker, minimal, finding, origin, module)
    return store_finding(worker, folder, finding, public, files | private)


def store_finding(
    worker: Worker,
    folder: Path,
    finding: Finding,
    files: Mapping[str, bytes],
    private_files: Mapping[str, bytes] | None = None,
) -> Finding:
    """Add the finding to the folder, and return it with the id that it has there."""
    with open_store(folder) as store:
        store.use_build(worker.build)
        with store.transaction():
            finding = store.add_case(finding, files)
            if private_files:  # Not by way of the database, which would keep traces of them.
                write_folder(folder / finding.private_dir, private_files)
    return finding
