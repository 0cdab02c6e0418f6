"""Turns `--source`, `--ops`, `--passes` and `--dtypes` into generator configs for one backend."""

from collections.abc import Sequence

from relayfuzz.cli.options import listed
from relayfuzz.errors import BadInput
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.program.backend import Backend, all_backends
from relayfuzz.program.frontend import FRONTENDS, frontend_named
from relayfuzz.program.tensors import DTYPES


def configs_of(
    backends: Sequence[Backend],
    sources: str | None,
    ops: str | None = None,
    passes: str | None = None,
    dtypes: str | None = None,
) -> tuple[GeneratorConfig, ...]:
    """Return a config for each source, on the first of the backends that has all that is named.

    With `ops`, only the sources that have some of them get one.
    """
    named = listed(sources, "source", FRONTENDS)
    chosen = [source for source in FRONTENDS if source in named or not named]
    tables = [frontend_named(source).operators for source in chosen] if ops is not None else []
    wanted_ops = listed(ops, "operator", {op for table in tables for op in table})
    wanted_passes = listed(passes, "pass", {name for b in all_backends() for name in b.pass_names})
    wanted_dtypes = listed(dtypes, "dtype", DTYPES)
    kept, complaints = wanted_dtypes or DTYPES, []
    for source in named:
        if set(kept).isdisjoint(frontend_named(source).dtypes):
            raise BadInput(f"--source {source} has no {', '.join(kept)}")
    for backend in backends:
        able = [source for source in chosen if backend in frontend_named(source).backends]
        has = {source: set(frontend_named(source).dtypes).intersection(kept) for source in able}
        aims = {source: ops_among(wanted_ops, source, backend) for source in able if has[source]}
        lacking = [
            *(f"--source {source}" for source in named if source not in able),
            *(dtype for dtype in wanted_dtypes if not any(dtype in held for held in has.values())),
            *(op for op in wanted_ops if not any(op in aim for aim in aims.values())),
            *(name for name in wanted_passes if name not in backend.pass_names),
        ]
        if not lacking:
            return tuple(
                GeneratorConfig(source, aim, kept, backend=backend, passes=wanted_passes)
                for source, aim in aims.items()
                if aim or not wanted_ops
            )
        complaints.append(f"{lacking[0]} is not for {backend.name} (--tvm {backend.option})")
    raise BadInput(", and ".join(complaints))


def ops_among(ops: Sequence[str], source: str, backend: Backend) -> tuple[str, ...]:
    """Return those of the operators that a program of this source may have on the backend."""
    taken = {op.name for op in frontend_named(source).operators_on(backend)} if ops else set()
    return tuple(op for op in ops if op in taken)
