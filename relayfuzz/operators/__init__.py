"""The table of operators: one record each, in a file for its family."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from relayfuzz.operators.draft import Draft
from relayfuzz.operators.record import Operator
from relayfuzz.program.graph import Source

Motif = Callable[[Draft], object]
"""Adds several nodes at once: a pattern that TVM rewrites, or a block of a real network."""


@cache
def operators_of(source: Source) -> Mapping[str, Operator]:
    return {op.name: op for op in collected(source, "OPERATORS")}


@cache
def motifs_of(source: Source) -> list[Motif]:
    return collected(source, "MOTIFS")


def kin_of(source: Source, op: str) -> str:
    return operators_of(source)[op].kin or op


def collected(source: Source, list_name: str) -> list[Any]:
    """The lists of that name in the source's package. Only the torch package imports torch."""
    package = importlib.import_module(
        f"relayfuzz.frontends.{source.replace('relay', 'native')}.operators"
    )
    modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    families = [importlib.import_module(module.name) for module in modules]
    return [entry for family in families for entry in getattr(family, list_name, ())]
