"""Tells the faults of what built a module from an executor's, by judging the module itself."""

from contextlib import suppress

from relayfuzz.execute.execution import Execution
from relayfuzz.execute.process import Lost
from relayfuzz.execute.worker import OwnFault, Worker
from relayfuzz.judge.outputs import wrong_aspect
from relayfuzz.judge.verdict import Failure
from relayfuzz.program.case import Case
from relayfuzz.program.tensors import IllTyped
from relayfuzz.reference.expectation import Reference
from relayfuzz.reference.layers import translate_layers
from relayfuzz.reference.types import is_valid


def as_native(worker: Worker, case: Case) -> Case | None:
    """Return the module that the case's script makes as a native case, if records cover it all."""
    job, module = Execution(worker, case.with_run(passes=())).job, None
    worker.refresh_if_damaged()
    with suppress(Lost, OwnFault):
        module = worker.risky_requests.read_back(job)
    if not module:
        return None
    source = case.run.backend.native_source
    with suppress(IllTyped):
        translation = translate_layers(source, module, job.input_sets[0])
        if not translation.lacking and is_valid(translation.program):
            return case.with_program(translation.program).with_run(conversion="")
    return None


def was_built_wrong(worker: Worker, failure: Failure) -> bool:
    """Return whether a wrong result is the right one for the module that the executor was given."""
    outputs = failure.case.program.outputs
    if not failure.output or not (built := as_native(worker, failure.case)):
        return False
    if len(built.program.outputs) != len(outputs):
        return False
    name, actual = built.program.outputs[outputs.index(failure.output)], failure.actual
    result = actual[failure.engines[0]]
    expected = Reference(built.program).with_full_tolerance(name, [result])
    return bool(expected.judged.all()) and not wrong_aspect(expected, result)
