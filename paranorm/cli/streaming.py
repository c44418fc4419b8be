"""paranorm-filter as a filter: from files or standard input to standard output."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from paranorm.cli.console import note
from paranorm.errors import ParanormError
from paranorm.filter.streams.blocks import decode, encode, read_lines

if TYPE_CHECKING:
    from paranorm.check.fields import Field
    from paranorm.check.rendering import Renderer


def with_formats(
    files: Sequence[Path] | None, format: str | None, *, has_field: bool, walk: bool
) -> list[tuple[Path, str]]:
    """Each input and its format. Source code is refused before anything is written."""
    if not files:
        return [(Path("-"), format or "text")]
    from paranorm.formats.registry import get_named_format

    paths = []
    for path in files:
        if not path.is_dir():
            paths.append(path)
        elif walk:
            from paranorm.check.discovery import FileFinder

            finder = FileFinder(format=format, has_field=has_field)
            paths += finder.find_files([path])
            if summary := finder.skipped.format_summary():
                note(summary)
        else:
            raise ParanormError(f"{path} is a folder: give --check, --diff or --in-place")
    return [(path, format or ("text" if has_field else get_named_format(path))) for path in paths]


def filter_lines(convert: Callable[[str], str], paths: Sequence[Path], jobs: int) -> None:
    gc.disable()  # nothing below makes reference cycles
    blocks = (block for at, path in enumerate(paths, 1) for block in read_lines(path, end_line=at < len(paths)))
    write(mapped(partial(_converted, convert), blocks, jobs))


def _converted(convert: Callable[[str], str], block: bytes) -> bytes:
    return encode(convert(decode(block)))


def render(renderer: Renderer, inputs: Sequence[tuple[Path, str]], field: Field | None, jobs: int) -> None:
    from paranorm.check.inputs import read_inputs
    from paranorm.filter.streams.tally import Tally

    total = Tally()
    blocks = read_inputs(inputs, field, end_lines=not renderer.diff)
    write(renderer.gather(mapped(renderer.__call__, blocks, jobs), total))
    if renderer.stats:
        note(total.report("fields" if field else "lines" if all(format == "text" for _, format in inputs) else "texts"))


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def mapped[Item, Result](function: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    if jobs == 1:
        return map(function, items)
    from paranorm.filter.streams.workers import ordered_map

    return ordered_map(function, items, jobs)


def write(results: Iterable[bytes]) -> None:
    try:
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            for result in results:
                output.write(result)
                output.flush()
    except BrokenPipeError:
        sys.exit()  # the reader has all that it wants; Typer would exit with 1
