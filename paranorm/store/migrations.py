"""Bring a database of an earlier format up to date. Readers take it as it is."""

from paranorm.store.definitions import INTERNAL_SCHEMA, PUBLIC_RELATIONS
from paranorm.store.lifecycle import corpus_fingerprints, forget_removed_corpora
from paranorm.store.relations import create_core_tables, use_internal_schema
from paranorm.store.rows import Connection, has_relation, scalar
from paranorm.store.schema_migration import move_to_internal_schema

FORMAT_VERSION = 3

_FORMAT_1_RELATIONS = """
    alignments augmentations capitalized_words clusters context_evidence context_scores cooccurring_pairs corpus_stats
    expression_frequencies fabricated_pairs frequent_pairs language_models mined_rules mined_synonyms mining_funnel
    neighbour_evidence neighbour_scores ngrams pair_scores paraphrase_steps paraphrases phrase_bags phrase_pairs
    phrase_table phrase_tables pivot_evidence pos_stats removed_corpora rule_evidence rule_stats se_pairs
    seed_candidates sentence_pairs sentence_words side_scores spelling_patterns ss_groups ss_members ss_pairs
    substitutions synonyms translation_weights tunings variations word_classes wording_pairs
"""
_FORMAT_1_CATALOG = """
    INSERT INTO built_relations
    SELECT table_name, if(table_type = 'VIEW', 'VIEW', 'TABLE'), '' FROM information_schema.tables
    WHERE table_schema = if(list_contains($2, table_name), 'main', current_schema()) AND list_contains($1, table_name)
    UNION ALL SELECT 'log_odds', 'MACRO', ''
"""
# For each table that shows a stage's results: the stage, scope, corpora and inputs of each. NULL is all the corpora in
# the scope's languages. A phrase table of more sentences than are still aligned was made from a removed corpus.
_FORMAT_1_BUILDS = {
    "mining_settings": "SELECT unnest(['matching', 'mine']), [lang], corpora, [] FROM mining_settings",
    "alignments": """
        SELECT 'align', [source_lang, target_lang, aligner],
            if(aligner IN ('ibm1', 'hmm', 'fertility'), list(DISTINCT fingerprint), []), []
        FROM alignments JOIN corpora USING (corpus_id) GROUP BY source_lang, target_lang, aligner""",
    "phrase_tables": """
        SELECT 'phrases', [source_lang, target_lang],
            CASE WHEN sentence_pairs IS NULL THEN [] WHEN sentence_pairs > coalesce(aligned, 0) THEN ['removed'] END,
            [concat_ws(' ', 'align', source_lang, target_lang, aligner) FOR aligner IN aligners]
        FROM phrase_tables LEFT JOIN ({aligned}) USING (source_lang, target_lang)""",
    "paraphrase_steps": """
        SELECT 'paraphrases', [lang], NULL, list(DISTINCT concat_ws(' ', 'phrases', source_lang, target_lang))
        FROM paraphrase_steps JOIN phrase_tables ON lang IN (source_lang, target_lang) GROUP BY lang""",
    "augmentations": """
        SELECT 'augment', [source_lang, target_lang], NULL, [
            concat_ws(' ', 'phrases', least(source_lang, target_lang), greatest(source_lang, target_lang)),
            'paraphrases ' || source_lang
        ] FROM augmentations""",
    "language_models": "SELECT 'language_model', [lang], coalesce(corpora, []), [] FROM language_models",
    "tunings": "SELECT 'tune', [source_lang, target_lang, system], NULL, [] FROM tunings",
}
_FORMAT_1_SETTINGS = {
    "phrase_tables": """
        UPDATE builds
        SET settings = to_json({'aligners': aligners, 'max_length': max_length, 'prune': kept < extracted})
        FROM phrase_tables WHERE stage = 'phrases' AND scope = [source_lang, target_lang] AND max_length IS NOT NULL""",
    "augmentations": """
        UPDATE builds SET settings = to_json({'sides': sides, 'collections': collections, 'score': score})
        FROM augmentations WHERE stage = 'augment' AND scope = [source_lang, target_lang]""",
}
_HAS_INTERNAL_CATALOG = "SELECT count(*) FROM duckdb_tables() WHERE schema_name = ? AND table_name = 'built_relations'"
_ALIGNED = (
    "SELECT source_lang, target_lang, count(DISTINCT (corpus_id, row_no)) AS aligned FROM alignments GROUP BY ALL"
)
_NONE_ALIGNED = "SELECT '' AS source_lang, '' AS target_lang, 0 AS aligned"


def migrate(connection: Connection) -> None:
    version = scalar(connection, "SELECT max(version) FROM paranorm_format")
    use_internal_schema(connection, create=True)
    if not scalar(connection, _HAS_INTERNAL_CATALOG, [INTERNAL_SCHEMA]):
        names = ["mining_settings", *_FORMAT_1_RELATIONS.split()] if version == 1 else _list_built_relations(connection)
        move_to_internal_schema(connection, set(names) - PUBLIC_RELATIONS)
    create_core_tables(connection)
    if version == 1:
        _record_format_1(connection)
        forget_removed_corpora(connection)
    # Format 3 adds translation_units, which create_core_tables has made. It is empty for corpora loaded before.
    connection.execute("UPDATE paranorm_format SET version = $1 WHERE version < $1", [FORMAT_VERSION])


def _list_built_relations(connection: Connection) -> list[str]:
    return [name for (name,) in connection.execute("SELECT name FROM built_relations").fetchall()]


def _record_format_1(connection: Connection) -> None:
    connection.execute(_FORMAT_1_CATALOG, [_FORMAT_1_RELATIONS.split(), sorted(PUBLIC_RELATIONS)])
    aligned = _ALIGNED if has_relation(connection, "alignments") else _NONE_ALIGNED
    for table, query in _FORMAT_1_BUILDS.items():
        rows = connection.execute(query.format(aligned=aligned)).fetchall() if has_relation(connection, table) else []
        for stage, scope, corpora, inputs in rows:
            corpora = corpus_fingerprints(connection, *scope[:2]) if corpora is None else corpora
            connection.execute(
                "INSERT INTO builds VALUES (?, ?, '', ?, ?, '{}', false)", [stage, scope, corpora, inputs]
            )
    for table, statement in _FORMAT_1_SETTINGS.items():
        if has_relation(connection, table):
            connection.execute(statement)
