import pytest

from relayfuzz.check.formats import kind_of
from relayfuzz.errors import BadInput

SCRIPT = """\
import tvm
from tvm import relay
x = relay.var("x", shape=(2,))
for op in [relay.exp]:
    relay.build(tvm.IRModule.from_expr(op(x)), "llvm")
"""
SESSION = """\
Python 3.11.7 on linux
>>> import tvm
>>> from tvm import relay
>>> x = relay.var("x", shape=(2,))
>>> x
Var(x, ty=TensorType([2], float32))
>>> for op in [relay.exp]:
...     relay.build(tvm.IRModule.from_expr(op(x)), "llvm")
...
<tvm.relay.backend.executor_factory.GraphExecutorFactoryModule object at 0x7f>
>>>
"""


def indented(text):
    return "".join(f"    {line}" for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    "text",
    [
        indented(SCRIPT),
        SESSION,
        indented(SESSION),
        SESSION.replace("\n", "\r\n").encode("utf-8-sig"),
    ],
)
def test_a_script_is_taken_as_it_was_pasted(written, opened, text):
    (imported,) = opened(written("post.py", text))
    assert ([layer.op for layer in imported.translations[0].layers], imported.gaps) == (
        ["exp"],
        [],
    )


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("post.py", SCRIPT.encode("utf-16"), "UTF-16"),
        ("post.py", SCRIPT.encode("utf-16-le"), "UTF-16"),
        ("model.txt", "def @main(%x: float32) { %x }".encode("utf-16"), "UTF-16"),
        ("post.py", f"Hello all, this fails:\n```python\n{SCRIPT}```\n", "saved post"),
        ("post.md", f"It prints `fn (%x)`:\n```\n{SCRIPT}```\n", "saved post"),
        ("post.html", f"<html><body><pre>{SCRIPT}</pre></body></html>", "saved post"),
        ("post.txt", f"Hello all, this fails:\n\n{indented(SCRIPT)}", "in a .py file"),
    ],
)
def test_code_within_something_else_is_refused_with_the_cause(written, name, contents, cause):
    with pytest.raises(BadInput, match=cause):
        kind_of(written(name, contents))


def test_a_post_in_a_python_file_is_refused_at_its_first_line_of_prose(written, opened):
    with pytest.raises(BadInput, match=r"post\.py:6: this is not Python.*saved post"):
        opened(written("post.py", f"{SCRIPT}Has anyone seen this before?\n"))
