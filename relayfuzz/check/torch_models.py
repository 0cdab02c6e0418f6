"""Imports TorchScript and `torch.export` archives."""

import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from relayfuzz.check import inputs
from relayfuzz.check.importing import ImportedModel
from relayfuzz.check.inputs import InputOption
from relayfuzz.check.workspace import Workspace
from relayfuzz.errors import BadInput
from relayfuzz.operators.relay import BIND_PARAMS
from relayfuzz.program.case import ModelFile, Run
from relayfuzz.worker.check.messages import Refusal, Tensors

SOURCE = "torch"


def import_torchscript(
    workspace: Workspace, path: Path, given: Sequence[InputOption], run: Run
) -> ImportedModel:
    """Return a TorchScript model. Only Relay has a converter for the file itself."""
    model, file = ImportedModel(str(path), run), str(path.absolute())
    with workspace.opening(model.name):
        fitted = inputs.fitted(model.name, workspace.torch.torchscript_inputs(file), given)
    if not run.backend.is_current:
        model.run = replace(run, conversion="saved")
        model.file = torchscript_file(workspace, path.absolute(), fitted)
    model.read(fitted, lambda xs: model.add(SOURCE, workspace.torch.read_torchscript(file, xs), xs))
    return model


def torchscript_file(workspace: Workspace, path: Path, fitted: dict[str, InputOption]) -> ModelFile:
    """Return how Relay converts the file. One without weights is copied without source places."""
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        tensors = [m for m in members if m.filename.split("/")[1:2] in (["data"], ["constants"])]
        if not tensors:
            with zipfile.ZipFile(path := workspace.new_path(".pt"), "w") as copy:
                for member in (m for m in members if not m.filename.endswith(".debug_pkl")):
                    copy.writestr(member, archive.read(member))
    types = [(name, (x.shape, x.dtype)) for name, x in fitted.items()]
    lines = (
        'traced = torch.jit.load(path, map_location="cpu")',
        f"mod, params = relay.frontend.from_pytorch(traced, {types!r})",
        BIND_PARAMS,
    )
    imports = ("import torch", "import tvm", "from tvm import relay")
    elements = sum(member.file_size for member in members) // 4
    return ModelFile(path, "model.pt", imports, lines, elements, is_public=not tensors)


def import_exported(
    workspace: Workspace, path: Path, given: Sequence[InputOption], run: Run
) -> ImportedModel:
    """Return the program in an archive from `torch.export.save`."""
    model, file = ImportedModel(str(path), run), str(path.absolute())
    with workspace.opening(model.name):
        specs = workspace.torch.exported_inputs(file, not given)
    fitted, refusals = inputs.fitted(model.name, specs, given), []

    def add(tensors: Tensors) -> None:
        try:
            model.add(SOURCE, workspace.torch.read_exported(file, tensors), tensors)
        except Refusal as refusal:
            refusals.append(str(refusal))
            raise

    try:
        model.read(fitted, add)
    except BadInput:  # The archive gives its inputs' types, so the fault is seldom theirs.
        model.gaps.append(refusals[0])
    return model
