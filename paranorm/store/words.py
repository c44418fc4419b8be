"""Give SQL the words of a language: tokenized, and with the capitals of sentence heads undone."""

import re

from paranorm.errors import ParanormError
from paranorm.store.functions import register_function
from paranorm.store.relations import Builder, set_parameters
from paranorm.store.rows import Connection, scalar
from paranorm.text.case import Truecaser
from paranorm.text.languages import segmenter
from paranorm.text.messages import BRACKETED_ACCELERATOR_PATTERN, PLACEHOLDER_PATTERN
from paranorm.text.profiles import in_any_language, profile
from paranorm.text.tokenizer import mark_given_words, marking_tokenizer


def describe_language(connection: Connection, lang: str) -> None:
    """Set the variables through which sql/words reads the language's profile."""
    own = profile(lang)
    endings = "|".join(map(re.escape, [",", *sorted(own.words("clitics"))]))
    set_parameters(
        connection,
        function_words=sorted(own.function_words),
        clitics=sorted(in_any_language("clitics")),
        word_ending=f"(?:{endings})",
        capitalized_nouns=own.capitalized_nouns,
    )


def learn_case(builder: Builder, lang: str) -> Truecaser:
    """Build the temporary tables marked_texts and mid_sentence_counts. `builder` must have `lang` in its scope."""
    builder.build("covers")
    _check_segmentable(builder.connection, lang)
    describe_language(builder.connection, lang)
    tokenize = marking_tokenizer(lang)

    def mark_words(texts: list[str], given: list[str | None]) -> list[str]:
        return [mark_given_words(words) if words else tokenize(text) for text, words in zip(texts, given, strict=True)]

    register_function(builder.connection, "mark_words", mark_words, ["VARCHAR", "VARCHAR"], "VARCHAR")
    set_parameters(
        builder.connection, placeholder=PLACEHOLDER_PATTERN, bracketed_accelerator=BRACKETED_ACCELERATOR_PATTERN
    )
    builder.build("mid_sentence_counts")
    return Truecaser(dict(builder.connection.execute("FROM mid_sentence_counts").fetchall()))


def _check_segmentable(connection: Connection, lang: str) -> None:
    """Fail here, since DuckDB would bury an error that the UDF raised."""
    if not profile(lang).unspaced:
        return
    segment = segmenter(lang)
    raw = scalar(connection, "SELECT text FROM segments WHERE covers(?, lang) AND words IS NULL LIMIT 1", [lang])
    if raw and segment:
        segment(raw)
    elif raw:
        raise ParanormError(
            f"{lang} is written without spaces and has no extra: split it, and load it with --tokenized"
        )
