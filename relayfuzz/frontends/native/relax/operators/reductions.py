"""Operators that reduce some axes to one value."""

from relayfuzz.frontends.native.relax.sharing import shared

OPERATORS = [shared(name, dropped="exclude") for name in ("sum", "prod", "mean", "max", "min")]
