"""The paranorm command."""

import gc
import importlib
import pkgutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer
import typer.core

import paranorm
from paranorm.cli import commands
from paranorm.cli.console import run
from paranorm.scratch import scratch_folder

PANELS = {
    "Check a project": ["check", "terms"],
    "Learn rules": ["load", "corpora", "mine"],
    "Review them": ["variants", "explain", "report", "evaluate", "block", "prefer", "add", "decisions", "undo"],
    "Match sentences": ["match"],
    "Query and export": ["stats", "sql", "export"],
    "Paraphrases": ["align", "phrases", "paraphrases", "lookup"],
    "Translation": ["augment", "tune", "translate"],
}


class _InPanels(typer.core.TyperGroup):
    """Lists the commands in the order in which one needs them."""

    def list_commands(self, ctx: object) -> list[str]:
        for panel, names in PANELS.items():
            for name in names:
                vars(self.commands[name])["rich_help_panel"] = panel
        return list(dict.fromkeys([*(name for names in PANELS.values() for name in names), *self.commands]))


app = typer.Typer(
    cls=_InPanels, help=paranorm.__doc__, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"paranorm {version('paranorm')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass


def _dispatch() -> None:
    with ExitStack() as cleanup:
        # Libraries' temporary files go in here too, where the next command finds them if this one is killed.
        with suppress(OSError):
            tempfile.tempdir = str(cleanup.enter_context(scratch_folder(Path(tempfile.gettempdir()))))
        app()


def main() -> None:
    # Rules and rows are many small objects in no cycle, which the collector would walk again and again.
    gc.set_threshold(100_000)
    try:
        run(_dispatch)
    finally:
        gc.freeze()  # or it would walk them once more at exit
