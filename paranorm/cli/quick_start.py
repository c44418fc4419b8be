"""Read a plain command line without Typer's validation, whose import of pydantic is a third of a short run.

The command's signature stays the only definition. Help and every mistake are left to Typer.
"""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, get_args, get_origin


def plain_arguments(command: Callable[..., object], words: Sequence[str]) -> dict[str, Any] | None:
    """The command's arguments, or None if Typer must look at them. Its first parameter is a list of paths."""
    files, *options = inspect.signature(command).parameters.values()
    by_flag = {f"--{option.name.replace('_', '-')}": option for option in options}
    arguments: dict[str, Any] = {}
    remaining = iter(words)
    try:
        for word in remaining:
            flag, equals, value = word.partition("=")
            if word == "-" or not word.startswith("-"):
                arguments.setdefault(files.name, []).append(Path(word))
            elif get_args((option := by_flag[flag]).annotation)[0] is not bool:
                value = _converted(value if equals else next(remaining), *get_args(option.annotation))
                arguments[option.name] = arguments.get(option.name, []) + value if isinstance(value, list) else value
            elif equals:
                return None
            else:
                arguments[option.name] = True
    except KeyError, ValueError, StopIteration:
        return None
    return arguments


def _converted(word: str, annotation: Any, declared: Any) -> Any:
    kind = get_args(annotation)[0] if get_args(annotation) else annotation
    if get_origin(kind) is Literal and word in get_args(kind):
        return word
    if get_origin(kind) is list:
        return [get_args(kind)[0](word)]
    if kind in (str, Path):
        return kind(word)
    if kind in (int, float) and word.isascii() and declared.min <= kind(word) <= declared.max:
        return kind(word)
    raise ValueError(word)
