"""The two ways in which a command fails, and a suggestion for misspelt words."""

import difflib
import errno
import re
from collections.abc import Collection, Iterable, Sequence


class BadInput(Exception):
    """The user's file or option is wrong. The message says where, and what to do."""

    exit_status = 2


class CannotRun(Exception):
    """This machine cannot do the job. The message says what is missing."""

    exit_status = 3


def is_disk_full(error: BaseException) -> bool:
    """Return whether the error means a full disk, a full quota or a limit on file size.

    SQLite reports all of these with error codes of its own.
    """
    full = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return full or getattr(error, "sqlite_errorname", "").startswith(
        ("SQLITE_FULL", "SQLITE_IOERR")
    )


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """Return a sentence that refuses `word`, with the likeliest words that were meant."""
    choices = sorted(known)
    refusal = f"unknown {what} {word!r:.80}"
    if meant := likely_meant(word[:80], choices):
        return f"{refusal}; did you mean {' or '.join(map(repr, meant))}?"
    if 0 < len(choices) <= 16:
        return f"{refusal}; choose from {', '.join(choices)}"
    return refusal


def likely_meant(word: str, choices: Sequence[str]) -> list[str]:
    """Return the choices that differ only in case, prefix or width, or else the closest one."""
    parts = re.split(r"\.|::", word.lower())
    for tail in (".".join(parts[start:]) for start in range(len(parts))):
        for pattern in ("{}", r".*\.{}", r"{}\d+"):
            fits = re.compile(pattern.format(re.escape(tail)), re.IGNORECASE).fullmatch
            if found := list(filter(fits, choices)):
                return found[:4]
    return difflib.get_close_matches(word.lower(), choices, n=1)


def known(what: str, words: Iterable[str], choices: Collection[str]) -> tuple[str, ...]:
    """Return the words without repeats. Raises `BadInput` if one is not among the choices."""
    distinct = tuple(dict.fromkeys([words] if isinstance(words, str) else words))
    for word in distinct:
        if word not in choices:
            raise BadInput(unknown(what, word, choices))
    return distinct
