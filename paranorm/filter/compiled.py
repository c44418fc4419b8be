"""The compiled rule file: versioned JSON, one rule a line. The sections after the rules are parsed on first use."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from paranorm.errors import ParanormError
from paranorm.filter.rules import SECTIONS, Rule, RuleSet, Swap, Variant

FORMAT = "paranorm-rules"
FORMAT_VERSION = 2
# No JSON string holds a line break, so this finds nothing else.
_SECTION_START = re.compile(rf',\n"({"|".join(SECTIONS)})": (?=\{{"columns")')


class LazyRows(Sequence[Any]):
    """The rows of a section, from its JSON. `source` names it in errors."""

    def __init__(self, section: str, text: str, source: str) -> None:
        self._section, self._text, self._source = section, text, source

    @cached_property
    def _rows(self) -> list[Any]:
        with _naming_damage(self._source):
            return _section_rows(self._section, json.loads(self._text))

    def __getitem__(self, index: Any) -> Any:
        return self._rows[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._rows == list(other)


def format_compiled(rule_set: RuleSet) -> str:
    header = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "lang": rule_set.lang,
        "credit": rule_set.credit,
        "signature": rule_set.signature,
        "columns": Rule._fields,
    }
    parts = [f'{json.dumps(header, ensure_ascii=False).removesuffix("}")}, "rules": {_lines(rule_set.rules)}']
    for section, row_type in SECTIONS.items():
        if rows := getattr(rule_set, section):
            parts.append(f'"{section}": {{"columns": {json.dumps(row_type._fields)}, "rows": {_lines(rows)}}}')
    return ",\n".join(parts) + "}\n"


def parse_compiled(text: str, name: str) -> RuleSet:
    with _naming_damage(name):
        content, unparsed = _split(text)
        if content.get("format") != FORMAT:
            raise ParanormError(f"{name} is JSON, but no rule file: write one with paranorm export --format compiled")
        if content["version"] > FORMAT_VERSION:
            raise ParanormError(
                f"{name} has format version {content['version']}, newer than the {FORMAT_VERSION} that this "
                "paranorm reads: upgrade paranorm"
            )
        header = content["lang"], content["credit"], content.get("signature")
        if not all(isinstance(value, str | None) for value in header):
            raise ValueError("unknown header")
        sections: dict[str, Sequence[Any]] = {
            key: _section_rows(key, content[key]) for key in SECTIONS.keys() & content
        }
        sections |= {key: LazyRows(key, part, name) for key, part in unparsed.items()}
        return RuleSet(_rows(Rule, content["columns"], content["rules"]), *header)._replace(**sections)  # type: ignore[arg-type]


def _lines(rows: Iterable[object]) -> str:
    lines = ",\n".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows)
    return f"[\n{lines}\n]"


def _split(text: str) -> tuple[Any, dict[str, str]]:
    """The parsed head, and the text of each section. A file that another program has laid out is all head."""
    head, *parts = _SECTION_START.split(text)
    if not parts or not text.endswith("\n]}}\n"):
        return json.loads(text), {}
    parts[-1] = parts[-1].removesuffix("}\n")
    return json.loads(head + "}"), dict(zip(parts[::2], parts[1::2], strict=True))


@contextmanager
def _naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ParanormError(f"{name} is a damaged rule file ({error}): export it again") from None


def _section_rows(section: str, content: Any) -> list[Any]:
    return _rows(SECTIONS[section], content["columns"], content["rows"], may_drop=section == "key_rules")


def _rows(
    row_type: type[Rule | Variant | Swap], columns: list[str], rows: list[Any], may_drop: bool = False
) -> list[Any]:
    """A column that an older file lacks takes its default. A rule that may drop its wording has an empty major."""
    if tuple(columns) == row_type._fields:
        made = list(map(row_type._make, rows))
    elif set(columns) <= set(row_type._fields):
        defaults = json.loads(json.dumps(row_type._field_defaults))  # as they would be read, had they been written
        made = [row_type(**defaults | dict(zip(columns, row, strict=True))) for row in rows]
    else:
        raise ValueError("unknown header")
    values = dict(zip(row_type._fields, zip(*made, strict=True), strict=False))
    if may_drop:
        values["major"] = tuple(major for major in values.get("major", ()) if major != "")
    _check_columns(values)
    return made


def _is_phrase(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip()) and "\n" not in value


def _is_word_list(value: Any) -> bool:
    return isinstance(value, list | tuple) and "\n" not in "".join(value)


def _check_columns(columns: dict[str, tuple[Any, ...]]) -> None:
    checks: dict[tuple[str, ...], Callable[[Any], bool]] = {
        ("rule_id", "minor", "major", "method", "wording", "standard"): _is_phrase,
        ("left_context", "right_context", "pos"): lambda value: value is None or _is_phrase(value),
        ("avoid_left", "avoid_right", "pivots", "forms"): _is_word_list,
        ("only_left", "only_right"): lambda value: value is None or (_is_word_list(value) and all(value)),
        ("confidence", "support", "minor_frequency", "major_frequency", "family", "uses"): lambda value: value >= 0,
    }
    for names, is_valid in checks.items():
        for name in names:
            if not all(map(is_valid, columns.get(name, ()))):
                raise ValueError(f"a bad {name}")
