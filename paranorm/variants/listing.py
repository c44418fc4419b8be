"""Families as rows to print, and as a decisions file to edit."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter

import duckdb
import pyarrow

from paranorm.filter.phrase_list import escape
from paranorm.filter.rules import RuleSet, Variant
from paranorm.store.rows import Connection
from paranorm.text.case import fold

_COLUMNS = pyarrow.schema(
    {
        "lang": pyarrow.string(),
        "family": pyarrow.int32(),
        "wording": pyarrow.string(),
        "uses": pyarrow.int64(),
        "is_standard": pyarrow.bool_(),
        "confidence": pyarrow.float64(),
        "forms": pyarrow.list_(pyarrow.string()),
        "places": pyarrow.list_(pyarrow.string()),
    }
)
_DRAFT_HEAD = """\
# A proposed standard for each family, after =>. Nothing here has been checked by a person: delete the lines
# and wordings that you do not want, and move a wording after => to make it the standard.
# Use it with paranorm decisions --import, or with paranorm-filter --decisions.
"""


def by_family(variants: Iterable[Variant]) -> list[list[Variant]]:
    """The families in their order, each with its standard first and then by uses."""
    ordered = sorted(variants, key=lambda each: (each.family, not each.is_standard, -each.uses, each.wording))
    return [list(members) for _, members in groupby(ordered, attrgetter("family"))]


def chosen_standards(rule_set: RuleSet) -> dict[int, str]:
    """By family, the wording that a person's own rules write for another of the family, and do not replace."""
    members = {fold(each.wording): each for each in rule_set.variants}
    pairs = [
        (members.get(fold(rule.minor)), members.get(fold(rule.major))) for rule in rule_set.rules if not rule.is_mined
    ]
    within = [(minor, major) for minor, major in pairs if minor and major and minor.family == major.family]
    replaced = {minor.wording for minor, _ in within}
    by_uses = sorted((major for _, major in within), key=attrgetter("uses", "wording"))
    return {major.family: major.wording for major in by_uses if major.wording not in replaced}


def decided_families(rule_set: RuleSet) -> list[list[Variant]]:
    """A chosen standard takes the place of the proposed one, so that nothing proposes to undo it."""
    chosen = chosen_standards(rule_set)
    return by_family(
        each._replace(is_standard=each.wording == chosen[each.family]) if each.family in chosen else each
        for each in rule_set.variants
    )


def holding(families: Iterable[list[Variant]], wording: str) -> list[list[Variant]]:
    wanted = fold(" ".join(wording.split()))
    return [
        family
        for family in families
        if any(fold(form) == wanted for member in family for form in (member.wording, *member.forms))
    ]


def family_rows(
    connection: Connection,
    families: Iterable[Sequence[Variant]],
    lang: str | None,
    places: Mapping[str, Sequence[str]] | None = None,
) -> duckdb.DuckDBPyRelation:
    """The columns of the variants table, and any places."""
    rows = [
        {"lang": lang, **member._asdict(), "places": places and places[member.wording]}
        for family in families
        for member in family
    ]
    table = pyarrow.Table.from_pylist(rows, _COLUMNS)
    connection.register("listed_variants", table.drop_columns("places") if places is None else table)
    return connection.sql("FROM listed_variants")


def evidence_rows(
    connection: Connection, families: Iterable[Sequence[Variant]], lang: str | None
) -> duckdb.DuckDBPyRelation:
    return connection.sql(
        "FROM variant_evidence WHERE lang = ? AND list_contains(?::INTEGER[], family) ORDER BY ALL",
        params=[lang, [family[0].family for family in families]],
    )


def draft(families: Iterable[Sequence[Variant]], lang: str | None) -> str:
    lines = [_DRAFT_HEAD, f"[{lang}]\n" if lang else ""]
    for family in families:
        standard, *others = (escape(member.wording) for member in family)
        counts = ", ".join(f"{member.wording} {member.uses:,}" for member in family)
        lines.append(f"prefer {', '.join(others)} => {standard}  # {counts}\n")
    return "".join(lines)
