"""The faults that a simulated device reports in the log."""

from __future__ import annotations

import re
from dataclasses import dataclass

SIMULATOR = "CUDA simulator: "
"""How each line of the CUDA simulator's starts. A fault and its detail follow."""
GAVE_UP = "not simulated"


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


def simulator_fault(log: str) -> Fault | None:
    """Return the first fault that the CUDA simulator logged, or None."""
    if report := re.search(rf"^{SIMULATOR}(([^:\n]+): .*)", log, re.MULTILINE):
        return Fault(report[2], report[1], report[2])
    return None
