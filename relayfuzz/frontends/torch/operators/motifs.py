"""The blocks of real networks, which a uniform choice of operators would never assemble."""

from relayfuzz.frontends.torch.operators.eager import F
from relayfuzz.frontends.torch.operators.operands import POSITIVE, pick
from relayfuzz.operators.draft import Draft, Motif, Tensor, coin_flip

FLOAT = ("float32",)


def draw_parameter(d: Draft, *shape: int) -> Tensor:
    return d.weights("float32", shape, (-1, 1))


def activate(d: Draft, x: Tensor) -> Tensor:
    if coin_flip(d, 0.1):
        return d.apply(f"{F}.prelu", x, draw_parameter(d, x.shape[1]))
    name = pick(d, "relu", "relu", "relu6", "hardswish", "silu", "gelu", "leaky_relu")
    return d.apply(f"{F}.{name}", x)


def linear(d: Draft, x: Tensor, units: int) -> Tensor:
    return d.apply(
        f"{F}.linear", x, draw_parameter(d, units, x.shape[-1]), draw_parameter(d, units)
    )


def convolve(
    d: Draft, x: Tensor, filters: int, size: int, stride: int = 1, groups: int = 1
) -> Tensor:
    weight = draw_parameter(d, filters, x.shape[1] // groups, size, size)
    bias = [draw_parameter(d, filters)] if coin_flip(d) else []
    return d.apply(f"{F}.conv2d", x, weight, *bias, stride=stride, padding=size // 2, groups=groups)


def normalise(d: Draft, x: Tensor) -> Tensor:
    channels = x.shape[1]
    scale, shift = draw_parameter(d, channels), draw_parameter(d, channels)
    if coin_flip(d, 0.2):
        return d.apply(f"{F}.group_norm", x, scale, shift, num_groups=pick(d, 1, channels))
    variance = d.weights("float32", (channels,), POSITIVE)
    return d.apply(f"{F}.batch_norm", x, draw_parameter(d, channels), variance, scale, shift)


def convolution_block(d: Draft) -> Tensor:
    x = convolve(d, d.tensor(FLOAT, [4]), pick(d, 2, 4, 8), pick(d, 1, 3), pick(d, 1, 1, 2))
    return activate(d, normalise(d, x))


def residual(d: Draft) -> Tensor:
    x = d.tensor(FLOAT, [4])
    y = activate(d, normalise(d, convolve(d, x, pick(d, 2, 4), 3)))
    return activate(d, d.apply("torch.add", normalise(d, convolve(d, y, x.shape[1], 3)), x))


def inverted_residual(d: Draft) -> Tensor:
    x = d.tensor(FLOAT, [4])
    wide = pick(d, 4, 8)
    y = activate(d, convolve(d, x, wide, 1))
    y = activate(d, normalise(d, convolve(d, y, wide, 3, groups=wide)))
    return d.apply("torch.add", x, convolve(d, y, x.shape[1], 1))


def squeeze_and_excitation(d: Draft) -> Tensor:
    x = d.tensor(FLOAT, [4])
    y = d.apply(f"{F}.adaptive_avg_pool2d", x, output_size=1)
    y = convolve(d, activate(d, convolve(d, y, 2, 1)), x.shape[1], 1)
    return d.apply("torch.mul", x, d.apply(pick(d, "torch.sigmoid", f"{F}.hardsigmoid"), y))


def classifier(d: Draft) -> Tensor:
    x = d.apply(f"{F}.adaptive_avg_pool2d", d.tensor(FLOAT, [4]), output_size=1)
    logits = linear(d, d.apply("torch.flatten", x, start_dim=1), pick(d, 2, 5))
    return d.apply(f"{F}.{pick(d, 'softmax', 'log_softmax')}", logits, dim=1)


def attention(d: Draft) -> Tensor:
    x = d.tensor(FLOAT, [3])
    heads, (batch, length, width) = pick(d, 1, 2), x.shape

    def project() -> Tensor:
        y = d.apply("torch.reshape", linear(d, x, 4), shape=(batch, length, heads, -1))
        return d.apply("torch.transpose", y, dim0=1, dim1=2)

    query, key, value = project(), project(), project()
    if coin_flip(d):
        y = d.apply(f"{F}.scaled_dot_product_attention", query, key, value)
    else:
        scores = d.apply("torch.matmul", query, d.apply("torch.transpose", key, dim0=-2, dim1=-1))
        scores = d.apply("torch.div", scores, other=(4 / heads) ** 0.5)
        y = d.apply("torch.matmul", d.apply(f"{F}.softmax", scores, dim=-1), value)
    y = d.apply("torch.flatten", d.apply("torch.transpose", y, dim0=1, dim1=2), start_dim=2)
    return d.apply("torch.add", x, linear(d, y, width))


def feed_forward(d: Draft) -> Tensor:
    x = d.tensor(FLOAT, [2, 3])
    width = x.shape[-1]
    scale, shift = draw_parameter(d, width), draw_parameter(d, width)
    y = d.apply(f"{F}.layer_norm", x, scale, shift, normalized_shape=(width,))
    return d.apply("torch.add", x, linear(d, d.apply(f"{F}.gelu", linear(d, y, 8)), width))


def split_gates(d: Draft, x: Tensor, count: int) -> list[Tensor]:
    return [d.apply("torch.chunk", x, item=i, chunks=count, dim=1) for i in range(count)]


def lstm_cell(d: Draft) -> Tensor:
    x, units = d.tensor(FLOAT, [2]), pick(d, 2, 3)
    hidden, cell = (d.tensor_of_type("float32", (x.shape[0], units)) for _ in range(2))
    mixed = d.apply("torch.add", linear(d, x, 4 * units), linear(d, hidden, 4 * units))
    *switches, news = split_gates(d, mixed, 4)
    admit, keep, emit = (d.apply("torch.sigmoid", gate) for gate in switches)
    admitted = d.apply("torch.mul", admit, d.apply("torch.tanh", news))
    cell = d.apply("torch.add", d.apply("torch.mul", keep, cell), admitted)
    return d.apply("torch.mul", emit, d.apply("torch.tanh", cell))


def gru_cell(d: Draft) -> Tensor:
    x, units = d.tensor(FLOAT, [2]), pick(d, 2, 3)
    hidden = d.tensor_of_type("float32", (x.shape[0], units))
    mixed = linear(d, d.apply("torch.cat", x, hidden, dim=1), 2 * units)
    reset, update = (d.apply("torch.sigmoid", gate) for gate in split_gates(d, mixed, 2))
    recalled = d.apply("torch.mul", reset, linear(d, hidden, units))
    news = d.apply("torch.tanh", d.apply("torch.add", linear(d, x, units), recalled))
    fresh = d.apply("torch.mul", d.apply("torch.rsub", update, other=1), news)
    return d.apply("torch.add", fresh, d.apply("torch.mul", update, hidden))


MOTIFS: list[Motif] = [
    convolution_block,
    residual,
    inverted_residual,
    squeeze_and_excitation,
    classifier,
    attention,
    feed_forward,
    lstm_cell,
    gru_cell,
]
