"""Tells whether a finding from another build is fixed on this one."""

import math
from dataclasses import replace

from relayfuzz.execute.worker import Worker
from relayfuzz.judge.judging import judge_once
from relayfuzz.program.case import Case
from relayfuzz.store.records import Finding
from relayfuzz.triage.baseline import SURE, is_regression


def replay_finding(worker: Worker, finding: Finding, case: Case) -> Finding:
    """Return the finding as it stands on this build, and on the worker's baseline.

    It is fixed only if its case is judged right on every try. What cannot run here stays as it is.
    """
    tries, is_right = math.ceil(SURE / finding.rate), finding.is_bug
    is_runnable = worker.has_targets(case.run.targets)
    for _ in range(tries if is_runnable else 0):
        worker.refresh()
        judgement = judge_once(worker, case)
        if judgement.failures:
            worse = any(is_regression(worker, failure, tries) for failure in judgement.failures)
            return replace(finding, fixed=False, baseline=worker.baseline_id, is_regression=worse)
        only_compiles = judgement.engines("compiled") and not judgement.limit_met
        only_compiles = only_compiles and finding.kind == "crash"
        is_right &= judgement.verdict == "agree" or bool(only_compiles)
    fixed = is_right if is_runnable else finding.fixed
    return replace(finding, fixed=fixed, baseline=worker.baseline_id, is_regression=False)
