import warnings
from dataclasses import replace

import pytest

from relayfuzz.check.checking import Request, import_models
from relayfuzz.check.formats import kind_of
from relayfuzz.check.inputs import parsed
from relayfuzz.check.program_check import check_imported
from relayfuzz.check.workspace import Workspace
from relayfuzz.execute.worker import Toolchain, Worker


@pytest.fixture(scope="session")
def torch_worker():
    with Worker(Toolchain(), ["torch"]) as worker:
        yield worker


@pytest.fixture
def workspace(torch_worker, tmp_path):
    (folder := tmp_path / "scratch").mkdir()
    return Workspace(torch_worker, folder)


@pytest.fixture
def opened(workspace):
    """The models in a file, as `check` reads them."""
    return lambda path, *inputs: import_models(
        workspace, Request(path, kind_of(path), list(map(parsed, inputs)), workspace.folder)
    )


@pytest.fixture
def checked(workspace, opened, tmp_path):
    """The report on a file's one model. One executor is enough for most tests, and quicker."""

    def check(path, *inputs, executors=("graph",)):
        (model,) = opened(path, *inputs)
        model.run = replace(model.run, executors=executors)
        return check_imported(workspace.worker, model, tmp_path / "out")

    return check


@pytest.fixture
def traced(tmp_path):
    """Traces a module, or a function, on inputs of these shapes, and saves it."""
    import torch

    def trace(model, *shapes):
        torch.manual_seed(0)
        with warnings.catch_warnings(action="ignore"):
            examples = [torch.randn(shape) for shape in shapes]
            torch.jit.trace(model, examples, check_trace=False).save(str(tmp_path / "model.pt"))
        return tmp_path / "model.pt"

    return trace


@pytest.fixture
def written(tmp_path):
    def write(name, contents):
        (path := tmp_path / name).write_bytes(
            contents.encode() if isinstance(contents, str) else contents
        )
        return path

    return write
