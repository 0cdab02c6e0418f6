"""What a piece of text means as an attribute, or as an element of a tensor."""

import math
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

import numpy as np

from relayfuzz.casefile.tree import Malformed, Quoted, Tree
from relayfuzz.program.tensors import FLOATS, Array, IllTyped, Shape, extremes, require

NOTHING = ("", "~", "null", "none")
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def with_tuples_as_lists(tree: Any) -> Any:
    """Return the value with each Python tuple in it, such as `(2, 3)`, as the list that it means.

    To YAML a tuple is text, and within a list it is several pieces of text.
    """
    pieces = tree if isinstance(tree, list) else [tree]
    if not all(type(piece) is str for piece in pieces) or "(" not in (p[:1] for p in pieces):
        return tree
    text = f"[{', '.join(pieces)}]" if isinstance(tree, list) else tree
    try:
        return Tree(text.translate(str.maketrans("()", "[]")).encode()).root
    except Malformed:
        return tree


def attribute(tree: Any) -> Any:
    """Return the attribute value that this YAML stands for. Raises `IllTyped` for a mapping."""
    if isinstance(tree := with_tuples_as_lists(tree), list):
        return tuple(map(attribute, tree))
    require(isinstance(tree, str), "an attribute is a number, a word or a list, not a mapping")
    if isinstance(tree, Quoted):
        return str(tree)
    if tree.lower() in NOTHING:
        return None
    if tree.lower() in TRUTHS:
        return TRUTHS[tree.lower()]
    try:
        value = parse_number(tree)
    except IllTyped:
        return tree
    return int(value) if tree.lstrip("+-").isdigit() and len(tree) < 40 else float(value)


def parse_number(text: str) -> Decimal:
    """Parse a number as a Decimal, which holds every int64 exactly. Raises `IllTyped`."""
    word = text.lower().replace(".inf", "inf").replace(".nan", "nan")
    if word in TRUTHS:
        return Decimal(TRUTHS[word])
    try:
        value = Decimal(int(word[:40], 16) if word.lstrip("+-").startswith("0x") else word)
    except (InvalidOperation, ValueError):
        raise IllTyped(f"{text!r:.40} is not a number; put commas between values") from None
    return Decimal("nan") if value.is_nan() else value


def tensor(tree: Any, dtype: str, shape: Shape) -> Array:
    """Return the tensor for data that is flat, or nested as the shape says. Raises `IllTyped`."""
    tree = with_tuples_as_lists(tree)
    if isinstance(tree, list) and any(isinstance(row, list) for row in tree):
        texts = list(flatten(tree, shape))
    else:
        texts = tree if isinstance(tree, list) else [tree]
    size = math.prod(shape)
    require(len(texts) == size, f"shape {list(shape)} needs {size} values, not {len(texts)}")
    require(all(isinstance(text, str) for text in texts), "data is a list of numbers")
    convert = parse_floats if dtype in FLOATS else parse_integers
    return convert(texts, dtype).reshape(shape)


def flatten(tree: Any, shape: Shape) -> Iterator[Any]:
    """Yield the elements of nested data. Raises `IllTyped` if the nesting is not the shape's."""
    fits = isinstance(tree, list) and shape and len(tree) == shape[0]
    require(fits, "the nesting of the data does not follow the shape")
    if len(shape) == 1:
        yield from tree
    else:
        for row in tree:
            yield from flatten(row, shape[1:])


def parse_floats(texts: list[str], dtype: str) -> Array:
    """Return the texts as a flat float array. Raises `IllTyped` if a value is too large."""
    numbers = [parse_number(text) for text in texts]
    with np.errstate(over="ignore"):
        x = np.array([float(value) for value in numbers]).astype(dtype)
    for index in np.flatnonzero(np.isinf(x)):
        require(numbers[index].is_infinite(), f"{texts[index]:.40} is too large for {dtype}")
    return x


def parse_integers(texts: list[str], dtype: str) -> Array:
    """Return the texts as a flat integer or bool array. Raises `IllTyped` if one does not fit."""
    lowest, highest = extremes(dtype)

    def checked(text: str) -> int:
        value = parse_number(text)
        if not (value.is_finite() and lowest <= value <= highest and value == int(value)):
            raise IllTyped(f"{text:.40} does not fit {dtype}, which holds {lowest} to {highest}")
        return int(value)

    return np.array([checked(text) for text in texts], dtype)
