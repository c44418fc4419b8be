"""What the report shows, as data for its scripts."""

from collections.abc import Sequence
from typing import Any

import pyarrow

from paranorm.export.report.choices import Choices, build_family_key, group_decisions
from paranorm.export.report.effects import EffectCalculator
from paranorm.export.report.family_details import build_family_details
from paranorm.export.report.rule_details import build_rule_details
from paranorm.export.report.terms import select_term_content
from paranorm.export.selection import UNDETERMINED, Selection
from paranorm.filter.decisions.applying import apply_decisions
from paranorm.filter.decisions.file import GLOSSARY_ACTIONS, Decision
from paranorm.filter.rules import Rule, RuleSet
from paranorm.store.database import Connection, has_relation, records, scalar
from paranorm.store.definitions import definition
from paranorm.store.relations import Builder
from paranorm.store.rules import select_decisions, select_mined, select_rules
from paranorm.text.languages import segmenter
from paranorm.variants.listing import decided_families

MAX_SENTENCE_COUNT = 500_000
# For Japanese and Chinese, every measurement runs the word segmenter, which is far slower than matching.
MAX_SEGMENTED_SENTENCE_COUNT = 20_000


def report_content(selection: Selection) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """What the lists and charts need, and the details of each rule and family."""
    connection, lang, published = selection.connection, str(selection.lang), selection.whole_rule_set
    decisions = select_decisions(connection)
    recorded = [each for each in decisions.values() if each.lang == lang and each.action not in GLOSSARY_ACTIONS]
    mined = select_mined(connection, lang) if recorded else published
    blocked_rules = _find_blocked_rules(mined, published, recorded)
    _create_reported_rules(selection, blocked_rules)
    reported_rules = select_rules(connection, lang, "reported_rules").rules
    all_rules, families = [*published.rules, *blocked_rules], decided_families(published)
    choices = group_decisions(decisions, lang, all_rules, families)
    builder = Builder(
        connection, {"lang": lang}, keep=["reported_rules", "rule_evidence", "mined_rules", "variant_evidence"]
    )
    builder.build("reach_spots", "confidence_cuts", "reported_sentences")
    sentence_limit = MAX_SEGMENTED_SENTENCE_COUNT if segmenter(lang) else MAX_SENTENCE_COUNT
    drawn = connection.execute("FROM reported_sentences ORDER BY hash(text) LIMIT ?", [sentence_limit]).fetchall()
    sentences = [text for (text,) in drawn]
    rules = connection.execute("SELECT * EXCLUDE (lang) FROM placed_rules ORDER BY support DESC, minor, rule_id")
    columns, rows = [column[0] for column in rules.description], rules.fetchall()
    selected_pos_stats = f"WITH rules AS (FROM reported_rules) FROM ({definition('pos_stats').body})"
    content = {
        "lang": None if lang == UNDETERMINED else lang,
        "credit": selection.credit,
        "warnings": selection.warnings(),
        "conditions": selection.conditions,
        "allRules": len(all_rules),
        "mining": _mining(connection, lang),
        "choices": _serialize_choices(choices),
        "sentences": len(sentences),
        "allSentences": scalar(connection, "SELECT count(*) FROM reported_sentences"),
        "columns": columns,
        "rules": rows,
        "families": [
            {"rank": family[0].family, "key": build_family_key(family), "members": [each._asdict() for each in family]}
            for family in families
        ],
        "steps": sorted(_rows_of(connection, "mining_steps", lang), key=lambda step: step["step_no"]),
        "parts": records(connection, f"{selected_pos_stats} ORDER BY rules DESC, pos"),
        "spots": records(connection, "FROM reach_spots ORDER BY spot"),
        "cuts": records(connection, "FROM confidence_cuts ORDER BY min_confidence"),
        **select_term_content(connection),
    }
    calculator = EffectCalculator(published, sentences, mined, recorded)
    rule_evidence = _examples(builder, "rule_evidence", "reported_evidence")
    family_evidence = _examples(builder, "variant_evidence", "reported_family_evidence")
    details = dict(build_rule_details(calculator, reported_rules, rule_evidence))
    details.update(build_family_details(calculator, all_rules, family_evidence, choices))
    for key, numbered_decisions in choices.items():
        if not key.startswith("family") and (
            replaced := [each for each in recorded if each in numbered_decisions.values()]
        ):
            effects = details.setdefault(key, {}).setdefault("effects", {})
            effects["recorded"] = calculator.measure([], replaced).to_json()
    return content, details


def _find_blocked_rules(mined: RuleSet, published: RuleSet, recorded: Sequence[Decision]) -> list[Rule]:
    """Return the rules that the `recorded` blocks removed. The page lists them, so that a block can be undone."""
    published_ids = {rule.rule_id for rule in published.rules}
    unblocked = apply_decisions(mined, [decision for decision in recorded if decision.action != "block"])
    return [rule for rule in unblocked.rules if rule.rule_id not in published_ids]


def _create_reported_rules(selection: Selection, blocked_rules: Sequence[Rule]) -> None:
    """Create the temporary table of the selected rules, with those of `blocked_rules` that meet the same conditions."""
    connection = selection.connection
    Builder(connection, {}, keep=["rules"]).build("reported_rules", "blocked_rules")
    selection.rows.insert_into("reported_rules")
    if blocked_rules:
        connection.register("blocked_rows", pyarrow.Table.from_pylist([rule._asdict() for rule in blocked_rules]))
        connection.execute("INSERT INTO blocked_rules BY NAME SELECT ? AS lang, * FROM blocked_rows", [selection.lang])
        rows = connection.table("blocked_rules").set_alias("rules")
        for condition in selection.conditions:
            rows = rows.filter(condition)
        rows.insert_into("reported_rules")


def _serialize_choices(choices: Choices) -> list[dict[str, object]]:
    return [
        {
            "key": key,
            "lang": next(iter(decisions.values())).lang,
            "numbers": list(decisions),
            "decisions": [(each.action, each.minor, each.major) for each in decisions.values()],
        }
        for key, decisions in choices.items()
    ]


def _examples(builder: Builder, stored: str, reported: str) -> dict[Any, Any]:
    if not has_relation(builder.connection, stored):
        return {}
    builder.build(reported)
    return dict(builder.connection.table(reported).fetchall())


def _mining(connection: Connection, lang: str) -> dict[str, Any] | None:
    for settings in _rows_of(connection, "mining_settings", lang):
        query = "SELECT name FROM corpora WHERE fingerprint IN ? ORDER BY corpus_id"
        return {
            "method": settings["method"],
            "pivots": settings["pivots"],
            "date": f"{settings['mined_at']:%Y-%m-%d}",
            "corpora": [row["name"] for row in records(connection, query, [settings["corpora"]])],
        }
    return None


def _rows_of(connection: Connection, relation: str, lang: str) -> list[dict[str, Any]]:
    return records(connection, f"FROM {relation} WHERE lang = ?", [lang]) if has_relation(connection, relation) else []
