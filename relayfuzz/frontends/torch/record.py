"""The record of an operator that PyTorch writes as a statement."""

from relayfuzz.operators.record import Operator


class Update(Operator):
    """An operator whose `spell` is a statement that changes its first argument in place.

    The node's value is that tensor afterwards. Other nodes still see it as it was before.
    """
