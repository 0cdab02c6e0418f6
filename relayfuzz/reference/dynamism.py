"""What may follow an operator whose result has a shape that depends on values."""

from relayfuzz.operators.record import Dynamic, Operator
from relayfuzz.program.tensors import require


def is_dynamic(op: Operator, after_dynamic: bool) -> bool:
    """Return whether the result may have `Any` extents. Raises `IllTyped` if TVM would decline."""
    if after_dynamic:
        require(Dynamic.RESULTS in op.takes_dynamic, "it cannot follow a result of dynamic shape")
    return op.dynamic or after_dynamic
