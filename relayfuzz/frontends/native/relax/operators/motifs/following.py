"""Lets an operator of Relax's draw its own attributes for an argument that a motif has chosen."""

from relayfuzz.frontends.native.operators.motifs import following
from relayfuzz.operators import operators_of
from relayfuzz.operators.construct import Construct
from relayfuzz.operators.draft import Draft, Tensor


def follow(d: Draft, x: Tensor, op: str) -> Tensor:
    """Apply the operator to `x`, with whatever else its own draw picks."""
    return following.follow(d, x, op, "relax")


def follow_any(d: Draft, x: Tensor) -> Tensor:
    """Apply to `x` a random operator or construct that takes its dtype."""
    ops = [op for op in operators_of("relax").values() if x.dtype in op.dtypes]
    weights = [op.share if isinstance(op, Construct) else op.frequency for op in ops]
    return follow(d, x, d.rng.choices(ops, weights)[0].name)
