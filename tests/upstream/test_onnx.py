"""ONNX programs on both TVMs, with faults that are planted in their converters."""

import ast
from importlib.util import find_spec
from pathlib import Path

import onnx
import pytest

from benchmarks.planting import edited_tvm
from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install
from relayfuzz.backends.relay import BACKEND as RELAY
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.frontends.onnx.lacking import LACKING
from relayfuzz.judge.judging import judge
from relayfuzz.triage.investigation import investigate
from relayfuzz.triage.reduction import reproduce

FILES = {RELAY: "relay/frontend/onnx.py", RELAX: "relax/frontend/onnx/onnx_frontend.py"}
BETA = {RELAY: 'beta = attr.get("beta", 0.5)', RELAX: 'beta = float(attr.get("beta", 0.5))'}
"""The line of each converter of HardSigmoid that reads `beta`."""


def site_of(backend):
    return install.location() if backend.is_current else Path(find_spec("tvm").origin).parents[1]


def case_on(backend, case_of, nodes):
    case = case_of(f"""
        source: onnx
        inputs: {{x: {{dtype: float32, shape: [2, 3], seed: 1}}}}
        nodes: {{{nodes}}}
        outputs: y""")
    return case.on_backend(backend).with_run(executors=(backend.unfused_executor,))


@pytest.mark.parametrize("backend", FILES, ids=str)
def test_the_operators_that_are_left_out_are_those_that_the_converter_lacks(set_up, backend):
    tree = ast.parse((site_of(backend) / "tvm" / FILES[backend]).read_text())
    table = next(node for node in tree.body if getattr(node, "name", "") == "_get_convert_map")
    entries = {key.value for key in table.body[-1].value.keys} | {"If"}
    own = {schema.name for schema in onnx.defs.get_all_schemas() if not schema.domain}
    assert own - entries == LACKING[backend.name]


@pytest.mark.parametrize("backend", FILES, ids=str)
def test_a_fault_in_a_converter_is_shrunk_and_placed(set_up, case_of, tmp_path, backend):
    python = edited_tvm(tmp_path, FILES[backend], BETA[backend], "beta = 0.5", site_of(backend))
    nodes = """
        a: {op: Neg, args: x, attrs: {opset: 13}},
        b: {op: HardSigmoid, args: a, attrs: {alpha: 0.1, beta: 0.25, opset: 13}},
        y: {op: ReduceSum, args: b, attrs: {axes: [1], opset: 13}}"""
    with Worker(Toolchain(python, backend=backend), ["onnx"]) as worker:
        (failure,) = judge(worker, case := case_on(backend, case_of, nodes)).failures
        found = investigate(worker, reproduce(worker, case, failure.symptom))
    place = found.finding.identity.location
    assert (place.file, place.function) == (FILES[backend], "HardSigmoid._impl_v1")
    assert found.finding.title == "from_onnx: wrong result in HardSigmoid (float32, beta)"
    assert b'helper.make_node("HardSigmoid", ["x"], ["out"], beta=' in found.files["repro.py"]


def test_one_error_in_two_converters_has_two_signatures(set_up, case_of, tmp_path):
    planted = 'attr.get("alpha", 0.2)'
    python = edited_tvm(tmp_path, FILES[RELAX], planted, 'attr["alpha"]', site_of(RELAX))
    file = tmp_path / "tvm" / FILES[RELAX]
    file.write_text(file.read_text().replace('attr.get("alpha", 0.01)', 'attr["alpha"]'))
    with Worker(Toolchain(python, backend=RELAX), ["onnx"]) as worker:
        cases = (
            case_on(RELAX, case_of, f"y: {{op: {op}, args: x}}")
            for op in ("HardSigmoid", "LeakyRelu")
        )
        first, second = (judge(worker, case).failures[0].crash for case in cases)
    assert first.message == second.message
    assert first.signature != second.signature


@pytest.mark.parametrize(
    "nodes",
    [
        "y: {op: Shape, args: d}",
        "s: {op: Shape, args: d}, y: {op: Gather, args: s, attrs: {indices: 0}}",
    ],
    ids=["shape", "scalar"],
)
def test_an_output_that_relax_holds_as_no_tensor_is_judged(set_up, relax_worker, case_of, nodes):
    nodes += ", d: {op: dynamic, args: x, attrs: {extents: [n]}}"
    assert judge(relax_worker, case_on(RELAX, case_of, nodes)).verdict == "agree"


def test_a_shape_that_the_converter_loses_is_a_crash(set_up, relax_worker, case_of):
    nodes = """
        a: {op: Compress, args: x, attrs: {condition: [true, false, true], axis: 1}},
        b: {op: Slice, args: x, attrs: {starts: [0], ends: [2], axes: [1]}},
        y: {op: Add, args: [a, b]}"""
    assert judge(relax_worker, case_on(RELAX, case_of, nodes)).verdict == "crash"


def test_a_broadcast_that_cannot_be_proved_is_unsupported(set_up, relax_worker, case_of):
    case = case_of("""
        source: onnx
        inputs:
          x: {dtype: float32, shape: [1], data: [1]}
          y: {dtype: float32, shape: [2], data: [1, 2]}
        nodes:
          a: {op: dynamic, args: [x], attrs: {extents: [m]}}
          b: {op: Sum, args: [a, y]}
        outputs: [b]
        run: {executors: [bytecode]}
    """)
    assert judge(relax_worker, case).verdict == "unsupported"
