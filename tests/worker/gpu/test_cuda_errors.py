import ctypes

import pytest

from relayfuzz.judge.crash import Crash
from relayfuzz.program.backend import default_backend
from relayfuzz.worker.gpu import cuda_errors, nvrtc
from relayfuzz.worker.protocol import Outcome

CHECK = (
    "InternalError: Check failed: (e == cudaSuccess || e == cudaErrorCudartUnloading) is false: "
)
ILLEGAL = CHECK + "CUDA: an illegal memory access was encountered"
MISALIGNED = "TVMError: CUDALaunch Error: CUDA_ERROR_MISALIGNED_ADDRESS\n grid=(1,1,1)"


@pytest.mark.parametrize(
    ("error", "sticky", "out_of_memory"),
    [
        (ILLEGAL, True, False),
        (MISALIGNED, True, False),
        ("CUDALaunch Error: CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES\n grid=(1,1,1)", False, False),
        (CHECK + "CUDA: out of memory", False, True),
    ],
)
def test_errors_are_told_apart(error, sticky, out_of_memory):
    assert cuda_errors.is_sticky(error) == sticky
    assert cuda_errors.is_out_of_memory(error) == out_of_memory


def test_each_description_is_one_that_nvidias_runtime_has(cuda):
    describe = ctypes.CDLL(str(nvrtc.load_runtime())).cudaGetErrorString
    describe.restype = ctypes.c_char_p
    assert set(cuda_errors.DESCRIPTIONS.values()) <= {describe(n).decode() for n in range(1000)}


def test_a_failed_call_is_told_by_its_error_and_then_by_its_operators():
    errors = [ILLEGAL, MISALIGNED, CHECK + "CUDA: invalid argument", CHECK + "CUDA: other words"]
    crashes = [Crash.of(Outcome("raised", error=error), default_backend()) for error in errors]
    assert len({crash.signature for crash in crashes}) == len(errors)
    assert not any(crash.names_its_cause for crash in crashes)


def test_a_fault_is_the_same_whether_it_raises_or_aborts():
    died = Outcome("died", error="SIGABRT", log=f"terminate called\n  what():  {ILLEGAL}\n")
    one, other = (Crash.of(x, default_backend()) for x in [died, Outcome("raised", error=ILLEGAL)])
    assert one.signature == other.signature
