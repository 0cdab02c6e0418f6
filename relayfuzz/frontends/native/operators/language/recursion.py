"""Bounded recursion: counted loops, and the lists of Relay's prelude."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, get_args

from relayfuzz.frontends.native.operators.language.steps import (
    DEFAULT_STEP,
    Rounds,
    Step,
    draw_step,
    step_body,
)
from relayfuzz.operators.construct import Construct, Control, Site
from relayfuzz.operators.draft import Call, Draft, Tensor, call, maybe
from relayfuzz.operators.record import SAME, Accuracy
from relayfuzz.program.tensors import DTYPES, NUMBERS, Array, Dtypes, require

Form = Literal["while", "global"]

MAX_COUNT = 64

LOOPS: dict[Form, str] = {
    "while": """
        $_f, $_n, $_x = relay.var("f"), relay.var("n", "int32"), relay.var("x", {type})
        $_y = {1}
        $_next = $_f($_n - relay.const(1), {step})
        $_body = relay.If(relay.greater($_n, relay.const(0)), $_next, $_x)
        $ = relay.Let($_f, relay.Function([$_n, $_x], $_body, {type}), $_f({2}, {0}))
    """,
    "global": """
        $_f, $_n = relay.GlobalVar("$_f"), relay.var("n", "int32")
        $_first, $_y = [relay.var(name, {type}) for name in "xy"]
        $_x = $_f($_n - relay.const(1), $_first, $_y)
        $_body = relay.If(relay.greater($_n, relay.const(0)), {step}, $_first)
        mod[$_f] = relay.Function([$_n, $_first, $_y], $_body, {type})
        $ = $_f({2}, {0}, {1})
    """,
}

FOLD = """
    $_x, $_y = [relay.var(name, {type}) for name in "xy"]
    $_f = relay.Function([$_x, $_y], {step})
    $ = mod.get_global_var("foldl")($_f, {0}, $_list)
"""


def loop_construct(name: str, rounds: Callable[..., Rounds], **more: Any) -> Construct:
    """Return the record of a construct that applies a step repeatedly.

    `rounds` takes the construct's arguments and attributes, and returns its `Rounds`.
    """

    def rule(method: Callable[[Rounds], Array]) -> Callable[..., Array]:
        @wraps(rounds)
        def apply(*args: Array, **attrs: Any) -> Array:
            return method(rounds(*args, **attrs))

        return apply

    return Construct(
        name=name,
        dtypes=NUMBERS,
        meaning=rule(Rounds.result),
        stable=rule(Rounds.stays_in_range),
        magnitude=rule(Rounds.magnitude),
        accuracy=Accuracy.ARITHMETIC,
        control=Control.LOOP,
        step=step_body,
        **more,
    )


def write_rounds(site: Site, template: str) -> list[str]:
    """Return the lines of a loop's template, in which `{step}` reads `$_x` and `$_y`."""
    return site.lines(template, type=site.types[0], step=site.step)


def require_one_shape(*xs: Array) -> None:
    """Raise `IllTyped` unless all the values have one shape."""
    require(len({x.shape for x in xs}) == 1, "the values must have one shape")


def draw_alike(d: Draft, dtypes: Dtypes, count: int) -> list[Tensor]:
    """Return `count` values of one dtype and shape."""
    x = d.tensor(dtypes)
    return [x, *(d.tensor_of_type(x.dtype, x.shape) for _ in range(count - 1))]


def draw_count(d: Draft, most: int) -> Tensor:
    """Return a count from 0 to `most`, known only at run time yet bounded for any inputs."""
    return d.apply("clip", d.tensor_of_type("int32", (), (0, most)), a_min=0.0, a_max=float(most))


def loop(
    x: Array, y: Array, count: Array, *, step: Step = DEFAULT_STEP, form: Form = "while"
) -> Rounds:
    """Return the rounds that compute `x = step(x, y)`, as many times as `count` says."""
    require(count.ndim == 0 and count <= MAX_COUNT, f"the count is a scalar, up to {MAX_COUNT}")
    require_one_shape(x, y)
    return Rounds(step, x, [y] * int(count))


def draw_loop(d: Draft) -> Call:
    x, y = draw_alike(d, NUMBERS, 2)
    form = d.rng.choice(get_args(Form))
    return call(x, y, draw_count(d, 4), step=draw_step(d, x.dtype), form=form)


def write_loop(site: Site) -> list[str]:
    return write_rounds(site, LOOPS[site.attrs.get("form", "while")])


def write_list(site: Site) -> list[str]:
    """Return the lines that define `$_list`, a prelude list of every argument but the first."""
    items = "".join(f"$_cons({item}, " for item in site.args[1:])
    made = f"{items}$_nil(){')' * len(site.args[1:])}"
    if site.attrs.get("reverse"):
        made = f'mod.get_global_var("rev")({made})'
    return site.lines(f'_, $_cons, $_nil = mod.get_type("List")\n$_list = {made}')


def fold(first: Array, *items: Array, step: Step = DEFAULT_STEP, reverse: bool = False) -> Rounds:
    """Return the rounds that fold the step over the items, starting from `first`."""
    require_one_shape(first, *items)
    return Rounds(step, first, items[::-1] if reverse else items)


def draw_fold(d: Draft) -> Call:
    values = draw_alike(d, NUMBERS, d.rng.randint(1, 4))
    return call(*values, step=draw_step(d, values[0].dtype), reverse=maybe(d, True, 0.2))


def write_fold(site: Site) -> list[str]:
    return write_list(site) + write_rounds(site, FOLD)


def nth(index: Array, *items: Array, reverse: bool = False) -> Array:
    require(index.dtype == "int32" and index.ndim == 0, "the index must be an int32 scalar")
    require(0 <= index < len(items), f"there is no item {index} among {len(items)}")
    require(len({x.dtype for x in items}) == 1, "the dtypes differ; cast one of them")
    require_one_shape(*items)
    return (items[::-1] if reverse else items)[int(index)]


def draw_nth(d: Draft) -> Call:
    items = draw_alike(d, DTYPES, d.rng.randint(2, 4))
    return call(draw_count(d, len(items) - 1), *items, reverse=maybe(d, True, 0.2))


def write_nth(site: Site) -> list[str]:
    return write_list(site) + site.lines('$ = mod.get_global_var("nth")($_list, {0})')


OPERATORS = [
    loop_construct(
        "loop",
        loop,
        argument_dtypes=(SAME, SAME, ("int32",)),
        draw=draw_loop,
        write=write_loop,
        in_relax=True,
        rereads=lambda attrs: len(attrs.get("step", DEFAULT_STEP)) > 1,
        terms=lambda args, result: 4 * int(args[2]),  # Equal terms, so errors grow linearly.
        share=2,
    ),
    loop_construct(
        "list.fold",
        fold,
        takes_list=True,
        draw=draw_fold,
        write=write_fold,
        terms=lambda args, result: 4 * len(args),
        needs_prelude=True,
        share=0.5,
    ),
    Construct(
        name="list.nth",
        argument_dtypes=None,
        meaning=nth,
        draw=draw_nth,
        write=write_nth,
        needs_prelude=True,
        share=0.5,
    ),
]
