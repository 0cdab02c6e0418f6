"""`--config FILE`: a command's options as YAML."""

from pathlib import Path

from typer import Context

from relayfuzz.errors import BadInput, unknown


def read_config(context: Context, path: Path | None) -> None:
    """Makes the file's values the defaults of the other options."""
    if path is None:
        return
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
        if not (param := params.get(key.replace("_", "-"))) or key == "config":
            raise BadInput(f"{path}:{tree.line_of((key,))}: {unknown('option', key, params)}")
        words = [str(word) for word in (value if isinstance(value, list) else [value])]
        context.default_map[str(param.name)] = words if param.multiple else ",".join(words)
