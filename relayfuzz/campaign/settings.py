"""What a campaign has been asked to do."""

from dataclasses import dataclass, replace
from random import Random

from relayfuzz.execute.worker import Toolchain
from relayfuzz.generate.focus import Focus
from relayfuzz.generate.programs import rng_for


@dataclass(frozen=True)
class Plan:
    """Which programs to draw."""

    seed: int
    foci: tuple[Focus, ...]
    """One for each source."""
    slow_targets: tuple[str, ...] = ()
    """A simulated device gets one program in ten, unless the user named it."""

    def draw_focus(self, number: int) -> tuple[Random, Focus]:
        rng = rng_for(self.seed, number)
        focus = self.foci[number % len(self.foci)]
        if self.slow_targets and rng.random() < 0.1:
            focus = replace(focus, targets=focus.targets + self.slow_targets)
        return rng, focus

    @property
    def libraries(self) -> set[str]:
        """The packages that its frontends need in the worker."""
        return {library for focus in self.foci for library in focus.frontend.libraries}


@dataclass(frozen=True)
class Settings:
    plan: Plan
    toolchain: Toolchain
    jobs: int
    seconds: float | None = None
    programs: int | None = None
    """This and `seconds` count this run alone."""
