"""What every command does with the terminal: notes, progress, and errors as one line."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from paranorm.cli.signals import ending_at_signals
from paranorm.errors import ParanormError
from paranorm.progress import Progress, silent
from paranorm.terminal import escape_line


def note(message: str) -> None:
    try:
        print("\n".join(map(escape_line, message.split("\n"))), file=sys.stderr)
    except BrokenPipeError:  # the work goes on, or it would end with status 0 and be rolled back
        _drop_output(sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import console, progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bars:
        current: dict[str, progress.TaskID] = {}

        def show(step: str, done: float = 0, total: float | None = None) -> None:
            if step not in current:
                if current:
                    bars.remove_task(current.popitem()[1])
                current[step] = bars.add_task(step, total=total)
            bars.update(current[step], completed=done, total=total)

        yield show


def run(app: Callable[[], object]) -> None:
    """Run a command; a failure that is no bug of ours ends it with one line and status 1."""
    try:
        with ending_at_signals():
            try:
                app()
            finally:
                sys.stdout.flush()
    except BrokenPipeError:
        _drop_output(sys.stdout)
    except SystemExit as ending:
        if not isinstance(ending.__context__, BrokenPipeError):  # Typer and Rich turn that into status 1
            raise
        _drop_output(sys.stdout)
    except Exception as error:
        message = explanation(error)
        if message is None:
            raise
        _drop_output(sys.stdout)
        print_error(message)
        sys.exit(1)


def print_error(message: str) -> None:
    note(f"error: {escape_line(message)}")


def _drop_output(stream: TextIO) -> None:
    """Python would report a closed pipe or a full disk again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def explanation(error: Exception) -> str | None:
    if isinstance(error, ParanormError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    duckdb = sys.modules.get("duckdb")
    if duckdb and isinstance(error, duckdb.Error):
        return " ".join(str(error).split("\n\n")[0].split())
    return None
