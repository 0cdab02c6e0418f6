import ast

from hypothesis import given
from hypothesis import strategies as st

from relayfuzz.operators.spelling import literal
from relayfuzz.render.tidying import WIDTH, ending_at, needed_imports, wrapped

ITEMS = st.integers(0, 10**6) | st.text("a, (]#'\"\\", max_size=6)


@given(st.lists(st.recursive(ITEMS, st.lists, max_leaves=8), min_size=15))
def test_wrapping_keeps_what_a_line_means(value):
    line = f"x = f({literal(value)}, 1)  # One, (two, three"
    assert ast.dump(ast.parse("\n".join(wrapped(line)))) == ast.dump(ast.parse(line))


def test_a_long_line_breaks_between_whole_arguments():
    lines = list(wrapped(f"inputs = [{', '.join(['np.array([1, 2], float)'] * 9)}]"))
    assert max(map(len, lines)) <= WIDTH
    assert all(line.startswith(" " * 10 + "np.array") for line in lines[1:])


def test_only_needed_imports_stay():
    imports = ["import os", "import numpy as np", "import os", "from __future__ import annotations"]
    assert needed_imports(imports, "os.abort()  # np") == [imports[-1], "import os"]


def test_a_cut_script_loses_its_unused_variables_and_keeps_a_block_whole():
    lines = ["a = 1", "b = a", "c = 2", "d, e = f(c)", "with g(d):", "    h()", "    i()", "j = 3"]
    assert ending_at(lines, 4) == ["c = 2", "f(c)"]
    assert ending_at(lines, 6) == lines[2:7]
