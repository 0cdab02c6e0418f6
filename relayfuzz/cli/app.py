"""The `relayfuzz` command."""

import os
import signal
import sys
import traceback
from contextlib import suppress

import typer

from relayfuzz.cli import check, doctor, fuzz, generate, replay, report, setup, shrink, status
from relayfuzz.cli.signals import Stopped, die_of, stop_on_signals
from relayfuzz.errors import BadInput, CannotRun, is_disk_full

app = typer.Typer(
    help="Finds bugs in TVM's Relay, and hands each back as a minimal script.\n\n"
    "Exit status: 0 nothing found, 1 a finding, 2 bad input, 3 could not do the job.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for command in (
    fuzz.fuzz,
    replay.replay,
    shrink.shrink,
    check.check,
    generate.generate,
    status.status,
    report.report,
    doctor.doctor,
    setup.setup,
):
    app.command()(command)


def main() -> None:
    """Run the command. Only a finding exits 1, so no exception may escape: Python would exit 1."""
    # The work is spread over processes. Threads within them would only fight for the cores.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    stop_on_signals()
    try:
        status = run_app()
    except Stopped as stop:
        die_of(stop.number)
    except BrokenPipeError:
        die_of(signal.SIGPIPE)
    except Exception as error:
        status = error.exit_status if isinstance(error, BadInput) else CannotRun.exit_status
        with suppress(OSError):  # Standard error may be closed or full too.
            print(complaint_about(error), file=sys.stderr, flush=True)
    sys.exit(status)


def run_app() -> int:
    """Return the command's exit status, once all its output is written."""
    try:
        app(prog_name="relayfuzz")
    except SystemExit as ending:
        # Typer and Rich answer a closed pipe, and Typer an EOFError too, by exiting 1.
        if isinstance(cause := ending.__context__, BrokenPipeError | typer.Abort):
            raise cause from cause.__cause__
        print(end="", flush=True)
        return int(ending.code or 0)
    return 0


def complaint_about(error: Exception) -> str:
    """Return one line for the user's or the machine's fault, and a traceback for our own."""
    if is_disk_full(error):
        return f"error: the disk is full ({error}). Free some space and go on."
    if isinstance(error, BadInput | CannotRun | OSError):
        return f"error: {error}"
    if isinstance(error, MemoryError):
        return "error: this machine's memory ran out. Free some and go on."
    trace = "".join(traceback.format_exception(error))
    return f"{trace}error: relayfuzz itself failed. This is not a bug in TVM."
