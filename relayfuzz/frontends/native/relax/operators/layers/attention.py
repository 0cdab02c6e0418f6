"""Multi-head attention. Its tensors are laid out as (batch, sequence, head, feature)."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from scipy import special

from relayfuzz.frontends.native.operators.attributes import Finite, Positive
from relayfuzz.frontends.native.operators.matmul import multiply_matrices
from relayfuzz.frontends.native.relax.sharing import own
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.program.tensors import Array, Shape, extremes, require

ATTENDED = ("float16", "float32")
SMALL = (-2, 2)


def scores_of(query: Array, key: Array, *bias: Array, scale: float | None = None) -> Array:
    """Return each query's score for each key, in the shape (batch, head, query, key)."""
    products = multiply_matrices(query.transpose(0, 2, 1, 3), key.transpose(0, 2, 3, 1), None)
    scores = products * (query.shape[3] ** -0.5 if scale is None else scale)
    for term in bias:
        require(term.shape[3:] == scores.shape[3:], "the bias must have rank 4 and end in the keys")
        scores = scores + np.broadcast_to(term, scores.shape)
    return np.asarray(scores)


def attention(
    query: Array,
    key: Array,
    value: Array,
    *bias: Array,
    scale: Finite | None = None,
    causal_mask: Literal["TopLeft", "BottomRight"] | None = None,
    window_size: Positive | None = None,
) -> Array:
    require(all(x.ndim == 4 and x.size for x in (query, key, value)), "each needs four full axes")
    require(key.shape[:3] == value.shape[:3], "it needs one value for each key")
    require(query.shape[::2] == key.shape[::2], "the batches or the heads differ")
    scores = scores_of(query, key, *bias, scale=scale)
    if causal_mask:
        queries, keys = scores.shape[2:]
        offset = abs(queries - keys) if causal_mask == "BottomRight" else 0
        scores = np.where(np.tri(queries, keys, offset, bool), scores, -np.inf)
    y = multiply_matrices(special.softmax(scores, -1), value.swapaxes(1, 2), None)
    return y.swapaxes(1, 2).astype(query.dtype)


def window_hides_nothing(query: Array, key: Array, *_: Array, **attrs: Any) -> bool:
    """Return whether any window spans both sequences. Where a narrower one lies is undocumented."""
    return bool((attrs.get("window_size") or np.inf) >= max(query.shape[1], key.shape[1]))


def largest_score(query: Array, key: Array, *bias: Array, scale: float | None) -> Array:
    """Return a bound on the terms of each query's scores, shaped to broadcast with the result."""
    sizes = (np.abs(x, dtype="float64") for x in (query, key, *bias))
    scores = scores_of(*sizes, scale=scale and abs(scale))
    return np.asarray(scores.max(-1, keepdims=True).swapaxes(1, 2))


def magnitude(query: Array, key: Array, value: Array, *bias: Array, **attrs: Any) -> Array:
    """Return the size at which the result rounds. A score's error is its weight's relative one."""
    largest_value = np.abs(value).max(1, keepdims=True)
    score = largest_score(query, key, *bias, scale=attrs.get("scale"))
    return np.asarray(largest_value * (1 + score / 2))


def scores_fit(query: Array, key: Array, value: Array, *bias: Array, **attrs: Any) -> Array:
    """Return the elements whose scores stay in range, whether scaled first or last."""
    score = largest_score(query, key, *bias, scale=max(abs(attrs.get("scale") or 1), 1))
    return np.asarray((2 * score < extremes(query.dtype.name)[1]) & np.isfinite(value).all())


def drawing(biased: bool) -> Callable[[Draft], Call]:
    def draw(d: Draft) -> Call:
        query = nonempty_tensor(d, ATTENDED, [4], SMALL)
        batch, queries, heads, features = query.shape
        keys = queries if coin_flip(d) else d.rng.randint(1, 6)
        outputs = features if coin_flip(d, 0.7) else d.rng.randint(1, 4)
        shapes: list[Shape] = [(batch, keys, heads, features), (batch, keys, heads, outputs)]
        if biased:
            shapes.append((*(d.rng.choice([1, n]) for n in (batch, heads, queries)), keys))
        return call(
            query,
            *(d.tensor_of_type(query.dtype, shape, SMALL) for shape in shapes),
            scale=maybe(d, d.rng.choice([0.125, 0.5, 1.0, 2.0]), 0.4),
            causal_mask=d.rng.choice([None, None, "TopLeft", "BottomRight"]),
            # Only a library's kernel takes a window.
            window_size=maybe(d, queries + keys, 0.01),
        )

    return draw


def attention_record(name: str, biased: bool) -> Operator:
    return own(
        name,
        dtypes=ATTENDED,
        argument_dtypes=(SAME,) * (3 + biased),
        meaning=attention,
        defined=window_hides_nothing,
        stable=scores_fit,
        magnitude=magnitude,
        draw=drawing(biased),
        accuracy=Accuracy.ROUNDED,
        reach=Reach.TRACED,
        terms=lambda args, result: args[1].shape[1] + args[1].shape[3],
        family="relax.nn.attention",
        frequency=0.5,
    )


OPERATORS = [attention_record("nn.attention", False), attention_record("nn.attention_bias", True)]
