"""Oclgrind, a simulated OpenCL device: how to select it, and how to read what it prints."""

from __future__ import annotations

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from .faults import GAVE_UP, Fault

SETTINGS = {
    # OCLGRIND_UNIFORM_WRITES stays off: threads that write one value to one place do no harm.
    "OCLGRIND_DATA_RACES": "1",
    "OCLGRIND_NUM_THREADS": "1",
    # Its optimiser emits intrinsics that its interpreter lacks, such as llvm.abs.
    "OCLGRIND_BUILD_OPTIONS": "-cl-opt-disable",
    # What CUDA gives a block, since these are CUDA's schedules.
    "OCLGRIND_LOCAL_MEM_SIZE": str(48 << 10),
    "OCLGRIND_GLOBAL_MEM_SIZE": str(1 << 30),
}

# The first line of a report, with its marker as the group, and the kind of fault that it is.
REPORTS = {
    r"(?:Read|Write)-write (data race) at \w+ memory": "data race",
    r"(Invalid (?:read|write)) of size \d+ at \w+ memory": "out-of-bounds access",
    r"Index \(\d+\) (exceeds static array size)": "out-of-bounds access",
    r"Invalid memory (?:load|store) - source (pointer is not aligned)": "misaligned access",
    r"Work-group (divergence detected) \(barrier\)": "barrier divergence",
}
SINK = "atomic_add_return[0] ="  # Where TVM has every thread drop a value that nothing reads.


def library() -> Path | None:
    """Return the path of Oclgrind's OpenCL driver, which is installed beside its command."""
    command = shutil.which("oclgrind")
    if command is None:
        return None
    prefix = Path(command).resolve().parent.parent
    folders = ("lib/oclgrind", "lib64/oclgrind", "lib", "lib64")
    drivers = (prefix / folder / "liboclgrind-rt-icd.so" for folder in folders)
    return next((driver for driver in drivers if driver.exists()), None)


def environment(current: Mapping[str, str]) -> dict[str, str]:
    """Return the variables to add to `current` to run on Oclgrind. A user's own driver is kept."""
    wanted = dict(SETTINGS)
    driver = library()
    selectors = ("OCL_ICD_VENDORS", "OCL_ICD_FILENAMES")  # For ocl-icd, and for Khronos's loader.
    if driver and not any(name in current for name in selectors):
        wanted.update(dict.fromkeys(selectors, str(driver)))
    return {name: value for name, value in wanted.items() if name not in current}


def fault(output: str) -> Fault | None:
    """Return the first fault in a run's standard error, where Oclgrind prints them, or None.

    Oclgrind raises no error for a fault.
    """
    if gave_up := re.search(r"^OCLGRIND FATAL ERROR.*\n(.*)", output, re.MULTILINE):
        return Fault(GAVE_UP, gave_up[1].strip(), "OCLGRIND FATAL ERROR")
    reports = re.split(r"\n(?=\S)", output)
    if SINK in output:  # The last may have been cut off before its statement.
        reports = [text for text in reports if SINK not in text and text.endswith("\n")]
    for line in reports:
        for pattern, kind in REPORTS.items():
            if report := re.match(pattern, line):
                return Fault(kind, re.sub(r" of size \d+| \(\d+\)", "", report[0]), report[1])
    return None
