"""Python imports this at start. It plants the faults that PLANTED_FAULTS lists."""

import contextlib
import os
from importlib.util import find_spec

if os.environ.pop("PLANTED_IN_TORCH", ""):
    import torch  # noqa: F401  Before TVM.

    with contextlib.suppress(ImportError):
        import triton  # noqa: F401

try:
    import cuda_faults
    from fault_effects import FAULTS
    from weight_faults import plant_in_weight

    if find_spec("tvm.relay"):
        from relay_faults import plant
    else:
        from relax_faults import plant
    own_ways = {"misread": plant_in_weight, **dict.fromkeys(cuda_faults.EFFECTS, cuda_faults.plant)}
    for fault in FAULTS:
        own_ways.get(fault["effect"], plant)(fault)
except Exception as error:  # Python would print it and go on, with a sound TVM.
    raise SystemExit(f"cannot plant the faults: {error!r}") from error
