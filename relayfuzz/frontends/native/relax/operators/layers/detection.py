"""The last steps of an object detector: to decode its boxes, filter them and drop the overlaps."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from scipy import special

from relayfuzz.frontends.native.operators.attributes import INDICES, Finite, Int, Natural
from relayfuzz.frontends.native.operators.sampling import SAMPLED
from relayfuzz.frontends.native.relax.sharing import own
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe, nonempty_tensor
from relayfuzz.operators.record import SAME, Accuracy, Reach
from relayfuzz.program.tensors import Array, require, require_size

Variances = tuple[Finite, Finite, Finite, Finite]
NO_SCALING = (1.0, 1.0, 1.0, 1.0)

MARGIN = 1e-4
"""How near two numbers may be before rounding is taken to decide their order."""


def decoded(offsets: Array, anchors: Array, variances: Variances) -> tuple[Array, Array]:
    """Return each box's centre and half its size, both as (y, x)."""
    scaled = offsets.reshape(len(offsets), -1, 4) * np.asarray(variances, offsets.dtype)
    low, high = anchors[..., :2], anchors[..., 2:]
    centre = (low + high) / 2 + scaled[..., :2] * (high - low)
    return centre[..., ::-1], (np.exp(scaled[..., 2:]) * (high - low) / 2)[..., ::-1]


def multibox_transform_loc(
    classes: Array,
    offsets: Array,
    anchors: Array,
    *,
    clip: bool = False,
    threshold: Finite = 0.0,
    variances: Variances = NO_SCALING,
    keep_background: bool = True,
    apply_softmax: bool = True,
) -> tuple[Array, Array]:
    require(classes.ndim == 3 and classes.size, "the classes must be (batch, class, anchor)")
    batch, _, count = classes.shape
    require(offsets.shape == (batch, 4 * count), "it needs four offsets for each anchor")
    require(anchors.shape == (1, count, 4), "it needs four edges for each anchor")
    centre, half = decoded(offsets, anchors, variances)
    boxes = np.concatenate([centre - half, centre + half], -1)
    scores = special.softmax(classes, 1) if apply_softmax else classes
    scores = scores * (scores >= threshold)
    if not keep_background:
        scores[:, 0] = 0
    return np.clip(boxes, 0, 1) if clip else boxes, scores


def multibox_stable(classes: Array, offsets: Array, anchors: Array, **attrs: Any) -> Any:
    """Return the boxes that are finite before clipping, and the scores clear of the threshold."""
    centre, half = decoded(offsets, anchors, attrs.get("variances", NO_SCALING))
    scores = special.softmax(classes, 1) if attrs.get("apply_softmax", True) else classes
    threshold = attrs.get("threshold", 0)
    is_clear = np.abs(scores - threshold) >= abs(threshold) / 256
    return np.tile(np.isfinite(centre + half), 2), is_clear & np.isfinite(scores)


def multibox_magnitude(classes: Array, offsets: Array, anchors: Array, **attrs: Any) -> Any:
    centre, half = decoded(offsets, anchors, attrs.get("variances", NO_SCALING))
    return np.tile(np.abs(centre) + np.abs(half), 2), 1.0


def draw_multibox(d: Draft) -> Call:
    classes = nonempty_tensor(d, SAMPLED, [3])
    batch, _, count = classes.shape
    return call(
        classes,
        d.tensor_of_type(classes.dtype, (batch, 4 * count), (-1, 1)),
        d.weights(classes.dtype, (1, count, 4), (0, 1)),
        clip=maybe(d, True),
        threshold=maybe(d, d.rng.choice([0.046875, 0.3125])),
        variances=maybe(d, (0.125, 0.25, 0.5, 0.75)),
        keep_background=maybe(d, False),
        apply_softmax=maybe(d, False, 0.2),
    )


def get_valid_counts(
    boxes: Array, *, score_threshold: Finite = 0, id_index: Int = 0, score_index: Natural = 1
) -> tuple[Array, Array, Array]:
    """Return each image's number of valid boxes, those boxes and their indices, filled with -1."""
    require(boxes.ndim == 3 and id_index >= -1, "it takes (batch, box, field), and ids from -1")
    valid = boxes[..., score_index] > score_threshold
    if id_index >= 0:
        valid &= boxes[..., id_index] >= 0
    order = np.argsort(~valid, axis=1, kind="stable")
    kept = np.take_along_axis(valid, order, 1)
    moved = np.where(kept[..., None], np.take_along_axis(boxes, order[..., None], 1), -1)
    return valid.sum(1, dtype="int32"), moved, np.where(kept, order, -1).astype("int32")


def valid_counts_stable(boxes: Array, **attrs: Any) -> tuple[Array, Array, Array]:
    """Return what is documented: neither the filling, nor the fate of a score at the threshold."""
    distances = np.abs(boxes[..., attrs.get("score_index", 1)] - attrs.get("score_threshold", 0))
    is_clear = (distances > MARGIN).all(1) & ~np.isnan(boxes).any((1, 2))
    kept = is_clear[:, None] & (get_valid_counts(boxes, **attrs)[2] >= 0)
    return is_clear, kept[..., None], kept


def draw_valid_counts(d: Draft) -> Call:
    boxes = nonempty_tensor(d, SAMPLED, [3])
    score, kind = (d.rng.randrange(boxes.shape[2]) for _ in range(2))
    threshold = d.rng.choice([None, 0.3125, -1.0625, -7.5])
    return call(
        boxes, score_threshold=threshold, id_index=d.rng.choice([-1, kind]), score_index=score
    )


def overlaps(boxes: Array) -> Array:
    """Return the intersection over the union of every two boxes, each given by two corners."""
    require_size([len(boxes), len(boxes), 2])
    corners = boxes.astype("float64").reshape(-1, 2, 2)
    low, high = corners.min(1), corners.max(1)
    sides = np.minimum(high[:, None], high) - np.maximum(low[:, None], low)
    common, areas = np.maximum(sides, 0).prod(-1), (high - low).prod(-1)
    return np.asarray(common / (areas[:, None] + areas - common))


def survivors(overlap: Array, scores: Array, limit: float, least_score: float) -> Iterator[int]:
    """Yield, best first, the boxes that score enough and overlap no better survivor too much."""
    alive = scores > least_score
    for box in np.argsort(-scores, kind="stable"):
        if alive[box]:
            yield int(box)
            alive &= ~(overlap[box] > limit)


def all_class_non_max_suppression(
    boxes: Array,
    scores: Array,
    most: Array,
    limit: Array,
    least_score: Array,
    *,
    output_format: Literal["onnx"] = "onnx",
) -> tuple[Array, Array]:
    """Return a row of (image, class, box) for each box that is selected, and the number of rows."""
    require(scores.ndim == 3 and scores.size, "the scores must be (batch, class, box)")
    require(boxes.shape == (*scores.shape[::2], 4), "it needs four coordinates for each box")
    require(most.ndim == limit.ndim == least_score.ndim == 0, "the limits must be scalars")
    rows = [
        (image, kind, box)
        for image, overlap in enumerate(map(overlaps, boxes))
        for kind, row in enumerate(scores[image])
        for box in [*survivors(overlap, row, float(limit), float(least_score))][: max(int(most), 0)]
    ]
    return np.array(rows, "int64").reshape(-1, 3), np.array([len(rows)], "int64")


def suppression_is_decided(
    boxes: Array, scores: Array, most: Array, limit: Array, least_score: Array, **attrs: Any
) -> bool:
    """Return whether no scores tie, and neither a score nor an overlap lies at its threshold."""
    gaps = [np.diff(np.sort(scores)), scores - least_score, *(overlaps(b) - limit for b in boxes)]
    return bool(all((np.abs(gap) > MARGIN).all() for gap in gaps) and most >= 0 and 0 < limit < 1)


def draw_suppression(d: Draft) -> Call:
    batch, classes, count = d.rng.randint(1, 2), d.rng.randint(1, 3), d.rng.randint(1, 6)
    corners = [d.rng.randint(0, 3) + 4 * (i % 4 > 1) for i in range(batch * count * 4)]
    return call(
        d.constant(np.reshape(corners, (batch, count, 4)), "float32"),
        d.weights("float32", (batch, classes, count), (-1 if coin_flip(d, 0.1) else 0, 1)),
        d.constant(d.rng.randint(1, count + 1), "int64"),
        d.constant(d.rng.choice([0.23, 0.41, 0.67]), "float32"),
        d.constant(d.rng.choice([-0.47, 0.03, 0.03, 0.29]), "float32"),
    )


OPERATORS = [
    own(
        "vision.multibox_transform_loc",
        dtypes=SAMPLED,
        argument_dtypes=(SAME,) * 3,
        meaning=multibox_transform_loc,
        stable=multibox_stable,
        magnitude=multibox_magnitude,
        draw=draw_multibox,
        accuracy=Accuracy.APPROXIMATE,
        reach=Reach.WHOLE,
        terms=lambda args, result: args[0].shape[1],
        frequency=0.15,
    ),
    own(
        "vision.get_valid_counts",
        dtypes=SAMPLED,
        meaning=get_valid_counts,
        stable=valid_counts_stable,
        draw=draw_valid_counts,
        accuracy=Accuracy.JUMP,
        reach=Reach.WHOLE,
        frequency=0.1,
    ),
    own(
        "vision.all_class_non_max_suppression",
        dtypes=("float32",),
        argument_dtypes=(SAME, SAME, INDICES, SAME, SAME),
        meaning=all_class_non_max_suppression,
        defined=suppression_is_decided,
        draw=draw_suppression,
        accuracy=Accuracy.JUMP,
        reach=Reach.WHOLE,
        dynamic=True,
        frequency=0.1,
    ),
]
