"""Move rules between the database and the filter."""

import json
from collections.abc import Sequence
from typing import Any

from paranorm.errors import ParanormError
from paranorm.filter.compiled import LazyRows
from paranorm.filter.decisions.file import Decision
from paranorm.filter.rules import SECTIONS, Rule, RuleSet
from paranorm.store.lifecycle import corpus_fingerprints
from paranorm.store.rows import Connection, has_relation, records, scalar
from paranorm.text.languages import choose_language

RULE_ORDER = "lang, minor, major, left_context NULLS FIRST, right_context NULLS FIRST, rule_id"
_REPORT_LANGUAGES = "SELECT lang FROM decisions WHERE action IN ('report', 'prefer')"


def rule_languages(connection: Connection) -> list[str]:
    query = "SELECT lang FROM mining_settings UNION SELECT lang FROM rules"
    if has_relation(connection, "decisions"):
        query += " UNION SELECT lang FROM decisions WHERE action = 'report'"
    return [lang for (lang,) in connection.execute(f"{query} ORDER BY lang").fetchall()]


def choose_rule_language(connection: Connection, lang: str | None) -> str:
    available = rule_languages(connection)
    try:
        return choose_language(lang, available, "rule set")
    except ParanormError as error:
        if lang is None and available:
            raise
        raise ParanormError(f"{error}: run paranorm mine{f' --lang {lang}' if lang else ''}") from None


def select_rules(connection: Connection, lang: str, relation: str = "rules") -> RuleSet:
    query = f"SELECT {', '.join(Rule._fields)} FROM {relation} WHERE lang = ? ORDER BY {RULE_ORDER}"
    return RuleSet(list(map(Rule._make, connection.execute(query, [lang]).fetchall())), lang)


def select_rule_set(connection: Connection, lang: str) -> RuleSet:
    """The rules with all that a compiled file carries besides."""
    sections = {section: select_section(connection, lang, section) for section in SECTIONS}
    sections["report_rules"] = select_report_rules(connection, lang)
    return select_rules(connection, lang)._replace(signature=signature(connection, lang), **sections)


def select_report_rules(connection: Connection, lang: str) -> Sequence[Rule]:
    """Derive the report-only rules of `lang` from its decisions. No table stores them."""
    decisions = [decision for decision in select_decisions(connection).values() if decision.lang == lang]
    if not any(decision.action in ("report", "prefer") for decision in decisions):
        return ()
    from paranorm.filter.decisions.applying import apply_decisions

    return apply_decisions(select_mined(connection, lang)._replace(key_rules=()), decisions).report_rules


def select_section(connection: Connection, lang: str, section: str, relation: str | None = None) -> Any:
    """The rows leave DuckDB as one string, so that a job that does not read them makes no objects of them."""
    relation = relation or section
    if not _holds_section(connection, relation, section):
        return ()
    columns = [name for name in SECTIONS[section]._fields if name in connection.table(relation).columns]
    listed = ", ".join(f'"{name}"' for name in columns)
    query = f"SELECT string_agg(json_array({listed}), ',' ORDER BY {listed}) FROM {relation} WHERE lang = ?"
    rows = scalar(connection, query, [lang])
    return LazyRows(section, f'{{"columns": {json.dumps(columns)}, "rows": [{rows}]}}', relation) if rows else ()


def _holds_section(connection: Connection, relation: str, section: str) -> bool:
    """A database of an earlier release may have a user's own table of that name."""
    row_type = SECTIONS[section]
    needed = {"lang", *row_type._fields} - row_type._field_defaults.keys()
    return has_relation(connection, relation) and needed <= set(connection.table(relation).columns)


def signature(connection: Connection, lang: str) -> str | None:
    """What the language was mined with and from, as name:value|name:value."""
    for settings in records(connection, "SELECT * EXCLUDE (mined_at) FROM mining_settings WHERE lang = ?", [lang]):
        fields = {"version": settings.pop("version", None) or "0.1.0", **settings}
        fields["corpora"] = fields.pop("corpora")  # the longest goes last
        return "|".join(
            f"{name}:{','.join(value) if isinstance(value, list) else value}"
            for name, value in fields.items()
            if value is not None
        )
    return None


def staleness(connection: Connection, lang: str) -> str | None:
    mined_from = scalar(connection, "SELECT corpora FROM mining_settings WHERE lang = ?", [lang])
    if mined_from in (None, corpus_fingerprints(connection, lang)):
        return None
    return f"The {lang} rules are older than the loaded corpora: run paranorm mine --lang {lang}"


def select_decisions(connection: Connection) -> dict[int, Decision]:
    """Every language's decisions by their numbers, oldest first."""
    if not has_relation(connection, "decisions"):
        return {}
    query = f"SELECT decision_id, {', '.join(Decision._fields)} FROM decisions ORDER BY decision_id"
    return {number: Decision(*fields) for number, *fields in connection.execute(query).fetchall()}


def select_mined(connection: Connection, lang: str) -> RuleSet:
    """What mining found, before a person's decisions."""
    is_mined = has_relation(connection, "mined_rules")
    mined = select_rules(connection, lang, "mined_rules") if is_mined else RuleSet([], lang)
    for section in SECTIONS:
        relation = f"mined_{section}" if has_relation(connection, f"mined_{section}") else section
        mined = mined._replace(**{section: select_section(connection, lang, section, relation)})
    return mined


def publish_rules(connection: Connection, lang: str) -> None:
    """Make a language's rules from its mined rules and a person's decisions; likewise each mined_ section."""
    from paranorm.filter.decisions.applying import apply_decisions

    decisions = [decision for decision in select_decisions(connection).values() if decision.lang == lang]
    mined = select_mined(connection, lang)
    decided = apply_decisions(mined, decisions)
    _publish_synonyms(connection, lang, mined, decisions)
    replace_rows(connection, "rules", lang, decided.rules, RULE_ORDER)
    for section in SECTIONS:
        if has_relation(connection, f"mined_{section}"):
            replace_rows(connection, section, lang, getattr(decided, section))


def _publish_synonyms(connection: Connection, lang: str, mined: RuleSet, decisions: Sequence[Decision]) -> None:
    from paranorm.filter.decisions.synonyms import Synonym, decide_synonyms
    from paranorm.store.relations import Builder

    if has_relation(connection, "mined_synonyms"):
        Builder(connection, {}).build("synonyms")
        query = f"SELECT {', '.join(Synonym._fields)} FROM mined_synonyms WHERE lang = ?"
        pairs = list(map(Synonym._make, connection.execute(query, [lang]).fetchall()))
        replace_rows(connection, "synonyms", lang, decide_synonyms(pairs, mined, decisions))


def replace_rows(connection: Connection, table: str, lang: str, rows: Sequence[Any], order: str = "ALL") -> None:
    import pyarrow

    connection.execute(f"DELETE FROM {table} WHERE lang = ?", [lang])
    if rows:
        columns = [name for name in rows[0]._fields if name in connection.table(table).columns]
        connection.register(
            "decided_rows", pyarrow.table({name: [getattr(row, name) for row in rows] for name in columns})
        )
        connection.execute(
            f"INSERT INTO {table} BY NAME SELECT ? AS lang, * FROM decided_rows ORDER BY {order}", [lang]
        )
        connection.unregister("decided_rows")


def rule_digests(connection: Connection) -> dict[str, str]:
    """For each language, a hash of all that select_rule_set reads."""
    tables = ["rules", "mining_settings", *(name for name in SECTIONS if _holds_section(connection, name, name))]
    if has_relation(connection, "decisions"):
        tables.append(f"(FROM decisions WHERE lang IN ({_REPORT_LANGUAGES}))")
    hashes = " UNION ALL ".join(f"SELECT lang, hash(each_row) AS hash FROM {table} AS each_row" for table in tables)
    return dict(connection.execute(f"SELECT lang, sum(hash)::VARCHAR FROM ({hashes}) GROUP BY lang").fetchall())
