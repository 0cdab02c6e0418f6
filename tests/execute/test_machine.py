"""No fault of the machine is blamed on TVM, and one death of a worker costs one retry."""

import os
import resource
import signal

import pytest

from benchmarks.planting import Fault, interpreter, python_with
from relayfuzz.casefile.load import load_case
from relayfuzz.execute.worker import Toolchain, Worker
from relayfuzz.judge.judging import judge

EXPORTED = "{executors: [exported]}"


def test_a_disk_too_full_to_export_a_library_exits_3(cli, unary):
    """A limit on file size stands in for the disk: a write past it fails in the same way."""

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    ended = cli("replay", unary("exp", EXPORTED), preexec_fn=fill_disk)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (3, "", 1)
    assert "File too large" in ended.stderr


def test_a_machine_without_a_linker_exits_3(cli, unary):
    ended = cli("replay", unary("exp", EXPORTED), env=os.environ | {"CXX": "false"})
    assert (ended.returncode, ended.stdout) == (3, "")
    assert "needs a C++ compiler" in ended.stderr


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ("get killed", "memory may have run out"),
        ("run out of files", "Too many open files"),
        ("lack a package", "needs the Python package a_package_that_is_not_installed"),
    ],
)
def test_a_shortage_is_named_and_is_no_crash(cli, unary, tmp_path, effect, cause):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200))

    python = interpreter(tmp_path, Fault("sin", effect))
    ended = cli("replay", unary("sin"), "--tvm-python", python, preexec_fn=few_files)
    assert (ended.returncode, ended.stdout, cause in ended.stderr) == (3, "", True)


def test_a_python_that_lacks_what_shape_functions_need_is_refused(cli, unary, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import ast; del ast.Str")
    python = python_with(tmp_path, {"PYTHONPATH": str(tmp_path)})
    ended = cli("replay", unary("exp"), "--tvm-python", python)
    assert (ended.returncode, "use Python 3.13 or older" in ended.stderr) == (3, True)


def test_one_death_costs_one_retry(unary):
    case = load_case(unary("exp"))
    with Worker(Toolchain()) as worker:
        assert judge(worker, case).verdict == "agree"
        for number in (signal.SIGABRT, signal.SIGKILL):
            worker.process.child[0].send_signal(number)
            assert judge(worker, case.with_run(executors=("vm",))).verdict == "agree"
        worker.process.child[0].send_signal(signal.SIGABRT)
        assert worker.build.version
        worker.process.server.kill()
        assert judge(worker, case).verdict == "agree"


def test_a_child_in_which_a_case_failed_is_not_used_for_the_next(worker, examples, unary):
    assert judge(worker, load_case(examples / "argmax_of_lowest.yaml")).failures
    first = worker.process.child[0].pid
    judge(worker, load_case(unary("exp")))
    second = worker.process.child[0].pid
    judge(worker, load_case(unary("exp")))
    assert first != second == worker.process.child[0].pid
