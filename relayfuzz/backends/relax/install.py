"""Installs current TVM in the user's cache folder, where it cannot displace the Relay build."""

import os
import platform
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from relayfuzz.errors import CannotRun
from relayfuzz.worker.cache import cache_folder
from relayfuzz.worker.protocol import last_line

VERSION = "0.27.0.post1"
WHEELS = (f"apache-tvm=={VERSION}", "apache-tvm-ffi==0.1.16")
"""The wheels to install. Their other dependencies are relayfuzz's too."""

SETUP = "relayfuzz setup upstream"


def location() -> Path:
    """Return the folder that holds current TVM, for this Python and architecture."""
    python = f"{sys.implementation.cache_tag}-{platform.machine()}"
    return cache_folder() / f"apache-tvm-{VERSION}-{python}"


def is_installed() -> bool:
    return location().is_dir()


def install() -> None:
    """Install current TVM, unless it is there already. Raises `CannotRun`.

    The folder appears whole, once TVM has been imported from it, or not at all.
    """
    if is_installed():
        return
    cache_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=cache_folder()) as scratch:
        staging = Path(scratch, "site")
        options = ["--no-deps", "--only-binary=:all:", "--no-input", "--disable-pip-version-check"]
        pip = [python_with_pip(Path(scratch, "pip")), "-m", "pip"]
        run("pip could not install it", *pip, "install", *options, f"-t{staging}", *WHEELS)
        run("it does not load here", sys.executable, "-P", "-c", "import tvm.relax", site=staging)
        try:
            staging.rename(location())
        except OSError:
            if not is_installed():  # Or else another process was quicker.
                raise


def python_with_pip(scratch: Path) -> str:
    """Return this Python, or a temporary venv's if this one has no pip, as under uv."""
    if find_spec("pip"):
        return sys.executable
    failure = "this Python has no pip (`uv pip install pip` adds it), and cannot make one"
    run(failure, sys.executable, "-m", "venv", str(scratch))
    return str(scratch / "bin" / "python")


def run(failure: str, *command: str, site: Path | None = None) -> None:
    """Run a command, with `site` on PYTHONPATH. Raises `CannotRun`, with `failure`, if it fails."""
    process = subprocess.run(
        command,
        env=environment_with(site) if site else None,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if process.returncode:
        cause = last_line(process.stderr) or f"exit status {process.returncode}"
        raise CannotRun(f"apache-tvm {VERSION} was not set up, as {failure}: {cause}")


def environment() -> dict[str, str]:
    """Return the environment in which `import tvm` finds current TVM. Raises `CannotRun`."""
    if not is_installed():
        raise CannotRun(f"current TVM is not set up. Run: {SETUP}")
    return environment_with(location())


def environment_with(site: Path) -> dict[str, str]:
    """Return the environment with `site` first on PYTHONPATH.

    TVM_LIBRARY_PATH is left out, since it points at a libtvm of the user's own.
    """
    kept = {name: value for name, value in os.environ.items() if name != "TVM_LIBRARY_PATH"}
    path = os.pathsep.join(filter(None, [str(site), kept.get("PYTHONPATH")]))
    return kept | {"PYTHONPATH": path}
