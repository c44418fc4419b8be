"""How much of the corpus a preference changes, as the filter itself finds."""

from collections import Counter
from typing import NamedTuple

from paranorm.files import StrPath
from paranorm.filter.decisions.file import Decision
from paranorm.filter.decisions.swapping import Swaps
from paranorm.filter.normalizer import Normalizer
from paranorm.store.database import Connection, reading
from paranorm.store.rules import select_rule_set
from paranorm.variants.places import wording_finder

MOST_SENTENCES = 5_000


class Coverage(NamedTuple):
    """The uses of `wording` and its forms, how many change, and the sentences in which one is left."""

    wording: str
    uses: int
    changed: int
    left: list[str]
    is_sample: bool


def measure_coverage(decision: Decision, db: StrPath | None = None) -> list[Coverage]:
    """One for each wording of a family that a recorded preference replaces."""
    lang = decision.lang or ""
    with reading(db) as connection:
        rule_set = select_rule_set(connection, lang)
        forms: dict[str, list[str]] = {}
        for swap in Swaps(rule_set.variant_swaps).to(decision.major or "", decision.minor):
            forms.setdefault(swap.wording, []).append(swap.minor)
        sentences = {wording: _sentences_with(connection, lang, forms[wording]) for wording in forms}
    if not sentences:
        return []
    normalizer, finder = Normalizer(rule_set), wording_finder(rule_set.variants, lang)

    def uses_in(texts: list[str], wording: str) -> list[int]:
        found = (finder.find(text, whole=True) for text in texts)
        return [sum(use.rule.rule_id == wording and use.rule.minor in forms[wording] for use in uses) for uses in found]

    coverages = []
    for wording, texts in sentences.items():
        before, after = uses_in(texts, wording), uses_in(normalizer.normalize_all(texts), wording)
        left = Counter(dict(zip(texts, map(min, before, after, strict=True), strict=True)))
        coverages.append(
            Coverage(wording, sum(before), sum(before) - left.total(), list(+left), len(texts) == MOST_SENTENCES)
        )
    return coverages


def _sentences_with(connection: Connection, lang: str, forms: list[str]) -> list[str]:
    query = """
        SELECT DISTINCT text
        FROM segments
        JOIN (SELECT lower(unnest($forms)) AS form) ON contains(lower(text), form)
        WHERE lang = $lang OR starts_with(lang, $lang || '-')
        ORDER BY hash(text)
        LIMIT $most
    """
    rows = connection.execute(query, {"lang": lang, "forms": forms, "most": MOST_SENTENCES}).fetchall()
    return [text for (text,) in rows]
