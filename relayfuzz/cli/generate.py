"""`relayfuzz generate`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from relayfuzz.cli import options
from relayfuzz.errors import BadInput


def generate(
    out: Annotated[Path, options.path("DIR", "The folder for the case files.")],
    count: Annotated[int, Option(min=0)] = 100,
    seed: int = 0,
    source: options.Sources = None,
    ops: options.Ops = None,
    passes: options.Passes = None,
    dtypes: options.Dtypes = None,
    tvm: options.Tvm = None,
) -> None:
    """Write random cases, and run nothing."""
    from rich.progress import track

    from relayfuzz.campaign.settings import Plan
    from relayfuzz.casefile.dump import dump_case
    from relayfuzz.cli import display
    from relayfuzz.cli.aims import configs_of
    from relayfuzz.generate.programs import draw_case
    from relayfuzz.store.folders import make_folder

    configs = configs_of(options.backends_of(tvm), source, ops, passes, dtypes)
    plan, console = Plan(seed, configs), display.err
    make_folder(out)
    for number in track(
        range(count), "Drawing", console=console, transient=True, disable=not console.is_terminal
    ):
        path = out / f"{seed}-{number:05}.yaml"
        contents = dump_case(draw_case(*plan.draw_config(number))).encode()
        if path.exists() and path.read_bytes() != contents:
            raise BadInput(f"{path} exists, with other contents; choose another --out")
        path.write_bytes(contents)
    display.out.print(f"Wrote {count} cases to {out}")
