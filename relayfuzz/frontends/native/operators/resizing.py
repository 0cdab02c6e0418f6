"""Resizing and upsampling of images, in one, two and three dimensions."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import Field

from relayfuzz.frontends.native.operators.attributes import INDICES, Finite, Positives, require_fill
from relayfuzz.frontends.native.operators.gathering import clip_indices, draw_indices, in_range
from relayfuzz.frontends.native.operators.layouts import (
    apply_in_layout,
    draw_image,
    unblocked_counterpart,
)
from relayfuzz.frontends.native.operators.resize_plan import CROP, Mode, ResizePlan
from relayfuzz.operators.draft import (
    Call,
    Draft,
    Draw,
    Tensor,
    call,
    coin_flip,
    maybe,
    nonempty_tensor,
)
from relayfuzz.operators.images.interpolation import NEAREST, Rounding, coordinate_error
from relayfuzz.operators.images.windows import SPATIAL, channels_first, per_axis
from relayfuzz.operators.record import SAME, Accuracy, Operator, Reach
from relayfuzz.program.tensors import FLOATS, NUMBERS, Array, Shape, require, require_size

Modest = Annotated[float, Field(ge=-4, le=4)]
Scale = Annotated[float, Field(gt=0, le=1024)]

UNBLOCKED = {"the layout has no blocks": lambda x, layout="NCHW", **_: layout.isalpha()}


def resize_record(name: str, plan: Callable[..., ResizePlan], draw: Draw, **more: Any) -> Operator:
    """Return the record of a resizing operator, whose `plan` takes what the operator takes."""

    def rule(method: Callable[[ResizePlan, Array], Array]) -> Callable[..., Array]:
        @wraps(plan)
        def apply(x: Array, **attrs: Any) -> Array:
            how = plan(x, **attrs)
            return apply_in_layout(how.layout, len(how.size), x, lambda x: method(how, x))

        return apply

    return Operator(
        name=name,
        dtypes=NUMBERS,
        meaning=rule(ResizePlan.resize),
        stable=lambda x, **attrs: rule(ResizePlan.stable_elements)(x, **attrs).astype(bool),
        magnitude=lambda x, **attrs: coordinate_error(x, plan(x, **attrs).method),
        precision="float32",
        draw=draw,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.TRACED,
        terms=lambda args, result: 4,
        family="image.resize",
        **more,
    )


def draw_source(d: Draft, method: str, dims: int) -> tuple[Tensor, str, Shape]:
    return draw_image(d, NUMBERS if method == "nearest_neighbor" else FLOATS, dims)


def resize(dims: int) -> Operator:
    def plan(
        x: Array,
        *,
        size: Positives,
        roi: tuple[Modest, ...] | None = None,
        layout: str = channels_first(dims),
        method: Literal["nearest_neighbor", "linear", "cubic"] = "linear",
        coordinate_transformation_mode: Mode = "half_pixel",
        rounding_method: Rounding | None = None,
        cubic_alpha: Annotated[float, Field(ge=-1, le=0)] = -0.5,
        cubic_exclude: Literal[0, 1] = 0,
        extrapolation_value: Finite = 0.0,
    ) -> ResizePlan:
        mode = coordinate_transformation_mode
        require(rounding_method or method != "nearest_neighbor", "give rounding_method")
        fits = len(roi or ()) == 2 * dims if mode == CROP else not any(roi or ())
        require(fits, f"{CROP}, and it alone, takes a roi")
        require_fill("extrapolation_value", extrapolation_value, x)
        return ResizePlan(
            layout,
            per_axis(size, dims),
            method,
            mode,
            rounding=rounding_method or "round",
            roi=roi if roi and mode == CROP else (),
            alpha=cubic_alpha,
            exclude=bool(cubic_exclude),
            extrapolation=extrapolation_value,
        )

    def draw(d: Draft) -> Call:
        # A cubic in three dimensions reads 64 pixels, and takes long to compile.
        method = d.rng.choices(["nearest_neighbor", "linear", "cubic"], [5, 4, 2 / dims**2])[0]
        x, layout, extents = draw_source(d, method, dims)
        mode = d.rng.choice([None, "half_pixel", *get_args(Mode)])
        roi = tuple(d.rng.randint(-20, 120) / 101 for _ in range(2 * dims))
        return call(
            x,
            size=tuple(d.rng.choice([n, 2 * n, d.rng.randint(1, 9)]) for n in extents),
            layout=layout,
            method=method,
            coordinate_transformation_mode=mode,
            rounding_method=d.rng.choice(list(NEAREST)) if method == "nearest_neighbor" else None,
            roi=roi if mode == CROP else None,
            extrapolation_value=maybe(d, 2.0) if mode == CROP else None,
            cubic_alpha=maybe(d, -0.75) if method == "cubic" else None,
            cubic_exclude=maybe(d, 1) if method == "cubic" else None,
        )

    name = f"image.resize{dims}d"
    attributes = """
        size roi layout method coordinate_transformation_mode rounding_method
        cubic_alpha cubic_exclude extrapolation_value
    """
    relax = unblocked_counterpart(name, attributes) if dims > 1 else None
    frequency = 0.5 if dims == 2 else 0.15
    return resize_record(name, plan, draw, relax=relax, implied=usual_rounding, frequency=frequency)


def usual_rounding(x: Array, **attrs: Any) -> dict[str, str]:
    """Return the `rounding_method` that TOPI takes for the nearest pixel where none is given."""
    if attrs.get("method") != "nearest_neighbor":
        return {}
    is_aligned = attrs.get("coordinate_transformation_mode") == "align_corners"
    return {"rounding_method": "round" if is_aligned else "floor"}


def plan_upsampling(
    x: Array, layout: str, scales: tuple[float, ...], method: str, mode: str
) -> ResizePlan:
    """Return the plan of an upsampling, and refuse the forms that the documentation leaves open.

    It says neither how a size is rounded, nor which pixel is the nearest.
    """
    extents = [x.shape[layout.index(letter)] for letter in SPATIAL[len(scales)]]
    sizes = np.multiply(extents, scales)
    require((abs(sizes - sizes.round()) < 0.01).all(), "the scaled extents must be whole")
    require(method != "nearest_neighbor" or mode != "half_pixel", "choose another coordinate mode")
    rounding = "round" if mode == "align_corners" else "floor"
    return ResizePlan(layout, tuple(map(round, sizes)), method, mode, rounding)


def upsampling(
    x: Array,
    *,
    scale_h: Scale = 1,
    scale_w: Scale = 1,
    layout: str = "NCHW",
    method: Literal["nearest_neighbor", "bilinear", "bicubic"] = "nearest_neighbor",
    align_corners: bool = False,
) -> ResizePlan:
    mode = "align_corners" if align_corners else "asymmetric"
    return plan_upsampling(x, layout, (scale_h, scale_w), method, mode)


def upsampling3d(
    x: Array,
    *,
    scale_d: Scale = 1,
    scale_h: Scale = 1,
    scale_w: Scale = 1,
    layout: str = "NCDHW",
    method: Literal["nearest_neighbor", "trilinear"] = "nearest_neighbor",
    coordinate_transformation_mode: Literal[
        "half_pixel", "align_corners", "asymmetric"
    ] = "half_pixel",
) -> ResizePlan:
    return plan_upsampling(
        x, layout, (scale_d, scale_h, scale_w), method, coordinate_transformation_mode
    )


def draw_upsampling(d: Draft, dims: int, methods: list[str], **attrs: Any) -> Call:
    method = d.rng.choice(methods)
    x, layout, extents = draw_source(d, method, dims)
    for letter, extent in zip(SPATIAL[dims].lower(), extents, strict=True):
        attrs[f"scale_{letter}"] = d.rng.choice([1.0, 2.0, 2.0, 3.0 if extent % 2 else 1.5])
    return call(x, layout=layout, method=method, **attrs)


def draw_upsampling2d(d: Draft) -> Call:
    methods = ["nearest_neighbor"] * 3 + ["bilinear"] * 2 + ["bicubic"]
    return draw_upsampling(d, 2, methods, align_corners=maybe(d, True, 0.3))


def draw_upsampling3d(d: Draft) -> Call:
    mode = d.rng.choice([None, "align_corners", "asymmetric", "asymmetric"])
    return draw_upsampling(
        d, 3, ["nearest_neighbor", "trilinear"], coordinate_transformation_mode=mode
    )


def over_crops(rule: Callable[[ResizePlan, Array], Array]) -> Callable[..., Array]:
    def meaning(
        x: Array,
        boxes: Array,
        images: Array,
        *,
        crop_size: Positives,
        layout: Literal["NCHW", "NHWC"],
        method: Literal["bilinear", "nearest_neighbor"] = "bilinear",
        extrapolation_value: Finite = 0,
    ) -> Array:
        require(images.ndim == 1 and boxes.shape == (len(images), 4), "it needs an index a box")
        require(0 < len(boxes) <= 1024, "it takes from 1 to 1024 boxes")
        require_size([len(boxes), x.shape[layout.index("C")], *per_axis(crop_size, 2)])
        require_fill("extrapolation_value", extrapolation_value, x)
        whole = ResizePlan(layout, crop_size, method, CROP, extrapolation=extrapolation_value)

        def crops(x: Array) -> Array:
            pairs = zip(boxes.tolist(), clip_indices(images, len(x)), strict=True)
            return np.concatenate([rule(replace(whole, roi=box), x[i : i + 1]) for box, i in pairs])

        return apply_in_layout(layout, 2, x, crops)

    return meaning


def draw_crop_and_resize(d: Draft) -> Call:
    x, count = nonempty_tensor(d, ("float32",), [4]), d.rng.randint(1, 3)
    return call(
        x,
        d.weights(x.dtype, (count, 4), (0.0625, 1.125)),
        draw_indices(d, x.shape[0], (count,)),
        crop_size=tuple(d.rng.choices(range(1, 6), [1, 4, 4, 4, 4], k=2)),
        layout="NHWC" if coin_flip(d) else "NCHW",
        method=maybe(d, "nearest_neighbor"),
        extrapolation_value=maybe(d, 2.0),
    )


OPERATORS = [
    *map(resize, SPATIAL),
    resize_record(
        "nn.upsampling", upsampling, draw_upsampling2d, documented=UNBLOCKED, frequency=0.5
    ),
    resize_record(
        "nn.upsampling3d", upsampling3d, draw_upsampling3d, documented=UNBLOCKED, frequency=0.15
    ),
    Operator(
        name="image.crop_and_resize",
        dtypes=("float32",),
        argument_dtypes=(SAME, SAME, INDICES),
        meaning=over_crops(ResizePlan.resize),
        defined=lambda x, boxes, images, **attrs: in_range(images, len(x)),
        stable=lambda x, boxes, images, **attrs: (
            over_crops(ResizePlan.stable_elements)(x, boxes, images, **attrs).astype(bool)
            & (np.abs(boxes) <= 4).all()
            & (min(attrs["crop_size"]) > 1)  # A lone pixel's place in its box is undocumented.
        ),
        magnitude=lambda x, *_, method="bilinear", **attrs: coordinate_error(x, method),
        draw=draw_crop_and_resize,
        accuracy=Accuracy.ROUNDED,
        reach=Reach.WHOLE,
        terms=lambda args, result: 4,
        frequency=0.2,
    ),
]
