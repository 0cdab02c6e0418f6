"""The two IRs in which a program can reach TVM. A case's executors tell which it is for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    name: str
    versions: str
    """Of the TVM that it takes."""
    executors: tuple[str, ...]
    unfused: str
    """An executor that, at opt level 0, compiles each operator apart."""
    converter: str
    """The function that converts from PyTorch."""
    requests: str
    """The worker's module for it."""


RELAY = Dialect(
    name="Relay",
    versions="0.19 or older",
    executors=("debug", "graph", "vm"),
    unfused="graph",
    converter="from_pytorch",
    requests="relayfuzz.worker.requests",
)
RELAX = Dialect(
    name="Relax",
    versions="0.27",
    executors=("bytecode", "compiled", "fused-bytecode", "fused-compiled", "fused-inlined"),
    unfused="bytecode",
    converter="from_exported_program",
    requests="relayfuzz.worker.relax.requests",
)
