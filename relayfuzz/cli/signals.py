"""Stops a command promptly on Ctrl-C, SIGTERM or a closed terminal."""

import os
import signal
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
CLEAN_UP_SECONDS = 1.5


class Stopped(BaseException):
    """A signal asked the command to end. It is raised so that `with` blocks can clean up."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


def stop_on_signals() -> None:
    """Raise `Stopped` at a signal, and end the process if it is still there soon afterwards.

    Python runs a handler only between two steps of the main thread, and one step of NumPy's can
    take a minute. So a thread keeps the deadline. Workers end by themselves when this process does.
    """
    reading, writing = os.pipe()
    os.set_blocking(writing, False)

    def raise_stopped(number: int, frame: FrameType | None) -> None:
        raise Stopped(number)

    def keep_deadline() -> None:
        (number,) = os.read(reading, 1)
        time.sleep(CLEAN_UP_SECONDS)
        os._exit(128 + number)

    handle_stops(raise_stopped)
    signal.set_wakeup_fd(writing, warn_on_full_buffer=False)
    threading.Thread(target=keep_deadline, daemon=True).start()


def defer_signals() -> Callable[[], bool]:
    """Only note signals from now on, and return a function that tells whether one has come."""
    received: list[int] = []
    signal.set_wakeup_fd(-1)
    handle_stops(lambda number, frame: received.append(number))
    return lambda: bool(received)


def handle_stops(handler: Callable[[int, FrameType | None], None]) -> None:
    """Install the handler for each signal that stops a command, but for SIGHUP under nohup."""
    for number in STOPS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def die_of(number: int) -> NoReturn:
    """End as a process that does not catch this signal would, so that its shell can tell."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # The first process of a container ignores the signal.
