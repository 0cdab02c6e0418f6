"""Checksums of TVM's Python, function by function, by which to tell what has changed."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator


def fingerprints(file: str, text: str) -> Iterator[tuple[int, int]]:
    """Yield the first line and checksum of each stretch of a file, from one `def` to the next."""
    line = 1
    for stretch in re.split(r"\n(?= {0,4}def )", text):
        yield line, zlib.crc32(f"{file} {stretch}".encode())
        line += stretch.count("\n") + 1
