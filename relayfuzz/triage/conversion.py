"""Tells the converter's faults from an executor's, by judging what the converter made."""

from relayfuzz.execute.execution import Execution
from relayfuzz.execute.models import model_requests
from relayfuzz.execute.worker import OwnFault, Worker
from relayfuzz.program.case import Case
from relayfuzz.program.frontend import DEFAULT_SOURCE
from relayfuzz.program.graph import Program
from relayfuzz.reference.layers import readings
from relayfuzz.worker.check.messages import Refusal


def as_native(worker: Worker, case: Case) -> Case | None:
    """Return what the converter made as a native case, if each of its operators has a record."""
    if not case.run.backend.reads_modules_back:
        return None
    job = Execution(worker, case.with_run(passes=())).job
    try:
        layers, constants, outputs = model_requests(worker).converted(job)
    except (Refusal, OwnFault):
        return None
    values, nodes = job.input_sets[0] | constants, {}
    for layer in layers:
        if not (reading := next(readings(DEFAULT_SOURCE, layer, values), None)):
            return None
        for name, (node, x) in reading.items():
            nodes[name], values[name] = node, x
    program = Program(DEFAULT_SOURCE, job.input_sets[0], constants, nodes, outputs)
    return case.with_program(program.pruned())
