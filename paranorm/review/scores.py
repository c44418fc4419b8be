"""A mined rule's score, term by term."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paranorm.store.rows import Connection, has_relation
from paranorm.text.boundaries import join_words


class Term(NamedTuple):
    """A row of weighted_features."""

    part: str
    feature: str
    value: float
    weight: float
    term: float


def rule_terms(connection: Connection, rule_id: str) -> list[Term]:
    """Empty where the adaptive method did not make the rule, or its evidence is gone."""
    if not (has_relation(connection, "weighted_features") and has_relation(connection, "mined_rules")):
        return []
    query = """
        SELECT lang, pair_id, left_context, right_context, [rule.minor, rule.major], [pair.minor, pair.major]
        FROM mined_rules AS rule
        JOIN wording_pairs AS pair USING (lang)
        WHERE rule_id = ? AND replace(pair.minor, ' ', '') = replace(rule.minor, ' ', '')
    """
    for lang, pair_id, left, right, spelled, words in connection.execute(query, [rule_id]).fetchall():
        if spelled == [join_words(wording.split(" ")) for wording in words]:
            return read_terms(connection, lang, pair_id, left, right)
    return []


def read_terms(connection: Connection, lang: str, pair_id: int, left: str | None, right: str | None) -> list[Term]:
    query = """
        SELECT part, feature, value, weight, term::DOUBLE FROM weighted_features
        WHERE lang = $lang AND task = 'rules' AND pair_id = $pair AND CASE part
            WHEN 'left' THEN left_context IS NOT DISTINCT FROM $left
            WHEN 'right' THEN right_context IS NOT DISTINCT FROM $right
            WHEN 'both' THEN left_context = $left AND right_context = $right
            ELSE true
        END
        ORDER BY list_position(['pair', 'left', 'right', 'both'], part), term DESC, feature
    """
    rows = connection.execute(query, {"lang": lang, "pair": pair_id, "left": left, "right": right}).fetchall()
    return list(map(Term._make, rows))


def term_lines(terms: Sequence[Term]) -> Iterator[str]:
    if terms:
        yield f"score {sum(each.term for each in terms):+.2f}, in log-odds:"
    for part, feature, value, weight, term in terms:
        yield f"  {term:+.2f}  {part:5}  {feature} ({value:.2f} x {weight:.2f})"
