from random import Random

import pytest

from benchmarks.passes import passes_that_change
from relayfuzz.frontends.native.operators.motifs import arithmetic, chains, formulas, layers
from relayfuzz.generate.builder import ProgramBuilder
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.program.case import Case
from relayfuzz.program.frontend import frontend_named
from relayfuzz.reference.validate import plain_values

TABLES = {k: v for k, v in vars(arithmetic).items() if k.isupper() and isinstance(v, str)}


def programs(motif, seeds=range(40), **config):
    for seed in seeds:
        builder = ProgramBuilder(Random(seed), GeneratorConfig(**config))
        if builder.attempt(motif):
            yield builder.program()


def test_every_motif_builds_a_valid_program():
    for motif in frontend_named("relay").motifs:
        assert plain_values(next(programs(motif)))


@pytest.mark.parametrize("table", TABLES)
def test_every_formula_can_be_built(table):
    dtypes = ("float32",) if table == "REALS" else ("int32",)
    for text in TABLES[table].strip().replace("\n", ";").split(";"):
        assert next(programs(arithmetic.formulas(text, dtypes)), None), text


def test_a_formula_shares_its_parts_and_folds_its_scalars(monkeypatch):
    monkeypatch.setattr(formulas, "SLIP", 0)
    program = next(programs(arithmetic.formulas("(x + 2 * 3) * (x + 2 * 3)", ("int32",))))
    assert program.ops == ["add", "multiply"]
    assert [int(x) for x in program.constants.values()] == [6]


def test_a_formula_sometimes_slips_into_a_near_miss():
    built = [p.ops for p in programs(arithmetic.formulas("x - y", ("int32",)), range(100))]
    assert built.count(["subtract"]) > 5 * built.count(["add"]) > 0


def test_casts_keep_to_the_dtypes_asked_for():
    dtypes = ("int8", "int16", "int32", "int64", "uint8", "float32")
    built = list(programs(chains.casts, dtypes=dtypes))
    assert built
    assert {x.dtype.name for p in built for x in plain_values(p).values()} <= set(dtypes)


@pytest.mark.parametrize(
    ("motif", "rewrite"),
    [
        (chains.transposes, "SimplifyExpr"),
        (chains.shared_cast, "CanonicalizeCast"),
        (chains.twins, "EliminateCommonSubexpr"),
        (layers.scale_before, "ForwardFoldScaleAxis"),
        (layers.scale_after, "BackwardFoldScaleAxis"),
        (layers.parallel_layers, "CombineParallelConv2d"),
        (layers.parallel_batch_matmuls, "CombineParallelBatchMatmul"),
        (layers.atrous_convolution, "FlattenAtrousConv"),
    ],
)
def test_a_motif_sets_off_its_rewrite(worker, motif, rewrite):
    cases = (Case(program).with_run(opt_level=4) for program in programs(motif, range(12)))
    assert any(rewrite in passes_that_change(worker, case) for case in cases)
