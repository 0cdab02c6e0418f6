"""The parts of an operator's record. The records themselves are in each frontend's folder."""

from collections.abc import Mapping

from relayfuzz.operators.record import Operator
from relayfuzz.program.frontend import frontend_named


def operators_of(source: str) -> Mapping[str, Operator]:
    """Return a frontend's table of operators, by name."""
    return frontend_named(source).operators
