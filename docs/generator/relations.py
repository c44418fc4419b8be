"""The list of tables and views, from the comments in a database."""

from collections import defaultdict
from pathlib import Path

from docs.generator.pages import prose, table
from paranorm.store.database import Connection, reading
from paranorm.store.definitions import PUBLIC_RELATIONS, definition

# The directories of sql/ that store relations, in the order of the stages.
STAGES = {
    "After `load`": ["core", "corpus"],
    "After `mine`: groups and results": ["evidence/groups", "results"],
    "After `mine`: the paper's steps": ["paper"],
    "After `mine`: evidence and scores": [
        *("evidence/pairs", "evidence/contexts", "evidence/constraints", "model", "tasks/rules")
    ],
    "After `mine`: variants, synonyms and terms": ["tasks/variants", "tasks/terms"],
    "After `mine` and `match`: matching keys": ["tasks/keys", "memory"],
    "After `align` and `phrases`": ["phrases"],
    "After `paraphrases`": ["paraphrases"],
    "After `augment` and `tune`": ["translation"],
}
WITH_COLUMNS = [
    *("rules", "rule_pairs", "corpora", "segments", "translation_units", "mining_settings"),
    *("ss_groups", "ss_pairs", "rule_evidence", "pos_stats"),
    *("se_pairs", "frequent_pairs", "cooccurring_pairs", "clusters"),
    *("phrase_table", "paraphrases", "variants", "synonyms", "key_rules", "terms"),
]


def describe_relations(database: Path) -> str:
    headings = {folder: heading for heading, folders in STAGES.items() for folder in folders}
    stages: dict[str, dict[str, str]] = defaultdict(dict)
    parts = []
    with reading(database) as connection:
        for name, description in connection.execute("""
            SELECT table_name, comment FROM duckdb_tables()
            UNION SELECT view_name, comment FROM duckdb_views() WHERE NOT internal ORDER BY ALL
        """).fetchall():
            stages[headings[definition(name).area]][name] = prose(description)
        for heading in STAGES:
            others = stages[heading]
            parts.append(f"## {heading}")
            shown: set[tuple[str, str]] = set()
            for name in WITH_COLUMNS:
                if name in others:
                    parts += [
                        f"### {name}",
                        others.pop(name) + " †" * (name not in PUBLIC_RELATIONS),
                        _columns(connection, name, shown),
                    ]
            if others:
                rows = [
                    (f"`{name}`{'' if name in PUBLIC_RELATIONS else ' †'}", description)
                    for name, description in others.items()
                ]
                parts.append(table(["Other relations" if shown else "Relation", "Content"], rows))
    return "\n\n".join(parts)


def _columns(connection: Connection, name: str, shown: set[tuple[str, str]]) -> str:
    """Columns that are in `shown` already share one row. The others are added to it."""
    query = "SELECT column_name, comment, data_type FROM duckdb_columns() WHERE table_name = ? ORDER BY column_index"
    rows, repeated = [], []
    for column, comment, kind in connection.execute(query, [name]).fetchall():
        if (column, comment) in shown:
            repeated.append(f"`{column}`")
        else:
            shown.add((column, comment))
            rows.append((f"`{column}`{' (list)' * kind.endswith(']')}", prose(comment)))
    return table(["Column", "Meaning"], [(", ".join(repeated), "As above.")] * bool(repeated) + rows)
