"""The scripts that are written for current TVM."""

import pytest

from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.execute.execution import target_string
from relayfuzz.judge.judging import judge
from relayfuzz.reference.evaluate import evaluate
from relayfuzz.render.repro import Repro, Setting
from relayfuzz.render.script import module_script
from relayfuzz.triage.reproducer import (
    complaint_in_new_child,
    files_of,
    in_tvmscript,
    saved,
    still_fails,
    write_reproducer,
)

SCALED = """
    inputs: {{x: {{dtype: float32, shape: [2], data: [1, 2]}}}}
    constants: {{c: {{dtype: float32, {constant}}}}}
    nodes:
      a: {{op: multiply, args: [x, c]}}
      y: {{op: nn.leaky_relu, args: a, attrs: {{alpha: 0.3}}}}
    outputs: y"""
SCALAR = SCALED.format(constant="shape: [], data: [0.1]")


@pytest.fixture
def passing_script(set_up, relax_worker, case_of):
    """Writes a script for a case that TVM gets right, and checks that it passes."""

    def write(text, executor="bytecode", *, host_cpu=False, holds_values=True):
        case = case_of(text).on_backend(RELAX)
        module = module_script(case, holds_values=holds_values)
        if not case.converter:
            module = in_tvmscript(relax_worker, module)
        target = target_string(relax_worker, "llvm", host_cpu)
        repro = Repro(case, Setting([(executor, target)], {"opt_level": 3}), module)
        expected = evaluate(case.program)["y"]
        script = repro.wrong_values("y", expected, expected.native + 1, attempts=1)
        with saved(files_of(script, module)) as path:
            assert complaint_in_new_child(relax_worker, path) is None
        return script

    return write


@pytest.mark.parametrize("executor", RELAX.executors)
def test_a_native_module_is_tvmscript_with_short_floats(passing_script, executor):
    script = passing_script(SCALAR, executor, host_cpu=executor == "compiled")
    assert "@I.ir_module" in script and "BlockBuilder" not in script
    assert 'R.const(0.1, "float32")' in script and "alpha=0.3)" in script
    assert ("get_pipeline" in script) == executor.startswith("fused-")


def test_a_dynamic_shape_is_tvmscript_too(passing_script):
    script = passing_script("""
        inputs: {x: {dtype: float32, shape: [2], data: [1, 2]}}
        nodes:
          a: {op: dynamic, args: x, attrs: {axes: [0], extents: [n]}}
          y: {op: negative, args: a}
        outputs: y""")
    assert "@I.ir_module" in script


def test_a_tensor_constant_keeps_the_block_builder(passing_script):
    assert "BlockBuilder" in passing_script(SCALED.format(constant="shape: [2], data: [3, 4]"))


def test_a_private_constant_is_not_printed(passing_script):
    assert "0.1" not in passing_script(SCALAR, holds_values=False)


def test_only_the_worker_checks_that_exporting_keeps_the_result(passing_script, case_of):
    text = """
        source: torch
        inputs: {x: {dtype: float32, shape: [2], data: [1, 2]}}
        nodes: {y: {op: torch.abs, args: x}}
        outputs: y"""
    assert "assert_close" in "".join(module_script(case_of(text).on_backend(RELAX)).lines)
    assert "assert_close" not in passing_script(text)


def test_a_crash_on_the_default_build_gets_a_script_of_that_alone(set_up, relax_worker, case_of):
    case = case_of("""
        inputs: {x: {dtype: float32, shape: [0, 1], data: []}}
        nodes: {y: {op: transpose, args: x}}
        outputs: y""").on_backend(RELAX)
    (failure,) = judge(relax_worker, case).failures
    reproducer = write_reproducer(relax_worker, failure, 1)
    assert still_fails(relax_worker, reproducer, ("llvm",))
    script = reproducer.files["repro.py"].decode()
    assert script.count("relax.build") == 1 and 'relax.build(Module, "llvm")' in script
