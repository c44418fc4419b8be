"""Put a project's messages into DuckDB, where sql/evidence aligns their words and counts the translations of terms."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import cast

import pyarrow

from paranorm.corpus.unit_rows import build_string_array
from paranorm.store.functions import register_function
from paranorm.store.relations import Builder, set_parameters
from paranorm.store.rows import Connection
from paranorm.store.weights import read_weight_rows
from paranorm.terminology.cache import Cache, compute_digest
from paranorm.terminology.project import Message, Passage
from paranorm.terminology.words import PARTICLES, WordSplitter, get_displayed_text, tokenize_sources
from paranorm.text.case import fold
from paranorm.text.languages import base_language
from paranorm.text.profiles import profile
from paranorm.text.spelling import build_spelling_key

# The number of languages whose translations tell one sense of a term from another. More add time and little evidence.
REFERENCE_LANGUAGE_COUNT = 12
MIN_TERM_CONFIDENCE = 0.7


type Messages = Mapping[str, Sequence[Message]]


def choose_reference_langs(messages: Messages, source_lang: str) -> list[str]:
    """Return the most complete locale of each of the most complete languages."""
    by_language: dict[str, str] = {}
    for lang in sorted(messages, key=lambda lang: (-len(messages[lang]), lang)):
        by_language.setdefault(base_language(lang), lang)
    return [lang for language, lang in by_language.items() if language != source_lang][:REFERENCE_LANGUAGE_COUNT]


def create_builder(connection: Connection, source_lang: str, min_confidence: float = MIN_TERM_CONFIDENCE) -> Builder:
    """Return a builder that has the parameters and weights of sql/model and sql/tasks."""
    weights = read_weight_rows("terms")
    set_parameters(connection, source_lang=source_lang, min_term_confidence=min_confidence, weights=weights)
    builder = Builder(connection, {"lang": source_lang})
    builder.build("built_relations")
    return builder


def load_messages(
    connection: Connection,
    messages: Messages,
    source_lang: str,
    langs: Collection[str],
    reference_langs: Collection[str] | None = None,
    cache: Cache | None = None,
) -> Builder:
    """Fill the input tables of sql/evidence for `langs` and `reference_langs`, which by default are chosen."""
    builder = create_builder(connection, source_lang)
    if reference_langs is None:
        reference_langs = choose_reference_langs(messages, source_lang)
    connection.execute("SET VARIABLE reference_langs = ?::VARCHAR[]", [sorted(reference_langs)])
    connection.execute("SET VARIABLE checked_langs = ?::VARCHAR[]", [sorted(langs)])
    groups = [messages.get(lang, ()) for lang in sorted({*langs, *reference_langs})]
    chosen = [message for group in groups for message in group]
    source_ids: dict[str, int] = {}
    columns = {
        "unit_id": range(len(chosen)),
        "lang": [message.lang for message in chosen],
        "unit_index": [index for group in groups for index in range(len(group))],
        "message_id": pyarrow.array([message.message_id for message in chosen], pyarrow.uint64()),
        "source_id": [source_ids.setdefault(message.unit.source or "", len(source_ids)) for message in chosen],
        "context": build_string_array([message.sense for message in chosen]),
        "plural": [message.unit.plural for message in chosen],
        "text": build_string_array([get_displayed_text(message.unit.text) for message in chosen]),
    }
    _insert_columns(builder, "project_units", columns)
    sources = sorted({each.unit.source or "" for group in messages.values() for each in group})
    tokens = (cache or Cache()).get_or_compute(
        ("tokens", next((group[0].path.absolute() for group in messages.values()), None)),
        compute_digest(source_lang, "\0".join(sources)),
        lambda: dict(zip(sources, tokenize_sources(map(get_displayed_text, sources), source_lang), strict=True)),
    )
    rows = [
        (source_id, index, *token)
        for source, source_id in source_ids.items()
        for index, token in enumerate(tokens[source])
    ]
    _insert_rows(builder, "source_tokens", rows)
    builder.build("written_tokens")
    _insert_rows(builder, "word_parts", _split_words(connection))
    return builder


def load_passages(builder: Builder, passages: Mapping[str, Sequence[Message | Passage]]) -> None:
    """Fill the input of `spelling_variations` with the `passages` of each locale that has spaces between words."""
    passages = {lang: group for lang, group in passages.items() if not profile(lang).unspaced}
    columns = {
        "lang": [lang for lang, group in passages.items() for _ in group],
        "passage_index": [index for group in passages.values() for index in range(len(group))],
        "text": build_string_array([_get_passage_text(each) for group in passages.values() for each in group]),
    }
    _insert_columns(builder, "project_passages", columns)
    get_key = cache(build_spelling_key)
    register_function(
        builder.connection,
        "spelling_key",
        lambda langs, phrases: [get_key(lang)(phrase) for lang, phrase in zip(langs, phrases, strict=True)],
        ["VARCHAR"] * 2,
        "VARCHAR",
    )
    function_words = sorted(profile("en").function_words | PARTICLES)
    set_parameters(builder.connection, english_function_words=function_words)


def _get_passage_text(subject: Message | Passage) -> str:
    return get_displayed_text(subject.unit.text) if subject.unit else cast(Passage, subject).text


def _insert_columns(builder: Builder, table: str, columns: dict[str, object]) -> None:
    builder.build(table)
    builder.connection.from_arrow(pyarrow.table(columns)).insert_into(table)


def _insert_rows(builder: Builder, table: str, rows: Sequence[tuple[object, ...]]) -> None:
    builder.build(table)
    if rows:
        _insert_columns(
            builder, table, {str(index): list(column) for index, column in enumerate(zip(*rows, strict=True))}
        )


def _split_words(connection: Connection) -> list[tuple[object, ...]]:
    word_counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for lang, word, count in connection.execute(
        "SELECT lang, word, count(*) FROM written_tokens GROUP BY ALL"
    ).fetchall():
        word_counts[lang][word] = count
    rows: list[tuple[object, ...]] = []
    for lang, counts in word_counts.items():
        splitter, function_words = WordSplitter(lang, counts), set(map(fold, profile(lang).function_words))
        for word in counts:
            parts = splitter.split_word(word)
            rows += [
                (lang, word, index, len(parts), part, splitter.stem(fold(part)), fold(part) in function_words)
                for index, part in enumerate(parts)
            ]
    return rows
