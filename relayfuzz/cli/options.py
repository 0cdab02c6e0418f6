"""Options that several commands share, and the reading of their values."""

import os
import re
import shutil
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

from relayfuzz.errors import BadInput, known
from relayfuzz.program.backend import BACKENDS, Backend, all_backends, backend_named
from relayfuzz.program.frontend import FRONTENDS

if TYPE_CHECKING:
    from relayfuzz.execute.worker import Toolchain


def path_of(text: str | Path) -> Path:
    """Return the path with `~` expanded, which no shell does after `=` or in a config file."""
    if not text:
        raise BadParameter("the path is empty; write . for the current folder")
    return Path(os.path.expanduser(text))  # noqa: PTH111  Path's own raises on `~nobody-here`.


def path(metavar: str, help: str, *names: str) -> Any:
    """Return an option whose value is a path."""
    return Option(*names, parser=path_of, metavar=metavar, help=help)


Targets = Annotated[str | None, Option("--target", metavar="LIST", help="Any of llvm,cuda,opencl.")]
TvmPython = Annotated[
    Path | None, path("PATH", "The Python interpreter of another TVM build.", "--tvm-python")
]
Tvm = Annotated[
    str | None,
    Option(
        "--tvm",
        metavar="|".join(BACKENDS),
        help="upstream is current TVM, with Relax. [default: relay, if that can run it]",
    ),
]
TimeLimit = Annotated[
    str,
    Option(
        "--time-limit", metavar="TIME", help="For a small program on one engine, before a hang."
    ),
]
NoFastPath = Annotated[
    bool, Option("--no-fast-path", help="Leave TVM unpatched. It is slower, and finds the same.")
]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]
Jobs = Annotated[int | None, Option("--jobs", min=1, help="Workers. [default: one a core]")]
Sources = Annotated[
    str | None,
    Option(
        "--source",
        metavar="LIST",
        help=f"Any of {','.join(FRONTENDS)}. [default: all that can run]",
    ),
]
Passes = Annotated[
    str | None, Option("--passes", metavar="LIST", help="Passes to aim at, such as FoldConstant.")
]
Ops = Annotated[
    str | None, Option("--ops", metavar="LIST", help="Operators to aim at, such as nn.conv2d,sum.")
]
Dtypes = Annotated[str | None, Option("--dtypes", metavar="LIST", help="Dtypes to keep to.")]
KnownFolders = Annotated[
    list[Path] | None,
    path("DIR", "An earlier campaign. Only its findings are no news.", "--known"),
]

Baseline = Annotated[
    Path | None,
    path(
        "PYTHON", "The interpreter of a second build. Only what passes there counts.", "--baseline"
    ),
]

TIME_LIMIT = "20s"
UNITS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}


def seconds_of(text: str) -> float:
    """Return the seconds in a time such as `90s` or `1h30m`. Raises `BadInput`."""
    parts = re.findall(r"(\d+(?:\.\d+)?) *([a-z]*) *", text.lower())
    is_whole = re.fullmatch(r"(?:\d+(?:\.\d+)? *[a-z]+ *)+|\d+(?:\.\d+)?", text.lower())
    if not is_whole or any(unit not in UNITS for _, unit in parts):
        raise BadInput(f"{text!r} is not a time; write it as 90s, 10m, 8h or 1h30m")
    if not (seconds := sum(float(number) * UNITS[unit] for number, unit in parts)):
        raise BadInput(f"a time of {text} is too short")
    return seconds


def listed(text: str | None, what: str, choices: Collection[str]) -> tuple[str, ...]:
    """Return the items of a comma-separated option. Raises `BadInput` for one not in `choices`."""
    return () if text is None else known(what, map(str.strip, text.split(",")), choices)


def targets_of(text: str | None) -> tuple[str, ...]:
    from relayfuzz.program.case import TARGETS

    return listed(text, "target", TARGETS)


def toolchain_of(
    python: Path | None,
    time_limit: str = TIME_LIMIT,
    tvm: str | None = None,
    *,
    fast_path: bool = True,
    baseline: Path | None = None,
) -> "Toolchain":
    from relayfuzz.execute.worker import Limits, Toolchain

    limits, backend = Limits(seconds_of(time_limit)), backends_of(tvm, python)[0]
    return Toolchain(interpreter_at(python), limits, backend, fast_path, interpreter_at(baseline))


def backends_of(tvm: str | None, python: Path | None = None) -> list[Backend]:
    """Return the backend that `--tvm` names, or else that the interpreter's build has, or all."""
    from relayfuzz.execute.builds import backend_under

    if tvm is not None:
        return [backend_named(*known("TVM", tvm, BACKENDS))]
    found = python and backend_under(interpreter_at(python) or python)
    return [found] if found else all_backends()


def interpreter_at(python: Path | None) -> Path | None:
    # Not resolved: the link in a virtual environment is what selects that environment.
    return Path(shutil.which(python) or python).absolute() if python else None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
