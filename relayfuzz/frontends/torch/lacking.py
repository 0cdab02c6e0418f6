"""The operators that each of Relax's conversions declines in all or most of their forms.

It only steers the generator. A test holds it against the tables of the newest supported release.
"""

from relayfuzz.operators.dynamic import DYNAMIC


def operators(names: str) -> frozenset[str]:
    """Return the full names of operators that are given under `torch`, or as `F.name`."""
    return frozenset(f"torch.{name.replace('F.', 'nn.functional.')}" for name in names.split())


DECOMPOSED = operators("""
    F.adaptive_max_pool1d F.adaptive_max_pool2d F.adaptive_max_pool3d Tensor.__lshift__
    Tensor.__rshift__ amax amin logsumexp masked_scatter min prod scatter_add scatter_reduce
    searchsorted var_mean
""")
UNDECOMPOSED = DECOMPOSED | operators("""
    F.alpha_dropout F.conv_transpose3d F.dropout2d F.glu F.grid_sample F.l1_loss F.logsigmoid
    F.mish F.mse_loss F.nll_loss F.rms_norm F.threshold Tensor.T Tensor.__iand__ Tensor.__ior__
    Tensor.__ixor__ Tensor.new_full Tensor.sub_ Tensor.tril_ Tensor.triu_ Tensor.view_as addcdiv
    addcmul all broadcast_tensors dot frobenius_norm lerp mv repeat_interleave rnn_relu swapaxes
    t tensor_split true_divide unsafe_chunk var
""")
TRACED = operators("""
    F.adaptive_max_pool1d F.adaptive_max_pool2d F.adaptive_max_pool3d F.affine_grid
    F.alpha_dropout F.conv_transpose3d F.dropout2d F.embedding F.glu F.grid_sample F.l1_loss
    F.logsigmoid F.mish F.mse_loss F.nll_loss F.normalize F.rms_norm F.softshrink F.softsign
    F.tanhshrink F.threshold Tensor.__iand__ Tensor.__ior__ Tensor.__ixor__ Tensor.__setitem__
    Tensor.add_ Tensor.expand_as Tensor.mul_ Tensor.new_full Tensor.reshape_as Tensor.sub_
    Tensor.view_as addcdiv addcmul all amax amin any as_strided bitwise_and bitwise_xor
    broadcast_tensors clamp_max clamp_min cond constant_pad_nd detach dot expm1 floor_divide
    frobenius_norm full_like gru index_put linalg.vector_norm logaddexp logsumexp lstm maximum
    median minimum mm mv remainder repeat_interleave rnn_relu rnn_tanh scatter_add
    scatter_reduce searchsorted swapaxes t tensor_split true_divide unflatten unsafe_chunk
    var_mean
""")
ONLY_AS_LAYERS = operators("F.batch_norm F.group_norm F.instance_norm nn.Embedding")

LACKING: dict[str, frozenset[str]] = {
    "": DECOMPOSED,
    "undecomposed": UNDECOMPOSED,
    "fx": ONLY_AS_LAYERS | TRACED | {DYNAMIC},
    "fx-layers": TRACED | {DYNAMIC},
}
