"""Bindings that Relax merges, drops, reorders or overwrites, and functions that it rewrites."""

from relayfuzz.frontends.native.relax.operators.language.functions import draw_call
from relayfuzz.frontends.native.relax.operators.motifs.following import follow, follow_any
from relayfuzz.operators import operators_of
from relayfuzz.operators.draft import (
    NOT_SCALAR,
    Draft,
    Motif,
    Tensor,
    coin_flip,
    invites,
    shape_of_size,
)
from relayfuzz.program.tensors import DTYPES, FLOATS, NUMBERS

IN_PLACE = ("relax.add", "relax.subtract", "relax.multiply")
VIEWS = ("relax.reshape", "relax.flatten", "relax.expand_dims", "relax.squeeze")
ALIASES = (*VIEWS, "relax.split", "tuple", "match_cast", "unused", "call", "relax.astype")
"""The operators whose result may share memory with their argument."""


def calling(form: str, *passes: str) -> Motif:
    """Return a motif that calls a function of this form, and now and then goes on from there."""

    @invites(*passes)
    def motif(d: Draft) -> Tensor:
        drawn = draw_call(d, form)
        y = d.apply("call", *drawn.args, **drawn.attrs)
        return follow_any(d, y) if coin_flip(d) else y

    return motif


@invites("CanonicalizeBindings", "DeadCodeElimination", "ConvertToDataflow")
def rebinding(d: Draft) -> Tensor:
    """Pass a value through bindings that change nothing."""
    x = follow_any(d, d.tensor(DTYPES))
    for op in d.rng.sample(["tuple", "tuple", "match_cast", "unused", "block"], 2):
        x = follow(d, x, op)
    return follow_any(d, x) if coin_flip(d) else x


@invites("DataflowUseInplaceCalls")
def overwriting(d: Draft) -> Tensor:
    """Compute on a value at its last use or, as a near miss, while an alias of it is still read."""
    x = d.tensor(NUMBERS, NOT_SCALAR)
    x = d.apply("relax.negative", x) if coin_flip(d, 0.8) else x
    alias = follow(d, x, d.rng.choice(ALIASES)) if coin_flip(d) else x
    target, reread = d.rng.sample([x, alias], 2)
    y = d.apply(d.rng.choice(IN_PLACE), *d.rng.sample([target, d.partner(target)], 2))
    if coin_flip(d, 0.2 if alias == x else 0.7):
        d.apply("relax.abs", reread)
    return d.apply("relax.negative", y)


@invites("RemoveRedundantReshape", "RewriteDataflowReshape")
def reshapes(d: Draft) -> Tensor:
    """Reshape twice. The second may refer to the first's extents, which a merge must heed."""
    x = d.tensor(DTYPES)
    y = d.apply("relax.reshape", x, shape=shape_of_size(d, x.size, d.rng.randint(1, 4)))
    return d.apply("relax.reshape", y, shape=d.rng.choice([(0, -1), (-1,), (-1, 0), x.shape]))


@invites("RewriteDataflowReshape", "FuseTIR")
def same_size(d: Draft) -> Tensor:
    """Move elements about and keep their number. Only some such kernels are a mere reshape."""
    x = d.tensor(DTYPES, NOT_SCALAR)
    moves = ["relax.permute_dims", "relax.flip", "relax.strided_slice", "relax.tile", "relax.sum"]
    return follow(d, follow(d, x, d.rng.choice([*VIEWS, *moves])), d.rng.choice(VIEWS))


@invites("FuseTIR", "TopologicalSort")
def all_parts(d: Draft) -> None:
    """Use each result of a call that has several."""
    drawn = operators_of("relax")["relax.split"].draw(d)
    parts = [d.apply("relax.split", *drawn.args, item=item, **drawn.attrs) for item in (0, 1)]
    follow_any(d, d.rng.choice(parts))
    if coin_flip(d):
        d.apply("relax.concat", *parts[:: d.rng.choice([1, -1])], axis=drawn.attrs.get("axis"))


@invites("EliminateCommonSubexpr")
def twins(d: Draft) -> None:
    """Draw one operator twice on one value. Their attributes may differ, and then they stay two."""
    x = d.tensor(DTYPES)
    op = d.rng.choice([op for op in operators_of("relax").values() if op.frequency])
    for _ in range(2):
        follow(d, x, op.name)


@invites("FoldConstant")
def constant_expression(d: Draft) -> Tensor:
    """Apply an operator to a constant, which FoldConstant then builds and runs at compile time."""
    return follow_any(d, d.weights(d.dtype(DTYPES), d.shape(d.rng.randint(0, 4))))


@invites("FastMathTransform")
def approximated(d: Draft) -> Tensor:
    op = d.rng.choice(["relax.exp", "relax.erf", "relax.tanh", "relax.nn.softmax"])
    return follow(d, d.tensor(FLOATS), op)


MOTIFS = [
    calling("private", "InlinePrivateFunctions", "RemoveUnusedParameters"),
    calling("tuple", "RemoveUnusedOutputs"),
    calling("packed", "ExpandTupleArguments"),
    calling("generic", "InlinePrivateFunctions"),
    calling("local", "LambdaLift"),
    *[rebinding, overwriting] * 2,
    reshapes,
    same_size,
    all_parts,
    twins,
    constant_expression,
    approximated,
]
