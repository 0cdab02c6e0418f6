"""A fault is planted in TVM, as this build has no kernel that is random."""

import json

from benchmarks.planting import Fault, interpreter

TEXT = """def @main(%x: Tensor[(2), float32]) {
    %0 = negative(%x); %1 = sin(%0); %2 = abs(%1); exp(%2) }"""


def test_an_engine_that_is_random_is_nondeterministic_at_its_first_layer(written, cli, tmp_path):
    python = interpreter(tmp_path, Fault("sin", "off at random"))
    options = ["--json", "--tvm-python", python, "--out", tmp_path / "out"]
    report = json.loads(cli("check", written("model.txt", TEXT), *options).stdout)
    assert (report["outputs"], report["first_divergence"]) == ("nondeterministic", "sin")
