"""Parses a TVM error: what it says, and where it was raised."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from relayfuzz.judge.known_crashes import OF_MANY_CAUSES
from relayfuzz.program.backend import Backend
from relayfuzz.worker.gpu import cuda_errors
from relayfuzz.worker.protocol import Frame, Outcome

VARYING_PARTS = {
    r"\b(?:tvmgen|vm_mod|intrp|fused)_\w+": "KERNEL",
    r"Op\(tir\.\w+\)|(?<=intrinsic )tirx\.\w+": "INTRINSIC",
    r" +However, .*": "",  # Relax goes on to print the call, with the names of its operands.
    r"\bR\.\w+\(.*": "EXPRESSION",
    r"(?<=Var )\w+(?= is not defined)": "VARIABLE",
    r"(?<=function )'\w+'|(?<=identifier )\"\w+\"": "FUNCTION",
    r"\b(?:aten|prim)::[\w.]+|%\w+": "VARIABLE",
    r"(?<=types match)\W*$": "",  # Two diagnostics, which come in either order.
    r"(?<=Assert fail): .*": "",  # It names the buffers of whatever was fused into the kernel.
    r"0x[0-9a-f]+": "N",
    r"\b(?:u?int\d+|float\d+|bool|half|double|float)(?:x\d+)?\b": "T",
    r"(?<![A-Za-z_])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?": "N",
    r"\((?:[NT],? ?|vs\. )+\)|\[(?:[NT],? ?)*\]": "(N)",
    r" for target .*": "",
}
"""Patterns for the parts of a message that vary between occurrences, with their placeholders."""
OWN_SYMBOL = r"^ +\d: (?:[\w:]+ )?(tvm::(?!runtime|transform)[\w:]+)[(<]"


@dataclass(frozen=True)
class Crash:
    """An exception that TVM raised, or the death of its process."""

    message: str
    """The error in one line."""
    site: str
    """The innermost frame in TVM's source."""
    details: str
    """The innermost frames and the whole message, or for a death, the end of the log."""
    backend: Backend
    died: bool = False
    frames: Sequence[Frame] = ()
    """The frames inside TVM, outermost first."""
    symbols: Sequence[str] = ()
    """The innermost functions of TVM's own in a backtrace of C++, innermost first."""

    @staticmethod
    def of(outcome: Outcome, backend: Backend) -> "Crash":
        if (error := cuda_errors.error_in(outcome.last_words)) in cuda_errors.OF_KERNEL:
            # Whichever call comes next reports it, and may do so by aborting.
            return Crash(f"CUDA: {error}", "", last_lines(outcome.last_words), backend)
        if outcome.kind == "died":
            return Crash(death_message(outcome), "", last_lines(outcome.log), backend, died=True)
        frames = (frame for frame in outcome.frames if not frame.is_native)
        python = [str(f) for f in frames if not f.file.startswith(backend.skipped_frames)]
        site, details = site_of(outcome, python), details_of(outcome, python)
        converting = [f for f in outcome.frames if f.file.startswith(backend.converter_folder)]
        site = " > ".join([*(f.owner for f in converting[-1:] if f.owner), site])
        symbols = re.findall(OWN_SYMBOL, outcome.error, re.M)[::-1]
        return Crash(
            message_of(outcome), site, details, backend, frames=outcome.frames, symbols=symbols
        )

    def matches(self, patterns: Iterable[str]) -> bool:
        """Return whether any of the regular expressions is found in the message or the details."""
        return any(
            re.search(pattern, f"{self.message}\n{self.details}", re.M) for pattern in patterns
        )

    @cached_property
    def signature(self) -> str:
        """A text that is the same for every program that fails in this way."""
        for workaround in self.backend.workarounds:
            if known := re.search(workaround.error, self.message):
                return known[0]
        text = self.message
        if "CodeGenVMTIR cannot emit" in text:  # The bytecode's compiler meets the same fault.
            site = self.site.replace("codegen_vm_tir", "codegen_vm")
            return replace(self, message=text.replace("VMTIR", "VM"), site=site).signature
        if error := cuda_errors.error_in(text):  # Every failed call has the same condition.
            return f"{self.site}: CUDA: {error}"
        if check := re.search(r"Check failed: (.*?)(?: is false| \([^()]* vs\. .*|: |$)", text):
            return f"{self.site}: {check[1]}"
        for pattern, placeholder in VARYING_PARTS.items():
            text = re.sub(pattern, placeholder, text)
        return f"{self.site}: {text[:120]}"

    @property
    def names_its_cause(self) -> bool:
        """Whether the signature alone identifies the bug, with no shrinking."""
        text = f"{self.message}\n{self.site}"
        return not any(re.search(pattern, text, re.MULTILINE) for pattern in OF_MANY_CAUSES)

    @property
    def is_in_pass(self) -> bool:
        """Whether it was raised while a pass that Python had called was running."""
        return any(frame.file == "ir/transform.py" for frame in self.frames)

    @property
    def is_internal(self) -> bool:
        """Whether TVM failed a check of its own state, and not one of what it was given."""
        return self.message.startswith("InternalError")

    @property
    def has_workaround(self) -> bool:
        return self.matches(workaround.error for workaround in self.backend.workarounds)


def death_message(outcome: Outcome) -> str:
    """Return the signal, and what LLVM or the C++ runtime printed before it aborted."""
    words = re.search(r"what\(\): .*?(Check failed: .*)", outcome.log) or re.search(
        r"(LLVM ERROR: [^:\n]*|terminate called .*|Assertion `.*)", outcome.log
    )
    return f"{outcome.error}: {cut(without_paths(words[1]), 300)}" if words else outcome.error


def last_lines(log: str) -> str:
    """Return the end of the log, or the start of an uncaught exception, as a long stack follows."""
    text = without_paths(log)
    start = text.find("terminate called")
    lines = text[max(start, 0) :].splitlines()
    return "\n".join(cut(line, 400) for line in (lines[-16:] if start < 0 else lines[:16]))


def message_of(outcome: Outcome) -> str:
    """Return the error's type and message in one line. In TVM's text they follow a traceback."""
    kind, _, text = outcome.error.partition(": ")
    typed = re.findall(r"^(\w+(?:Error|Exception|Implemented|Invalid): .*(?:\n.*)?)", text, re.M)
    first, _, second = (typed[-1] if typed else f"{kind}: {text.strip()}").partition("\n")
    if first.rstrip().endswith(":"):
        first = f"{first.rstrip()} {second.partition(chr(10))[0].strip()}"
    if complaint := re.search(r"\.(?:cl|cu)\W[\d:)]+ error: (.*)", text):  # A GPU's compiler.
        first = f"{first.partition(':')[0]}: the kernel does not compile: {complaint[1]}"
    if "DiagnosticError" in first and (
        diagnostic := re.search(r"^(?!\[\d\d:)\W*(\w.*)", without_colour(outcome.log), re.M)
    ):
        first = f"DiagnosticError: {diagnostic[1]}"
    return cut(without_paths(re.sub(r"\[\d\d:\d\d:\d\d\] ", "", first).strip()), 300)


def site_of(outcome: Outcome, python: list[str]) -> str:
    """Return the innermost of these Python frames, and the innermost frame of C++."""
    native = [frame.file for frame in outcome.frames if frame.is_native]
    if native and native[-1].startswith("include/tvm/runtime/"):
        # A failed cast or bounds check: its caller is the one to blame.
        native += re.findall(r"^ +\d+: (tvm::(?!runtime)[\w:]+)\(", outcome.error, re.M)[-1:]
    return " > ".join([*python[-1:], *native[-1:]])


def details_of(outcome: Outcome, python: list[str]) -> str:
    """Return the innermost frames and the whole message."""
    lines = outcome.error.strip().splitlines()
    frames = [i for i, line in enumerate(lines) if re.match(r" +\d+: ", line)]
    calls = [f"in {symbol}" for symbol in re.findall(OWN_SYMBOL, outcome.error, re.M)[-4:]]
    kept = [*calls, *(cut(line, 400) for line in lines[frames[-1] + 1 if frames else 0 :][:12])]
    native = [f for f in outcome.frames[-1:] if f.is_native and f.file not in outcome.error]
    log = without_colour(outcome.log).strip().splitlines() if "Diagnostic" in outcome.error else []
    places = [*python[-3:], *(f"{frame.file}:{frame.line}" for frame in native)]
    return without_paths("\n".join([*places, *kept, *log[-6:]]))


def cut(line: str, width: int) -> str:
    """Return the line, or if it is too long, the whole words that fit and an ellipsis."""
    return line if len(line) <= width else f"{line[:width].rpartition(' ')[0]} ..."


def without_colour(text: str) -> str:
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


def without_paths(text: str) -> str:
    """Return the text with absolute paths cut short, as one could name the user in a report."""
    text = re.sub(r"(?<![\w.])/[^\s\"']*/(tvm|torch)/", r"\1/", text)
    return re.sub(r"(?<![\w.])/(?:[\w.@+-]+/)+", "", text)
