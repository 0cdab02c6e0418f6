"""`relayfuzz fuzz`."""

import random
from contextlib import closing
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from relayfuzz.cli import options
from relayfuzz.cli.config import read_config
from relayfuzz.cli.signals import defer_signals
from relayfuzz.errors import CannotRun

if TYPE_CHECKING:
    from relayfuzz.campaign.cluster import Cluster
    from relayfuzz.campaign.pool import Pool
    from relayfuzz.campaign.settings import Settings
    from relayfuzz.execute.worker import Worker
    from relayfuzz.generate.config import GeneratorConfig
    from relayfuzz.store.known import Known
    from relayfuzz.store.writing import Store

DEFAULT_TIME = "8h"


def fuzz(
    time: Annotated[
        str | None,
        Option(
            metavar="TIME",
            help=f"Such as 10m. [default: {DEFAULT_TIME}, or no limit with --programs]",
        ),
    ] = None,
    programs: Annotated[int | None, Option(min=0, help="Stop after this many.")] = None,
    out: Annotated[Path, options.path("DIR", "A campaign here is continued.")] = Path(
        "reports/campaign"
    ),
    seed: Annotated[int | None, Option(help="[default: the campaign's last, or a new one]")] = None,
    jobs: options.Jobs = None,
    source: options.Sources = None,
    target: options.Targets = None,
    ops: options.Ops = None,
    passes: options.Passes = None,
    dtypes: options.Dtypes = None,
    known: options.KnownFolders = None,
    baseline: options.Baseline = None,
    tvm: options.Tvm = None,
    tvm_python: options.TvmPython = None,
    time_limit: options.TimeLimit = options.TIME_LIMIT,
    no_fast_path: options.NoFastPath = False,
    ray: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Ray cluster: HOST:PORT, or auto.")
    ] = None,
    config: Annotated[
        Path | None,
        Option(
            exists=True,
            dir_okay=False,
            callback=read_config,
            is_eager=True,
            help="A YAML file of these options.",
        ),
    ] = None,
) -> None:
    """Run random programs, and shrink whatever fails."""
    from relayfuzz.campaign.baselines import carry_over, known_from
    from relayfuzz.campaign.cluster import ClusterPool, join_cluster
    from relayfuzz.campaign.pool import LocalPool
    from relayfuzz.campaign.settings import Plan, Settings
    from relayfuzz.cli.aims import configs_of
    from relayfuzz.execute.worker import Worker
    from relayfuzz.store.exit_status import exit_status, require_checked
    from relayfuzz.store.writing import open_store

    seconds = options.seconds_of(time or DEFAULT_TIME) if time or programs is None else None
    configs = configs_of(options.backends_of(tvm, tvm_python), source, ops, passes, dtypes)
    named, tvm = options.targets_of(target), configs[0].backend.option
    toolchain = options.toolchain_of(
        tvm_python, time_limit, tvm, fast_path=not no_fast_path, baseline=baseline
    )
    known_bugs = known_from(known)
    cluster = None if ray is None else join_cluster(ray)
    with open_store(out) as store:
        with Worker(toolchain) as worker:
            baseline_id = worker.baseline_id
            store.use_build(worker.build)
            carry_over(store, toolchain.backend.name, baseline_id)
            targets, slow_targets = (named, ()) if named else default_targets(worker)
            limits = [worker.require(target).max_workers for target in targets]
            announce_targets(worker, targets + slow_targets)
            configs = without_lacking(worker, runnable(worker, configs))
            if baseline:
                require_baseline(worker, targets + slow_targets)
                configs = runnable(worker.baseline, configs)
            with store.transaction():
                store.use_code(worker.build.library_checksum, worker.requests.fingerprints())
                lacking = {f"lacking:{name}": 1 for name in configs[0].left_out}
                store.count({"cpu_seconds": worker.cpu_seconds(), **lacking})
        seed = next(n for n in (seed, store.last_seed(), random.randrange(2**32)) if n is not None)
        configs = tuple(replace(config, targets=targets) for config in configs)
        plan = Plan(seed, configs, slow_targets)
        settings = Settings(plan, toolchain, jobs_of(jobs, limits, cluster), seconds, programs)
        pool = ClusterPool(cluster, settings, store.build) if cluster else LocalPool(settings)
        before = store.results().tally
        stalled = run_campaign(store, settings, pool, known_bugs)
        results = store.results()
    if programs != 0:
        require_checked(results.tally - before)
    if not (status := exit_status(results, known_bugs)) and stalled:
        raise CannotRun(
            f"nothing was found, but {stalled[0]} was past the time limit when the run ended. "
            "It may hang: run the same command again, which starts with it."
        )
    raise Exit(status)


def jobs_of(asked: int | None, limits: list[int | None], cluster: "Cluster | None") -> int:
    """Return the number of slots. `limits` are the most that each target takes on one machine."""
    machines, cores = (cluster.nodes, cluster.cpus) if cluster else (1, options.cores())
    if not asked and not cores:
        raise CannotRun("the cluster has no CPU. Add a node, or give --jobs to wait for one.")
    return min([asked or cores, *(machines * limit for limit in limits if limit)])


def runnable(
    worker: "Worker", configs: tuple["GeneratorConfig", ...]
) -> tuple["GeneratorConfig", ...]:
    """Return the configs whose frontends have all their packages in the worker's interpreter."""
    from relayfuzz.cli.display import out

    missing = {
        config.source: worker.requests.missing(config.frontend.libraries) for config in configs
    }
    kept = tuple(config for config in configs if not missing[config.source])
    lack = f"{worker.process.python} has no {', '.join(chain(*missing.values()))}"
    if not kept:
        raise CannotRun(f"{lack}; install it there, or choose another --source")
    if kept != configs:
        left_out = ", ".join(source for source in missing if missing[source])
        out.print(f"{lack}, so --source {left_out} is left out.", style="yellow")
    return kept


def without_lacking(
    worker: "Worker", configs: tuple["GeneratorConfig", ...]
) -> tuple["GeneratorConfig", ...]:
    """Return the configs without the operators and passes that the build lacks, and say which.

    Raises `CannotRun` if one of those was asked for.
    """
    from relayfuzz.cli.display import out
    from relayfuzz.program.frontend import frontend_named

    backend = worker.toolchain.backend
    native = frontend_named(backend.native_source)
    lacking = worker.lacking(native, native.operators, backend.optional_passes)
    for name in (name for c in configs for name in (*c.ops, *c.passes) if name in lacking):
        raise CannotRun(f"{worker.build.name} lacks {name}")
    if lacking:
        names = ", ".join(lacking)
        out.print(f"{len(lacking)} left out, as this build lacks them: {names}", style="yellow")
    return tuple(replace(config, left_out=frozenset(lacking)) for config in configs)


def require_baseline(worker: "Worker", targets: tuple[str, ...]) -> None:
    """Announce the baseline. Raises `CannotRun` unless it can run these targets."""
    from relayfuzz.cli.display import out

    for target in targets:
        worker.baseline.require(target)
    same = ", which is this very build" * (worker.baseline_id == worker.build.id)
    out.print(f"Each failure is settled on {worker.baseline.build.name}{same}")


def default_targets(worker: "Worker") -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the targets that run here: those on real hardware, and those on a simulator."""
    from relayfuzz.program.case import TARGETS

    running = [target for target in TARGETS if worker.support(target).state == "runs"]
    slow = tuple(t for t in running if worker.support(t).simulated)
    return tuple(target for target in running if target not in slow), slow


def announce_targets(worker: "Worker", targets: tuple[str, ...]) -> None:
    from relayfuzz.cli.display import out

    names = (target + " (simulated)" * worker.support(target).simulated for target in targets)
    out.print(f"Fuzzing {worker.build.name} on {', '.join(names)}", style="bold")
    for target in targets:
        if (support := worker.support(target)).state == "compiles":
            out.print(f"{target} kernels are compiled, not run. {support.reason}.", style="yellow")


def run_campaign(store: "Store", settings: "Settings", pool: "Pool", known: "Known") -> list[str]:
    """Run and show the campaign, and return the programs that were stalled when it ended."""
    from relayfuzz.campaign.driver import Driver
    from relayfuzz.cli.display import out, show_results
    from relayfuzz.cli.live import live_view
    from relayfuzz.report.refreshing import fresh_page

    is_stopped = defer_signals()
    with (
        fresh_page(store.folder, known, out.print) as refresh_page,
        closing(pool),
        live_view(store) as show,
    ):
        out.print(f"Seed {settings.plan.seed}, {pool.size} at a time, into {store.folder}")
        driver = Driver(store, settings, pool, known)
        for findings in driver.run(is_stopped):
            show(findings, driver.seconds_left())
            refresh_page(bool(findings))
    out.print()
    show_results(store.results(), known, store.folder)
    return driver.stalled()
