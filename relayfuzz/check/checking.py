"""Checks a user's file on the TVM that it needs, or that the user asked for."""

import tempfile
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from relayfuzz.check import onnx_models, relax_models, relay_models, torch_models
from relayfuzz.check.formats import Kind, needs_current_tvm
from relayfuzz.check.importing import ImportedModel
from relayfuzz.check.inputs import InputOption
from relayfuzz.check.program_check import check_imported
from relayfuzz.check.report import Progress, Report
from relayfuzz.check.workspace import Workspace
from relayfuzz.errors import BadInput
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.program.backend import Backend, current_backend
from relayfuzz.program.case import Run


@dataclass(frozen=True)
class Request:
    """A file to check, with the user's options."""

    path: Path
    kind: Kind
    given: Sequence[InputOption]
    folder: Path
    targets: tuple[str, ...] = ()
    opt_level: int | None = None

    def applied_to(self, run: Run) -> Run:
        """Return a model's own settings, with those replaced that the user gave."""
        level = run.opt_level if self.opt_level is None else self.opt_level
        return replace(run, targets=self.targets or run.targets, opt_level=level)


def backend_for(path: Path, kind: Kind, offered: Sequence[Backend]) -> Backend:
    """Return the first of these backends that takes the file. Raises `BadInput`."""
    backend = current_backend() if needs_current_tvm(path, kind) else offered[0]
    if backend not in offered:
        raise BadInput(
            f"{path}: it needs current TVM, with Relax. Leave out --tvm, and give --tvm-python "
            "only for a build of that"
        )
    return backend


def check_file(
    request: Request, toolchain: Toolchain, progress: Progress
) -> Generator[Report, None, None]:
    """Yield a report on each model in the file. Raises `BadInput` or `CannotRun`."""
    path, kind, folder = request.path, request.kind, request.folder
    with (
        tempfile.TemporaryDirectory(prefix="relayfuzz-") as scratch,
        Worker(toolchain, libraries_for(path, kind)) as worker,
    ):
        for target in request.targets:
            worker.require(target)
        workspace = Workspace(worker, Path(scratch))
        with progress(f"Reading {path}"):
            models = import_models(workspace, request)
        for model in models:
            model.run = request.applied_to(model.run)
            yield check_imported(worker, model, folder, progress)


def libraries_for(path: Path, kind: Kind) -> list[str]:
    """Return the packages that the worker must import before TVM, to open this file."""
    if kind == "onnx":
        return ["onnx"]
    uses_torch = kind in ("torchscript", "exported") or (
        kind == "script" and b"torch" in path.read_bytes()
    )
    return ["torch"] if uses_torch else []


def import_models(workspace: Workspace, request: Request) -> list[ImportedModel]:
    """Return the file's models as programs. Raises `BadInput` if it or its inputs are refused."""
    path, kind, given = request.path, request.kind, request.given
    backend = workspace.worker.toolchain.backend
    run = Run(backend, executors=backend.all_executors)
    if kind == "torchscript":
        return [torch_models.import_torchscript(workspace, path, given, run)]
    if kind == "exported":
        return [torch_models.import_exported(workspace, path, given, run)]
    if kind == "onnx":
        return [onnx_models.import_onnx(workspace, path, given, run)]
    if needs_current_tvm(path, kind):
        return relax_models.import_script(workspace, path, given, run)
    with reading_relay(workspace, libraries_for(path, kind)) as on_relay:
        if kind == "text":
            return [relay_models.import_text(on_relay, path, given, run)]
        return relay_models.import_script(on_relay, path, given, run)


@contextmanager
def reading_relay(workspace: Workspace, libraries: list[str]) -> Iterator[Workspace]:
    """Yield a workspace whose worker has Relay: this one, or else one on relayfuzz's own TVM."""
    toolchain = workspace.worker.toolchain
    if not toolchain.backend.is_current:
        yield workspace
        return
    with Worker(Toolchain(limits=toolchain.limits), libraries) as worker:
        yield Workspace(worker, workspace.folder)
