"""The faults that a simulated device reports in the log."""

from __future__ import annotations

import re
from dataclasses import dataclass

SIMULATOR = "CUDA simulator: "
"""How each line of the CUDA simulator's starts. A fault and its detail follow."""
GAVE_UP, UNDEFINED = "not simulated", "undefined value"
ERRORS_OF_SIMULATOR = ("CUDA_ERROR_LAUNCH_FAILED", "CUDA_ERROR_NOT_SUPPORTED")
"""What TVM is told when the simulator stops. The reason is in the log alone."""


@dataclass(frozen=True)
class Fault:
    """An error that a simulated device reported while it ran a kernel."""

    kind: str
    message: str  # Free of addresses, sizes and kernel names, so that it survives shrinking.
    marker: str  # Words of the report as printed, for a reproducer to look for.

    @property
    def is_finding(self) -> bool:
        """Return False if the simulator itself gave up. The outputs then must not be judged."""
        return self.kind != GAVE_UP


def simulator_fault(log: str, *, allows_undefined: bool = False) -> Fault | None:
    """Return the fault that stopped a kernel on the CUDA simulator, or None.

    An undefined value, such as that of a cast out of range, stops none. But it is the host's and
    not a GPU's, so the run counts as not simulated unless the judge has left such values out.
    """
    reports = re.findall(rf"^{SIMULATOR}([^:\n]+): (.*)", log, re.MULTILINE)
    for kind, detail in reports:
        if kind != UNDEFINED:
            return Fault(kind, f"{kind}: {detail}", kind)
    if reports and not allows_undefined:
        return Fault(GAVE_UP, f"{GAVE_UP}: {reports[0][1]}", GAVE_UP)
    return None
