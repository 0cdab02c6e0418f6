"""Attention, and the rotary embedding of positions."""

from typing import Any

import numpy as np
from scipy.special import softmax

from relayfuzz.frontends.onnx.operators.layers.parameters import (
    SMALL,
    data,
    fixed,
    parameter,
    pick,
    rarely,
)
from relayfuzz.frontends.onnx.operators.layers.recording import layer, sizes
from relayfuzz.frontends.onnx.operators.operands import call_with
from relayfuzz.frontends.onnx.record import OUTPUTS
from relayfuzz.frontends.onnx.records import operator
from relayfuzz.operators.draft import Call, Draft, Rejected, Tensor, coin_flip, divisor_of, maybe
from relayfuzz.operators.record import Accuracy, Reach
from relayfuzz.program.tensors import Array, is_float, require


def by_head(x: Array, heads: int, past: Array | None = None) -> Array:
    """Return a tensor as (batch, head, position, feature), after what is past."""
    x = x if x.ndim == 4 else x.reshape(*x.shape[:2], heads, -1).swapaxes(1, 2)
    return x if past is None else np.concatenate([past, x], 2)


def attention(
    query: Array, key: Array, value: Array, *rest: Any, **attrs: Any
) -> tuple[Array, ...]:
    mask, past_key, past_value = (*rest, None, None, None)[:3]
    queries = by_head(query, attrs.get("q_num_heads", 0))
    keys, values = (
        by_head(x, attrs.get("kv_num_heads", 0), past)
        for x, past in [(key, past_key), (value, past_value)]
    )
    require(queries.shape[1] % keys.shape[1] == 0, "the keys' heads must divide the queries'")
    all_keys, all_values = (x.repeat(queries.shape[1] // keys.shape[1], 1) for x in (keys, values))
    scores = queries @ all_keys.swapaxes(2, 3) * attrs.get("scale", queries.shape[3] ** -0.5)
    if attrs["is_causal"]:
        mask = np.tri(*scores.shape[2:], dtype=bool)
    masked = (
        scores
        if mask is None
        else np.where(mask, scores, -np.inf)
        if mask.dtype == bool
        else scores + mask
    )
    capped = np.tanh(masked / cap) * cap if (cap := attrs["softcap"]) else masked
    weights = softmax(capped, -1)
    y = weights @ all_values
    y = y if query.ndim == 4 else y.swapaxes(1, 2).reshape(*query.shape[:2], -1)
    return y, keys, values, (scores, masked, capped, weights)[attrs["qk_matmul_output_mode"]]


def attention_magnitude(
    query: Array, key: Array, value: Array, *rest: Any, **attrs: Any
) -> tuple[Any, ...]:
    """Return the size at which each output rounds. A score's error is its weight's relative one."""
    pasts = (x if x is None else sizes(x) for x in rest[1:])
    plain = attrs | {"qk_matmul_output_mode": 0}
    _, _, values, scores = attention(sizes(query), sizes(key), sizes(value), None, *pasts, **plain)
    score = np.abs(scores).max()
    return values.max() * (1 + score / 2), 0, 0, 1 + score


def attention_is_specified(
    query: Array, key: Array, value: Array, *rest: Any, **attrs: Any
) -> bool:
    """Return whether the node has none of the combinations that ONNX's releases define differently.

    They are a causal mask with a past or another mask, and any mask with `softcap`.
    """
    mask, past = (*rest, None, None)[:2]
    if attrs["is_causal"]:
        return mask is None and past is None and not attrs["softcap"]
    if mask is None:
        return True
    return not attrs["softcap"] and (is_float(mask) or mask.dtype == bool)


def draw_mask(d: Draft, like: Tensor, rows: int, columns: int) -> Tensor:
    shape = (*pick(d, (), (), (like.shape[0], 1)), rows, columns)
    if coin_flip(d):
        return parameter(d, like.dtype, shape)
    visible = [[j == 0 or coin_flip(d) for j in range(columns)] for _ in range(rows)]
    return fixed(d, np.broadcast_to(visible, shape), "bool")


def draw_attention(d: Draft) -> Call:
    query = data(d, "Attention", [3, 4], (-4, 4))
    is_flat, batch, rows = query.rank == 3, query.shape[0], query.shape[-2]
    heads = divisor_of(d, query.shape[2]) if is_flat else query.shape[1]
    shared = divisor_of(d, heads) if coin_flip(d, 0.3) else heads
    width = query.shape[-1] // (heads if is_flat else 1)
    widths, length = (width, pick(d, width, width, 2)), pick(d, rows, d.rng.randint(1, 4))
    is_causal = coin_flip(d, 0.25)
    past = 0 if is_causal else pick(d, 0, 0, 2)
    shapes = (
        (batch, length, shared * n) if is_flat else (batch, shared, length, n) for n in widths
    )
    is_masked = not is_causal and coin_flip(d)
    return call_with(
        query,
        *(d.tensor_of_type(query.dtype, shape, SMALL) for shape in shapes),
        draw_mask(d, query, rows, past + length) if is_masked else None,
        *(d.tensor_of_type(query.dtype, (batch, shared, past, n), SMALL) for n in widths if past),
        q_num_heads=heads if is_flat else None,
        kv_num_heads=shared if is_flat else None,
        is_causal=int(is_causal) or None,
        scale=maybe(d, 0.25, 0.3),
        softcap=None if is_causal or is_masked else maybe(d, 2.0, 0.3),
        qk_matmul_output_mode=rarely(d, 3),
        **({OUTPUTS: pick(d, 3, 4)} if past else {}),
    )


def draw_rotary_embedding(d: Draft) -> Call:
    x = data(d, "RotaryEmbedding", [3, 4])
    if x.shape[-1] % 2:
        raise Rejected
    heads = divisor_of(d, x.shape[2] // 2) if x.rank == 3 else None
    pairs, tokens = x.shape[-1] // (heads or 1) // 2, (x.shape[0], x.shape[-2])
    turned = maybe(d, d.rng.randint(1, pairs), 0.3)
    positions = d.tensor_of_type("int64", tokens, (0, 5)) if coin_flip(d) else None
    cache = (*((6,) if positions else tokens), turned or pairs)
    return call_with(
        x,
        *(parameter(d, x.dtype, cache, (-1, 1)) for _ in range(2)),
        positions,
        num_heads=heads,
        rotary_embedding_dim=turned and 2 * turned,
        interleaved=maybe(d, 1),
    )


def positions_are_cached(
    x: Array, cos: Array, sin: Array, positions: Array | None = None, **_: Any
) -> bool:
    return positions is None or bool(((positions >= 0) & (positions < len(cos))).all())


OPERATORS = [
    layer(
        "Attention",
        attention,
        draw_attention,
        reach=Reach.WHOLE,
        stable=attention_is_specified,
        takes_mask=True,
        magnitude=attention_magnitude,
        terms=lambda args, result: sum(args[1].shape[-2:]),
        frequency=0.5,
    ),
    operator(
        "RotaryEmbedding",
        draw_rotary_embedding,
        Accuracy.ARITHMETIC,
        defined=positions_are_cached,
        terms=lambda args, result: 2,
        frequency=0.5,
    ),
]
