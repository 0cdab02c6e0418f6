"""Times `relayfuzz check` on pretrained transformers, as they are and with a fault in one layer.

    python -m benchmarks.check_transformers [MODEL ...] [--tvm relay|upstream] [--fault no|yes]

It needs `pip install transformers`. With the fault, TVM reads one weight of a middle layer 1% too
large. A `.pt2` archive is only for current TVM.
"""

import argparse
import json
import sys
import tempfile
import warnings
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import planting
from benchmarks.check_networks import measured
from benchmarks.transformer_models import MIDDLE_LAYERS, middle_weight, save
from relayfuzz.backends.relax import install

FILES = [
    *("minilm.onnx", "minilm.pt", "minilm.pt2", "minilm-sdpa.pt", "minilm-sdpa.pt2"),
    *("distilgpt2.pt", "distilgpt2.pt2", "whisper_encoder.pt", "whisper_encoder.pt2"),
]
COLUMNS = ["model", "TVM", "fault in", "verdict", "judged", "layer named", "CPU seconds", "GiB"]


def prepare(path, name):
    """Save the model, its inputs and the weight for the fault, unless an earlier run has."""
    warnings.simplefilter("ignore")
    if not path.exists():
        save(path)
    if not (weight := path.with_name(f"{name}.weight.npy")).exists():
        np.save(weight, middle_weight(name))
    return sorted(path.parent.glob(f"{path.name}.?.npy")), np.load(weight)


def row(path, tvm, has_fault, out):
    """Check one model on one TVM, and return the cells of its row."""
    name = path.stem.partition("-")[0]
    with ProcessPoolExecutor(1) as pool:  # So that this process does not hold the model.
        inputs, weight = pool.submit(prepare, path, name).result()
    command = [sys.executable, "-m", "relayfuzz", "check", path, "--json", "--out", out]
    command += [f"--input={file}" for file in inputs]
    with tempfile.TemporaryDirectory() as folder:
        if has_fault:
            site = install.location() if tvm == "upstream" else None
            python = planting.interpreter(Path(folder), planting.misread(weight), site=site)
            command += ["--tvm-python", python]
        output, _, cpu, memory = measured([*command, "--tvm", tvm])
    report = json.loads(output)
    notes = [*report["diagnoses"], report["not_covered"]]
    notes += [f"{finding['layer']}: {finding['title']}" for finding in report["findings"]]
    print(*filter(None, notes), sep="\n", file=sys.stderr)
    share = f"{report['judged_elements'] / report['elements']:.1%}" if report["elements"] else ""
    return [
        *(path.name, tvm, MIDDLE_LAYERS[name] * has_fault, report["verdict"], share),
        *(report["first_divergence"] or "", f"{cpu:.0f}", f"{memory:.1f}"),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", metavar="MODEL", help=f"any of {', '.join(FILES)}")
    parser.add_argument("--tvm", choices=["relay", "upstream"], action="append")
    parser.add_argument("--fault", choices=["no", "yes"], action="append")
    parser.add_argument("--models", type=Path, help="a folder in which to keep the saved models")
    parser.add_argument("--out", type=Path, default=Path("reports/check-transformers"))
    options = parser.parse_args()
    print(f"| {' | '.join(COLUMNS)} |\n{'| --- ' * len(COLUMNS)}|")
    tvms, faults = options.tvm or ["relay", "upstream"], options.fault or ["no", "yes"]
    with tempfile.TemporaryDirectory() as scratch:
        (models := options.models or Path(scratch)).mkdir(parents=True, exist_ok=True)
        for file, tvm, fault in product(options.files or FILES, tvms, faults):
            if tvm == "upstream" or not file.endswith(".pt2"):
                out = options.out / f"{file}-{tvm}-{fault}"
                print(f"| {' | '.join(row(models / file, tvm, fault == 'yes', out))} |", flush=True)


if __name__ == "__main__":
    main()
