"""The bugs that current TVM has in the layers of Relax: `nn`, `image`, `matmul` and the like."""

from tests.upstream.known_bugs import KnownBug

KNOWN_BUGS: list[KnownBug] = []
