"""The bugs that current TVM has in those of Relax's operators that are not layers."""

from tests.upstream.known_bugs import KnownBug

KNOWN_BUGS: list[KnownBug] = []
