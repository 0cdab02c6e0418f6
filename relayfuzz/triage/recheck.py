"""Tries a failure on current TVM, the only version in which upstream still fixes bugs."""

from relayfuzz.errors import CannotRun
from relayfuzz.execute.worker import OwnFault, Worker
from relayfuzz.judge.crash import without_paths
from relayfuzz.judge.judging import judge_once
from relayfuzz.judge.verdict import Failure, Judgement
from relayfuzz.program.backend import current_backend
from relayfuzz.program.case import TARGETS
from relayfuzz.render.repro import DATA_FILE
from relayfuzz.report.issue import Recheck, UpstreamFinding
from relayfuzz.store.identity import Identity
from relayfuzz.triage.cause import key_of
from relayfuzz.triage.diagnosis import Diagnosis, Minimal, diagnose
from relayfuzz.triage.finding import make_finding
from relayfuzz.triage.reduction import Reproduction, ShrinkSettings, Unconfirmed
from relayfuzz.triage.title import summary_of

RENAMED = {"repro.py": "repro_upstream.py", DATA_FILE: "data_upstream.npz"}
TRIES_IF_UNSTEADY = 8


def recheck(
    worker: Worker, failure: Failure, rate: float = 1.0, *, blame: bool = True
) -> Recheck | None:
    """Return how the failure fares on current TVM.

    Return None if current TVM is not set up or cannot start. `doctor` tells which.
    """
    case = failure.case
    if case.run.backend.is_current:
        return Recheck("reproduces")
    if not current_backend().is_set_up():
        return None
    target = min((engine.target for engine in failure.engines), key=TARGETS.index)
    try:
        upstream = worker.upstream(case.program.frontend.libraries)
        if (support := upstream.support(target)).state == "unavailable":
            return Recheck("not-expressible", without_paths(support.reason))
        return try_upstream(upstream, failure, target, rate, blame)
    except (Unconfirmed, OwnFault) as reason:
        return Recheck("not-expressible", without_paths(str(reason)))
    except CannotRun:
        return None


def try_upstream(
    upstream: Worker, failure: Failure, target: str, rate: float, blame: bool
) -> Recheck:
    """Run the case on current TVM, and make a finding there if it fails in a similar way."""
    steady = rate == 1 and failure.symptom.kind != "nondeterministic"
    for _ in range(1 if steady else TRIES_IF_UNSTEADY):
        upstream.refresh()
        judgement = judge_once(
            upstream, failure.case.on_backend(current_backend()).with_run(targets=(target,))
        )
        if alike := most_similar(judgement, failure):
            minimal = Minimal(Reproduction(judgement, alike), rate)
            return Recheck("reproduces", upstream_finding=written_up(upstream, minimal, blame))
    if any(result.status not in ("ok", "wrong") for result in judgement.results.values()):
        return Recheck("not-expressible", remark_on(judgement))
    if failure.symptom.kind == "undefined":
        return Recheck("not-expressible", "the executors agree there, which may be by chance")
    exporting = failure.case.run.backend.exporting_executors
    if all(engine.executor in exporting for engine in failure.engines):
        return Recheck("not-expressible", "relayfuzz exports no library there")
    return Recheck("fixed", remark_on(judgement) if judgement.failures else "")


def written_up(upstream: Worker, minimal: Minimal, blame: bool) -> UpstreamFinding:
    """Return the finding on current TVM, with its conditions and place if `blame` is set."""
    found = Diagnosis(Identity(upstream.toolchain.backend.name, (key_of(minimal.seen.failure),)))
    if blame:
        found = diagnose(upstream, minimal, ShrinkSettings(seconds=10))
    finding, files = make_finding(upstream, minimal, found)
    return UpstreamFinding(finding, upstream.build, with_upstream_names(files))


def most_similar(judgement: Judgement, failure: Failure) -> Failure | None:
    """Return a failure with this symptom, or else of this kind: TVMs seldom word a crash alike."""
    kind = failure.symptom.steady.kind
    alike = (other for other in judgement.failures if other.symptom.steady.kind == kind)
    return judgement.showing(failure.symptom) or next(alike, None)


def remark_on(judgement: Judgement) -> str:
    summary = summary_of(judgement)
    return f"the case fails there in another way ({summary})" if judgement.failures else summary


def with_upstream_names(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the files under names that let them share a folder with the original reproducer."""
    script = files["repro.py"].replace(
        f'"{DATA_FILE}"'.encode(), f'"{RENAMED[DATA_FILE]}"'.encode()
    )
    return {RENAMED[name]: contents for name, contents in (files | {"repro.py": script}).items()}
