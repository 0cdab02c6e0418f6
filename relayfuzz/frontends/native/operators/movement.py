"""The record of an operator that moves elements about without changing them."""

from collections.abc import Callable
from typing import Any

from relayfuzz.operators.draft import Draw
from relayfuzz.operators.record import Accuracy, Operator, Reach


def movement(name: str, meaning: Callable[..., Any], draw: Draw, **more: Any) -> Operator:
    return Operator(
        name=name, meaning=meaning, draw=draw, accuracy=Accuracy.EXACT, reach=Reach.TRACED, **more
    )
