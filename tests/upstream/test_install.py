import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from relayfuzz.backends.relax import install
from relayfuzz.errors import CannotRun
from relayfuzz.execute.process import IMPORT_RELAYFUZZ


def test_a_failed_install_says_why_and_leaves_nothing(not_set_up, monkeypatch, tmp_path):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(CannotRun, match=r"pip could not install it: .*apache-tvm"):
        install.install()
    assert not list(install.location().parent.iterdir())


def test_setting_up_again_changes_nothing(set_up, cli):
    before = install.location().stat().st_mtime_ns
    assert cli("setup", "upstream").returncode == 0
    assert install.location().stat().st_mtime_ns == before


def test_asking_for_current_tvm_before_it_is_set_up_names_the_command(not_set_up, cli, examples):
    ended = cli("replay", examples / "argmax_of_lowest.yaml", "--tvm", "upstream")
    assert ended.returncode == 3
    assert "relayfuzz setup upstream" in ended.stderr


def test_an_environment_without_pip_borrows_one(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    script = f"""
import runpy, pathlib
install = runpy.run_path({install.__file__!r})
print(install["python_with_pip"](pathlib.Path({str(tmp_path / "scratch")!r})))"""
    (site,) = tmp_path.glob("bare/lib/*/site-packages")
    (site / "numpy").symlink_to(Path(np.__file__).parent)
    bare = [tmp_path / "bare/bin/python", "-c", IMPORT_RELAYFUZZ + script]
    python = subprocess.run(bare, check=True, capture_output=True, text=True).stdout.strip()
    assert python.startswith(str(tmp_path / "scratch"))
    assert subprocess.run([python, "-m", "pip", "--version"]).returncode == 0
