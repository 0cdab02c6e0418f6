"""Writes files whole or not at all, and never over someone else's."""

import fcntl
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from relayfuzz.errors import BadInput


@contextmanager
def opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lock the folder, or raise `BadInput`. The kernel unlocks it however the process ends."""
    make_folder(folder)
    with opened(folder) as descriptor:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(f"{folder}: a campaign is running here; choose another --out") from None
        yield


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError, PermissionError) as error:
        raise BadInput(f"{folder}: cannot make this folder: {error.strerror}") from None


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files that the folder lacks. A new folder or file appears atomically."""
    draft = folder.with_name(f".{folder.name}.relayfuzz-draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    lacking = [name for name in files if not os.path.lexists(folder / name)]
    for name in lacking:
        with (draft / name).open("wb") as file:
            file.write(files[name])
            file.flush()
            os.fsync(file.fileno())
    if folder.exists():
        for name in lacking:
            (draft / name).rename(folder / name)
        draft.rmdir()
    else:
        draft.rename(folder)
    for changed in (folder, folder.parent):
        with opened(changed) as descriptor:
            os.fsync(descriptor)
