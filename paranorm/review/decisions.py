"""Keep a person's decisions in the database. Each change republishes the rules in the same transaction."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

import pyarrow

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.filter.decisions.applying import find_unknown_preferences
from paranorm.filter.decisions.file import GLOSSARY_ACTIONS, Decision
from paranorm.filter.rules import Rule
from paranorm.store.database import Connection, has_relation, reading, scalar, writing
from paranorm.store.rules import (
    publish_rules,
    rule_languages,
    select_decisions,
    select_report_rules,
    select_rule_set,
    select_rules,
    staleness,
)
from paranorm.text.languages import choose_language, covers, standard_code


class Outcome(NamedTuple):
    """The decisions recorded or undone, by their numbers, the rules that went and came, and other changed tables."""

    decisions: dict[int, Decision]
    removed: list[Rule]
    added: list[Rule]
    warnings: list[str]
    also_changed: list[str]


def record(decisions: Sequence[Decision], *, db: StrPath | None = None, lang: str | None = None) -> Outcome:
    """Record all of `decisions` or none. `lang` is for those that name no language.

    One that is there already is moved to the end, where it wins over the others.
    """
    # Blocking or preferring in a database that is not there is more likely a wrong --db.
    with writing(db, create=any(decision.action not in ("block", "prefer") for decision in decisions)) as connection:
        named = {decision.lang or lang for decision in decisions if not _has_glossary_language(decision)}
        langs = {name: _language(connection, name, decisions) for name in named}
        resolved = [
            decision if _has_glossary_language(decision) else decision._replace(lang=langs[decision.lang or lang])
            for decision in decisions
        ]
        earlier = select_decisions(connection)
        latest = list(dict.fromkeys(reversed(resolved)))[::-1]
        numbered = dict(enumerate(latest, max(earlier, default=0) + 1))
        repeated = set(latest)
        report_rules = _select_report_rules_by_language(connection, numbered)
        _delete(connection, [number for number, decision in earlier.items() if decision in repeated])
        if numbered:
            rows = [{"decision_id": number, **decision._asdict()} for number, decision in numbered.items()]
            connection.register("new_decisions", pyarrow.Table.from_pylist(rows))
            connection.execute(
                "INSERT INTO decisions BY NAME SELECT *, timezone('UTC', now()) AS decided_at FROM new_decisions"
            )
        outcome = _republish_rules(connection, numbered, report_rules)
        for code in {decision.lang for decision in latest if decision.action == "prefer" and len(latest) > 1}:
            outcome.warnings.extend(
                f'"{decision}" changes nothing yet, since no rule or family joins its wordings: use add to force it.'
                for decision in find_unknown_preferences(select_rule_set(connection, code or ""), latest)
            )
        return outcome


def undo(numbers: Iterable[int] = (), *, db: StrPath | None = None) -> Outcome:
    """Forget the decisions with these numbers; with none given, the latest."""
    with writing(db) as connection:
        recorded = select_decisions(connection)
        if not recorded:
            raise ParanormError("there is no decision to undo")
        numbers = list(numbers) or [max(recorded)]
        if unknown := [number for number in numbers if number not in recorded]:
            raise ParanormError(f"there is no decision {unknown[0]}: paranorm decisions lists them")
        undone = {number: recorded[number] for number in numbers}
        report_rules = _select_report_rules_by_language(connection, undone)
        _delete(connection, numbers)
        return _republish_rules(connection, undone, report_rules)


def list_decisions(db: StrPath | None = None, lang: str | None = None) -> dict[int, Decision]:
    with reading(db) as connection:
        chosen = lang and _language(connection, lang, [])
        decisions = select_decisions(connection)
    return {
        number: decision
        for number, decision in decisions.items()
        if chosen in (None, decision.lang)
        or (lang and _has_glossary_language(decision) and covers(standard_code(lang), decision.lang or ""))
    }


def _has_glossary_language(decision: Decision) -> bool:
    """The language of a glossary decision is stored as given: pt-BR is not resolved to the pt of the rules."""
    return decision.action in GLOSSARY_ACTIONS and bool(decision.lang)


def _language(connection: Connection, wanted: str | None, decisions: Sequence[Decision]) -> str:
    """A language may have decisions before it has rules, or even a corpus."""
    decided = _column(connection, f"SELECT lang FROM decisions WHERE action NOT IN {GLOSSARY_ACTIONS}")
    with_rules = {*rule_languages(connection), *decided}
    loaded = _column(connection, "SELECT unnest(langs) FROM corpora")
    if wanted:
        with suppress(ParanormError):
            return choose_language(wanted, with_rules | loaded, "text")
        return standard_code(wanted)
    if len(decisions) == 1 and (
        lang := scalar(connection, "SELECT lang FROM rules WHERE rule_id = ?", decisions[0][1:2])
    ):
        return str(lang)
    if not with_rules and not loaded:
        raise ParanormError("name the language with --lang")
    return choose_language(None, with_rules or loaded, "text")


def _column(connection: Connection, query: str) -> set[str]:
    return {value for (value,) in connection.execute(query).fetchall()}


def _delete(connection: Connection, numbers: list[int]) -> None:
    connection.execute("DELETE FROM decisions WHERE decision_id IN (SELECT unnest(?::INTEGER[]))", [numbers])


def _select_report_rules_by_language(
    connection: Connection, decisions: dict[int, Decision]
) -> dict[str, Sequence[Rule]]:
    """Return the current report-only rules of each language whose rules `decisions` can change."""
    langs = {each.lang for each in decisions.values() if each.lang and each.action not in GLOSSARY_ACTIONS}
    return {lang: select_report_rules(connection, lang) for lang in sorted(langs)}


def _republish_rules(
    connection: Connection, decisions: dict[int, Decision], previous_report_rules: dict[str, Sequence[Rule]]
) -> Outcome:
    outcome = Outcome(decisions, [], [], [], [])
    if any(decision.action in GLOSSARY_ACTIONS for decision in decisions.values()):
        outcome.also_changed.append("the glossary")
    for lang, report_rules in previous_report_rules.items():
        before, digests = _rules(connection, lang), _other_digests(connection, lang)
        publish_rules(connection, lang)
        after = _rules(connection, lang)
        outcome.removed.extend(rule for text, rule in before.items() if text not in after)
        outcome.added.extend(rule for text, rule in after.items() if text not in before)
        changed = _other_digests(connection, lang).items() - digests.items()
        outcome.also_changed.extend(sorted(table for table, _ in changed))
        if select_report_rules(connection, lang) != report_rules:
            outcome.also_changed.append("report-only rules")
        outcome.warnings.extend(filter(None, [staleness(connection, lang)]))
    return outcome


def _other_digests(connection: Connection, lang: str) -> dict[str, object]:
    return {
        table: scalar(connection, f"SELECT sum(hash(each_row)) FROM {table} AS each_row WHERE lang = ?", [lang])
        for table in ("key_rules", "synonyms")
        if has_relation(connection, table)
    }


def _rules(connection: Connection, lang: str) -> dict[str, Rule]:
    return {repr(rule): rule for rule in select_rules(connection, lang).rules}
