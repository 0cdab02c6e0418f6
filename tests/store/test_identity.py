"""When one bug explains another failure."""

from dataclasses import replace

import pytest

from relayfuzz.store.identity import CHANGED, Identity, Location

PLACE = Location("topi/a.py", "f", 1, "a guess")
BUG = Identity(
    "Relay",
    ("wrong-result: values in take",),
    location=PLACE,
    traits=("int8", "integer", "`mode` is given"),
    conditions=(("int8", "integer"),),
    form=("`mode` is given",),
)
OTHER_OPERATOR = {"keys": ("crash in gather",), "conditions": (("integer",),)}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"traits": ("int32", "integer", "`mode` is given", "empty")},
        {"location": None},
        {"location": replace(PLACE, line=9)},
        OTHER_OPERATOR,
    ],
)
def test_a_failure_that_meets_the_conditions_in_the_same_code_is_the_bug(changes):
    assert BUG.explains(replace(BUG, **changes))


@pytest.mark.parametrize(
    "changes",
    [
        {"backend": "Relax"},
        {"traits": ("`mode` is given",)},
        {"location": replace(PLACE, file="topi/b.py")},
        {"location": replace(PLACE, function="g")},
        OTHER_OPERATOR | {"location": None},
        OTHER_OPERATOR | {"keys": ("crash in gather, numel",)},
        OTHER_OPERATOR | {"location": replace(PLACE, function="g")},
        OTHER_OPERATOR | {"conditions": (("empty",),)},
    ],
)
def test_any_other_failure_is_another_bug(changes):
    assert not BUG.explains(replace(BUG, **changes))


def test_a_bug_with_no_known_condition_explains_only_its_own_error():
    always = Identity("Relay", ("crash in lerp",), "crash: one message", PLACE)
    assert always.explains(always)
    assert not always.explains(replace(always, signature="crash: another message"))
    assert not always.explains(Identity("Relay", ("wrong-result: values in lerp",), "", PLACE))


def test_a_commonplace_condition_does_not_make_two_symptoms_or_forms_one_bug():
    several = ("a tensor has several elements",)
    bug = replace(BUG, traits=several + BUG.form, conditions=(several,))
    assert bug.explains(bug) and not bug.explains(replace(bug, keys=("crash in take",)))
    assert not bug.explains(replace(bug, traits=several))


def test_all_regressions_at_one_changed_line_are_one_bug():
    changed = replace(BUG, location=replace(PLACE, evidence=CHANGED))
    assert changed.explains(replace(changed, traits=(), keys=("crash in pad",)))
    assert not changed.explains(replace(changed, location=replace(changed.location, line=9)))
