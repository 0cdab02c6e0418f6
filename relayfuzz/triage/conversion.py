"""Tells the converter's faults from an executor's, by judging what the converter made."""

from relayfuzz.execute.process import Lost
from relayfuzz.execute.trial import Trial
from relayfuzz.execute.worker import OwnFault, Worker
from relayfuzz.program.case import Case
from relayfuzz.program.dialect import RELAY
from relayfuzz.program.graph import Program
from relayfuzz.reference.layers import relay_reading
from relayfuzz.worker.check.messages import Refusal


def as_relay(worker: Worker, case: Case) -> Case | None:
    """The converted graph as a Relay case, if each of its operators has a record."""
    if case.run.dialect != RELAY:
        return None
    job = Trial(worker, case.with_run(passes=()), 0).job
    try:
        answer = worker.call("check", "converted", job, seconds=60)
    except (Lost, OwnFault):
        return None
    if isinstance(answer, Refusal):
        return None
    layers, constants, outputs = answer
    values, nodes = job.input_sets[0] | constants, {}
    for layer in layers:
        if not (reading := relay_reading(layer, values)):
            return None
        for name, (node, x) in reading.items():
            nodes[name], values[name] = node, x
    program = Program("relay", job.input_sets[0], constants, nodes, outputs)
    return case.with_program(program.pruned())
