"""Plants the faults of a CUDA schedule in the kernels that it yields, on either TVM."""

import re

import tvm
from fault_effects import strike

EFFECTS = {
    "wrong index": (r"(\] = .*blockIdx\.x\) \* )1024", r"\g<1>1023"),
    "missing barrier": (r"__syncthreads\(\);", ""),
    "missing bound": (r"if \(.*blockIdx.* < \d+\) \{", "{"),
}
"""Each effect as a pattern for CUDA C, and what replaces it. The first needs a second block."""


def plant(fault):
    """Spoil every kernel that has the fault's operator in its name."""

    def spoiled(kernel):
        if not re.match(rf"[^;{{]*{fault['op']}\w*\(", kernel):
            return kernel
        strike(fault)
        return re.sub(*EFFECTS[fault["effect"]], kernel)

    def edit(source, target):
        return "__global__".join(map(spoiled, str(source).split("__global__")))

    register = getattr(tvm, "register_global_func", None) or tvm.register_func
    register("tvm_callback_cuda_postproc", edit, override=True)
