"""Give SQL what word_kinds needs: the language's profile and, where it has a tagger, each word's parts of speech."""

import pyarrow

from paranorm.errors import MissingExtraError
from paranorm.store.relations import Builder
from paranorm.store.words import describe_language
from paranorm.text.languages import tagger

# Enough to meet every function word many times.
_SAMPLE_WORDS = 300_000
_SAMPLE = """
    SELECT words[2:-2] FROM monolingual_sentences
    WHERE hash(words) % (SELECT sum(len(words)) // ? + 1 FROM monolingual_sentences) = 0
"""


def store_word_tags(builder: Builder, lang: str) -> None:
    describe_language(builder.connection, lang)
    builder.build("monolingual_sentences", "word_tags")
    tag = tagger(lang)
    if not tag:
        return
    connection = builder.connection
    sentences = [words for (words,) in connection.execute(_SAMPLE, [_SAMPLE_WORDS]).fetchall()]
    try:
        tags = tag(sentences)
    except MissingExtraError:  # text that came tokenized needs no extra, so the profile decides
        return
    columns = {
        name: pyarrow.array([item for row in rows for item in row], pyarrow.string())
        for name, rows in (("word", sentences), ("tag", tags))
    }
    connection.register("tagged_sample", pyarrow.table(columns))
    connection.execute("INSERT INTO word_tags SELECT word, tag, count(*) FROM tagged_sample GROUP BY ALL")
    connection.unregister("tagged_sample")
