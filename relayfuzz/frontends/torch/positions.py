"""Rewrites a call so that its required arguments go by position, as people write them.

`torch.fx` records a call as it was written, and so a converter sees the difference.
"""

import ast
import inspect


def by_position(statement: str) -> str:
    """Return the statement with no required argument of a built-in operator given by keyword."""
    tree = ast.parse(statement)
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
            given = {keyword.arg: keyword.value for keyword in call.keywords}
            forms = (names[len(call.args) :] for names in required_arguments(call.func))
            moved = max((names for names in forms if given.keys() >= {*names}), key=len, default=[])
            call.args += [given[name] for name in moved]
            call.keywords = [keyword for keyword in call.keywords if keyword.arg not in moved]
    return ast.unparse(tree)


def required_arguments(function: ast.Attribute) -> list[list[str]]:
    """Return the names of the required positional arguments of each overload of a function.

    A function that is written in Python has none here: it passes its arguments on in one way.
    """
    import torch

    owners = {"torch": torch, "F": torch.nn.functional}
    owner = owners.get(ast.unparse(function.value), torch.Tensor)
    packet = getattr(torch.ops.aten, function.attr, None)
    if packet is None or inspect.isfunction(getattr(owner, function.attr, None)):
        return []
    schemas = (getattr(packet, overload)._schema for overload in packet.overloads())
    forms = [
        [x.name for x in schema.arguments if not x.kwarg_only and not x.has_default_value()]
        for schema in schemas
    ]
    return [names[owner is torch.Tensor :] for names in forms]
