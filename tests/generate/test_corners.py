from random import Random

from relayfuzz.campaign.settings import Plan
from relayfuzz.generate.config import GeneratorConfig
from relayfuzz.generate.corners import OperatorCorners, PassCorner, lap
from relayfuzz.program.backend import current_backend
from relayfuzz.reference.types import types_of

RELAX = GeneratorConfig("relax", backend=current_backend())
TORCH = GeneratorConfig("torch", backend=current_backend())


def settings_of(config, op):
    corners = (c for c in lap(config, 0) if isinstance(c, OperatorCorners) and op in c.ops)
    return [(c.conversion, c.dtype, c.is_dynamic) for c in corners]


def test_a_lap_has_each_operator_once_with_each_of_its_dtypes_and_with_a_dynamic_shape():
    dtypes = RELAX.frontend.operators["relax.subtract"].dtypes
    wanted = [("", None, False), ("", None, True), *(("", dtype, False) for dtype in dtypes)]
    assert sorted(settings_of(RELAX, "relax.subtract"), key=str) == sorted(wanted, key=str)


def test_a_lap_has_every_pass_and_each_conversion_that_has_the_operator():
    passes = {corner.name for corner in lap(RELAX, 0) if isinstance(corner, PassCorner)}
    assert passes == set(current_backend().pass_names)
    ways = {(c, is_dynamic) for c, _, is_dynamic in settings_of(TORCH, "torch.roll")}
    assert {("", True), ("undecomposed", False), ("fx", False)} <= ways
    assert ("fx", True) not in ways


def test_a_campaign_meets_no_corner_twice_before_it_has_met_all():
    plan, corners = Plan(3, (RELAX,)), lap(RELAX, 3)
    met = [corner for number in range(len(corners)) for *_, corner in plan.corners_beside(number)]
    assert met[: len(corners)] == corners


def test_operators_stand_apart_and_have_the_dtype_of_their_corner():
    ops = "relax.subtract", "relax.concat", "relax.permute_dims"
    program = OperatorCorners(ops, dtype="uint32").draw(Random(0), RELAX).program
    assert program.ops == list(ops)
    assert set(program.outputs) == set(program.nodes)
    assert {kind.dtype for kind in types_of(program).values()} == {"uint32"}


def test_each_operator_of_a_dynamic_corner_gets_a_dynamic_shape():
    ops = "relax.sigmoid", "relax.negative", "relax.expand_dims"
    program = OperatorCorners(ops, is_dynamic=True).draw(Random(0), RELAX).program
    kinds = [types_of(program)[name] for name, node in program.nodes.items() if node.op in ops]
    assert [kind.is_static for kind in kinds] == [False] * 3
