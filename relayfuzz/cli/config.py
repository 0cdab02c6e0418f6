"""`--config FILE`: a command's options as YAML."""

import os
import re
from pathlib import Path

from typer import Context

from relayfuzz.errors import BadInput, unknown


def read_config(context: Context, path: Path | None) -> None:
    """Make the file's values the defaults of the other options."""
    if path is None:
        return
    from relayfuzz.casefile.scalars import NOTHING
    from relayfuzz.casefile.tree import Malformed, Tree

    try:
        tree = Tree(path.read_bytes())
    except Malformed as fault:
        raise BadInput(f"{path}:{fault.line}: {fault.cause}") from None
    if not isinstance(tree.root or {}, dict):
        raise BadInput(f"{path}: write one option a line, such as `time: 8h`")
    params = {param.opts[0].removeprefix("--"): param for param in context.command.params}
    context.default_map = {}
    for key, value in (tree.root or {}).items():
        where = f"{path}:{tree.line_of((key,))}"
        if not (param := params.get(key.replace("_", "-"))) or key == "config":
            raise BadInput(f"{where}: {unknown('option', key, params)}")
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise BadInput(f"{where}: {key}: give a value, or a list of values")
        # As in a case, a key with nothing after it counts as left out.
        if words := [os.path.expandvars(item) for item in items if item not in NOTHING]:
            if unset := re.search(r"\$\{?\w+\}?", " ".join(words)):
                raise BadInput(f"{where}: {key}: the variable {unset[0]} is not set")
            context.default_map[str(param.name)] = words if param.multiple else ",".join(words)
