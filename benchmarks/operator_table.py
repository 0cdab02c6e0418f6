"""Rewrites the coverage section of docs/operators.md from the operator records."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import fill

from tvm import relay  # noqa: F401  Importing it registers Relay's operators.
from tvm.ir import Op

from benchmarks import relax_operators
from relayfuzz.operators import operators_of
from relayfuzz.operators.record import Operator
from relayfuzz.program.tensors import BFLOAT16, DTYPES, FLOATS, INTEGERS, NUMBERS, SIGNED, UNSIGNED

PAGE = Path(__file__).parent.parent / "docs" / "operators.md"
HEADING = "## Coverage\n"

LEFT_OUT = {
    "Only passes and executors emit them; a user's program does not hold them.": """
        annotation.bitpack_end annotation.bitpack_start annotation.cast_hint annotation.with_funcid
        auto_scheduler_layout_transform call_lowered fixed_point_multiply_per_axis
        memory.alloc_storage memory.alloc_tensor memory.kill meta_schedule_layout_transform
        nn.internal.sparse_dense_padded parser.MetaRef relay.op.annotation.simulated_quantize
        vm.invoke_tvm_op vm.reshape_tensor vm.shape_of
    """,
    "They need a second device, an external code generator or a debugger.": """
        annotation.compiler_begin annotation.compiler_end debug device_copy on_device
    """,
    "Packed or transformed forms, which TVM's layout passes make from a convolution or a dense"
    " layer. The plain operator reaches those that the target uses.": """
        nn.contrib_conv2d_NCHWc nn.contrib_conv2d_gemm_weight_transform
        nn.contrib_conv2d_gemm_without_weight_transform
        nn.contrib_conv2d_winograd_nnpack_weight_transform
        nn.contrib_conv2d_winograd_weight_transform
        nn.contrib_conv2d_winograd_without_weight_transform
        nn.contrib_conv3d_winograd_weight_transform
        nn.contrib_conv3d_winograd_without_weight_transform nn.contrib_dense_pack
        nn.contrib_depthwise_conv2d_NCHWc qnn.contrib_dense_pack
    """,
    "Approximations with no stated accuracy.": "fast_erf fast_exp fast_tanh nn.fast_softmax",
    "They round several times, and the documentation does not say where.": """
        qnn.avg_pool2d qnn.leaky_relu qnn.softmax
    """,
    "Its documentation gives the shift the opposite sign to that of its users in TVM, so either"
    " meaning would raise false alarms. `qnn.requantize` reaches it.": "fixed_point_multiply",
    "Registered, but with no constructor and no way to compile them.": "hardswish scatter",
    "Their documentation promises a distribution, not values.": """
        random.multinomial random.normal random.threefry_generate random.threefry_split
        random.uniform
    """,
    "Their documentation does not settle the result: the order of boxes, the sampling points or"
    " the packing of bits.": """
        nn.bitpack nn.bitserial_conv2d nn.bitserial_dense vision.all_class_non_max_suppression
        vision.get_valid_counts vision.multibox_prior vision.multibox_transform_loc
        vision.non_max_suppression vision.proposal vision.regular_non_max_suppression
        vision.roi_align vision.roi_pool vision.yolo_reorg
    """,
    "They take a sparse tensor, whose several arrays must agree. The generator draws none.": """
        nn.sparse_add nn.sparse_conv2d nn.sparse_dense nn.sparse_transpose sparse_fill_empty_rows
        sparse_reshape
    """,
    "They could be judged, but have no record yet.": """
        nn.avg_pool2d_grad nn.conv2d_backward_weight nn.correlation nn.deformable_conv2d
        nn.max_pool2d_grad qnn.simulated_dequantize qnn.simulated_quantize stft
    """,
}
"""Why each registered operator that has no record is left out."""

GROUPS = {
    "all": DTYPES,
    "numbers": NUMBERS,
    "integers": INTEGERS,
    "signed": SIGNED,
    "unsigned": UNSIGNED,
    "floats": FLOATS,
}


def registered() -> list[str]:
    names = map(str, Op.list_op_names())
    return sorted(name for name in names if not name.startswith(("tir.", "relax.")))


def relay_records() -> dict[str, Operator]:
    """Return the native table without the operators that only Relax has."""
    return {name: op for name, op in operators_of("relay").items() if op.in_relay}


def dtypes_of(op: Operator) -> str:
    words, rest = [], set(op.dtypes) - {BFLOAT16}  # Only Relax's programs have it.
    for word, dtypes in GROUPS.items():
        if rest.issuperset(set(dtypes) - {BFLOAT16}):
            words.append(word)
            rest -= set(dtypes)
    return ", ".join([*words, *(dtype for dtype in DTYPES if dtype in rest)])


def coverage() -> Iterator[str]:
    table, names = relay_records(), registered()
    covered = [table[name] for name in names if name in table]
    yield fill(
        f"TVM registers {len(names)} Relay operators, and {len(covered)} of them have a record."
        " `python -m benchmarks.operator_table` writes this section. An attribute that is not"
        " listed keeps its default.",
        100,
    )
    yield "\n| operator | dtypes | attributes |\n| --- | --- | --- |"
    for op in covered:
        yield f"| `{op.name}` | {dtypes_of(op)} | {', '.join(op.attribute_types)} |"
    yield "\n### Left out"
    yield from reasons(LEFT_OUT)


def relax_coverage() -> Iterator[str]:
    covered, left_out = len(relax_operators.records()), len(relax_operators.left_out())
    yield "\n### Left out of Relax\n"
    yield fill(
        f"TVM 0.27 registers {covered + left_out} Relax operators, and {covered} of them have a"
        " record, with every attribute. These have none:",
        100,
    )
    yield from reasons(relax_operators.LEFT_OUT)


def reasons(left_out: Mapping[str, str]) -> Iterator[str]:
    """Yield the lines of a table of operators that are left out."""
    yield "\n| operators | why |\n| --- | --- |"
    for reason, names in left_out.items():
        yield f"| {', '.join(f'`{name}`' for name in names.split())} | {reason} |"


def page() -> str:
    written = PAGE.read_text().partition(HEADING)[0]
    return "\n".join([written + HEADING, *coverage(), *relax_coverage(), ""])


if __name__ == "__main__":
    PAGE.write_text(page())
