"""A script that gives models to ONNX's C++ and to onnxruntime, which abort on some malformed ones.

It reads a pickled request after another, and ends when its input does.
"""

import os
import pickle
import resource
import signal
import sys
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any

import onnx
import onnxruntime

SECONDS = 60
FATAL_ONLY = 4


@lru_cache(maxsize=8)
def session_of(model: bytes) -> Any:
    """Return a session that runs each node as it is written, on one thread."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = FATAL_ONLY
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def run(model: bytes, inputs: dict[str, Any]) -> list[Any]:
    return list(session_of(model).run(None, inputs))


def infer(model: bytes, is_strict: bool) -> list[Any]:
    """Return the `ValueInfoProto` of each node's output. If strict, run the checker too."""
    if is_strict:
        onnx.checker.check_model(model)
    graph = onnx.shape_inference.infer_shapes(model, is_strict, is_strict).graph
    return [value.SerializeToString() for value in [*graph.value_info, *graph.output]]


def answer(request: str, *args: Any) -> Any:
    """Return the result of the function of this name, or its error as text."""
    try:
        return globals()[request](*args)
    except Exception as error:
        return str(error)


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Nothing that onnxruntime prints may be taken for an answer.
    with suppress(EOFError):
        while True:
            request = pickle.load(sys.stdin.buffer)
            signal.alarm(SECONDS)
            result = answer(*request)
            signal.alarm(0)
            pickle.dump((result, time.process_time()), answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()
            del request, result


if __name__ == "__main__":
    main()
