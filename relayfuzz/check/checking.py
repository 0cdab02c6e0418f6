"""Checks a user's file on the TVM that it needs, or that the user asked for."""

import tempfile
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from relayfuzz.check.formats import Kind, needs_current_tvm
from relayfuzz.check.importing import ImportedModel, import_exported, import_loaded, import_script
from relayfuzz.check.inputs import InputOption
from relayfuzz.check.loading import libraries_for, load_models
from relayfuzz.check.model_check import ModelCheck, Progress
from relayfuzz.check.program_check import check_imported
from relayfuzz.check.report import Report
from relayfuzz.check.workspace import Workspace
from relayfuzz.errors import BadInput, CannotRun
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.program.backend import Backend, current_backend, default_backend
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
    """Return the first of these backends that takes the file. Raises `BadInput` or `CannotRun`."""
    backend = current_backend() if needs_current_tvm(path, kind) else offered[0]
    if backend not in offered:
        raise BadInput(
            f"{path}: it needs current TVM, with Relax. Leave out --tvm, and give --tvm-python "
            "only for a build of that"
        )
    if backend.is_current and kind == "onnx":
        raise CannotRun(
            f"{path}: relayfuzz cannot translate ONNX into a program, which a check on current TVM "
            "needs. Leave out --tvm to check it on Relay"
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
        if toolchain.backend.is_current:
            with progress(f"Reading {path}"):
                imported = import_models(workspace, request)
            for model in imported:
                model.run = request.applied_to(model.run)
                yield check_imported(worker, model, folder, progress)
            return
        with progress(f"Reading {path}"):
            loaded_models = load_models(workspace, path, kind, request.given)
        for loaded in loaded_models:
            run = request.applied_to(loaded.run)
            yield ModelCheck(workspace, replace(loaded, run=run), folder, progress).run()


def import_models(workspace: Workspace, request: Request) -> list[ImportedModel]:
    """Return the file's models as programs. A worker on Relay opens those that Relay takes."""
    path, kind, given = request.path, request.kind, request.given
    if kind == "exported":
        return [import_exported(workspace, path, given)]
    if needs_current_tvm(path, kind):
        return import_script(workspace, path, given)
    toolchain = Toolchain(limits=workspace.worker.toolchain.limits, backend=default_backend())
    with Worker(toolchain, libraries_for(path, kind)) as worker:
        on_relay = Workspace(worker, workspace.folder)
        return [import_loaded(on_relay, one) for one in load_models(on_relay, path, kind, given)]
