"""A script that runs models on onnxruntime, which may abort or hang on one that is malformed.

It reads a pickled request after another, and ends when its input does.
"""

import os
import pickle
import resource
import signal
import sys
from contextlib import suppress
from functools import lru_cache
from typing import Any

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


def answer(model: bytes, inputs: dict[str, Any]) -> list[Any] | str:
    """Return the model's outputs, or the error as text."""
    try:
        return list(session_of(model).run(None, inputs))
    except Exception as error:
        return str(error)


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Nothing that onnxruntime prints may be taken for an answer.
    with suppress(EOFError):
        while True:
            model, inputs = pickle.load(sys.stdin.buffer)
            signal.alarm(SECONDS)
            outputs = answer(model, inputs)
            signal.alarm(0)
            pickle.dump(outputs, answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()
            del inputs, outputs


if __name__ == "__main__":
    main()
