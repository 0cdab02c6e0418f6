"""Imports TVM once, then forks a child whenever the last one has been retired.

The server only ever waits on its control socket. When that closes, however relayfuzz ended, it
kills its whole process group.
"""

from __future__ import annotations

import ctypes
import gc
import importlib
import logging
import os
import resource
import signal
import socket
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NoReturn

from relayfuzz.worker.protocol import send

PR_SET_PDEATHSIG = 1


def main(control: socket.socket, requests_module: str, *libraries: str) -> None:
    """Import TVM, then fork a child to serve each connection that arrives on `control`."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # Ray ignores it, which breaks waitpid.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)  # A warning would be taken for the start of a diagnostic.
    gc.disable()  # Imports make no garbage worth looking for.
    for library in libraries:  # Before TVM, as the other order can segfault.
        importlib.import_module(library)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
        with suppress(ImportError):  # A CUDA build of PyTorch would import it later, and segfault.
            importlib.import_module("triton")
    requests = importlib.import_module(requests_module).REQUESTS
    requests.warm_up()
    gc.freeze()  # Or each child copies the whole heap as it walks it.
    gc.enable()
    try:
        while descriptors := socket.recv_fds(control, 1, 1)[1]:
            if not (child := os.fork()):
                control.close()
                end_with_server()
                serve(Connection(descriptors[0]), requests)
            os.close(descriptors[0])
            control.sendall(child.to_bytes(4, "big", signed=True))
            control.recv(1)
            os.kill(child, signal.SIGKILL)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            control.sendall(status.to_bytes(4, "big", signed=True))
    finally:
        os.killpg(0, signal.SIGKILL)


def end_with_server() -> None:
    """Have Linux kill this child when the server dies.

    A server that is itself killed, as Ray may do, cannot kill a child that is stuck.
    """
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)


def serve(connection: Connection, requests: object) -> NoReturn:
    """Answer requests until the connection closes. A method that yields gives several answers."""
    try:
        with suppress(EOFError):
            os.environ.update(connection.recv())  # Before any request can start CUDA.
            while True:
                name, args = connection.recv()
                reply = getattr(requests, name)(*args)
                for answer in reply if isinstance(reply, Iterator) else [reply]:
                    sys.stdout.flush()
                    sys.stderr.flush()
                    send(connection, answer)
    except BaseException:
        traceback.print_exc()
    os._exit(OWN_FAULT)


OWN_FAULT = 70
"""The exit status of a child in which relayfuzz's own code failed."""
