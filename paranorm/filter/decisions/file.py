"""A person's decisions, and the text file that holds them.

[en]
block check => bill
prefer photo  # house style
add settee, couch => sofa
[de]
term folder => Ordner
forbid folder => Verzeichnis, Mappe
"""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.filter.phrase_list import escape, own_rule, split_marks, split_sides, without_comment
from paranorm.filter.sources import read_rule_text
from paranorm.text.languages import standard_code

GLOSSARY_ACTIONS = ("term", "allow", "forbid")
GLOSSARY_SUFFIXES = (".tbx", ".csv", ".tsv")

_FORMS = {
    "block": "a rule's id, a wording, or a rewrite such as check => bill",
    "prefer": "a wording, or a rewrite such as picture => photo",
    "add": "a rewrite such as settee => sofa",
    "report": "a rewrite such as settee => sofa, a rule's id, or a wording",
    **dict.fromkeys(GLOSSARY_ACTIONS, "a source term and its translation, such as folder => Ordner"),
}
_SECTION = re.compile(r"\[\s*([^\s\]]+)\s*\]")


class Decision(NamedTuple):
    """The fields are those of the decisions table. Without a `lang`, it holds for whatever rules it meets.

    For the `GLOSSARY_ACTIONS`, `minor` is the source term, `major` a translation, and `lang` the target language.
    """

    action: str
    minor: str | None
    major: str | None
    lang: str | None = None

    def __str__(self) -> str:
        wordings = (escape(wording) for wording in (self.minor, self.major) if wording)
        return f"{self.action} {' => '.join(wordings)}"


def make_decision(action: str, *wordings: str, lang: str | None = None) -> Decision:
    """A checked decision, from one wording or from the two sides of a rewrite."""
    if action not in _FORMS:
        raise ParanormError(
            f"a decision starts with block, prefer or add, or with report, term, allow or forbid, not {action!r}"
        )
    sides = [" ".join(wording.split()) for wording in wordings]
    if not all(sides) or len(sides) not in ((2,) if action in ("add", *GLOSSARY_ACTIONS) else (1, 2)):
        raise ParanormError(f"{action} takes {_FORMS[action]}")
    if any("\ud800" <= character <= "\udfff" for side in sides for character in side):
        raise ParanormError("a wording must be UTF-8 text")
    if action in GLOSSARY_ACTIONS:
        if not lang:
            raise ParanormError(f"{action} needs the language of the translation: put a section such as [de] above it")
        return Decision(action, sides[0], sides[1], lang)
    if len(sides) == 1:
        split_marks(sides[0])
        return Decision(action, None, sides[0], lang) if action == "prefer" else Decision(action, sides[0], None, lang)
    if sides[0] == sides[1]:
        raise ParanormError(f"{sides[0]!r} is on both sides: name two different wordings")
    if action not in ("add", "report"):
        sides = _with_shared_marks(sides)
    own_rule("", *sides)
    return Decision(action, sides[0], sides[1], lang)


def _with_shared_marks(sides: list[str]) -> list[str]:
    """The edge of a sentence holds for both wordings, whichever of them names it."""
    heads, wordings, ends = zip(*map(split_marks, sides), strict=True)
    return [" ".join(filter(None, (heads[0] or heads[1], words, ends[0] or ends[1]))) for words in wordings]


def parse_decision(action: str, text: str, lang: str | None = None) -> list[Decision]:
    """`text` is written as in a phrase list, and gives one decision for each wording before =>.

    `allow` and `forbid` also give one for each translation after =>.
    """
    wordings, *after = split_sides(text)
    if action in ("allow", "forbid") and len(after) == 1 and after[0]:
        return [make_decision(action, *pair, lang=lang) for pair in product(wordings or [""], after[0])]
    if action == "term" and any(len(side) > 1 for side in after):
        raise ParanormError(r"term takes one translation: admit others with allow, or write a comma within it as \,")
    if any(len(side) > 1 for side in after):
        raise ParanormError(r"one wording goes after =>: write a comma within it as \,")
    return [make_decision(action, wording, *map("".join, after), lang=lang) for wording in wordings or [""]]


def parse_decisions(text: str, name: str) -> list[Decision]:
    decisions: list[Decision] = []
    lang = None
    for number, line in enumerate(text.split("\n"), 1):
        line = without_comment(line.strip()).strip()
        try:
            if section := _SECTION.fullmatch(line):
                lang = standard_code(section[1])
            elif line:
                action, *rest = line.split(None, 1)
                decisions += parse_decision(action.lower(), "".join(rest), lang)
        except ParanormError as error:
            raise ParanormError(f"{name}, line {number}: {error}") from None
    return decisions


def read_decisions(sources: StrPath | Sequence[StrPath | Decision], glossary_lang: str | None = None) -> list[Decision]:
    """Read one file or several. An item that is a Decision already is kept.

    A .tbx, .csv or .tsv file is a glossary. `glossary_lang` is the target language of one that names none.
    """
    decisions = []
    for source in [sources] if isinstance(sources, str | os.PathLike) else sources:
        if isinstance(source, Decision):
            decisions.append(source)
        elif Path(source).suffix.lower() in GLOSSARY_SUFFIXES:
            from paranorm.filter.decisions.glossary import read_glossary

            decisions += read_glossary(Path(source), glossary_lang)
        else:
            decisions += parse_decisions(read_rule_text(Path(source)), str(source))
    return decisions


def format_decisions(decisions: Iterable[Decision]) -> str:
    lines, lang = [], None
    for decision in sorted(decisions, key=lambda decision: decision.lang or ""):
        if decision.lang != lang:
            lang = decision.lang
            lines.append(f"[{lang}]\n")
        lines.append(f"{decision}\n")
    return "".join(lines)
