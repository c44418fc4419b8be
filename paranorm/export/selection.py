"""Which rows an export or a report is of."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import duckdb
from duckdb import ColumnExpression, ConstantExpression

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.filter.rules import RuleSet
from paranorm.store.database import Connection, has_relation, reading
from paranorm.store.queries import Relation, missing_relation, notes_on_query, refuse_stale_relation
from paranorm.store.relations import Builder, create_core_tables
from paranorm.store.rules import (
    RULE_ORDER,
    choose_rule_language,
    replace_rows,
    rule_languages,
    select_rule_set,
    select_rules,
    staleness,
)
from paranorm.text.languages import choose_language

UNDETERMINED = "und"  # the language of a phrase list
_ORDERS = {
    "rules": RULE_ORDER,
    "paraphrases": "lang, phrase, score DESC, paraphrase",
    "phrase_table": "source_lang, target_lang, source, target",
}


@dataclass(frozen=True)
class Selection:
    connection: Connection
    name: str
    rows: Relation
    lang: str | None
    """None where the rows may be of several languages."""
    credit: str | None = None
    given: RuleSet | None = None
    """The rule set that stands in for a database."""
    min_confidence: float = 0.0
    where: str | None = None

    @property
    def conditions(self) -> list[str]:
        """What made the rows a subset, as SQL."""
        least = f"confidence >= {self.min_confidence}" if self.min_confidence else None
        return [condition for condition in (least, self.where) if condition]

    @cached_property
    def whole_rule_set(self) -> RuleSet:
        assert self.lang
        return self.given or select_rule_set(self.connection, self.lang)

    def rule_set(self) -> RuleSet:
        """The selected rules, with the signature and the sections. A least confidence holds for key rules too."""
        rules = select_rules(self.connection, str(self.lang), f"({self.rows.sql_query()})").rules
        return self.whole_rule_set.at_least(self.min_confidence)._replace(rules=rules, credit=self.credit)

    def warnings(self) -> list[str]:
        return (
            stale_rules(self.connection, self.lang)
            if mentions_rules(self.name)
            else notes_on_query(self.connection, self.name)
        )


def mentions_rules(query: str) -> bool:
    """Whether the query names the rules, or a relation that describes them."""
    return bool(re.search(r"\b(\w*rules|rule_\w+|pos_stats)\b", query, re.I))


def stale_rules(connection: Connection, lang: str | None) -> list[str]:
    langs = [lang] if lang else rule_languages(connection)
    return [warning for each in langs if (warning := staleness(connection, each))]


@contextmanager
def open_source(db: StrPath | None, rules: RuleSet | None, *, with_keys: bool = False) -> Iterator[Connection]:
    """The database or, given `rules`, one in memory that holds just those and, `with_keys`, their key rules."""
    if rules is None:
        with reading(db) as connection:
            yield connection
        return
    with duckdb.connect() as connection:
        create_core_tables(connection)
        Builder(connection, {}).build("rule_stats", "pos_stats", "key_rules")
        for table, rows in (("rules", rules.rules), ("key_rules", rules.key_rules if with_keys else ())):
            replace_rows(connection, table, rules.lang or UNDETERMINED, rows, RULE_ORDER)
        yield connection


def select(
    connection: Connection,
    name: str = "rules",
    *,
    lang: str | None = None,
    one_language: bool = False,
    min_confidence: float = 0.0,
    where: str | None = None,
    credit: str | None = None,
    given: RuleSet | None = None,
) -> Selection:
    """The rows of a relation, in a fixed order. `where` is a condition in the user's own SQL."""
    if not name.isidentifier() or not has_relation(connection, name):
        raise missing_relation(name)
    refuse_stale_relation(connection, name, lang)
    rows = connection.table(name)
    if name == "rules" and not rule_languages(connection):
        raise ParanormError("there are no rules yet: run paranorm mine")
    if lang or one_language:
        column = _column(rows, name, "--lang", "lang", "source_lang")
        if name == "rules":
            lang = choose_rule_language(connection, lang)
        else:
            lang = choose_language(lang, [each for (each,) in rows[column].distinct().fetchall()], f"row of {name}")
        rows = rows.filter(ColumnExpression(column) == ConstantExpression(lang))
    if min_confidence:
        column = _column(rows, name, "--min-confidence", "confidence")
        rows = rows.filter(ColumnExpression(column) >= ConstantExpression(min_confidence))
    if where is not None:
        try:
            rows = rows.filter(duckdb.SQLExpression(where))
        except duckdb.Error as error:
            reason = str(error).splitlines()[0]
            raise ParanormError(f"--where is no condition on {name} ({', '.join(rows.columns)}): {reason}") from None
    order = _ORDERS.get(name) or ", ".join(f"#{place}" for place in range(1, len(rows.columns) + 1))
    credit = credit or (given and given.credit)
    return Selection(connection, name, rows.order(order), lang, credit, given, min_confidence, where)


def _column(rows: Relation, name: str, option: str, *candidates: str) -> str:
    for column in candidates:
        if column in rows.columns:
            return column
    raise ParanormError(f"{option} does not apply to {name}, which has no {candidates[0]} column: use --where")
