"""TVM runs in a fresh interpreter here: a plug-in cannot be unloaded, nor a driver stopped."""

import os
import subprocess
import sys
import textwrap

import pytest

from relayfuzz.worker.gpu import oclgrind

PRELUDE = """
import numpy as np, tvm
from tvm import relay, te
from relayfuzz.worker import gpu
"""
SKIP = 77


def run_python(script, **environment):
    result = subprocess.run(
        [sys.executable, "-c", PRELUDE + textwrap.dedent(script)],
        env={**os.environ, "TOPHUB_LOCATION": "NONE", "TVM_NUM_THREADS": "1", **environment},
        capture_output=True,
        text=True,
        timeout=300,
    )
    if result.returncode == SKIP:
        pytest.skip(result.stdout)
    assert result.returncode == 0, result.stderr
    return result


def build_or_skip(target):
    # Only a missing prerequisite is a reason to skip. A plug-in that does not compile is a failure.
    run_python(f"""
        try:
            gpu.build({target!r})
        except gpu.Unavailable as error:
            if "could not build" in error.reason:
                raise
            print(error)
            raise SystemExit({SKIP})
    """)


@pytest.fixture(scope="session")
def python():
    return run_python


@pytest.fixture(scope="session")
def simulator():
    if oclgrind.library() is None:
        pytest.skip("Oclgrind is not installed")
    if "OCL_ICD_VENDORS" not in oclgrind.environment(os.environ):
        pytest.skip("The environment selects an OpenCL driver of its own")
    build_or_skip("opencl")
