"""Reads a Python script as people paste it: indented, or with an interpreter's prompts."""

import ast
import codecs
import re
import textwrap
from importlib.util import decode_source
from pathlib import Path

from relayfuzz.errors import BadInput

PROMPT = re.compile(r"^[ \t]*(?:>>>|\.\.\.|In \[\d+\]:|\.\.\.:)(?: |$)")
POST = r"(?im)^\s*(?:```|~~~|\[code\]|<!doctype html|<html)|<pre\b|<code\b"
"""A pattern for the markup of a web page or a forum post."""
IMPORT = r"(?m)^[\s>]*(?:import tvm|from tvm\b)"
WIDE_BOMS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
"""The byte order marks of UTF-16 and UTF-32."""


def complaint_about_text(head: bytes, *, is_python: bool) -> str | None:
    """Return why a text file cannot be read as code, judging by its start, or None if it can."""
    if head.startswith(WIDE_BOMS) or re.match(rb"(?:[\t-~]\0){8}|(?:\0[\t-~]){8}", head):
        return "it is UTF-16 text; save it as UTF-8"
    text = head.decode(errors="replace")
    if "\0" in text or (is_python and parses(head)):
        return None
    if re.search(POST, text):
        return "it is a saved post or web page; copy the code alone into a file of its own"
    if not is_python and re.search(IMPORT, text):
        return "it holds a Python script; put the script alone, without any post, in a .py file"
    return None


def script_in(path: Path) -> str:
    """Return the file's Python, with each statement on the line that it has in the file."""
    try:
        source = decode_source(path.read_bytes())
    except (SyntaxError, UnicodeDecodeError):
        raise BadInput(f"{path}: it is not UTF-8 text; save it as UTF-8") from None
    if not parses(source):
        source = textwrap.dedent(without_prompts(source))
    try:
        ast.parse(source)
    except SyntaxError as error:
        advice = "If it is a saved post, copy the script alone into a file of its own"
        raise BadInput(
            f"{path}:{error.lineno}: this is not Python (SyntaxError: {error.msg}). {advice}"
        ) from None
    return source


def without_prompts(source: str) -> str:
    """Return what was typed in an interactive session, with empty lines for what it printed."""
    lines = source.split("\n")
    if not any(PROMPT.match(line) and not line.lstrip().startswith(".") for line in lines):
        return source
    return "\n".join(PROMPT.sub("", line) if PROMPT.match(line) else "" for line in lines)


def parses(source: str | bytes) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True
