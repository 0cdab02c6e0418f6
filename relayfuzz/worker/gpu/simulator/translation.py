"""Turns TVM's CUDA C into C++ that runs on the simulated device."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

SIGNATURE = r'extern "C" __global__ void (?:__launch_bounds__\((\d+)[^)]*\) )?(\w+)\(([^()]*)\)'
SHARED_ARRAY = (
    r"(?:extern )?__shared__ (?:(?:alignas|__align__)\(\d+\) )?([\w ]+?) +(\w+)\[(\d*)\];"
)
LACKING = {r"\bwmma::": "tensor cores", r"\b(?:__asm__|asm)\b": "inline PTX"}
"""Patterns for what the simulator has not, each with its name."""


class NotSimulated(Exception):
    """The simulator cannot run a kernel, which says nothing of TVM."""


@dataclass(frozen=True)
class Kernel:
    """A kernel without its name, so that it is the same for every executor that emits it."""

    header: str
    """All that comes before the first kernel of its module."""
    max_threads: int
    parameters: str
    body: str


@functools.lru_cache(maxsize=64)
def kernels_in(source: str) -> dict[str, Kernel]:
    """Return the kernels that a module's source defines, by name."""
    header, *parts = re.split(SIGNATURE, source)
    found = zip(parts[0::4], parts[1::4], parts[2::4], parts[3::4])
    return {
        name: Kernel(header, int(bound or 1024), parameters, body.strip())
        for bound, name, parameters, body in found
        if not body.startswith(";")
    }


def translated(kernels: Sequence[Kernel]) -> str:
    """Return C++ that defines `kernel_0` and so on, for kernels of one module."""
    for pattern, name in LACKING.items():
        if any(re.search(pattern, kernel.body) for kernel in kernels):
            raise NotSimulated(name)
    header = re.sub(r"(?m)^ *#include .*", "", kernels[0].header)  # The prelude has them.
    return "\n".join([header, *(definition(k, index) for index, k in enumerate(kernels))])


def definition(kernel: Kernel, index: int) -> str:
    """Return a kernel as a function, and the record by which the device calls that."""
    body = re.sub(SHARED_ARRAY, shared_array, kernel.body)
    parameters = filter(None, kernel.parameters.split(","))
    arguments = ", ".join(argument(text, position) for position, text in enumerate(parameters))
    return f"""
static void body_{index}({kernel.parameters}) {body}
__attribute__((no_sanitize("kernel-address")))
static void call_{index}(void** arguments) {{ body_{index}({arguments}); }}
simulator::Kernel kernel_{index} = {{call_{index}, {kernel.max_threads}}};
"""


def shared_array(declaration: re.Match[str]) -> str:
    """Return a declaration that points at the block's array. Dynamic ones are all one array."""
    kind, name, size = declaration.groups()
    request = f"__LINE__, {size} * sizeof({kind})" if size else "0, simulator::dynamic_shared_bytes"
    return f"{kind}* {name} = ({kind}*)simulator::SharedArray({request});"


def argument(parameter: str, position: int) -> str:
    """Return the expression that reads this parameter's value from a launch's arguments."""
    kind = parameter.replace("__restrict__", "").strip().rpartition(" ")[0].strip()
    if kind.endswith("*"):
        return f"({kind})simulator::Flip(*(void**)arguments[{position}])"
    return f"*({kind}*)arguments[{position}]"
