"""Tell a table's header from its text. A glossary's "is, est" is no header of Icelandic and Estonian."""

import re
from collections.abc import Sequence

from paranorm.corpus.reading import Options
from paranorm.corpus.sources import NoCorpusError
from paranorm.separators import find_header, top_rows
from paranorm.text.codes import language_of_code, language_of_label, matching, selected

Row = Sequence[str]

_PART = r"(?:[ _-]?(?:text|sentence|segment|string))?"
SOURCE = re.compile(rf"(?:source|src|original|msgid|input|原文){_PART}")
TARGET = re.compile(rf"(?:target|tgt|trg|translat(?:ion|ed)|msgstr|output|訳文){_PART}")
TEXT = re.compile("text|sentences?")
NUMBER = re.compile(r"[-+#]?\d[\d.,:/ -]*(?:e-?\d+)?")
_FILLER = re.compile(r"(?<![a-z])(?:text|sentences?|segment|string|source|src|target|tgt|trg|translations?)(?![a-z])")


def header_language(name: str) -> str | None:
    """The language of a column called en, English, text_en, translation.en or Source (en)."""
    name = name.strip().casefold()
    if not name or len(name) > 40:
        return None
    return language_of_label(_FILLER.sub("", name).strip(" _-.:()[]#"))


def header_index(rows: Sequence[Row], options: Options, in_name: Sequence[str]) -> int | None:
    """`rows` have trimmed cells. `in_name` are the languages in the file's name."""
    asked = [name for name in options.columns if not name.isdecimal()]
    if asked and (found := find_header(rows, asked)) is not None:
        return found
    top = top_rows(rows)
    for at, row in top:
        cells = [cell for cell in row if cell]
        if any(cell[-1] in ".?!。？！" and cell.casefold() not in ("no.", "nr.") for cell in cells):
            if len(cells) > 1:
                break  # sentences have begun
        elif _is_header(cells, rows[:at], rows[at + 1 :], options.langs, in_name):
            return at
    return _above_numbers([(at, row) for at, row in top if sum(map(bool, row)) > 1])


def _is_header(cells: Row, above: Sequence[Row], below: Sequence[Row], asked: Row, in_name: Row) -> bool:
    roles = sum(any(role.fullmatch(cell.casefold()) for cell in cells) for role in (SOURCE, TARGET, TEXT))
    named = {cell: lang for cell in cells if (lang := header_language(cell))}
    languages = list(dict.fromkeys(named.values()))
    rivals = [row for row in above if sum(map(bool, row)) >= len(cells)]
    if not rivals and len(asked) == 1 and (roles or matching(asked[0], languages)):
        return True
    if len(cells) < 2 or roles + len(languages) < 2:
        return False
    expected = asked or in_name
    agrees = any(said and all(matching(lang, languages) for lang in said) for said in (asked, in_name))
    only_codes = all(map(language_of_code, named))
    if rivals:
        # Below rows that could be text, it takes the very codes that are expected, or a title that is set apart.
        if agrees and only_codes and not any(map(str.istitle, named)):
            return True
        is_apart = not any(above[-1]) or all(map(_is_caption, rivals))
        if not is_apart or any(map(NUMBER.fullmatch, cells)) or (only_codes and any(map(str.istitle, named))):
            return False
    if agrees or roles > 1 or not expected or not only_codes or len(languages) > len(expected):
        return True
    return _outweighs(languages, expected, below, bool(asked))


def _outweighs(codes: Row, expected: Row, below: Sequence[Row], by_option: bool) -> bool:
    """Short words that are codes too, but not those that the name or --langs gives, are text, unless in doubt."""
    if len(codes) < 2:
        return bool(selected(expected, codes))
    # "es" is a Spanish word, but "en" is no English one.
    is_english_column = any(code == "en" == lang for lang, code in zip(expected, codes, strict=False))
    above_sentences = sum(any(" " in cell for cell in row) for row in below) > len(below) / 2
    if not is_english_column and not (above_sentences and selected(["en", *expected], codes)):
        return False
    if by_option:
        return True
    raise NoCorpusError(
        f"its name says {', '.join(expected)}, but its header {', '.join(codes)}: say which is right with --langs"
    )


def _is_caption(row: Row) -> bool:
    """Such as "Client:, Acme" or "Exported, 2026-01-02"."""
    first, *_, last = filter(None, row)
    return (first[-1] == ":" and last[-1] not in ":：") or bool(NUMBER.match(last) and not re.search(r"\d", first))


def _above_numbers(rows: Sequence[tuple[int, Row]]) -> int | None:
    """Words above a column of numbers are a header too."""
    if len(rows) > 3:
        at, row = rows[0]
        for place, cell in enumerate(row):
            below = [other[place] if place < len(other) else "" for _, other in rows[1:]]
            if cell and not any(map(str.isdigit, cell)) and all(map(str.isdecimal, below)):
                return at
    return None
