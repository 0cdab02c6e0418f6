"""`relayfuzz setup`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from relayfuzz.cli import options
from relayfuzz.errors import BadInput, CannotRun, unknown
from relayfuzz.program.backend import BACKENDS, Backend, backend_named

GPU_TARGETS = ("cuda", "opencl")
PARTS = (*GPU_TARGETS, *list(BACKENDS)[1:])
"""What can be set up. The default backend is left out, as it comes with relayfuzz."""


def setup(
    part: Annotated[str, Argument(metavar="|".join(PARTS))],
    version: Annotated[
        str | None,
        Option(
            metavar="X", help="A release of current TVM, such as 0.26. [default: the newest tested]"
        ),
    ] = None,
    tvm_python: options.TvmPython = None,
) -> None:
    """Set up an optional part, in your cache folder."""
    if part not in PARTS:
        raise BadInput(unknown("part", part, PARTS))
    if part in GPU_TARGETS and version:
        raise BadInput(f"{part} has no releases to choose from; leave out --version")
    if part in GPU_TARGETS:
        return set_up_target(part, tvm_python)
    if tvm_python:
        raise BadInput("that TVM is set up for relayfuzz's own Python; leave out --tvm-python")
    return set_up_backend(backend_named(part), version)


def set_up_backend(backend: Backend, version: str | None) -> None:
    from relayfuzz.cli.display import out, working

    with working(f"Installing a TVM with {backend.name}"):
        where = backend.set_up(version)
    out.print(where, soft_wrap=True)
    if backend.is_current:
        out.print("Each new finding, and each failing case in `replay`, will be tried on it.")


def set_up_target(part: str, tvm_python: Path | None) -> None:
    from relayfuzz.cli.display import out, working
    from relayfuzz.execute.worker import Worker

    with Worker(options.toolchain_of(tvm_python)) as worker:
        with working(f"Building what {part} needs"):
            if complaint := worker.requests.set_up(part):
                raise CannotRun(complaint)
        support = worker.require(part)
    if support.state == "runs":
        out.print(f"{part} is ready, on {support.device_name}.")
    else:
        out.print(f"{part} kernels can now be compiled, but not run. {support.reason}.")
