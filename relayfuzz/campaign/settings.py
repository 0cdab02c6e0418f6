"""What a campaign has been asked to do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from relayfuzz.execute.worker import Toolchain
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.corners import Corner, lap
from relayfuzz.generate.programs import rng_for


@dataclass(frozen=True)
class Plan:
    """Which programs to draw."""

    seed: int
    configs: tuple[GeneratorConfig, ...]
    """One generator config for each source."""
    slow_targets: tuple[str, ...] = ()
    """Simulated devices that the user did not name. Each gets one program in ten."""

    def draw_config(self, number: int) -> tuple[Random, GeneratorConfig]:
        """Return the random generator and the config for the program of this number."""
        rng = rng_for(self.seed, number)
        turns = self.turns
        config = turns[number % len(turns)]
        if self.slow_targets and (tenth := int(10 * rng.random())) < len(self.slow_targets):
            config = replace(config, targets=(*config.targets, self.slow_targets[tenth]))
        return rng, config

    def corners_beside(self, number: int) -> Iterator[tuple[Random, GeneratorConfig, Corner]]:
        """Yield each corner that is screened beside this number's program, with how to draw it.

        A campaign that has an aim of its own screens none.
        """
        for config in (config for config in self.configs if not config.ops and not config.passes):
            each = config.backend.screened_programs.get(config.source, 0)
            for turn in range(number * each, (number + 1) * each):
                corners = lap(config, self.seed)
                rng = Random(f"{self.seed}:{config.source}:{turn}")
                yield rng, config, corners[turn % len(corners)]

    @property
    def turns(self) -> list[GeneratorConfig]:
        """The configs in the order in which they take turns, each as often as its share says."""
        shares = [(c, c.backend.source_shares.get(c.source, 1)) for c in self.configs]
        rounds = range(max(share for _, share in shares))
        return [config for index in rounds for config, share in shares if index < share]

    @property
    def libraries(self) -> set[str]:
        """The packages that its frontends need in the worker."""
        return {library for config in self.configs for library in config.frontend.libraries}


@dataclass(frozen=True)
class Settings:
    plan: Plan
    toolchain: Toolchain
    jobs: int
    seconds: float | None = None
    programs: int | None = None
    """How many programs to run. Like `seconds`, it does not count earlier runs."""
