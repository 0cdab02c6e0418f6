"""Tuples, let and calls. They change how a value is reached, and never the value."""

from typing import Literal

from relayfuzz.frontends.native.operators.attributes import Natural
from relayfuzz.frontends.native.operators.motifs.following import follow
from relayfuzz.operators import operators_of
from relayfuzz.operators.construct import Construct, Control, Site
from relayfuzz.operators.draft import Call, Draft, call, coin_flip, maybe
from relayfuzz.operators.relay import EXECUTORS
from relayfuzz.program.tensors import DTYPES, Array, require

Form = Literal["local", "global", "closure", "argument", "tuple"]

CALLS: dict[Form, str] = {
    "local": """
        $_f = relay.var("f")
        $ = relay.Let($_f, relay.Function([{params}], {0}), $_f({given}))
    """,
    "global": """
        $_f = relay.GlobalVar("$_f")
        mod[$_f] = relay.Function([{params}], {0}, {type})
        $ = $_f({given})
    """,
    "closure": """
        $_make = relay.Function([{params}], relay.Function([], {0}))
        $ = relay.Call($_make({given}), [])
    """,
    "argument": """
        $_f = relay.var("f")
        $ = relay.Function([$_f], $_f({given}))(relay.Function([{params}], {0}))
    """,
    "tuple": """
        $_f = relay.Function([{params}], relay.Tuple([{0}, {params}]))
        $ = relay.TupleGetItem($_f({given}), 0)
    """,
}


def field(*fields: Array, index: Natural = 0, nested: bool = False) -> Array:
    require(index < len(fields), f"there is no field {index} among {len(fields)}")
    return fields[index]


def draw_tuple(d: Draft) -> Call:
    fields = [d.tensor(DTYPES) for _ in range(d.rng.randint(1, 3))]
    return call(*fields, index=d.rng.randrange(len(fields)), nested=maybe(d, True))


def write_tuple(site: Site) -> list[str]:
    packed = f"relay.Tuple([{', '.join(site.args)}])"
    if site.attrs.get("nested"):
        packed = f"relay.TupleGetItem(relay.Tuple([relay.const(0), {packed}]), 1)"
    return [f"{site.out} = relay.TupleGetItem({packed}, {site.attrs.get('index', 0)})"]


def let(body: Array, *bound: Array) -> Array:
    """Return the body's value. The graph has already computed it from the bound values."""
    return body


def write_let(site: Site) -> list[str]:
    text = site.args[0]
    for variable, value in zip(site.params[::-1], site.args[:0:-1], strict=True):
        text = f"relay.Let({variable}, {value}, {text})"
    return [f"{site.out} = {text}"]


def called(body: Array, *given: Array, form: Form = "local") -> Array:
    """Return the body's value. The graph has already computed it from the call's arguments."""
    return body


def write_call(site: Site) -> list[str]:
    params, given = ", ".join(site.params), ", ".join(site.args[1:])
    template = CALLS[site.attrs.get("form", "local")]
    return site.lines(template, params=params, given=given, type=site.types[0])


def draw_body(d: Draft, **attrs: object) -> Call:
    """Draw a body of a few operators or constructs, and the values that it takes as parameters."""
    x = body = d.tensor(DTYPES)
    given = [x]
    for _ in range(d.rng.choice([1, 1, 2, 3])):
        ops = [
            op for op in operators_of("relay").values() if op.in_relay and body.dtype in op.dtypes
        ]
        weights = [3 * op.share if isinstance(op, Construct) else op.frequency for op in ops]
        body = follow(d, body, d.rng.choices(ops, weights)[0].name)
    if body.dtype != "bool" and coin_flip(d):
        given.append(d.partner(body))
        body = d.apply("subtract", body, given[-1])
    return call(body, *given, **attrs)


OPERATORS = [
    Construct(
        name="tuple",
        argument_dtypes=None,
        meaning=field,
        draw=draw_tuple,
        write=write_tuple,
        has_variables=False,
        executors=EXECUTORS,
    ),
    Construct(
        name="let",
        argument_dtypes=None,
        meaning=let,
        draw=draw_body,
        write=write_let,
        control=Control.FUNCTION,
        executors=EXECUTORS,
        share=3,
    ),
    Construct(
        name="call",
        argument_dtypes=None,
        meaning=called,
        draw=lambda d: draw_body(d, form=d.rng.choice(list(CALLS))),
        write=write_call,
        control=Control.FUNCTION,
        closed=lambda attrs: attrs.get("form") == "global",
        in_relax=True,
        share=6,
    ),
]
