"""Tells what kind of file a user has brought, without running or unpickling any of it."""

import ast
import re
import zipfile
import zlib
from pathlib import Path
from typing import Literal

from relayfuzz.check.pasted import complaint_about_text, script_in
from relayfuzz.errors import BadInput

Kind = Literal["torchscript", "exported", "script", "text", "onnx"]

KINDS = (
    "TorchScript (.pt), a torch.export archive (.pt2), a Python script that builds Relay or Relax "
    "(.py), Relay text or ONNX (.onnx)"
)
TRACE = 'torch.jit.trace(model.eval(), example).save("model.pt")'
WEIGHTS_ALONE = (
    f"it holds weights alone (a state_dict), and no graph. Load them into the model, then: {TRACE}"
)
PICKLED = (
    "it is a pickled module, which would run code if it were loaded. "
    f"Load it yourself if you trust it, then: {TRACE}"
)
HEAD_BYTES = 2**20


def kind_of(path: Path) -> Kind:
    """Return the kind of a file. Raise `BadInput`, with advice, if it cannot be checked."""
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Give a file: {KINDS}.") from None
    if not head:
        raise BadInput(f"{path}: the file is empty; get it again")
    if head.startswith(b"PK"):
        return archive_kind(path)
    if head.startswith(b"\x80") or path.suffix == ".safetensors":
        raise BadInput(f"{path}: {advice_for_pickle(head)}")
    if head.startswith(b"version https://git-lfs"):
        raise BadInput(f"{path}: it is a Git LFS pointer, and not the model; run `git lfs pull`")
    is_model = path.suffix == ".onnx" or head.startswith(b"\x08")
    if not is_model and (complaint := complaint_about_text(head, is_python=path.suffix == ".py")):
        raise BadInput(f"{path}: {complaint}")
    if path.suffix == ".py":
        return "script"
    if is_model:
        return "onnx"
    if path.suffix in (".yaml", ".yml"):
        raise BadInput(f"{path}: for a case file, run `relayfuzz replay` or `relayfuzz shrink`")
    if re.search(rb"#\[version|\bdef\s+@|\bfn\s*\(|\bfree_var\b", head) and b"\0" not in head:
        return "text"
    raise BadInput(f"{path}: it is none of these: {KINDS}")


def needs_current_tvm(path: Path, kind: Kind) -> bool:
    """Return whether only current TVM takes the file. A script that imports Relay is for Relay."""
    if kind != "script":
        return kind == "exported"
    imported, used = set(), set()
    for node in ast.walk(ast.parse(script_in(path))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            paths = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
            imported.update(".".join(paths).split("."))
        elif isinstance(node, ast.Attribute):
            used.update([node.attr, ast.unparse(node)])
    is_relax = "relax" in imported or not used.isdisjoint(["relax", "ir_module", "R.function"])
    return is_relax and "relay" not in imported


def archive_kind(path: Path) -> Kind:
    """Return the kind of a zip file. Raise `BadInput` for TorchScript whose code uses files."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = {name.partition("/")[2]: name for name in archive.namelist()}
            if "models/model.json" in members:
                return "exported"
            if complaint := why_refused(archive, members):
                raise BadInput(f"{path}: {complaint}")
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise BadInput(f"{path}: the file is truncated or damaged; get it again") from None
    return "torchscript"


def why_refused(archive: zipfile.ZipFile, members: dict[str, str]) -> str:
    """Return why an archive is refused, or an empty string if it is accepted."""

    def head(member: str) -> bytes:
        with archive.open(members[member]) as file:
            return file.read(16 * HEAD_BYTES)

    if "constants.pkl" in members:
        code = (head(name) for name in members if name.startswith("code/") and name.endswith(".py"))
        if any(re.search(rb"\b(?:torch|aten)\.(?:save|from_file)\b", text) for text in code):
            return "its code reads or writes files, which no model needs to do; it was not run"
        return ""
    if "data.pkl" in members:
        return advice_for_pickle(head("data.pkl"))
    if any(name.startswith(("models/", "serialized_exported")) for name in members):
        return "it is in an old format of torch.export; save it again with a current PyTorch"
    return f"it is an archive, and none of these: {KINDS}"


def advice_for_pickle(head: bytes) -> str:
    """Return the advice for a pickle, which holds either a whole module or only weights."""
    return PICKLED if b"_parameters" in head and b"_modules" in head else WEIGHTS_ALONE
