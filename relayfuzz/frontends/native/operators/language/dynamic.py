"""How Relay and Relax write an input of dynamic shape: its parameter's type says it all."""

from dataclasses import replace

from relayfuzz.operators.dynamic import DYNAMIC_INPUT

OPERATORS = [
    replace(
        DYNAMIC_INPUT,
        write=lambda site: site.lines("$ = {0}"),
        relax=lambda x, *, axes, extents: x,
    )
]
