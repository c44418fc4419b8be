"""Turn text into words separated by spaces."""

from collections.abc import Callable

from paranorm.text.boundaries import END, HEAD, split_chunk
from paranorm.text.languages import segmenter
from paranorm.text.markup import strip_markup
from paranorm.text.messages import ANY_PLACEHOLDER, as_prose
from paranorm.text.sentences import CLOSERS, OPENERS, TERMINATORS, split_sentences

_REMEMBERED_CHUNKS = 500_000
# A symbol, so that every tokenizer keeps it whole and apart from the words beside it.
_STAND_IN = "\ufffc"


class _Chunks(dict[str, str]):
    """Text repeats its chunks, so each is split once."""

    def __missing__(self, chunk: str) -> str:
        if len(self) >= _REMEMBERED_CHUNKS:
            self.clear()
        words = self[chunk] = " ".join(split_chunk(chunk))
        return words


def tokenizer(lang: str) -> Callable[[str], str]:
    """Return a function from text to its words, punctuation included and case kept."""
    if segment := segmenter(lang):
        return lambda text: " ".join(segment(text))
    split = _Chunks().__getitem__
    return lambda text: " ".join(map(split, text.split()))


def marking_tokenizer(lang: str) -> Callable[[str], str]:
    """Like `tokenizer`, with <s> and </s> in place of each sentence's opening and closing punctuation.

    A label's accelerator mark and closing colon go, and each placeholder is the one word %s.
    """
    tokenize, between = tokenizer(lang), f" {END} {HEAD} "

    def mark(text: str) -> str:
        sentences = split_sentences(as_prose(strip_markup(text), _STAND_IN).rstrip(":： \xa0"))
        return f"{HEAD} {between.join(map(tokenize, sentences))} {END}".replace(_STAND_IN, ANY_PLACEHOLDER)

    return mark


def inner_span(words: list[str]) -> slice:
    """The part of an already tokenized sentence that lies between its opening and closing punctuation."""
    start, stop = 0, len(words)
    while stop and not words[stop - 1].strip(TERMINATORS + CLOSERS):
        stop -= 1
    while start < stop and not words[start].strip(OPENERS):
        start += 1
    return slice(start, stop)


def mark_given_words(given: str) -> str:
    words = given.replace("’", "'").split(" ")
    # A literal <s> in the text must not pass for a mark.
    inner = (word.replace("<", "‹") if HEAD in word or END in word else word for word in words[inner_span(words)])
    return " ".join([HEAD, *inner, END])
