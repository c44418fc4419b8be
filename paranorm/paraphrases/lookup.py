"""Find the paraphrases of a phrase as a person types it."""

from typing import Any

from paranorm.errors import ParanormError
from paranorm.store.database import Connection, has_relation, records
from paranorm.store.lifecycle import refuse_stale
from paranorm.store.stages import PARAPHRASES
from paranorm.text.boundaries import UNSPACED, join_words
from paranorm.text.case import fold, plain
from paranorm.text.languages import choose_language, standard_code

# Matching without spaces needs no tokenizer, which would take longer to load than the search takes.
_CANDIDATES = """
    FROM paraphrases
    WHERE lower(replace(phrase, ' ', '')) = lower(?) AND coalesce(lang = ?::VARCHAR, true)
    ORDER BY score DESC, paraphrase, phrase, lang
"""


def look_up(connection: Connection, phrase: str, lang: str | None = None) -> list[dict[str, Any]]:
    """Rows of paraphrases, best first. Case is ignored unless the phrase is stored just as it was typed."""
    refuse_stale(connection, PARAPHRASES, lang and standard_code(lang))
    built = []
    if has_relation(connection, "paraphrase_steps"):
        built = [code for (code,) in connection.execute("SELECT DISTINCT lang FROM paraphrase_steps").fetchall()]
    if not built:
        raise ParanormError("there are no paraphrases: run paranorm align, phrases and paraphrases first")
    code = choose_language(lang, built, "paraphrase collection") if lang else None
    typed = " ".join(plain(phrase).split())
    if any("\ud800" <= character <= "\udfff" for character in typed):
        raise ParanormError("the phrase is not UTF-8 text")
    rows = records(connection, _CANDIDATES, [typed.replace(" ", ""), code])
    if UNSPACED.search(typed):
        return rows
    exact = [row for row in rows if typed in _spellings(row)]
    return exact or [row for row in rows if fold(typed) in map(fold, _spellings(row))]


def _spellings(row: dict[str, Any]) -> tuple[str, str]:
    return row["phrase"], join_words(row["phrase"].split(" "))
