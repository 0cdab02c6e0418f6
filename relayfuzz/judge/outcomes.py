"""Classifies one engine's outcome, before any output value is compared."""

from dataclasses import dataclass

from relayfuzz.execute.engine import Engine
from relayfuzz.execute.machine import FAILED_ALLOCATION
from relayfuzz.execute.worker import OwnFault
from relayfuzz.judge import known_crashes
from relayfuzz.judge.crash import Crash
from relayfuzz.judge.expected_errors import expected_error
from relayfuzz.judge.verdict import Failure, Result, Symptom
from relayfuzz.program.case import Case
from relayfuzz.reference.unjudged import HARMLESS
from relayfuzz.worker.gpu import cuda_errors, faults, oclgrind
from relayfuzz.worker.protocol import Outcome

SMALL = 2**22
"""A program with at most this many elements has no excuse for running out of memory."""

TRAPPED = Result("crash", "it failed on undefined input")
OUT_OF_MEMORY = Result("skipped", "memory ran out", is_cut_short=True)


@dataclass(frozen=True, eq=False)
class CaseFacts:
    """What is known of a case before it runs."""

    case: Case
    elements: int
    """The number of elements in all its tensors, over every set of inputs."""
    domains_left: frozenset[str] = frozenset()
    """The kinds of undefined behaviour that its inputs lead to."""
    is_finite: bool = True
    is_static: bool = True

    @property
    def may_trap(self) -> bool:
        """Whether it has undefined behaviour that may end in a signal or a stray access."""
        return bool(self.domains_left.difference(HARMLESS))

    @property
    def facts(self) -> set[str]:
        """The `only_if` conditions of expected errors that hold for this case."""
        run, frontend = self.case.run, self.case.program.frontend
        holds = {
            "a value is not finite": not self.is_finite,
            "a shape is dynamic": not self.is_static,
            "a dynamic shape may be lost": not self.is_static and not frontend.keeps_shapes,
        }
        return run.backend.facts(run) | set(filter(holds.get, holds))


def classify(engine: Engine, outcome: Outcome, known: CaseFacts) -> tuple[Result, Failure | None]:
    """Return the engine's result, and its failure if it has one. Raises `OwnFault`."""

    def failure(symptom: Symptom, crash: Crash | None = None) -> Failure:
        in_script, over_memory = outcome.stage == "script", outcome.kind == "memory"
        return Failure(symptom, known.case, (engine,), crash, in_script, over_memory=over_memory)

    own_fault = faults.simulator_fault(outcome.log, allows_undefined=bool(known.domains_left))
    if own_fault and not own_fault.is_finding:
        return Result("compiled", own_fault.message, is_cut_short=True), None
    if fault := own_fault or oclgrind.fault(outcome.log):
        if fault.is_finding and not known.may_trap:
            return Result("wrong", fault.message), failure(Symptom("wrong-result", fault.marker))
        note = f"the simulated device could not run it: {fault.message}"
        return Result("skipped", note, is_cut_short=not fault.is_finding), None
    if engine.simulated and cuda_errors.error_in(outcome.error) in faults.ERRORS_OF_SIMULATOR:
        return Result("compiled", f"{faults.GAVE_UP}: the log was full", is_cut_short=True), None
    match outcome.kind:
        case "ran":
            return Result("ok"), None
        case "compiled" if engine.simulated:
            note = f"{faults.GAVE_UP}: it is over the limit of time or memory"
            return Result("compiled", note, is_cut_short=True), None
        case "compiled":
            return Result("compiled", "built, but there is no device to run it on"), None
        case "memory" if known.elements > SMALL:
            return OUT_OF_MEMORY, None
        case "memory" | "timeout":
            note = f"over the {'time' if outcome.kind == 'timeout' else 'memory'} limit"
            if known.may_trap:
                return Result("hang", f"{note}, on undefined input", is_cut_short=True), None
            return Result("hang", note), failure(Symptom("hang"))
    crash = Crash.of(outcome, known.case.run.backend)
    if excuse := excuse_for(outcome, crash, known):
        return excuse, None
    return Result("crash", crash.message), failure(Symptom("crash", crash.signature), crash)


def excuse_for(outcome: Outcome, crash: Crash, known: CaseFacts) -> Result | None:
    """Return the engine's result if the error or death is no bug in TVM, and else None."""
    if listed := expected_error(known.case.run.backend, outcome, crash.message, known.facts):
        note = f"unsupported: {listed.reason}: {crash.message}"
        return Result("skipped", note, expected_error=listed.name)
    if outcome.stage == "script" and not outcome.frames:
        raise OwnFault(f"the script failed before it reached TVM: {outcome.error}")
    if cuda_errors.is_out_of_memory(outcome.last_words):  # Other processes share the device.
        return OUT_OF_MEMORY
    if cuda_errors.error_in(outcome.last_words) == cuda_errors.WATCHDOG:
        return Result("skipped", "the GPU's watchdog ended a kernel", is_cut_short=True)
    if known.elements > SMALL and crash.matches([FAILED_ALLOCATION]):
        return OUT_OF_MEMORY
    if known.domains_left and crash.matches([*known_crashes.OF_UNDEFINED_INPUT, FAILED_ALLOCATION]):
        return TRAPPED
    traps = crash.message in known_crashes.TRAPS or cuda_errors.is_sticky(outcome.last_words)
    return TRAPPED if known.may_trap and traps else None
