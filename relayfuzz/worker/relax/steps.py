"""Tells which of a case's passes and pipelines a script's pass objects are."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import tvm
from tvm import relax

from relayfuzz.worker.check.scripts import Arguments, context_settings, watch

PIPELINES = {"zero": "zero", "default": "", "default_build": ""}
"""By its name in TVM, a pipeline's name in a case. One that every build runs has none."""


@dataclass(frozen=True)
class Steps:
    """What a script has done to a module, in the terms of a case."""

    passes: tuple[str, ...] = ()
    pipeline: str = ""
    others: tuple[str, ...] = ()
    """The steps that a case cannot hold, each as words that follow "the script's"."""

    def then(self, more: Steps) -> Steps:
        """Return these steps followed by more. A case applies nothing after its pipeline."""
        others = self.others + more.others
        if not self.pipeline:
            return Steps(self.passes + more.passes, more.pipeline, others)
        late = [*more.passes, *["second pipeline"] * bool(more.pipeline)]
        return replace(self, others=(*others, *(f"{name} after its pipeline" for name in late)))


class Catalogue:
    """Patches the functions that make passes and pipelines, to know each object that they make."""

    def __init__(self, sources: dict[str, str]) -> None:
        """Start with the source of each pass that a case may apply, by its name there."""
        self.sources = sources
        self.made: dict[Any, Steps] = {}
        self.members: dict[Any, list[Any]] = {}
        """The passes of each `Sequential`."""

    def install(self) -> None:
        factories = {source.partition("(")[0] for source in self.sources.values()}
        for name in (factory.rpartition(".")[2] for factory in factories):
            if factory := getattr(relax.transform, name, None):
                watch(relax.transform, name, partial(self.identify, name, factory), self.note)
        for owner in (relax, relax.pipeline):
            watch(owner, "get_pipeline", lambda call: self.steps_of(call["name"]), self.note)
            watch(owner, "get_default_pipeline", lambda call: Steps(pipeline="target"), self.note)
        watch(relax.pipeline, "zero_pipeline", lambda call: Steps(pipeline="zero"), self.note)
        watch(tvm.transform.Sequential, "__init__", lambda call: call, self.note_sequence)

    def note(self, steps: Steps, made: Any) -> Any:
        self.made[made] = steps
        return made

    def note_sequence(self, call: Arguments, _: None) -> None:
        self.members[call["self"]] = list(call["passes"] or ())

    def identify(self, name: str, factory: Any, given: Arguments) -> Steps:
        """Return the step of a case that makes this pass with the same arguments, if one does."""
        for entry, source in self.sources.items():
            if source.startswith(start := f"relax.transform.{name}("):
                names = {"relax": relax, "bind": inspect.signature(factory).bind}
                bound = eval(f"bind({source.removeprefix(start)}", names)
                bound.apply_defaults()
                if bound.arguments == given:
                    return Steps((entry,))
        return Steps(others=(f"{name} with its own arguments",))

    def steps_of(self, transform: Any) -> Steps:
        """Return what a pass, a pipeline or the name of a pipeline does."""
        if isinstance(transform, str):
            is_known = transform in PIPELINES
            others = () if is_known else (f"pipeline {transform}",)
            return Steps((), PIPELINES.get(transform, ""), others)
        if not isinstance(transform, tvm.transform.Pass):
            return Steps(others=("own pipeline",))
        if transform not in self.members:
            return self.made.get(transform) or Steps(others=(f"pass {transform.info.name}",))
        steps = Steps()
        for member in enabled(self.members[transform]):
            steps = steps.then(self.steps_of(member))
        return steps


def enabled(passes: list[Any]) -> Iterator[Any]:
    """Yield the passes of a `Sequential` that the present context lets run."""
    level, disabled, required = context_settings()
    for member in passes:
        name = member.info.name
        if name not in disabled and (member.info.opt_level <= level or name in required):
            yield member
