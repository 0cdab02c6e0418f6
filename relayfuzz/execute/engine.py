"""An engine is one executor on one target at one opt level."""

from dataclasses import dataclass, field

from relayfuzz.program.case import Run


@dataclass(frozen=True)
class Engine:
    executor: str
    target: str
    opt_level: int
    simulated: bool = field(default=False, compare=False)
    """Whether a simulator stands in for the target's device. Only `engines_on` knows."""

    def __str__(self) -> str:
        return f"{self.executor}/{self.target}/{self.opt_level}"


def engines_of(run: Run) -> list[Engine]:
    """Return an engine for each of the run's targets, and each of its executors that serves it."""
    pairs = [
        (executor, target)
        for target in run.targets
        for executor in [e for e in run.executors if run.backend.serves(e, target)] or run.executors
    ]
    return [Engine(*pair, run.opt_level) for pair in dict.fromkeys(pairs)]
