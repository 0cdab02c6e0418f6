"""Installs current TVM in the user's cache folder, where it cannot displace the Relay build."""

import os
import platform
import shlex
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from relayfuzz.errors import BadInput, CannotRun
from relayfuzz.worker.cache import cache_folder
from relayfuzz.worker.protocol import last_line

RELEASES = {"0.27.0.post1": "0.1.16", "0.26.0": "0.1.13.post3", "0.25.0.post1": "0.1.12"}
"""The tested releases, the newest first, each with its release of apache-tvm-ffi.

Their other dependencies are relayfuzz's too.
"""
NEWEST = next(iter(RELEASES))

SETUP = "relayfuzz setup upstream"


def release_named(version: str | None) -> str:
    """Return the tested release that a version such as 0.26 stands for. Raises `BadInput`."""
    for release in RELEASES:
        if version is None or f"{release}.".startswith(f"{version.removeprefix('v')}."):
            return release
    raise BadInput(
        f"{version!r:.40} is none of the tested releases, {', '.join(RELEASES)}. "
        "For another, install it yourself and give --tvm-python"
    )


def location(release: str = NEWEST) -> Path:
    """Return the folder that holds a release, for this Python and architecture."""
    python = f"{sys.implementation.cache_tag}-{platform.machine()}"
    return cache_folder() / f"apache-tvm-{release}-{python}"


def newest_installed() -> str | None:
    return next((release for release in RELEASES if location(release).is_dir()), None)


def is_installed() -> bool:
    return newest_installed() is not None


def install(release: str = NEWEST) -> None:
    """Install a release, unless it is there already. Raises `CannotRun`.

    The folder appears whole, once TVM has been imported from it, or not at all.
    """
    if location(release).is_dir():
        return
    wheels = f"apache-tvm=={release}", f"apache-tvm-ffi=={RELEASES[release]}"
    cache_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=cache_folder()) as scratch:
        staging = Path(scratch, "site")
        options = ["--no-deps", "--only-binary=:all:", "--no-input", "--disable-pip-version-check"]
        pip = [python_with_pip(Path(scratch, "pip")), "-m", "pip"]
        run("pip could not install it", *pip, "install", *options, f"-t{staging}", *wheels)
        run("it does not load here", sys.executable, "-P", "-c", "import tvm.relax", site=staging)
        try:
            staging.rename(location(release))
        except OSError:
            if not location(release).is_dir():  # Or else another process was quicker.
                raise


def write_interpreter(release: str) -> Path:
    """Write a script that runs this Python with an installed release, and return its path."""
    script, site = location(release) / "python", shlex.quote(str(location(release)))
    settings = f"unset TVM_LIBRARY_PATH\nexport PYTHONPATH={site}${{PYTHONPATH:+:$PYTHONPATH}}"
    script.write_text(f'#!/bin/sh\n{settings}\nexec {shlex.quote(sys.executable)} "$@"\n')
    script.chmod(0o755)
    return script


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
        raise CannotRun(f"apache-tvm was not set up, as {failure}: {cause}")


def environment() -> dict[str, str]:
    """Return the environment in which `import tvm` finds current TVM. Raises `CannotRun`."""
    if not (release := newest_installed()):
        raise CannotRun(f"current TVM is not set up. Run: {SETUP}")
    return environment_with(location(release))


def environment_with(site: Path) -> dict[str, str]:
    """Return the environment with `site` first on PYTHONPATH.

    TVM_LIBRARY_PATH is left out, since it points at a libtvm of the user's own.
    """
    kept = {name: value for name, value in os.environ.items() if name != "TVM_LIBRARY_PATH"}
    path = os.pathsep.join(filter(None, [str(site), kept.get("PYTHONPATH")]))
    return kept | {"PYTHONPATH": path}
