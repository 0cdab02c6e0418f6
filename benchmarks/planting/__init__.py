"""Plants faults in real TVM, behind an interpreter that `--tvm-python` takes."""

import json
import os
import shlex
import shutil
import sys
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path


@dataclass(frozen=True)
class Fault:
    op: str
    """An operator, a pass, an entry of a converter, or a weight: see `misread`."""
    effect: str
    """A key of `KERNEL_EFFECTS`, `COMPILER_EFFECTS`, Relay's `CALL_EFFECTS` or CUDA's."""
    dtype: str | None = None
    """It strikes only where the result has this dtype."""
    attr: str | None = None
    """It strikes only where this attribute is set."""
    after: str | None = None
    """In Relay it is a rewrite, which strikes only where this operator feeds `op`.

    In a pass of Relax, it strikes only a new call of something with this word in its name.
    """
    symbolic: bool = False
    """In Relax, it strikes only where the result has a symbolic shape."""
    place: str | None = None
    """In Relax, "pass" or the name of a converter. None stands for legalisation."""

    @property
    def is_in_converter(self) -> bool:
        return self.op.startswith("aten::") or self.place not in (None, "pass")

    def __str__(self) -> str:
        conditions = {key: value for key, value in asdict(self).items() if value}
        name = f"{conditions.pop('op')}: {conditions.pop('effect')}"
        return ", ".join([name, *(f"{key}={value}" for key, value in conditions.items())])


def misread(weight) -> Fault:
    """Return the fault by which TVM reads this array, and no other, 1% too large."""
    return Fault(f"{weight.size} {float(weight.min())} {float(weight.max())}", "misread")


def interpreter(folder: Path, *faults: Fault, site: Path | None = None) -> Path:
    """Return a Python whose TVM has these faults, for workers and repro.py alike.

    `site` is the folder that holds the TVM, if that is not this interpreter's own.
    """
    settings = {
        "PLANTED_FAULTS": json.dumps([asdict(fault) for fault in faults]),
        "PLANTED_TURNS": str(folder / "turns"),
        "PLANTED_IN_TORCH": "yes" * any(fault.is_in_converter for fault in faults),
        "PYTHONPATH": ":".join(map(str, filter(None, [Path(__file__).parent, site]))),
    }
    return python_with(folder, settings)


def edited_tvm(folder: Path, file: str, old: str, new: str, site: Path | None = None) -> Path:
    """Return a Python whose TVM is a copy, of links, with one edit to one of its Python files.

    `site` is the folder that holds the TVM to copy, if that is not this interpreter's own.
    """
    original = site / "tvm" if site else Path(find_spec("tvm").origin).parent
    native = ("3rdparty", "src", "include")
    ignore = shutil.ignore_patterns(*native)
    copy = shutil.copytree(original, folder / "tvm", ignore=ignore, copy_function=os.symlink)
    for name in native:
        (copy / name).symlink_to(original / name)
    text = (copy / file).read_text()
    if old not in text:
        raise ValueError(f"{file} does not have {old!r}")
    (copy / file).unlink()
    (copy / file).write_text(text.replace(old, new, 1))
    return python_with(folder, {"PYTHONPATH": f"{folder}:{site}" if site else str(folder)})


def python_with(folder: Path, settings: dict[str, str]) -> Path:
    """Return a script that runs this Python with these environment variables."""
    script = folder / "python"
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in settings.items())
    script.write_text(f'#!/bin/sh\n{exports}exec {shlex.quote(sys.executable)} "$@"\n')
    script.chmod(0o755)
    return script
