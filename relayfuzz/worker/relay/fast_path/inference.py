"""Spares Relay the type inference of what it has just inferred.

InferType runs before and after most passes, and for each pattern of SimplifyExpr: about a hundred
times a compilation, nearly always on the very function objects that it last returned.
"""

from __future__ import annotations

from typing import Any

from tvm import relay

from relayfuzz.worker.relay.fast_path.cache_key import functions_of

ROUNDS = 2
"""How many rounds of inference in a row are run before the rest are skipped.

The second is needed, since a type relation may reject what the first made of a call.
"""


class Inference:
    """Counts the rounds of InferType behind each function, to tell when another can be skipped."""

    def __init__(self) -> None:
        self.rounds: dict[Any, int] = {}
        """For a function object, how many rounds in a row have led to it."""
        self.current_round = 0
        """The number of the round that is running, or 0 if none is."""

    def begin(self, mod: Any) -> bool:
        """Return whether the module needs another round of inference, and if so note its start."""
        done = min((self.rounds.get(function, 0) for function in relay_functions(mod)), default=0)
        self.current_round = done + 1 if done < ROUNDS else 0
        return bool(self.current_round)

    def after_any_pass(self, mod: Any) -> None:
        """Record the functions that a round produced, if the pass that ended was InferType."""
        if self.current_round:  # No pass runs inside InferType, so this was it.
            self.rounds.update(dict.fromkeys(relay_functions(mod), self.current_round))
            self.current_round = 0


def relay_functions(mod: Any) -> list[Any]:
    return [function for function in functions_of(mod) if isinstance(function, relay.Function)]
