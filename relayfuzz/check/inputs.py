"""The values of `--input`, and the sets of inputs that a model is run on."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from relayfuzz.errors import BadInput, unknown
from relayfuzz.program.tensors import NUMPY_DTYPES, Array, Dtypes, Shape, is_float
from relayfuzz.worker.check.messages import InputSpec, Tensors

FORMS = "as a shape and dtype, such as 1x3x224x224:float32, or as FILE.npy"
MAX_ELEMENTS = 2**27
INTEGERS = (range(1, 8), range(2))
"""The ranges to try for random integer inputs. Zeros and ones index nearly any table."""


@dataclass(frozen=True, eq=False)
class InputOption:
    """One `--input` option: a shape, and perhaps a dtype, the data of a file and a name."""

    shape: Shape
    dtype: str | None
    data: Array | None = None
    name: str | None = None

    def __str__(self) -> str:
        return f"{'x'.join(map(str, self.shape)) or 'scalar'}:{self.dtype or 'float32'}"


def parsed(option: str) -> InputOption:
    """Parse one `--input` option. Raise `BadInput` if it is malformed."""
    name, _, text = ("", "", option) if Path(option).is_file() else option.rpartition("=")
    if text.endswith(".npy"):
        data = array_in(Path(text).expanduser())
        given = InputOption(data.shape, data.dtype.name, data, name or None)
    elif match := re.fullmatch(r"(\d{1,9}(?:[x,]\d{1,9}){0,15}|scalar)(?::(\w+))?", text):
        given = InputOption(
            tuple(map(int, re.findall(r"\d+", match[1]))), match[2], None, name or None
        )
    else:
        raise BadInput(f"--input {option}: write it {FORMS}")
    if given.dtype and given.dtype not in NUMPY_DTYPES:
        raise BadInput(f"--input {option}: {unknown('dtype', given.dtype, NUMPY_DTYPES)}")
    return given


def array_in(path: Path) -> Array:
    """Read a .npy file without unpickling, in native byte order and C order."""
    try:
        with path.open("rb") as file:
            data = np.lib.format.read_array(file, allow_pickle=False)
    except OSError as error:
        raise BadInput(f"--input {path}: {error.strerror}") from None
    except (ValueError, EOFError, MemoryError):
        raise BadInput(f"--input {path}: it is not a whole array of numbers from np.save") from None
    return np.array(data, data.dtype.newbyteorder("="), order="C")


def fitted(
    model: str,
    input_specs: Sequence[InputSpec],
    options: Sequence[InputOption],
    dtypes: Dtypes = NUMPY_DTYPES,
) -> dict[str, InputOption]:
    """Return a shape and dtype for each of the model's inputs, from the options and its specs.

    Named options are assigned first, and the others go to the remaining inputs in order. Raise
    `BadInput` if they do not fit. `model` is the name to use in errors.
    """
    for spec in input_specs:
        if spec.dtype and spec.dtype not in dtypes:
            raise BadInput(
                f"{model}: `{spec.name}` is {spec.dtype}; use one of {', '.join(dtypes)}"
            )
    names = [spec.name for spec in input_specs]
    chosen = {given.name: given for given in options if given.name}
    for name in chosen.keys() - set(names):
        raise BadInput(f"{model}: --input: {unknown('input', name, names)}")
    unnamed = [given for given in options if not given.name]
    if len(chosen) + len(unnamed) < len(options):
        raise BadInput(f"{model}: --input names one input twice")
    if len(chosen) + len(unnamed) > len(input_specs):
        raise BadInput(
            f"{model}: {input_phrase(names)}, but --input was given {len(options)} times"
        )
    chosen |= zip([name for name in names if name not in chosen], unnamed, strict=False)
    return {
        spec.name: complete_input(model, spec, chosen.get(spec.name), names) for spec in input_specs
    }


def input_phrase(names: Sequence[str]) -> str:
    """Return a phrase for an error message that counts and names the model's inputs."""
    return f"it takes {len(names)} input{'s' * (len(names) != 1)} ({', '.join(names[:8])})"


def complete_input(
    model: str, spec: InputSpec, given: InputOption | None, names: Sequence[str]
) -> InputOption:
    """Return the option with what it omits taken from the spec. Raise `BadInput` on a conflict."""
    extents = ["?" if n is None else str(n) for n in spec.shape or ()]
    wanted = f"{'x'.join(extents) or 'scalar'}:{spec.dtype}"
    if given is None:
        if spec.shape is None or None in spec.shape:
            known = f", which is {wanted}" if spec.shape else ""
            raise BadInput(
                f"{model}: {input_phrase(names)}. Give `{spec.name}`{known} with --input, {FORMS}"
            )
        given = InputOption(tuple(n or 0 for n in spec.shape), spec.dtype)
    given = InputOption(given.shape, given.dtype or spec.dtype or "float32", given.data)
    if not fits(spec, given.shape, given.dtype):
        raise BadInput(f"{model}: --input {given} does not fit `{spec.name}`; give it as {wanted}")
    if math.prod(given.shape) > MAX_ELEMENTS:
        raise BadInput(f"{model}: {given} is past the limit of {MAX_ELEMENTS:,} elements")
    return given


def fits(spec: InputSpec, shape: Shape, dtype: str | None) -> bool:
    """Return whether an input takes a tensor of this shape and dtype."""
    has_shape = spec.shape is None or (
        len(spec.shape) == len(shape)
        and all(n in (None, m) for n, m in zip(spec.shape, shape, strict=True))
    )
    return has_shape and spec.dtype in (None, dtype)


def input_sets(inputs: dict[str, InputOption], integers: range) -> list[Tensors]:
    """Return the sets of inputs to run: the user's data if any, random values, and all ones.

    Each boolean flag adds a set in which it is flipped. Random integers come from `integers`.
    """
    rng = np.random.default_rng(0)

    def generate(given: InputOption, is_random: bool) -> Array:
        if given.data is not None and not is_float(given.data):
            return given.data  # Only the user knows which indices or masks are valid.
        ones = np.ones(given.shape, given.dtype)
        if not is_random:
            return ones
        if is_float(ones):
            return np.asarray(rng.standard_normal(given.shape), given.dtype)
        drawn = range(2) if given.dtype == "bool" else integers
        return np.asarray(rng.integers(drawn.start, drawn.stop, given.shape), given.dtype)

    random, constant = ({name: generate(x, r) for name, x in inputs.items()} for r in (True, False))
    own = {name: x.data for name, x in inputs.items() if x.data is not None}
    is_all_given = not any(is_float(own[name]) if name in own else True for name in inputs)
    made_up = [*[random] * any(map(is_float, own.values())), constant]
    return [random | own, *flipped(inputs, random | own), *made_up * (not is_all_given)]


def flipped(inputs: dict[str, InputOption], tensors: Tensors) -> list[Tensors]:
    """Return the set once with each made-up flag flipped. So both its branches run."""
    flags = [name for name, x in inputs.items() if x.dtype == "bool" and x.data is None]
    return [tensors | {n: np.asarray(~tensors[n])} for n in flags if tensors[n].size == 1]
