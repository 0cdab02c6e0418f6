"""The cuda and opencl targets, on a TVM built with them, on the wheel by way of a plug-in, and on
a simulated device.

Importing this package does not import TVM; importing its `compile_only` does.
"""

from .errors import Unavailable
from .loading import build, enable
from .probing import Support, probe

__all__ = ["Support", "Unavailable", "build", "enable", "probe"]
