import pytest

from relayfuzz.backends.relay import BACKEND as RELAY
from relayfuzz.errors import BadInput
from relayfuzz.execute.engine import Engine
from relayfuzz.execute.execution import Execution
from relayfuzz.judge.crash import Crash
from relayfuzz.judge.judging import judge
from relayfuzz.triage.title import summary_of
from relayfuzz.worker.protocol import Outcome

VECTOR_FLOOR_DIVIDE = """
inputs:
  x: {dtype: int32, shape: [4], data: [24, 25, 26, 27]}
constants:
  addend: {dtype: int32, shape: [], data: [%d]}
  ten: {dtype: int32, shape: [], data: [10]}
nodes:
  total: {op: add, args: [x, addend]}
  y: {op: floor_divide, args: [total, ten]}
outputs: [y]
"""


def statuses(judgement):
    return [result.status for result in judgement.results.values()]


@pytest.mark.parametrize(("addend", "kinds"), [(0, ["crash"]), (9, ["wrong-result", "crash"])])
def test_the_debug_record_crash_is_reported_and_hides_nothing(worker, case_of, addend, kinds):
    judgement = judge(worker, case_of(VECTOR_FLOOR_DIVIDE % addend))
    assert [failure.symptom.kind for failure in judgement.failures] == kinds
    assert judgement.failures[-1].symptom.detail == "#dbg_declare"
    assert judgement.checked == ["add", "floor_divide"]


def test_an_engine_that_cannot_take_a_case_is_skipped(worker, case_of):
    case = case_of("""
        inputs: {x: {dtype: float32, shape: [2], seed: 1}}
        nodes: {y: {op: exp, args: [x]}}
        outputs: [y]
        run: {opt_level: 0}""")
    judgement = judge(worker, case)
    assert (judgement.verdict, statuses(judgement)) == ("agree", ["ok", "ok", "skipped"])
    assert judge(worker, case.with_run(executors=("vm",))).verdict == "unsupported"


def test_a_refusal_of_undefined_input_is_no_crash(worker, case_of):
    case = case_of("""
        inputs: {x: {dtype: int32, shape: [2], data: [1, 2]}}
        constants: {amount: {dtype: int32, shape: [], data: [99]}}
        nodes: {y: {op: left_shift, args: [x, amount]}}
        outputs: [y]""")
    assert judge(worker, case).verdict == "undefined"


def test_a_fault_in_a_later_set_of_inputs_is_seen(worker, case_of):
    case = case_of("""
        inputs: {x: {dtype: uint8, shape: [2], data: [1, 2]}}
        nodes: {y: {op: argmax, args: [x]}}
        outputs: [y]
        more_inputs: [{x: [2, 1]}, {x: [0, 0]}]""")
    (failure,) = judge(worker, case).failures
    assert failure.case.program.inputs["x"].tolist() == [0, 0]


@pytest.mark.parametrize(
    "run",
    [
        "{opt_level: 4}",
        "{passes: [PartialEvaluate]}",
        "{executors: [exported], host_cpu: true}",
    ],
)
def test_a_setting_that_keeps_meaning_raises_no_alarm(worker, case_of, run):
    case = case_of(f"""
        inputs: {{x: {{dtype: float32, shape: [8], seed: 1}}}}
        nodes: {{y: {{op: tanh, args: [x]}}, z: {{op: add, args: [y, y]}}}}
        outputs: [z, y]
        run: {run}""")
    judgement = judge(worker, case)
    assert (judgement.verdict, set(statuses(judgement))) == ("agree", {"ok"})


def test_a_scale_that_is_folded_into_weights_may_round(worker, case_of):
    case = case_of("""
        inputs:
          x: {dtype: float32, shape: [1, 1, 1, 1], data: [-1]}
          scale: {dtype: float32, shape: [], data: [3]}
          one: {dtype: float32, shape: [1], data: [1]}
          w: {dtype: float32, shape: [1, 1, 1, 1], data: [1]}
        nodes:
          scaled: {op: multiply, args: [scale, x]}
          shifted: {op: add, args: [scaled, one]}
          y:
            op: nn.conv2d
            args: [shifted, w]
            attrs: {channels: 1, kernel_size: 1, data_layout: NHWC, kernel_layout: HWIO}
        outputs: [y]""")
    assert judge(worker, case).verdict == "agree"


@pytest.mark.parametrize(
    ("node", "verdict"),
    [
        ("{op: torch.nn.functional.conv_transpose2d, args: [one, w]}", "inconclusive"),
        ("{op: torch.var, args: [one], attrs: {dim: 0}}", "unsupported"),
    ],
)
def test_a_nan_that_zeros_and_infinities_make_is_no_finding(worker, case_of, node, verdict):
    case = case_of(f"""
        source: torch
        inputs:
          one: {{dtype: float32, shape: [1, 1, 1], data: [1]}}
          w: {{dtype: float32, shape: [1, 1, 1, 2], data: [-inf, 7]}}
        nodes: {{y: {node}}}
        outputs: [y]""")
    assert judge(worker, case).verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        """inputs:
          x: {dtype: float32, shape: [], data: [-2147483600]}
          d: {dtype: float32, shape: [], data: [-2.4045513]}
        \nnodes: {y: {op: trunc_mod, args: [x, d]}}""",
        """inputs:
          x: {dtype: float64, shape: [1, 1], data: [2]}
          d: {dtype: float64, shape: [1], data: [1]}
        \nnodes: {y: {op: torch.nn.functional.batch_norm, args: [x, d, d]}}\nsource: torch""",
    ],
    ids=["a remainder of a huge dividend", "an epsilon held in 32 bits"],
)
def test_rounding_inside_an_operator_is_no_finding(worker, case_of, text):
    assert judge(worker, case_of(f"{text}\noutputs: [y]")).verdict == "agree"


def test_a_crash_that_only_masks_another_is_not_reported(worker, case_of):
    case = case_of("""
        inputs: {x: {dtype: float16, shape: [2, 2], data: [1, 2, 3, 4]}}
        nodes: {y: {op: erf, args: [x]}}
        outputs: [y]""")
    (failure,) = judge(worker, case).failures
    assert "unknown intrinsic" in failure.crash.message


def test_a_form_that_the_converter_says_it_lacks_is_unsupported(worker, case_of):
    case = case_of("""
        source: torch
        inputs: {x: {dtype: float32, shape: [2, 2], data: [1, 2, 3, 5]}}
        nodes:
          y: {op: torch.nn.functional.layer_norm, args: [x], attrs: {normalized_shape: [2, 2]}}
        outputs: [y]""")
    assert judge(worker, case).verdict == "unsupported"


def test_a_quantised_operator_is_not_asked_to_take_a_normal_form(worker, case_of):
    case = case_of("""
        inputs: {x: {dtype: int8, shape: [1], data: [1]}}
        nodes:
          y:
            op: qnn.concatenate
            args: [x, x]
            attrs: {input_scales: [1, 0.5], input_zero_points: [0, 0],
                    output_scale: 0.5, output_zero_point: 0, axis: 0}
        outputs: [y]""")
    assert judge(worker, case).verdict == "agree"
    assert judge(worker, case.with_run(passes=("ToANormalForm",))).verdict == "unsupported"


@pytest.mark.parametrize(
    ("source", "node"),
    [
        ("relay", "{op: nn.dropout, args: x}"),
        ("torch", "{op: torch.nn.functional.scaled_dot_product_attention, args: [x, x, x]}"),
    ],
)
def test_dropout_is_not_asked_for_in_a_normal_form(worker, case_of, source, node):
    inputs = "inputs: {x: {dtype: float32, shape: [1, 1, 1], data: [1]}}"
    case = case_of(f"source: {source}\n{inputs}\nnodes: {{y: {node}}}\noutputs: y")
    assert judge(worker, case).verdict == "agree"
    assert judge(worker, case.with_run(passes=("ToANormalForm",))).verdict == "unsupported"


@pytest.mark.parametrize(
    "node",
    [
        "{op: cumsum, args: x, attrs: {dtype: float32}}",
        "{op: nn.dense, args: [x, x], attrs: {out_dtype: float32}}",
    ],
)
def test_float64_may_be_summed_in_a_narrower_float(worker, case_of, node):
    inputs = "inputs: {x: {dtype: float64, shape: [4, 9], seed: 1}}"
    text = f"{inputs}\nnodes: {{y: {node}}}\noutputs: y"
    assert judge(worker, case_of(text)).verdict == "agree"
    with pytest.raises(BadInput, match="int32 cannot hold float64"):
        case_of(text.replace("float32", "int32"))


def test_indices_that_do_not_span_the_data_are_outside_what_scatter_documents(worker, case_of):
    case = case_of("""
        inputs:
          x: {dtype: float32, shape: [2, 2, 1], data: [1, 2, 3, 4]}
          i: {dtype: int32, shape: [2, 1, 1], data: [0, 0]}
          u: {dtype: float32, shape: [2, 1, 1], data: [5, 6]}
        nodes: {y: {op: scatter_elements, args: [x, i, u], attrs: {axis: 2}}}
        outputs: y""")
    assert judge(worker, case).verdict == "inconclusive"


def test_an_exception_that_aborts_the_process_is_known_by_its_check():
    log = """terminate called after throwing an instance of 'tvm::runtime::InternalError'
      what():  [12:48:38] /build/tvm/src/a.cc:150: InternalError: Check failed: (i < n) is false: 7
    Stack trace:
      0: tvm::Innermost()
    """
    crash = Crash.of(Outcome("died", error="SIGABRT", log=log + "  1: tvm::Outer()\n" * 200), RELAY)
    assert crash.message == "SIGABRT: Check failed: (i < n) is false: 7"
    assert "tvm::Innermost" in crash.details


def test_constants_with_the_same_bytes_are_not_taken_for_each_other(worker, case_of):
    for shape in ([2, 150], [300], [150, 2]):
        case = case_of(f"""
            constants: {{c: {{dtype: float32, shape: {shape}, seed: 3}}}}
            nodes: {{y: {{op: abs, args: c}}}}
            outputs: y""")
        assert judge(worker, case).verdict == "agree"


@pytest.mark.parametrize(
    ("data", "verdict"), [("1, 4, -1", "agree"), ("1, -4, -1", "inconclusive")]
)
def test_it_takes_half_of_the_elements_to_agree(worker, case_of, data, verdict):
    case = case_of(f"""
        inputs: {{x: {{dtype: float32, shape: [3], data: [{data}]}}}}
        nodes: {{y: {{op: sqrt, args: x}}}}
        outputs: y""")
    judgement = judge(worker, case)
    assert judgement.verdict == verdict
    assert "of 3 elements" in summary_of(judgement)


def test_a_formula_of_whole_numbers_may_be_factored_at_irrational_roots(worker, case_of):
    """SimplifyExpr does so, and is then an ulp away from the exact 1."""
    case = case_of("""
        inputs:
          x: {dtype: float32, shape: [1], data: [1]}
          y: {dtype: float32, shape: [1], data: [1]}
        constants: {c: {dtype: float32, shape: [], data: [-1]}}
        nodes:
          xx: {op: multiply, args: [x, x]}
          xy: {op: multiply, args: [x, y]}
          yy: {op: multiply, args: [y, y]}
          sum: {op: add, args: [xx, xy]}
          last: {op: multiply, args: [yy, c]}
          out: {op: add, args: [sum, last]}
        outputs: out""")
    (outcome,) = Execution(worker, case).run([Engine("graph", "llvm", 3)])
    assert outcome.results[0][0] != 1
    assert judge(worker, case).verdict == "agree"
