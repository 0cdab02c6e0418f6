"""Which of the operators that current TVM registers have a record, and why the others have none."""

from relayfuzz.operators import operators_of
from relayfuzz.operators.record import Operator

LEFT_OUT = {
    "They are part of the language, and the constructs `call`, `call_tir` and `shaped` reach"
    " them.": "call_tir invoke_closure invoke_pure_closure make_closure shape_of tensor_to_shape",
    "Other ways to call a kernel or a function of the host. They compute nothing themselves.": """
        call_builtin_with_ctx call_dps_packed call_inplace_packed call_pure_packed call_py_func
        call_tir_inplace call_tir_with_grad
    """,
    "They manage memory or direct a pass, and compute no values.": """
        builtin.alloc_tensor builtin.stop_lift_params memory.alloc_storage memory.alloc_tensor
        memory.ensure_zero_offset memory.kill_storage memory.kill_tensor memory.view
        vm.alloc_storage vm.alloc_tensor vm.call_tir_dyn vm.kill_object
    """,
    "Their result is not a tensor.": """
        assert_op inspect.tensor_byte_offset inspect.tensor_dtype_bits inspect.tensor_dtype_code
        inspect.tensor_dtype_lanes inspect.tensor_elem_offset inspect.tensor_ndim
        inspect.tensor_shape_i inspect.tensor_stride_i null_value print
    """,
    "They need several devices or workers.": """
        ccl.allgather ccl.allreduce ccl.broadcast_from_worker0 ccl.scatter_from_worker0
        dist.annotate_sharding dist.call_tir_local_view dist.redistribute
        dist.redistribute_replica_to_shard hint_on_device to_vdevice
    """,
    "No CPU pipeline has a kernel for them, so a program that holds one does not compile.": """
        ewise_fma nn.attention_var_len wrap_param
    """,
    "Its documentation gives neither the order of the boxes, nor what fills the rest, nor the soft"
    " penalty.": "vision.non_max_suppression",
}
"""Why each registered operator that has no record is left out. The names lack `relax.`."""


def records() -> dict[str, Operator]:
    """Return the table of `--source relax` without the constructs of the language."""
    return {name: op for name, op in operators_of("relax").items() if name.startswith("relax.")}


def left_out() -> list[str]:
    """Return the registered names of the operators that have no record."""
    return [f"relax.{name}" for names in LEFT_OUT.values() for name in names.split()]
