from dataclasses import replace

import pytest

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install
from relayfuzz.check.checking import Request, import_models
from relayfuzz.check.formats import kind_of
from relayfuzz.check.inputs import parsed
from relayfuzz.check.program_check import check_imported
from relayfuzz.check.workspace import Workspace
from relayfuzz.errors import CannotRun
from relayfuzz.execute.worker import Toolchain, Worker


@pytest.fixture(scope="session")
def cache(request):
    """A cache folder that has current TVM. It is kept from run to run, and is not the user's."""
    folder = request.config.cache.mkdir("upstream")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        try:
            install.install()
        except CannotRun as reason:
            pytest.skip(str(reason))
    return folder


@pytest.fixture
def set_up(cache, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))


@pytest.fixture
def not_set_up(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def relax_worker(cache):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(cache))
        worker = Worker(Toolchain(backend=RELAX))
    with worker:
        yield worker


@pytest.fixture(scope="session")
def relay_worker():
    """Not the shared one, which must not be left with a worker on current TVM beside it."""
    with Worker(Toolchain(), ["torch"]) as worker:
        yield worker


@pytest.fixture
def imported(set_up, relax_worker, tmp_path_factory):
    def models_in(path, *inputs):
        workspace = Workspace(relax_worker, tmp_path_factory.mktemp("scratch"))
        request = Request(path, kind_of(path), list(map(parsed, inputs)), workspace.folder)
        return import_models(workspace, request)

    return models_in


@pytest.fixture
def checked(relax_worker, tmp_path):
    """The report on an imported model. One executor is enough for most tests, and quicker."""

    def check(model, executors=("bytecode",)):
        model.run = replace(model.run, executors=executors)
        return check_imported(relax_worker, model, tmp_path / "out")

    return check
