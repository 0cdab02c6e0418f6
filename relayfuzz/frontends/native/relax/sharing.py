"""Makes Relax's records, from scratch or from that of a Relay operator that means the same."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, cast

from relayfuzz.operators import operators_of
from relayfuzz.operators.draft import Call, Draft, Motif, Rejected, Tensor, invites
from relayfuzz.operators.record import Accuracy, Dynamic, Operator, Reach
from relayfuzz.operators.relax import Operand, relax_call
from relayfuzz.operators.spelling import Code, Rule
from relayfuzz.program.graph import Attrs

RULES = ("meaning", "defined", "stable", "magnitude")
"""The fields of a record that take its arguments and attributes."""

MOVEMENT: Mapping[str, Any] = {"accuracy": Accuracy.EXACT, "reach": Reach.TRACED}
"""The fields of an operator that moves elements about without changing them."""


def registered(name: str, takes_list: bool = False) -> Rule:
    """Return the rule that calls `relax.op.NAME` with the arguments and attributes of the case."""

    def rule(*args: Operand, **attrs: Any) -> Code:
        return relax_call(name, *([args] if takes_list else args), **attrs)

    return rule


def relax_fields(name: str, more: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields of `relax.op.NAME`'s record, with the defaults that they all have."""
    rule = registered(name, more.get("takes_list", False))
    return {"relax": rule, **more, "name": f"relax.{name}", "in_relay": False}


def own(name: str, **more: Any) -> Operator:
    """Return the record of `relax.op.NAME`, given the other fields of an `Operator`."""
    return Operator(**relax_fields(name, more))


@dataclass(frozen=True, kw_only=True)
class Shared(Operator):
    """The record of a Relax operator that Relay has too."""

    origin: str
    """Relay's name for it."""
    from_relay: Callable[[Attrs], Attrs]
    """A function that returns its attributes, given Relay's."""
    relay_item: int | None = None
    """Which of its results is Relay's, if Relay's operator has one and it has several."""


def adapted(
    origin: str, name: str = "", from_relay: Callable[..., Attrs] = dict, **more: Any
) -> Operator:
    """Return a record as `own` does, for an operator that can stand for Relay's `origin`.

    `from_relay` takes Relay's attributes by keyword and returns Relax's, or raises `Rejected`.
    """
    more |= {"origin": origin, "from_relay": lambda attrs: from_relay(**attrs)}
    return Shared(**relax_fields(name or origin, more))


def shared(
    origin: str,
    name: str = "",
    *,
    renamed: Mapping[str, str] | None = None,
    dropped: str = "",
    defaults: Attrs | None = None,
    **changes: Any,
) -> Operator:
    """Return the record of `relax.op.NAME`, made from that of the Relay operator `origin`.

    `renamed` gives Relax's name for an attribute of Relay's, and `dropped` lists those that Relax
    lacks. `defaults` has the defaults that differ, by Relax's names. `changes` replaces any field.
    """
    relay, names = operators_of("relay")[origin], renamed or {}
    kept = {key: names.get(key, key) for key in relay.attribute_types if key not in dropped.split()}
    keywords = [
        keyword.replace(name=kept[key], default=(defaults or {}).get(kept[key], keyword.default))
        for key, keyword in relay.keywords.items()
        if key in kept
    ]

    def from_relay(attrs: Attrs) -> Attrs:
        return {kept[key]: value for key, value in attrs.items() if key in kept}

    def in_relax_terms(rule: Callable[..., Any]) -> Callable[..., Any]:
        def renaming(*args: Any, **attrs: Any) -> Any:
            given = {**(defaults or {}), **attrs}
            return rule(*args, **{key: given[new] for key, new in kept.items() if new in given})

        renaming.__dict__["__signature__"] = inspect.Signature(keywords)
        return renaming

    def draw(d: Draft) -> Call:
        drawn = relay.draw(in_relay_terms(d))
        return Call(drawn.args, from_relay(drawn.attrs))

    inherited = {field.name: getattr(relay, field.name) for field in fields(Operator)}
    del inherited["relax"]
    # Operands whose shapes depend on values have extents that Relax cannot prove equal.
    is_unary = len(relay.argument_dtypes or ()) == 1 and not relay.takes_list
    inherited |= {key: in_relax_terms(inherited[key]) for key in RULES if inherited[key]}
    inherited |= {
        "documented": {words: in_relax_terms(rule) for words, rule in relay.documented.items()},
        "dtype_attribute": kept.get(relay.dtype_attribute, ""),
        "takes_dynamic": relay.takes_dynamic if is_unary else Dynamic.NONE,
        **{"draw": draw, "from_relay": from_relay, "origin": origin},
        **{"attributes": None, "implied": None, "spell": None, "constant_attribute": ""},
    }
    return Shared(**relax_fields(name or origin, inherited | changes))


class RelayTerms:
    """A draft of a Relax program that takes Relay's names for operators and attributes."""

    def __init__(self, d: Draft) -> None:
        self.d = d

    def __getattr__(self, name: str) -> Any:
        return getattr(self.d, name)

    def apply(self, op: str, /, *args: Tensor, item: int | None = None, **attrs: Any) -> Tensor:
        if not (record := by_origin().get(op)):
            raise Rejected
        given = record.from_relay({key: x for key, x in attrs.items() if x is not None})
        item = record.relay_item if item is None else item
        return self.d.apply(record.name, *args, item=item, **given)


def in_relay_terms(d: Draft) -> Draft:
    """Return the draft as one on which Relay's draws and motifs can build."""
    return cast(Draft, RelayTerms(d))


def shared_motif(motif: Motif, *passes: str) -> Motif:
    """Return a motif of Relay's as one that builds Relax, and invites these passes."""
    return invites(*passes)(lambda d: motif(in_relay_terms(d)))


@cache
def by_origin() -> dict[str, Shared]:
    """Return the records that are made from Relay's, by Relay's name."""
    return {op.origin: op for op in operators_of("relax").values() if isinstance(op, Shared)}
