import pytest

from relayfuzz.worker.gpu import cuda_errors, nvrtc

pytestmark = pytest.mark.usefixtures("cuda")


def test_every_executor_can_compile_without_running(python):
    python(
        """
        import inspect
        from relayfuzz.worker.gpu import compile_only, cuda, nvrtc

        support = gpu.probe("cuda")
        assert (support.state, support.simulated, support.devices) == ("runs", True, 0), support
        gpu.enable("cuda")
        gpu.enable("cuda")

        cubins, compile_cubin = [], nvrtc.compile_cubin
        def recording(source, arch):
            cubins.append(compile_cubin(source, arch))
            return cubins[-1]
        nvrtc.compile_cubin = recording

        x = relay.var("x", shape=(3, 8), dtype="float16")
        mod = tvm.IRModule.from_expr(relay.sum(relay.tanh(x), axis=1))
        for executor, expected in {"debug": 2, "graph": 1, "vm": 1}.items():
            # From its source alone, as a reproducer holds it.
            names = {"tvm": tvm, "relay": relay}
            exec(inspect.getsource(compile_only.COMPILERS[executor]), names)
            cubins.clear()
            cuda.accepted.clear()
            with tvm.transform.PassContext(opt_level=3):
                names[f"compile_{executor}"](mod, support.target)
            assert [cubin[:4] for cubin in cubins] == [b"\\x7fELF"] * expected, executor
        """,
        CUDA_VISIBLE_DEVICES="",
    )


def test_a_kernel_that_does_not_compile_raises_with_the_log():
    with pytest.raises(RuntimeError, match='identifier "nonesuch" is undefined'):
        nvrtc.compile_cubin("__global__ void kernel() { nonesuch(); }", "sm_75")


def test_an_allocation_over_the_limit_is_refused_before_it_reaches_the_driver(python):
    python(
        """
        import ctypes
        gpu.enable("cuda")
        plugin = ctypes.CDLL(str(gpu.plugin.location("cuda")))
        def status(size):
            pointer = ctypes.c_void_p()
            return plugin.__wrap_cudaMalloc(ctypes.byref(pointer), ctypes.c_size_t(size))
        out_of_memory = 2
        assert status(1025) == out_of_memory
        assert status(1024) != out_of_memory
        """,
        RELAYFUZZ_CUDA_BYTES="1024",
    )


def test_the_simulator_is_used_though_nvidias_runtime_is_loaded_for_the_whole_process(python):
    python(
        """
        import ctypes
        ctypes.CDLL(str(gpu.nvrtc.load_runtime()), ctypes.RTLD_GLOBAL)  # As PyTorch does.
        assert gpu.probe("cuda").simulated
        """,
        CUDA_VISIBLE_DEVICES="",
    )


def test_a_worker_that_was_given_a_gpu_never_falls_back_on_the_simulator(python):
    script = "support = gpu.probe('cuda'); print(support.state, support.simulated)"
    result = python(script, CUDA_VISIBLE_DEVICES="", RELAYFUZZ_HAS_GPU="1")
    assert result.stdout == "compiles False\n"


@pytest.fixture
def device(python):
    state, simulated, reason = python(
        "support = gpu.probe('cuda'); print(support.state, support.simulated, support.reason)"
    ).stdout.split(" ", 2)
    if state == "compiles" or simulated == "True":
        pytest.skip(reason.strip() or "there is no GPU")
    assert state == "runs", reason


@pytest.mark.gpu
def test_every_executor_runs_on_the_device(device, python):
    python("""
        target = gpu.probe("cuda").target
        gpu.enable("cuda")
        mod = tvm.IRModule.from_expr(relay.sum(relay.var("x", shape=(2, 3), dtype="int32"), 1))
        for executor in ("debug", "graph", "vm"):
            run = relay.create_executor(executor, mod, target=target).evaluate()
            assert run(np.arange(6, dtype="int32").reshape(2, 3)).numpy().tolist() == [3, 12]
    """)


@pytest.mark.gpu
def test_a_wild_read_on_the_device_is_sticky(device, python):
    result = python("""
        import os
        target = gpu.probe("cuda").target
        gpu.enable("cuda")
        x = te.placeholder((1,), "int64")
        y = te.compute((1,), lambda i: x[x[i]])
        schedule = te.create_schedule(y.op)
        schedule[y].bind(y.op.axis[0], te.thread_axis("threadIdx.x"))
        arrays = [tvm.nd.array(np.array([1 << 40]), tvm.cuda(0)) for _ in range(2)]
        try:
            tvm.build(schedule, [x, y], target=target)(*arrays)
            tvm.cuda(0).sync()
        except tvm.TVMError as error:
            print(error, flush=True)
        os._exit(0)  # Freeing the arrays would abort.
    """)
    assert cuda_errors.is_sticky(result.stdout)
