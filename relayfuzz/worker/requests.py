"""The requests that every backend's worker answers in the same way."""

from __future__ import annotations

import os
import runpy
import sys
import traceback
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import reduce
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import tvm

from relayfuzz.worker import gpu, sources
from relayfuzz.worker.check import torch_models
from relayfuzz.worker.check.messages import Refusal
from relayfuzz.worker.description import python_files
from relayfuzz.worker.fingerprints import fingerprints
from relayfuzz.worker.protocol import Job, Outcome, Requests, SourceMatch, read_log
from relayfuzz.worker.steps import TVM_FOLDER


class BackendRequests(Requests):
    """The base of a backend's requests, whose module names an instance `REQUESTS`."""

    models: ModuleType
    """The module whose functions answer requests about a user's model in the backend's IR."""

    @abstractmethod
    def warm_up(self) -> None:
        """Pay for TVM's lazy imports once, in the server, and not in every child."""

    @abstractmethod
    def run_job(self, job: Job) -> Outcome:
        """Run one job, and turn whatever happens into an outcome."""

    def run(self, jobs: Sequence[Job]) -> Iterator[Outcome]:
        """Yield each job's outcome as soon as it has one, with what TVM printed meanwhile."""
        failed: tuple[Job, Outcome] | None = None
        for job in jobs:
            if failed and failed[0].script == job.script and failed[0].data is job.data:
                yield failed[1]  # The script fails before any executor sees the module.
                continue
            if job.device != "cpu":
                gpu.enable(job.device)
            outcome = self.run_job(job)
            outcome.log = take_log()
            if outcome.stage == "script":
                failed = job, outcome
            yield outcome

    def missing(self, libraries: Sequence[str]) -> list[str]:
        return [name for name in libraries if find_spec(name) is None]

    def undefined(self, paths: Sequence[str]) -> list[str]:
        def find(path: str) -> object:
            return reduce(lambda at, name: getattr(at, name, None), path.split("."), tvm)

        return [path for path in paths if find(path) is None]

    def executor_limits(self, job: Job) -> dict[str, str]:
        return {}

    def check(self, request: str, *args: Any) -> Any:
        """Answer a request about a user's model. Return the result, or a `Refusal`."""
        module = torch_models if hasattr(torch_models, request) else self.models
        try:
            return getattr(module, request)(*args)
        except Refusal as refusal:
            return refusal

    def try_target(self, target: str) -> gpu.Support:
        return gpu.probe(target)

    def set_up(self, target: str) -> str:
        try:
            gpu.build(target)
        except gpu.Unavailable as error:
            return str(error)
        return ""

    def miscompiling_pass(self, job: Job, wrong: Any) -> str | None:
        return None

    def function_at(self, file: str, line: int) -> str | None:
        return sources.function_at(file, line)

    def fingerprints(self) -> list[int]:
        texts = {path: path.read_text(errors="replace") for path in python_files()}
        stretches = (fingerprints(str(p.relative_to(TVM_FOLDER)), t) for p, t in texts.items())
        return [checksum for of_file in stretches for _, checksum in of_file]

    def read_python(self, files: Sequence[str]) -> list[str]:
        return list(map(sources.read_python, files))

    def search_sources(self, pattern: str, folder: str = "") -> SourceMatch | None:
        return sources.search(pattern, folder)

    def print_module(self, script: str) -> str:
        return ""

    def run_script(self, path: str) -> str:
        os.chdir(Path(path).parent)
        try:
            runpy.run_path(path, run_name="__main__")
        except Exception:
            return traceback.format_exc()
        return ""


def take_log() -> str:
    """Return what has been printed since the last call. Standard output and error are one file."""
    sys.stdout.flush()
    sys.stderr.flush()
    log = read_log(1)
    os.ftruncate(1, 0)
    os.lseek(1, 0, os.SEEK_SET)
    return log
