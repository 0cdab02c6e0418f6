"""Controls a worker's processes: a fork server, and the child that it last forked."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Collection
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, Literal

import psutil

import relayfuzz
from relayfuzz.errors import CannotRun
from relayfuzz.program.backend import Backend
from relayfuzz.worker.protocol import last_line, read_log, send

ENVIRONMENT = {
    "TOPHUB_LOCATION": "NONE",  # Or TVM downloads tuning logs.
    "TVM_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTORCH_NVML_BASED_CUDA_CHECK": "1",  # Or PyTorch may start CUDA in the server, which forks.
}

IMPORT_RELAYFUZZ = f"""
import importlib.util, sys
sys.path = [folder for folder in sys.path if folder]
spec = importlib.util.spec_from_file_location("relayfuzz", {relayfuzz.__file__!r})
sys.modules["relayfuzz"] = importlib.util.module_from_spec(spec)
"""
"""Code that lets another interpreter import this package, and nothing else installed beside it."""

SERVE = """
import socket
from relayfuzz.worker.server import main
main(socket.socket(fileno=int(sys.argv[1])), *sys.argv[2:])
"""

TICK = 0.1
SENT_FROM_OUTSIDE = {
    signal.SIGKILL: "the machine's memory may have run out",
    signal.SIGXCPU: "`ulimit -t` was reached",
    signal.SIGXFSZ: "`ulimit -f` was reached",
    **dict.fromkeys([signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT], "another process sent that"),
}
"""The signals that no fault in TVM raises, each with its likely cause."""


class Lost(Exception):
    """The child died, timed out or passed the memory limit before it answered."""

    def __init__(self, why: Literal["died", "timeout", "memory"], status: int = 0) -> None:
        super().__init__(why, status)
        self.why = why
        self.status = status

    @property
    def is_from_outside(self) -> bool:
        """Whether the system or another process ended the child, which no fault in TVM does."""
        return -self.status in SENT_FROM_OUTSIDE


class ServerLost(CannotRun):
    """The server did not start, or has ended."""


class WorkerProcess:
    """A server that imports TVM once, and forks a child in which requests run."""

    def __init__(self, python: Path | None, backend: Backend, libraries: Collection[str]) -> None:
        self.python = python or Path(sys.executable)
        self.backend = backend
        self.environment = {**(os.environ if python else backend.environment()), **ENVIRONMENT}
        self.libraries = frozenset(libraries)
        self.log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self.control, theirs = socket.socketpair()
        self.child: tuple[psutil.Process, Connection] | None = None
        self.has_started = False
        self.gpu_settings: dict[str, str] = {}
        """The environment variables that each new child starts with, which choose its GPU."""
        self.answers = 0
        """How many answers the present child has given."""
        arguments = [IMPORT_RELAYFUZZ + SERVE, str(theirs.fileno()), backend.worker_module]
        try:
            with theirs:
                self.server = psutil.Popen(
                    [self.python, "-c", *arguments, *sorted(libraries)],
                    stdin=subprocess.DEVNULL,
                    stdout=self.log,
                    stderr=self.log,
                    pass_fds=[theirs.fileno()],
                    env=self.environment,
                    start_new_session=True,
                )
        except OSError as error:
            raise CannotRun(f"cannot start {self.python}: {error.strerror}") from None

    def send(self, request: str, *args: Any) -> None:
        """Call a method of the backend's `REQUESTS` in the child, which is forked if need be."""
        _, connection = self.child or self.fork()
        self.log.truncate(0)
        self.log.seek(0)  # The worker shares this offset.
        with suppress(ConnectionError):  # `receive` finds out why.
            send(connection, (request, args))

    def receive(self, seconds: float, memory: int) -> Any:
        """Return the child's next answer. Raises `Lost` if it dies or passes either limit."""
        assert self.child
        process, connection = self.child
        try:
            watch(process, connection, seconds, memory)
            answer = connection.recv()
        except (EOFError, ConnectionError, psutil.NoSuchProcess):
            raise Lost("died", self.retire()) from None
        except Lost:
            self.retire()
            raise
        self.answers += 1
        return answer

    def fork(self) -> tuple[psutil.Process, Connection]:
        ours, theirs = Pipe()
        with theirs, suppress(ConnectionError):
            socket.send_fds(self.control, [b"f"], [theirs.fileno()])
        self.child = psutil.Process(self.number_from_server()), ours
        self.has_started = True
        with suppress(ConnectionError):  # `receive` finds out why.
            send(ours, self.gpu_settings)
        return self.child

    def retire(self) -> int:
        """End the child, if there is one, and return its exit status."""
        if self.child is None:
            return 0
        (process, connection), self.child, self.answers = self.child, None, 0
        with suppress(psutil.NoSuchProcess):
            for tool in process.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    tool.kill()
        with suppress(ConnectionError):
            self.control.send(b"r")
        with connection:
            return self.number_from_server()

    def number_from_server(self) -> int:
        """Return the server's reply: a child's pid or exit status. Raises `ServerLost`."""
        with suppress(ConnectionError):
            if answer := self.control.recv(4, socket.MSG_WAITALL):
                return int.from_bytes(answer, signed=True)
        cause = last_line(self.recent_log()) or "it ended without a word"
        needs = f"numpy, a TVM with {self.backend.name} ({self.backend.versions})"
        needs += "".join(f" and {library}" for library in sorted(self.libraries))
        raise ServerLost(f"the worker under {self.python} failed: {cause}. It needs {needs}.")

    def recent_log(self) -> str:
        """Return what TVM printed in the last request, or in the job that the child was lost in."""
        return read_log(self.log.fileno())

    def cpu_seconds(self) -> float:
        return sum(map(cpu_of, [self.server, *(self.child or ())[:1]]))

    def memory(self) -> int:
        return int(self.child[0].memory_info().rss) if self.child else 0

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.server.pid, signal.SIGKILL)
        self.server.wait()
        self.control.close()
        self.log.close()


def watch(process: psutil.Process, connection: Connection, seconds: float, memory: int) -> None:
    """Wait for an answer. Raises `Lost` if the child passes the time or memory limit.

    The clock is the child's CPU time, plus the ticks at which it was found asleep. Neither moves
    while the child waits for a core, is stopped, or the machine is suspended.
    """
    start, asleep = cpu_of(process), 0.0
    while not connection.poll(TICK):
        if process.status() == psutil.STATUS_SLEEPING and not is_waiting_for_tool(process):
            asleep += TICK
        if cpu_of(process) - start + asleep > seconds:
            raise Lost("timeout")
        if process.memory_info().rss > memory:
            raise Lost("memory")


def is_waiting_for_tool(process: psutil.Process) -> bool:
    """Return whether the process has a running subprocess, such as a linker."""
    with suppress(psutil.NoSuchProcess):
        tools = process.children(recursive=True)
        return any(tool.status() == psutil.STATUS_RUNNING and cpu_of(tool) < 600 for tool in tools)
    return False


def cpu_of(process: Any) -> float:
    """Return the CPU seconds of a process and its reaped children, or 0 if it has ended."""
    with suppress(psutil.NoSuchProcess):
        return float(sum(process.cpu_times()[:4]))
    return 0.0
