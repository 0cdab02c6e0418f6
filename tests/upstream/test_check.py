import json
import zipfile
from textwrap import dedent

import pytest

from relayfuzz.casefile.load import load_case
from relayfuzz.check.formats import needs_current_tvm
from relayfuzz.errors import BadInput
from relayfuzz.judge.judging import judge
from relayfuzz.reference.validate import plain_values

HEAD = """
import numpy as np
import tvm
from tvm import relax
from tvm.script import ir as I, relax as R, tirx as T

def run(mod, *data, **options):
    vm = relax.VirtualMachine(tvm.compile(mod, "llvm", **options), tvm.cpu())
    return vm["main"](*(tvm.runtime.tensor(np.array(x, "float32")) for x in data))
"""
DOUBLING = """
@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((2,), "float32")):
        with R.dataflow():
            y = R.add(x, x)
            R.output(y)
        return y
"""


@pytest.fixture
def script(tmp_path):
    def write(*parts, head=HEAD):
        (path := tmp_path / "script.py").write_text(head + "\n".join(map(dedent, parts)))
        return path

    return write


@pytest.fixture
def exported(tmp_path):
    import torch

    def export(model, *shapes, **options):
        torch.manual_seed(0)
        program = torch.export.export(model, tuple(map(torch.randn, shapes)), **options)
        torch.export.save(program, tmp_path / "model.pt2")
        return tmp_path / "model.pt2"

    return export


@pytest.mark.parametrize(
    ("source", "is_needed"),
    [
        ("from tvm import relax", True),
        ("import tvm\ntvm.relax.build(mod)", True),
        (DOUBLING, True),
        ("from tvm import relay  # Not relax.", False),
        ("from tvm import relay, relax", False),
    ],
)
def test_a_script_shows_which_tvm_it_needs(script, source, is_needed):
    assert needs_current_tvm(script(source, head=""), "script") == is_needed


def test_printed_tvmscript_that_is_never_built_agrees(set_up, script, cli):
    result = cli("check", str(script(DOUBLING.replace("float32", "bfloat16"), head="")), "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["verdict"], report["not_covered"]) == (0, "agree", None)
    assert [engine["status"] for engine in report["engines"]] == ["ok"] * 5


def test_a_relax_script_says_how_to_set_up_current_tvm(not_set_up, script, cli):
    result = cli("check", str(script(DOUBLING)))
    assert result.returncode == 3
    assert "relayfuzz setup upstream" in result.stderr


def test_a_relax_script_is_refused_on_relay(script, cli):
    result = cli("check", str(script(DOUBLING)), "--tvm", "relay")
    assert (result.returncode, "needs current TVM" in result.stderr) == (2, True)


def test_a_script_without_a_module_is_refused(script, imported):
    with pytest.raises(BadInput, match="gave no module to TVM"):
        imported(script("x = relax.const(1)"))


def test_each_way_to_build_a_module_is_a_model_with_its_passes_and_inputs(script, imported):
    path = script(
        DOUBLING,
        """
        run(Module, [1, 2])
        assert False
        mod = relax.transform.EliminateCommonSubexpr(True)(Module)
        steps = [relax.transform.FoldConstant(), relax.transform.DeadCodeElimination()]
        with tvm.transform.PassContext(disabled_pass=["FoldConstant"]):
            mod = tvm.transform.Sequential(steps)(mod)
        run(mod, [3, 4], relax_pipeline=relax.get_default_pipeline(tvm.target.Target("llvm")))
        """,
    )
    plain, passed = imported(path)
    assert (plain.run.passes, plain.run.pipeline, plain.gaps) == ((), "", [])
    assert passed.run.passes == ("EliminateCommonSubexpr/calls", "DeadCodeElimination")
    assert (passed.run.pipeline, passed.gaps) == ("target", [])
    assert passed.translations[-1].program.inputs["x"].tolist() == [3, 4]
    assert "assertion" in plain.diagnoses[0]


@pytest.mark.parametrize(
    ("step", "gap"),
    [
        ("relax.transform.AttachGlobalSymbol()(Module)", "pass AttachGlobalSymbol"),
        ("relax.transform.FuseOps(1)(Module)", "FuseOps with its own arguments"),
        ("relax.transform.FoldConstant()(relax.get_pipeline('zero')(Module))", "after its pipe"),
        ("tvm.s_tir.Schedule(relax.get_pipeline('zero')(Module))", "own schedule"),
        ("raise ValueError", "stopped early"),
    ],
)
def test_a_step_that_is_not_applied_is_not_covered(script, imported, step, gap):
    (model,) = imported(script(DOUBLING, step))
    assert gap in "".join(model.gaps)
    assert model.translations[0].program.ops == ["relax.add"]


def test_the_layers_around_a_kernel_are_judged_and_the_kernel_is_not_covered(
    script, imported, checked
):
    path = script("""
    bb, x = relax.BlockBuilder(), relax.Var("x", R.Tensor((3,), "float32"))
    with bb.function("main", [x]):
        y = bb.emit_te(tvm.topi.exp, bb.emit(relax.op.abs(x)))
        bb.emit_func_output(relax.op.negative(y))
    run(bb.get(), [1, 2, 3])
    """)
    (model,) = imported(path)
    assert {"relax.abs", "relax.negative"} <= set(model.translations[0].program.ops)
    report = checked(model)
    assert (report.verdict, report.share.judged_elements) == ("agree", 6)
    assert "relax.call_tir" in report.not_covered


def test_the_language_is_imported_as_constructs_and_runs_at_each_size(script, imported, checked):
    path = script("""
    @I.ir_module
    class Module:
        @R.function(private=True)
        def square(v: R.Tensor(("k", 2), "float32")):
            return R.multiply(v, v)

        @R.function
        def main(x: R.Tensor(("n", 2), "float32")):
            dead = R.abs(x)
            pair = ((x, Module.square(x)), x)
            if R.greater(R.sum(x), R.const(0.0)):
                y = pair[0][1]
            else:
                y = R.negative(x)
            return R.reshape(y, (-1,))

    run(Module, [[1, 2]])
    run(Module, [[-1, -2], [-3, 4]])
    """)
    (model,) = imported(path)
    programs = [translation.program for translation in model.translations]
    assert {"dynamic", "call", "tuple", "if", "block", "unused"} <= set(programs[0].ops)
    assert [plain_values(p)[p.outputs[0]].tolist() for p in programs] == [[1, 4], [1, 2, 3, -4]]
    report = checked(model)
    assert (report.verdict, report.not_covered, report.share.elements) == ("agree", "", 6)


def test_recursion_and_a_symbolic_attribute_are_not_covered(script, imported):
    path = script("""
    @I.ir_module
    class Module:
        @R.function
        def main(x: R.Tensor((), "float32")) -> R.Tensor((), "float32"):
            return Module.main(R.abs(x))

        @R.function
        def spread(x: R.Tensor(("n",), "float32")):
            return R.broadcast_to(x, (2, x.ty.shape[0]))
    """)
    main, spread = imported(path)
    assert main.translations[0].lacking == ["a recursive call"]
    assert "symbolic extents were fixed" in spread.gaps[0]
    assert "relax.broadcast_to" in spread.translations[0].program.ops


def test_a_wrong_pass_is_shrunk_to_a_case_that_fails_again(
    script, imported, checked, relax_worker, tmp_path
):
    """In TVM 0.27, CombineParallelMatmul joins biases that have different numbers of rows."""
    path = script("""
    @R.function
    def main(x: R.Tensor((2, 4), "float32"), w: R.Tensor((4, 4), "float32")):
        with R.dataflow():
            v = R.abs(w)
            row = R.abs(R.const(np.full((1, 4), 0.123456), "float32"))
            rows = R.abs(R.const(np.full((2, 4), 0.123456), "float32"))
            a = R.add(R.matmul(x, w), row)
            b = R.add(R.matmul(x, v), rows)
            y = R.tanh(R.subtract(a, b))
            R.output(y)
        return y

    relax.transform.CombineParallelMatmul()(tvm.IRModule({"main": main}))
    """)
    ((finding, _),) = checked(*imported(path)).findings.values()
    file = tmp_path / "out" / finding.dir / "case.yaml"
    case = load_case(file)
    assert (case.run.passes, len(case.program.nodes)) == (("CombineParallelMatmul",), 4)
    assert judge(relax_worker, case).verdict == "crash"
    assert "0.1234" not in file.read_text()


def test_relay_is_judged_on_relax_as_far_as_relax_has_its_operators(imported, checked, tmp_path):
    text = "def @main(%x: Tensor[(4), float32]) { negative(log2(abs(%x))) }"
    (path := tmp_path / "model.relay").write_text(text)
    report = checked(*imported(path))
    assert (report.verdict, report.not_covered) == ("agree", "Relax has no counterpart of log2")
    assert [engine["executor"] for engine in report.engines] == ["bytecode"]


def test_an_exported_program_agrees(exported, imported, checked):
    import torch

    class Network(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.conv, self.norm = torch.nn.Conv2d(2, 3, 3), torch.nn.BatchNorm2d(3)
            self.offset = torch.arange(2.0)

        def forward(self, x):
            a, b = self.norm(self.conv(x)).relu_().flatten(2).split(2, 2)
            return (torch.cat([a, b], 1) * 2 + self.offset).to(torch.float64), b.max(1).values

    report = checked(*imported(exported(Network().eval(), (1, 2, 4, 4))))
    assert (report.verdict, report.not_covered) == ("agree", "")


def test_an_exported_program_is_checked_at_fixed_sizes(exported, imported):
    import torch

    path = exported(torch.nn.Flatten(0), (3, 2), dynamic_shapes=[{0: torch.export.Dim("n")}])
    (model,) = imported(path, "5x2")
    assert model.translations[0].program.inputs["input"].shape == (5, 2)
    assert "symbolic extents were fixed" in model.gaps[0]


@pytest.mark.parametrize(
    ("old", "new", "gap"),
    [
        (b'"use_pickle": false', b'"use_pickle": true', "is pickled"),
        (b"aten.linear.default", b"aten.from_file.default", "cannot express"),
    ],
)
def test_an_archive_is_neither_unpickled_nor_let_at_files(exported, imported, old, new, gap):
    import torch

    path = exported(torch.nn.Linear(2, 2), (1, 2))
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, contents in members.items():
            archive.writestr(name, contents.replace(old, new))
    (model,) = imported(path)
    assert (model.translations, gap in model.gaps[0]) == ([], True)
