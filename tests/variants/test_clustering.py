"""The recursive SQL against a plain loop, on random graphs."""

import itertools
import random

import duckdb
import pytest

from paranorm.store.relations import Builder


def standards_by_loop(size, links):
    """Wording 0 is the commonest. Each joins the commonest standard that it is linked to."""
    standards = {}
    for wording in sorted({*itertools.chain(*links)}):
        linked = (other for other in range(size) if (other, wording) in links and standards.get(other) == other)
        standards[wording] = next(linked, wording)
    return {wording: standard for wording, standard in standards.items() if [*standards.values()].count(standard) > 1}


@pytest.mark.parametrize("seed", range(8))
def test_every_member_is_linked_to_its_standard(seed):
    size, draw = 40, random.Random(seed)
    links = {pair for pair in itertools.combinations(range(size), 2) if draw.random() < 0.02 * (1 + seed)}
    with duckdb.connect() as connection:
        connection.execute(f"""
            CREATE TABLE wordings AS
            SELECT n AS wording_id, 'w' || n AS wording, wording AS letters, 100 - n AS uses FROM range({size}) t (n);
            CREATE TABLE variant_links AS
            SELECT unnest(pair) AS wording_id, unnest(list_reverse(pair)) AS other_id, 0.9::DOUBLE AS confidence,
                false AS is_respelling
            FROM unnest({[list(pair) for pair in links]}::BIGINT[][]) t (pair)
        """)
        Builder(connection, {}, keep=["wordings", "variant_links"]).build("family_members")
        rows = connection.execute("FROM family_members").fetchall()
    standards = {family: wording for family, wording, is_standard, _ in rows if is_standard}
    assert {wording: standards[family] for family, wording, _, _ in rows} == standards_by_loop(size, links)
