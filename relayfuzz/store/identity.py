"""What makes two failures one bug: a place in TVM, or else a key, and the bug's conditions."""

from dataclasses import dataclass
from typing import Any

from relayfuzz.program.pattern import Condition, is_telling, meets

CHANGED = "the failure is new, and the code differs there from the baseline's"
"""The evidence for a location at which all failures have one cause, whatever they need."""


@dataclass(frozen=True)
class Location:
    """The place in TVM's source where a fault lies."""

    file: str
    """The path in TVM's package, as `topi/math.py`, or in its repository, as `src/ir/op.cc`."""
    function: str | None
    line: int | None
    evidence: str
    """A clause that says why this place is named, such as "the error is raised there"."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return place + (f", in {self.function}" if self.function else "")


@dataclass(frozen=True)
class Identity:
    """All by which a shrunk failure is matched with others. It needs no TVM to compare two."""

    backend: str
    keys: tuple[str, ...]
    """The symptom with the operators. A program that was converted has one for each form."""
    signature: str = ""
    """The signature of a crash, if it says more than where a fault was noticed."""
    location: Location | None = None
    traits: tuple[str, ...] = ()
    """The traits of its minimal case that every variant which fails has too."""
    conditions: tuple[Condition, ...] = ()
    """For each variant of the case that passes, the traits that it lacks."""
    form: tuple[str, ...] = ()
    """Traits that its own operators are taken to need, such as that an argument is given."""

    @staticmethod
    def from_json(fields: dict[str, Any]) -> "Identity":
        return Identity(
            fields["backend"],
            tuple(fields["keys"]),
            fields["signature"],
            Location(**fields["location"]) if fields["location"] else None,
            tuple(fields["traits"]),
            tuple(map(tuple, fields["conditions"])),
            tuple(fields["form"]),
        )

    @property
    def key(self) -> str:
        """One line that describes the cause. Bugs with one key may differ in their conditions."""
        return self.signature or self.keys[0]

    def explains(self, other: "Identity") -> bool:
        """Return whether the other failure is an instance of this bug.

        It is not symmetric: a failure that needs less than this bug does is another bug.
        """
        here, there = self.location, other.location
        if self.backend != other.backend or self.lies_apart_from(other):
            return False
        if here and there and here.evidence == there.evidence == CHANGED:
            return here == there
        if not meets(other.traits, self.conditions):
            return False
        # Unless something rare sets a bug apart, only its very symptom and form are an instance.
        is_rare = any(is_telling(condition[0]) for condition in self.conditions)
        if self.symptom != other.symptom and not is_rare:
            return False
        if not set(self.keys).isdisjoint(other.keys):
            return is_rare or set(self.form) <= set(other.traits)
        # What fails only behind more operators is handed something that this bug does not need.
        is_as_small = min(other.sizes) <= max(self.sizes)
        in_one_function = here and there and here.function and there.function
        is_related = bool(in_one_function) or self.has_same_error(other)
        return is_as_small and is_related and meets(self.traits, other.conditions)

    @property
    def sizes(self) -> list[int]:
        """The number of different operators in each key."""
        return [key.count(", ") + 1 for key in self.keys]

    def lies_apart_from(self, other: "Identity") -> bool:
        """Return whether the two have different places. One error may be blamed on two passes."""
        if not (here := self.location) or not (there := other.location):
            return False
        if here.function and there.function:
            return (here.file, here.function) != (there.file, there.function)
        in_passes = not here.function and not there.function
        return here.file != there.file and not (in_passes and self.has_same_error(other))

    @property
    def symptom(self) -> str:
        return self.signature or self.keys[0].partition(" in ")[0]

    def has_same_error(self, other: "Identity") -> bool:
        return bool(self.signature) and self.signature == other.signature
