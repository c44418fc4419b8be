"""The words that alignments, phrases and paraphrases are made of."""

import re
from collections.abc import Callable, Sequence

from paranorm.store.database import Connection, has_relation, scalar
from paranorm.store.functions import register_function
from paranorm.store.relations import Builder
from paranorm.store.words import learn_case
from paranorm.text.case import Truecaser, plain
from paranorm.text.messages import PLACEHOLDER, without_accelerator
from paranorm.text.sentences import starts_sentence
from paranorm.text.tokenizer import tokenizer

_STAND_IN = "\ufffc"
_AFTER_PUNCTUATION = re.compile(r"[^\w ] (?=\w)")


class WordPreparer:
    """Turns raw text into words separated by spaces, as sentence_words has them."""

    def __init__(self, connection: Connection, lang: str) -> None:
        """Keeps no hold on `connection`."""
        rows = []
        if has_relation(connection, "capitalized_words"):
            rows = connection.execute("SELECT word, 1 FROM capitalized_words WHERE lang = ?", [lang]).fetchall()
        self._truecaser = Truecaser(dict(rows))
        self._lang = lang
        self._tokenize: Callable[[str], str] | None = None

    def __call__(self, text: str) -> str:
        # Made on first use: a corpus that came tokenized needs no segmenter.
        self._tokenize = self._tokenize or tokenizer(self._lang)
        text = without_accelerator(text)
        # Each placeholder is one word, and keeps its spelling for a translation to take over.
        placeholders = iter(PLACEHOLDER.findall(text))
        words = self._tokenize(PLACEHOLDER.sub(_STAND_IN, text))
        if _STAND_IN in words:
            words = re.sub(_STAND_IN, lambda _: next(placeholders).replace(" ", ""), words)
        return self.respell(words, text)

    def segments(self, texts: Sequence[str], given: Sequence[str | None]) -> list[str]:
        """The words of loaded segments, which may have come with their own."""
        return [self.respell(words) if words else self(text) for text, words in zip(texts, given, strict=True)]

    def respell(self, words: str, text: str | None = None) -> str:
        """Undo the capital at the head of each sentence in `words`, the tokens of `text`."""
        first, space, rest = words.partition(" ")
        words = self._truecaser[first] + space + rest
        starts = [mark.end() for mark in _AFTER_PUNCTUATION.finditer(words) if words[mark.end()].isupper()]
        if not starts:
            return words
        # Tokens hold the text's characters less its spaces, so counting those finds a word in the text.
        text = plain(text or words)
        positions = [at for at, character in enumerate(text) if not character.isspace()]
        pieces, done, spaces = [], 0, 0
        for start in starts:
            spaces += words.count(" ", done, start)
            pieces.append(words[done:start])
            done = start
            if start - spaces < len(positions) and starts_sentence(text, positions[start - spaces]):
                stop = words.find(" ", start)
                done = stop if stop >= 0 else len(words)
                pieces.append(self._truecaser[words[start:done]])
        return "".join(pieces) + words[done:]


def store_words(connection: Connection, lang: str) -> None:
    """Bring sentence_words up to date with the loaded text of `lang`."""
    builder = Builder(connection, {"lang": lang})
    builder.build("unprepared_segments", "capitalized_words", "phrase_tables", "alignments")
    if not scalar(connection, "SELECT 1 FROM unprepared_segments LIMIT 1"):
        return
    # A phrase table fixes the spellings that it was made with, and links fix the positions.
    in_lang = "? IN (source_lang, target_lang)"
    has_table = scalar(connection, f"SELECT 1 FROM phrase_tables WHERE {in_lang} AND sentence_pairs > 0", [lang])
    has_links = scalar(connection, f"SELECT 1 FROM alignments WHERE {in_lang} LIMIT 1", [lang])
    if not has_table and not (has_links and tokenizer_has_changed(connection, lang)):
        builder.clear("sentence_words", "capitalized_words")
        _store_capitalized_words(builder, lang)
    register_function(connection, "prepare_words", WordPreparer(connection, lang).segments, ["VARCHAR"] * 2, "VARCHAR")
    builder.build("prepared_segments")
    connection.execute("INSERT INTO sentence_words BY NAME FROM prepared_segments")


def tokenizer_has_changed(connection: Connection, lang: str) -> bool:
    """Whether a sample of the stored words would now be split otherwise."""
    Builder(connection, {"lang": lang}).build("word_sample")
    prepare = WordPreparer(connection, lang)
    sample = connection.execute("FROM word_sample").fetchall()
    return any(not given and prepare(text).lower() != words.lower() for (text, given), words in sample)


def _store_capitalized_words(builder: Builder, lang: str) -> None:
    import pyarrow

    truecaser = learn_case(builder, lang)
    seen = builder.connection.execute("SELECT word FROM mid_sentence_counts").fetchall()
    kept = [word for (word,) in seen if word[:1].isupper() and truecaser[word] == word]
    builder.connection.from_arrow(
        pyarrow.table({"lang": [lang] * len(kept), "word": kept}).cast(
            pyarrow.schema({"lang": pyarrow.string(), "word": pyarrow.string()})
        )
    ).insert_into("capitalized_words")
    builder.connection.execute("DROP TABLE marked_texts; DROP TABLE mid_sentence_counts")
