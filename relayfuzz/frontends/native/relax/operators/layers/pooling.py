"""Max and average pooling, sliding and adaptive."""

from typing import Any

from relayfuzz.frontends.native.operators.attributes import Natural, Naturals, Positive, Positives
from relayfuzz.frontends.native.operators.pooling import POOLED, pool_bins, pool_windows
from relayfuzz.frontends.native.relax.operators.layers.layouts import (
    apply_between_layouts,
    draw_image,
    draw_out_layout,
    draw_window_attrs,
    per_axis,
    windows_of,
)
from relayfuzz.frontends.native.relax.sharing import shared
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.images.windows import SPATIAL, channels_first, draw_window
from relayfuzz.operators.record import Operator
from relayfuzz.program.graph import Attrs
from relayfuzz.program.tensors import Array


def sliding_pool(kind: str, dims: int) -> Operator:
    counts_padding = kind == "avg" and dims != 2

    def meaning(
        x: Array,
        *,
        pool_size: Positive | Positives = 1,
        strides: Positive | Positives = 1,
        padding: Natural | Naturals = 0,
        dilation: Positive | Positives = 1,
        ceil_mode: bool = False,
        count_include_pad: bool = counts_padding,
        layout: str = channels_first(dims),
        out_layout: str | None = None,
    ) -> Array:
        windows = windows_of(dims, pool_size, strides, dilation, padding)

        def pool(x: Array) -> Array:
            return pool_windows(x, kind, windows, ceil_mode, count_include_pad).astype(x.dtype)

        return apply_between_layouts(layout, out_layout, dims, x, pool)

    def draw(d: Draft) -> Call:
        x, layout, extents = draw_image(d, POOLED[kind], dims)
        windows = [draw_window(d, extent, pad_within_half=True) for extent in extents]
        return call(
            x,
            pool_size=tuple(w.size for w in windows),
            ceil_mode=maybe(d, True, 0.3),
            count_include_pad=maybe(d, coin_flip(d), 0.7 if kind == "avg" else 0.1),
            layout=layout,
            out_layout=draw_out_layout(d, layout, dims),
            **draw_window_attrs(d, windows),
        )

    def from_relay(attrs: Attrs) -> dict[str, Any]:
        return {"count_include_pad": False, **attrs} if counts_padding else dict(attrs)

    return shared(f"nn.{kind}_pool{dims}d", meaning=meaning, draw=draw, from_relay=from_relay)


def adaptive_pool(dims: int) -> Operator:
    def meaning(
        x: Array,
        *,
        output_size: Positive | Positives | None = None,
        layout: str = channels_first(dims),
        out_layout: str | None = None,
    ) -> Array:
        def pool(x: Array) -> Array:
            return pool_bins(x, "avg", per_axis(output_size or x.shape[2:], dims))

        return apply_between_layouts(layout, out_layout, dims, x, pool)

    def draw(d: Draft) -> Call:
        x, layout, extents = draw_image(d, POOLED["avg"], dims)
        size = tuple(d.rng.randint(1, extent + 1) for extent in extents)
        return call(
            x,
            output_size=d.rng.choices([size, size[0], 1, None], [6, 1, 2, 1])[0],
            layout=layout,
            out_layout=draw_out_layout(d, layout, dims),
        )

    return shared(f"nn.adaptive_avg_pool{dims}d", meaning=meaning, draw=draw)


OPERATORS = [
    *(sliding_pool(kind, dims) for kind in POOLED for dims in SPATIAL),
    *map(adaptive_pool, SPATIAL),
]
