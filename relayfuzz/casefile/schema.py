"""The keys of case.yaml. `python -m relayfuzz.casefile.schema` prints them as a JSON Schema."""

import json
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator
from pydantic.json_schema import WithJsonSchema

from relayfuzz.casefile.scalars import NOTHING, with_tuples_as_lists
from relayfuzz.errors import unknown
from relayfuzz.program.backend import all_backends, backend_with, default_backend
from relayfuzz.program.case import TARGETS
from relayfuzz.program.frontend import DEFAULT_SOURCE, FRONTENDS, frontend_named
from relayfuzz.program.tensors import DTYPES

VERSION = 1

T = TypeVar("T")


def as_list(value: Any) -> Any:
    """Return a single item or a Python tuple as a list. `(x)` may be a name, so it is one item."""
    if isinstance(value, str) and "," in value:
        value = with_tuples_as_lists(value)
    return [value] if isinstance(value, str) else value


Many = Annotated[tuple[T, ...], BeforeValidator(as_list)]


def choice(what: str, known: tuple[str, ...]) -> tuple[AfterValidator, WithJsonSchema]:
    """Return the annotations that restrict a string to the known words."""

    def check(word: str) -> str:
        if word not in known:
            raise ValueError(unknown(what, word, known))
        return str(word)

    return AfterValidator(check), WithJsonSchema({"enum": list(known)})


def of_any_backend(attribute: str) -> tuple[str, ...]:
    """Return the words that this attribute of `Backend` holds, over all backends."""
    return tuple(word for backend in all_backends() for word in getattr(backend, attribute))


Source = Annotated[str, *choice("source", tuple(FRONTENDS))]
Dtype = Annotated[str, *choice("dtype", DTYPES)]
Target = Annotated[str, *choice("target", TARGETS)]
Executor = Annotated[str, *choice("executor", of_any_backend("all_executors"))]
OptionalPass = Annotated[str, *choice("pass", of_any_backend("optional_passes"))]
ConfigKey = Annotated[str, *choice("config key", of_any_backend("config_keys"))]
Pipeline = Annotated[str, *choice("pipeline", of_any_backend("pipelines"))]
Primitive = Annotated[str, *choice("schedule primitive", of_any_backend("schedule_primitives"))]
Index = Annotated[int, Field(ge=-64, lt=64)]
PassName = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_.]{0,80}$")]
Natural = Annotated[int, Field(ge=0)]
Extents = Annotated[Many[Natural], BeforeValidator(with_tuples_as_lists)]


class Section(BaseModel, extra="forbid", use_attribute_docstrings=True):
    @model_validator(mode="before")
    @classmethod
    def known_keys(cls, entries: Any) -> Any:
        """Refuse unknown keys, and drop those with nothing after them, as if left out."""
        if not isinstance(entries, dict):
            raise ValueError(f"expected a mapping with the keys {', '.join(cls.model_fields)}")
        for key in entries:
            if key not in cls.model_fields:
                raise ValueError(unknown("key", key, cls.model_fields), key)
        return {key: value for key, value in entries.items() if value not in NOTHING}


class TensorEntry(Section):
    dtype: Dtype
    shape: Extents
    data: Any = None
    """The values, flat in row-major order or nested as the shape says."""
    seed: Natural | None = None
    """Stands for the same random values in every release."""
    file: Annotated[str, Field(pattern=r"^[^/\\]+\.npz$")] | None = None
    """A NumPy archive beside the case, which holds the values under this tensor's name."""

    @model_validator(mode="after")
    def one_origin(self) -> Self:
        """Require exactly one of `data`, `seed` and `file`."""
        if [self.data, self.seed, self.file].count(None) != 2:
            raise ValueError("give one of `data`, `seed` and `file`")
        return self


class ResizedEntry(Section):
    """In `more_inputs`: an input with dynamic axes, at another size."""

    shape: Extents
    data: Any


class NodeEntry(Section):
    op: str
    """A registered name such as nn.conv2d, relax.matmul or Gemm, or a path such as torch.add."""
    args: Many[str] = ()
    attrs: dict[str, Any] = {}
    """Keyword arguments of the operator's Python constructor."""
    item: Natural | None = None
    """Which result to take, where the operator has several."""


class StepEntry(Section):
    """A schedule primitive. It is tried on each kernel, and left out where it is illegal."""

    primitive: Primitive
    block: Index = -1
    loop: Index = -1
    factor: Annotated[int, Field(ge=1, le=64)] = 2


def as_step(value: Any) -> Any:
    """Return a primitive's name alone as a step with the default block, loop and factor."""
    return {"primitive": value} if isinstance(value, str) else value


class RunEntry(Section):
    targets: Annotated[Many[Target], Field(min_length=1)] = ("llvm",)
    executors: Annotated[Many[Executor], Field(min_length=1)] = default_backend().executors
    opt_level: Annotated[int, Field(ge=0, le=4)] = 3
    passes: Many[OptionalPass] = ()
    """Applied to the module before any executor sees it."""
    disabled_passes: Many[PassName] = ()
    config: dict[ConfigKey, bool] = {}
    host_cpu: bool = False
    """Compile with the -mcpu of the machine that runs the case."""
    pipeline: Pipeline | None = None
    """For Relax's fused executors: zero, which is the default, or the target's own."""
    schedule: Annotated[
        Many[Annotated[StepEntry, BeforeValidator(as_step)]], Field(max_length=64)
    ] = ()
    """For Relax's fused executors."""
    conversion: str = ""
    """For a PyTorch or an ONNX program: another way to convert it than the default."""

    @model_validator(mode="after")
    def one_backend(self) -> Self:
        """Require the executors, passes and config keys to belong to one backend.

        The executors tell which backend a case is for.
        """
        first, *others = dict.fromkeys(map(backend_with, self.executors))
        if others:
            cause = f"give {first.name}'s executors or {others[0].name}'s, and not both"
            raise ValueError(cause, "executors")
        for key, known in [("passes", first.optional_passes), ("config", first.config_keys)]:
            for word in set(getattr(self, key)).difference(known):
                raise ValueError(f"{word} is not for {first.name}'s executors", key)
        for key, known in [("pipeline", first.pipelines), ("schedule", first.schedule_primitives)]:
            if getattr(self, key) and not known:
                raise ValueError(f"a {key} is not for {first.name}'s executors", key)
        return self


class CaseFile(Section, title="relayfuzz case"):
    version: Annotated[int, Field(ge=1, le=VERSION)] = VERSION
    source: Source = DEFAULT_SOURCE
    inputs: dict[str, TensorEntry] = {}
    constants: dict[str, TensorEntry] = {}
    nodes: dict[str, NodeEntry]
    outputs: Many[str]
    run: RunEntry = RunEntry()
    more_inputs: Annotated[list[dict[str, Any]], Field(max_length=64)] = []
    """Further data for some or all of the inputs, by name."""

    @model_validator(mode="before")
    @classmethod
    def default_executors(cls, entries: Any) -> Any:
        """Give a case that names no executors those of the first backend that takes its source."""
        match entries:
            case {"source": str(source)} if source in FRONTENDS:
                run = {} if entries.get("run") in NOTHING else entries.get("run", {})
                if isinstance(run, dict) and run.get("executors", None) in (None, *NOTHING):
                    executors = frontend_named(source).backends[0].executors
                    return entries | {"run": run | {"executors": list(executors)}}
        return entries

    @model_validator(mode="after")
    def fitting_backend(self) -> Self:
        """Require the executors and the conversion to be for this source."""
        frontend, backend = frontend_named(self.source), backend_with(self.run.executors[0])
        if backend not in frontend.backends:
            cause = f"{backend.name}'s executors do not take a {frontend.name} program"
            raise ValueError(cause, "run", "executors")
        known = frontend.conversions.get(backend.name, ())
        if self.run.conversion not in ("", *known):
            lack = f"a {frontend.name} program has no choice of conversion on {backend.name}"
            cause = unknown("conversion", self.run.conversion, known) if known else lack
            raise ValueError(cause, "run", "conversion")
        return self


def json_schema() -> str:
    return json.dumps(CaseFile.model_json_schema(), indent=2)


if __name__ == "__main__":
    print(json_schema())
