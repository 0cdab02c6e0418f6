import ast
from itertools import pairwise

import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st

from relayfuzz.judge.judging import judge
from relayfuzz.program.case import Case
from relayfuzz.program.graph import Node, Program
from relayfuzz.render.names import identifiers
from relayfuzz.render.script import module_script

X = np.ones(2, "float32")


def chain(names, source="relay", op="negative"):
    nodes = {name: Node(op, (before,)) for before, name in pairwise(names)}
    return Case(Program(source, {names[0]: X}, {}, nodes, (names[-1],)))


def shape_of(script):
    return [type(node) for node in ast.walk(ast.parse("\n".join(script.lines)))]


@given(
    st.lists(
        st.text() | st.sampled_from(["a", "a_1", "a.1", "np", "in"]),
        min_size=3,
        max_size=3,
        unique=True,
    )
)
def test_no_name_changes_what_a_script_does(names):
    assert len(set(identifiers(chain(names).program).values())) == 3
    assert shape_of(module_script(chain(names))) == shape_of(module_script(chain(["a", "b", "c"])))


def test_names_that_a_script_uses_itself_do_no_harm(worker):
    names = ['"); import os  # \n', "relay", "np", "mod", "in", "float", "inputs", "0"]
    assert judge(worker, chain(names)).verdict == "agree"


def test_no_name_stays_that_a_torch_module_has_as_an_attribute():
    taken = dir(torch.nn.Module())
    assert set(identifiers(chain(taken).program).values()).isdisjoint(taken)
