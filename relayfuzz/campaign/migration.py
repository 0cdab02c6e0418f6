"""Reads a campaign, and gives findings of format 1 the identity that they were stored without."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from relayfuzz.errors import BadInput
from relayfuzz.program.backend import backend_with
from relayfuzz.program.frontend import FRONTENDS, Frontend, frontend_named
from relayfuzz.program.pattern import Pattern
from relayfuzz.store.identity import Identity
from relayfuzz.store.reading import read_campaign, read_patterns
from relayfuzz.store.records import Entry, Finding, Results


def read_identified(folder: Path) -> list[Results]:
    """Return the campaign's results, with an identity for every finding."""
    patterns = cache(lambda: read_patterns(folder))

    def identified(entry: Entry) -> Entry:
        if (finding := entry.finding).identity:
            return entry
        met = [(pattern, symptom) for name, pattern, symptom in patterns() if name == finding.id]
        return replace(entry, finding=replace(finding, identity=identity_of(folder, finding, met)))

    return [replace(r, entries=list(map(identified, r.entries))) for r in read_campaign(folder)]


def identity_of(folder: Path, finding: Finding, met: list[tuple[Pattern, str]]) -> Identity:
    """Return an old finding's identity, from its case and the patterns that it was met with.

    It has no place. Where its case is gone, it explains only the failures that need no shrinking.
    """
    # These take seconds to import, and `status` on a newer campaign needs none of them.
    from relayfuzz.casefile.load import load_case
    from relayfuzz.reference.traits import is_about_form, traits_of
    from relayfuzz.triage.cause import key_from
    from relayfuzz.triage.conditions import presumed_conditions

    backend = backend_with(finding.engines[0]["executor"]).name
    # Any other key was made of the shape of the case, which is now in `keys` and `conditions`.
    is_signature = re.match(r"undefined: |crash: (?!an error|SIG[A-Z]+: |exit)", finding.key)
    identity = Identity(backend, (finding.key,), signature=finding.key if is_signature else "")
    if finding.steered:
        with suppress(BadInput):
            case = load_case(folder / finding.dir / "case.yaml")
            forms = [(symptom_of(finding), case.program.ops), *((s, p.ops) for p, s in met)]
            # A converted program and a native one may have been met under one finding.
            keys = (key_from(symptom, frontend_of(ops), ops) for symptom, ops in forms)
            traits = tuple(traits_of(case))
            return replace(
                identity,
                keys=tuple(dict.fromkeys(keys)),
                traits=traits,
                conditions=presumed_conditions(case),
                form=tuple(filter(is_about_form, traits)),
            )
    return identity


def frontend_of(ops: list[str]) -> Frontend:
    """Return the frontend with the longest prefix that these operators have."""
    frontends = map(frontend_named, FRONTENDS)
    fitting = (f for f in frontends if any(op.startswith(f.prefix) for op in ops or [""]))
    return max(fitting, key=lambda frontend: len(frontend.prefix))


def symptom_of(finding: Finding) -> str:
    """Return the label of a finding's symptom, as far as a key needs it."""
    if finding.kind in ("crash", "hang"):
        return finding.kind
    note = next(row["note"] for row in finding.engines if row["status"] == "wrong")
    return f"wrong-result: {note.removeprefix('wrong ') if note.startswith('wrong ') else 'values'}"
