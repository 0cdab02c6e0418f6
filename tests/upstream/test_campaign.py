"""What only a campaign on current TVM does."""

from random import Random

from benchmarks.planting import Fault, edited_tvm, interpreter
from relayfuzz.backends.relax import BACKEND as RELAX
from relayfuzz.backends.relax import install
from relayfuzz.campaign.screening import screen
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.corners import OperatorCorners
from relayfuzz.judge.judging import judge
from relayfuzz.triage.investigation import investigate
from relayfuzz.triage.reduction import reproduce


def test_screened_programs_are_counted_apart(set_up, cli, status, tmp_path):
    options = ["--tvm", "upstream", "--programs", 2, "--seed", 1, "--jobs", 1]
    cli("fuzz", *options, "--out", tmp_path / "plain")
    counts = status(tmp_path / "plain")
    assert (counts["programs"], counts["screened_programs"]) == (2, 12)
    cli("fuzz", *options, "--ops", "relax.abs", "--out", tmp_path / "aimed")
    assert status(tmp_path / "aimed")["screened_programs"] == 0


def test_a_crash_in_a_screened_program_hides_no_operator_beside_it(set_up, tmp_path):
    faults = Fault("relax.cos", "raise"), Fault("relax.atan", "off")
    python = interpreter(tmp_path, *faults, site=install.location())
    corner = OperatorCorners(("relax.cos", "relax.abs", "relax.atan", "relax.exp"), dtype="float32")
    case = corner.draw(Random(0), GeneratorConfig("relax", backend=RELAX))
    with Worker(Toolchain(python, backend=RELAX)) as worker:
        verdicts = {op: j.verdict for part, j in screen(worker, case) for op in part.program.ops}
    assert verdicts == {
        "relax.cos": "crash",
        "relax.abs": "agree",
        "relax.atan": "wrong-result",
        "relax.exp": "agree",
    }


def test_faults_of_two_operators_that_share_a_wrapper_are_two_bugs(set_up, case_of, tmp_path):
    file = "relax/transform/legalize_ops/unary.py"
    python = edited_tvm(tmp_path, file, "topi.ceil", "topi.exp", install.location())
    (tmp_path / "tvm" / file).write_text(
        (tmp_path / "tvm" / file).read_text().replace("topi.atan,", "topi.cos,")
    )

    def identity_of(worker, op):
        case = case_of(f"""
            source: relax
            inputs: {{x: {{dtype: float32, shape: [1], data: [1]}}}}
            nodes: {{y: {{op: {op}, args: x}}}}
            outputs: y""")
        (failure,) = judge(worker, case).failures
        return investigate(worker, reproduce(worker, case, failure.symptom)).finding.identity

    with Worker(Toolchain(python, backend=RELAX)) as worker:
        ceil, atan = (identity_of(worker, op) for op in ("relax.ceil", "relax.atan"))
    assert not ceil.explains(atan)
    assert not atan.explains(ceil)
