import inspect

import pytest
import typer

from paranorm.cli.filter import app, filter_text
from paranorm.cli.quick_start import plain_arguments

COMMAND = typer.main.get_command(app)
DEFAULTS = {name: parameter.default for name, parameter in inspect.signature(filter_text).parameters.items()}
VALUES = {"format": "po", "output_format": "json", "jobs": "2", "min_confidence": ".5"}
EVERY_OPTION = [
    word
    for option in COMMAND.params[1:]
    for word in ([option.opts[0]] if option.is_flag else [option.opts[0], VALUES.get(option.name, "a b")])
]


@pytest.mark.parametrize(
    "words", [[], ["a=b", "--lang=de", "-", "--lang", "--diff", "c"], ["--delimiter=", "--rules", ""], EVERY_OPTION]
)
def test_it_reads_a_command_line_as_typer_does(words):
    expected = COMMAND.make_context("filter", list(words)).params
    assert DEFAULTS | plain_arguments(filter_text, words) == expected | {
        name: list(expected[name] or ()) or None for name in ("files", "rules", "decisions")
    }


@pytest.mark.parametrize(
    "line", ["--help", "--rul a", "-x", "--rules", "--diff=1", "--jobs 0", "--jobs 1.5", "--format x", "-- -a"]
)
def test_all_else_is_left_to_typer(line):
    assert plain_arguments(filter_text, line.split()) is None
