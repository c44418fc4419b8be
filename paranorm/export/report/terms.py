"""The data of the report's Terms tab."""

from typing import Any

from paranorm.export.selection import Selection
from paranorm.store.database import Connection, has_relation, records, scalar
from paranorm.store.relations import Builder
from paranorm.store.rules import rule_languages

_REQUIRED_COLUMNS = {"lang", "source_lang", "source_term", "translation", "message_count", "is_usual", "finding_count"}


def has_terms(connection: Connection) -> bool:
    """Return whether `terms` has rows. A user's own table of that name, with other columns, does not count."""
    return (
        has_relation(connection, "terms")
        and set(connection.table("terms").columns) >= _REQUIRED_COLUMNS
        and bool(scalar(connection, "SELECT EXISTS (FROM terms)"))
    )


def select_terms_only(connection: Connection, credit: str | None = None) -> Selection | None:
    """Return an empty selection of rules in the source language if the database has terms and no rules, else None."""
    if rule_languages(connection) or not has_terms(connection):
        return None
    source_lang = scalar(connection, "SELECT mode(source_lang ORDER BY source_lang) FROM terms")
    return Selection(connection, "rules", connection.table("rules"), source_lang, credit)


def select_term_content(connection: Connection) -> dict[str, Any]:
    """Return the totals of every locale, and the terms that the page embeds."""
    if not has_terms(connection):
        return {"locales": [], "terms": []}
    Builder(connection, {}, keep=["terms"]).build("reported_locales", "reported_terms")
    rows = connection.execute("""
        SELECT lang, source_lang, source_term, term_message_count, finding_count, translations
        FROM reported_terms
        ORDER BY finding_count DESC, term_rank, lang""").fetchall()
    return {
        "locales": records(connection, "FROM reported_locales ORDER BY consistency, lang"),
        "terms": [(*fields, [list(each.values()) for each in translations]) for *fields, translations in rows],
    }
