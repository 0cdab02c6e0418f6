"""Spares Relay the type inference of what it has just inferred.

InferType runs before and after most passes, and for each pattern of SimplifyExpr: about a hundred
times a compilation, nearly always on the very function objects that it last returned.
"""

from __future__ import annotations

from typing import Any

from tvm import relay

from relayfuzz.worker.relay.fast_path.cache_key import functions_of

ROUNDS = 2
"""The second round runs too, since a type relation may reject what the first made of a call."""


class Inference:
    def __init__(self) -> None:
        self.rounds: dict[Any, int] = {}
        """For a function object, how many rounds in a row have led to it."""
        self.under_way = 0

    def begin(self, mod: Any) -> bool:
        """Whether another round is needed."""
        done = min((self.rounds.get(function, 0) for function in relay_functions(mod)), default=0)
        self.under_way = done + 1 if done < ROUNDS else 0
        return bool(self.under_way)

    def after_any_pass(self, mod: Any) -> None:
        if self.under_way:  # No pass runs inside InferType, so this was it.
            self.rounds.update(dict.fromkeys(relay_functions(mod), self.under_way))
            self.under_way = 0


def relay_functions(mod: Any) -> list[Any]:
    return [function for function in functions_of(mod) if isinstance(function, relay.Function)]
