"""A simulated NVIDIA GPU, which runs the CUDA C that TVM emits on the host.

`native/driver.cc` stands in for CUDA under TVM's own runtime. When TVM asks it for a kernel,
`translation` turns the source into C++, and `compiling` builds that with g++'s sanitizers.
"""

from .compiling import build, is_built
from .driver import load

__all__ = ["build", "is_built", "load"]
