"""Kernels with known results, launched through the stand-in driver with no TVM."""

import ctypes
from ctypes import byref, c_size_t, c_void_p

import numpy as np
import pytest

from relayfuzz.worker.gpu import faults, nvrtc, simulator

TO_DEVICE, TO_HOST = 1, 2
INVALID_VALUE = 1
HEADER = """
#include <cuda_fp16.h>
#define tx ((int)threadIdx.x)
#define bx ((int)blockIdx.x)
"""
C_TYPES = {"float32": "float", "int32": "int", "float16": "half", "float64": "double"}


class Refused(Exception):
    """The launch failed. The arguments are CUDA's status, and the fault that was logged."""


@pytest.fixture
def launch(cuda, capfd):
    """Runs a kernel's body on arrays named x, y and z, and returns the last of them."""
    driver = simulator.load(nvrtc.load_runtime())

    def run(body, *arrays, grid=(1,), block=(32,), shared=0, bound=""):
        names = zip(arrays, "xyz", strict=False)
        parameters = ", ".join(f"{C_TYPES[x.dtype.name]}* __restrict__ {n}" for x, n in names)
        source = f'{HEADER}extern "C" __global__ void {bound}k({parameters}) {{\n{body}\n}}'
        module, function = c_void_p(), c_void_p()
        pointers, result = [c_void_p() for _ in arrays], np.empty_like(arrays[-1])
        for pointer, x in zip(pointers, arrays, strict=True):
            assert not driver.cudaMalloc(byref(pointer), c_size_t(x.nbytes))
            assert not driver.cudaMemcpyAsync(
                pointer, x.ctypes, c_size_t(x.nbytes), TO_DEVICE, None
            )
        arguments = (c_void_p * len(arrays))(*map(ctypes.addressof, pointers))
        sizes = (*grid, 1, 1)[:3] + (*block, 1, 1)[:3]
        status = (
            driver.cuModuleLoadData(byref(module), source.encode())
            or driver.cuModuleGetFunction(byref(function), module, b"k")
            or driver.cuLaunchKernel(function, *sizes, shared, None, arguments, None)
        )
        driver.cudaMemcpyAsync(result.ctypes, pointers[-1], c_size_t(result.nbytes), TO_HOST, None)
        for pointer in pointers:
            driver.cudaFree(pointer)
        fault = faults.simulator_fault(capfd.readouterr().err)
        if status or fault:
            raise Refused(status, fault)
        return result

    return run


def numbers(count, dtype="int32"):
    return np.arange(count).astype(dtype)


def fault_of(launch, *args, **options):
    with pytest.raises(Refused) as refused:
        launch(*args, **options)
    return refused.value.args[1]


def test_every_thread_of_every_block_runs_once(launch):
    body = """
        int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + bx;
        int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + tx;
        x[block * 70 + thread] += block * 70 + thread;"""
    for _ in range(2):
        result = launch(body, numbers(1680), grid=(2, 3, 4), block=(7, 5, 2))
        assert (result == 2 * numbers(1680)).all()


@pytest.mark.parametrize("array", ["__shared__ int s[1024];", "extern __shared__ int s[];"])
def test_a_barrier_lets_a_block_exchange_through_shared_memory(launch, array):
    body = f"""{array}
        s[tx] = x[bx * 1024 + tx];
        __syncthreads();
        x[bx * 1024 + tx] = s[1023 - tx];"""
    for _ in range(2):
        result = launch(body, numbers(2048), grid=(2,), block=(1024,), shared=4096)
        assert (result.reshape(2, -1) == numbers(2048).reshape(2, -1)[:, ::-1]).all()


def test_without_the_barrier_two_launches_differ(launch):
    body = "__shared__ int s[64];\n s[tx] = x[tx];\n x[tx] = s[63 - tx];"
    first, second = (launch(body, numbers(64), block=(64,)) for _ in range(2))
    assert (first != second).all()


def test_a_race_between_blocks_makes_two_launches_differ(launch):
    assert {launch("x[0] = bx;", numbers(1), grid=(5,))[0] for _ in range(2)} == {0, 4}


def test_no_block_sees_the_shared_memory_of_another(launch):
    body = "__shared__ int s[1];\n x[bx] = s[0];\n s[0] = 0;"
    assert launch(body, numbers(3), grid=(3,), block=(1,)).all()


@pytest.mark.parametrize(
    ("call", "source"),
    [
        ("__shfl_sync(~0u, x[tx], 35, 32)", lambda t: t // 32 * 32 + 3),
        ("__shfl_sync(~0u, x[tx], 1, 8)", lambda t: t // 8 * 8 + 1),
        ("__shfl_down_sync(~0u, x[tx], 5, 32)", lambda t: t + 5 * (t % 32 < 27)),
        ("__shfl_up_sync(~0u, x[tx], 2, 16)", lambda t: t - 2 * (t % 16 >= 2)),
    ],
)
def test_a_shuffle_stays_within_its_group_of_lanes(launch, call, source):
    result = launch(f"x[tx] = {call};", numbers(64, "float64"), block=(64,))
    assert (result == source(numbers(64))).all()


def test_lanes_that_diverge_meet_again_at_the_next_shuffle(launch):
    body = """int v = tx;
        if (tx < 16) v = __shfl_sync(0xFFFF, v, 7, 16);
        x[tx] = __shfl_sync(~0u, v, 31 - tx, 32);"""
    assert launch(body, numbers(32)).tolist() == [*range(31, 15, -1), *[7] * 16]


def test_a_warp_moves_in_step_over_volatile_memory(launch):
    steps = "".join(
        f"""int w{n} = ((volatile int*)s)[tx] + ((volatile int*)s)[tx + {n}];
        ((volatile int*)s)[tx] = w{n};
        """
        for n in (16, 8, 4, 2, 1)
    )
    body = f"""__shared__ int s[32];
        s[tx] = x[tx];
        __syncthreads();
        if (tx < 16) {{
        {steps}}}
        __syncthreads();
        x[tx] = s[0];"""
    assert {total for _ in range(2) for total in launch(body, numbers(32))} == {496}


def test_a_warp_scans_in_step_though_some_lanes_skip_each_round(launch):
    body = """__shared__ half s[32];
        s[tx] = x[tx];
        for (int by = 1; by < 32; by *= 2) {
            if (tx >= by) s[tx] = s[tx] + s[tx - by];
        }
        x[tx] = s[tx];"""
    for _ in range(2):
        assert (launch(body, numbers(32, "float16")) == numbers(32).cumsum()).all()


def test_atomic_adds_lose_nothing(launch):
    result = launch("atomicAdd(&x[tx % 2], 0.5f);", np.zeros(2, "float32"), grid=(3,), block=(100,))
    assert result.tolist() == [75, 75]


def test_vectors_are_loaded_built_and_stored(launch):
    body = """float4 v = *(float4*)(x + tx * 4);
        *(float4*)(x + tx * 4) = make_float4(v.w, v.z, v.y, v.x);"""
    assert launch(body, numbers(8, "float32"), block=(2,)).tolist() == [3, 2, 1, 0, 7, 6, 5, 4]


def test_float16_rounds_after_every_operation(launch):
    x = np.random.default_rng(0).uniform(0.1, 9, 32).astype("float16")
    result = launch("x[tx] = hsqrt(x[tx] * x[tx] + __float2half_rn(0.1f)) / x[tx];", x)
    assert (result == np.sqrt(x * x + np.float16(0.1)) / x).all()


def test_max_and_min_pass_over_nan(launch):
    x = np.array([np.nan, 2], "float32")
    body = "float a = x[0], b = x[1]; x[0] = max(a, b) + max(b, a); x[1] = min(a, b) + min(b, a);"
    assert launch(body, x, block=(1,)).tolist() == [4, 4]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("x[tx] = x[tx + 1];", "out-of-bounds read: global memory"),
        ("x[tx - 1] = 0;", "out-of-bounds write: global memory"),
        ("x[0] = x[1ll << 40];", "out-of-bounds read: global memory"),
        ("*(int4*)(x + 32) = make_int4(1, 2, 3, 4);", "out-of-bounds write: global memory"),
        ("x[0] = hrint(((half*)x)[tx + 33]);", "out-of-bounds read: global memory"),
        ("__shared__ int s[31];\n s[tx] = 1;", "out-of-bounds write: shared memory"),
        ("int own[4]; own[tx] = 1;", "out-of-bounds index: local memory"),
        ("int4 v = *(int4*)(x + 1);", "misaligned access: global memory"),
        (
            "if (tx < 9) __syncthreads();\n else __syncthreads();",
            "barrier divergence: threads wait at different barriers",
        ),
    ],
)
def test_a_kernels_fault_is_a_finding_and_the_next_launch_is_sound(launch, body, message):
    fault = fault_of(launch, body, numbers(32))
    assert (fault.message, fault.is_finding) == (message, True)
    assert (launch("x[tx] *= 3;", numbers(32)) == 3 * numbers(32)).all()


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("nvcuda::wmma::fill_fragment(x, 0);", "tensor cores"),
        ('asm volatile("exit;");', "inline PTX"),
        ("x[tx] = __brev(x[tx]);", "g++ failed"),
        ("__shared__ int s[2][2];\n s[0][0] = 1;", "g++ failed"),
        ("x[tx] = 1 / x[tx];", "an integer division by zero"),
        ("x[tx] = 1 << (tx + 1);", "a shift out of range"),
        ("x[tx] = (int)(1e30f * tx);", "a cast out of range"),
        ("int own[1 << 20]; own[tx] = 1;", "Segmentation fault"),
    ],
)
def test_what_is_not_simulated_is_no_finding(launch, body, reason):
    fault = fault_of(launch, body, numbers(32))
    assert fault.message.startswith(f"not simulated: {reason}")
    assert not fault.is_finding


@pytest.mark.parametrize(
    "options",
    [
        {"grid": (0,)},
        {"grid": (1, 65536)},
        {"block": (1025,)},
        {"block": (64, 32)},
        {"block": (1, 1, 65)},
        {"shared": 48 * 1024 + 1},
        {"block": (33,), "bound": "__launch_bounds__(32) "},
    ],
)
def test_a_launch_over_a_limit_is_refused(launch, options):
    with pytest.raises(Refused) as refused:
        launch("x[0] = 1;", numbers(1), **options)
    assert refused.value.args == (INVALID_VALUE, None)
