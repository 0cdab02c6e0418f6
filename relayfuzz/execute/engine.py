"""An engine is one executor on one target at one opt level."""

from dataclasses import dataclass

from relayfuzz.program.case import Run


@dataclass(frozen=True)
class Engine:
    executor: str
    target: str
    opt_level: int

    def __str__(self) -> str:
        return f"{self.executor}/{self.target}/{self.opt_level}"


def engines_of(run: Run) -> list[Engine]:
    """Return an engine for each pair of a target and an executor that the run names."""
    pairs = [(executor, target) for target in run.targets for executor in run.executors]
    return [Engine(*pair, run.opt_level) for pair in dict.fromkeys(pairs)]
