import ast
import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from relayfuzz.casefile.load import parse_case
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.judge.expected_errors import expected_errors
from relayfuzz.worker.protocol import Build

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

EXAMPLES = Path(__file__).parent.parent / "corpus" / "examples"


@pytest.fixture(scope="session", autouse=True)
def own_cache(request):
    """What the user has set up changes no test. Plug-ins are kept here from run to run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(request.config.cache.mkdir("plugins")))
        yield


@pytest.fixture(scope="session")
def cuda_cache(request):
    """A cache in which cuda is set up. It is apart, or every default campaign would draw cuda."""
    folder = request.config.cache.mkdir("cuda")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        with Worker(Toolchain()) as worker:
            complaint = worker.requests.set_up("cuda")
    # Only a missing prerequisite is a reason to skip. Code that does not compile is a failure.
    assert "could not build" not in complaint, complaint
    if complaint:
        pytest.skip(complaint)
    return folder


@pytest.fixture
def cuda(cuda_cache, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cuda_cache))


@pytest.fixture(scope="session")
def build():
    """Describes a TVM that never runs."""
    return lambda checksum, **more: Build(checksum, checksum, "", "", {}, "", "", {}, **more)


@pytest.fixture(scope="session")
def worker():
    with Worker(Toolchain()) as worker:
        yield worker


@pytest.fixture(scope="session")
def cli():
    """Runs the command as a user would."""

    def run(*args, **options):
        command = [sys.executable, "-m", "relayfuzz", *map(str, args)]
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    return run


@pytest.fixture(scope="session")
def status(cli):
    return lambda folder, *args: json.loads(cli("status", folder, "--json", *args).stdout)


@pytest.fixture(scope="session")
def case_of():
    return lambda text: parse_case(text.encode(), Path("case.yaml"))


@pytest.fixture(scope="session")
def missing_errors():
    """Lists the expected errors that a TVM's source does not have in the place that is named."""

    @cache
    def functions_in(path):
        return [n for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.FunctionDef)]

    def is_there(error, folder):
        file, _, function = error.place.partition(":")
        text = (folder / file).read_text()
        if function:
            nodes = (n for n in functions_in(folder / file) if n.name == function)
            text = "".join(map(ast.unparse, nodes))
        return error.words in text

    def missing(backend, folder):
        errors = (error for error in expected_errors(backend) if "/" in error.place)
        # The wheel of current TVM leaves out its compiler's C++.
        shipped = (e for e in errors if not backend.is_current or ":" in e.place)
        shipped = (
            e for e in shipped if not e.place.startswith("include/")
        )  # Relay's, its headers.
        return [(e.place, e.words) for e in shipped if not is_there(e, folder)]

    return missing


@pytest.fixture
def unary(tmp_path):
    """Writes a case of one Relay operator on a small tensor."""

    def write(op, run="{}"):
        (path := tmp_path / f"{op}.yaml").write_text(
            "inputs: {x: {dtype: float32, shape: [2], data: [1, 2]}}\n"
            f"nodes: {{y: {{op: {op}, args: x}}}}\noutputs: y\nrun: {run}\n"
        )
        return path

    return write


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES
