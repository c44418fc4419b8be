"""Decide whether a word can be replaced without breaking agreement, from the contexts that the project itself has."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from paranorm.terminology.project import Message
from paranorm.terminology.words import SourceToken, get_displayed_text, get_stemmer
from paranorm.text.case import capitalize, fold
from paranorm.text.languages import base_language
from paranorm.text.profiles import profile

# Languages in which nothing agrees with a noun or verb that stands before it, but for pronouns in a later clause.
_LEFT_AGREEING_LANGUAGES = ("de", "nl")
_TOKEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*|[^\s\"“”„«»]")
# The endings of infinitives in Germanic, Romance and Slavic languages. Some nouns have them too.
_INFINITIVE_ENDINGS = {
    language: re.compile(f"(?:{endings})$")
    for languages, endings in {
        "de nl": "en|eln|ern",
        "ca es fr gl it pt": "[aei]r|re",
        "be pl ru uk": "ть|ться|ти|тися|чь|ć",
    }.items()
    for language in languages.split()
}
# Its branches need different forms in the same context.
_ICU_PLURAL = re.compile(r",\s*plural\s*,")
_JAPANESE_ENDING = re.compile("(?![をのがはにでとへもや]|から|まで)[\u3040-\u309f]")
_CONTEXT_WORDS = 2
_MAX_WORDS_AFTER = 4
_EDGE = ""


class AttestedContexts:
    def __init__(self, messages: Mapping[str, Sequence[Message]]) -> None:
        self._messages = messages
        self._get_occurrences = cache(self._index_occurrences)

    def _index_occurrences(self, lang: str) -> dict[str, list[tuple[list[str], int, Message]]]:
        """By stem: the tokens of each message of `lang` that has it, and its index in them."""
        occurrences, stem = defaultdict(list), get_stemmer(lang)
        for message in self._messages.get(lang, ()):
            tokens = _tokenize_message(message.unit.text)
            for index, token in enumerate(tokens):
                occurrences[stem(fold(token))].append((tokens, index, message))
        return occurrences

    def choose_form(
        self, message: Message, word: str, standard: str, source_term: str, token: SourceToken
    ) -> str | None:
        """Return the form of `standard` that is sure to fit in place of `word`, which translates `token`."""
        lang, is_base_form = message.lang, token.word == fold(source_term)
        if profile(lang).unspaced:
            return standard if self._is_replaceable_noun(message, word, standard) else None
        tokens = _tokenize_message(message.unit.text)
        if (
            tokens.count(word) != 1
            or _ICU_PLURAL.search(message.unit.text)
            or re.search(rf"{re.escape(word)}[(-]", message.unit.text)
        ):
            return None
        index = tokens.index(word)
        before, after = _get_words(tokens[:index]), _get_words(tokens[index + 1 :])
        is_left_agreeing = base_language(lang) in _LEFT_AGREEING_LANGUAGES
        is_free_after = not after or (is_left_agreeing and len(after) <= _MAX_WORDS_AFTER and "," not in tokens[index:])
        is_noun = word[0].isupper() and standard[0].isupper() if profile(lang).capitalized_nouns else token.is_noun
        if is_free_after and after and not before and profile(lang).capitalized_nouns:
            # The first word has a capital in any case, and may be an adjective.
            is_free_after = (len(after) == 1 and after[0].islower()) or self._is_noun(lang, word)
        form = None
        if is_base_form and not before and not after:
            # An English label may be a noun or a verb: Record is Aufnehmen on a button, and Aufnahme in a list.
            form = standard if _is_infinitive(word, lang) == _is_infinitive(standard, lang) else None
        elif is_base_form and not before and is_free_after and is_noun:
            form = standard
        elif is_base_form and not is_noun and fold(word[-2:]) == fold(standard[-2:]):
            # An infinitive for an infinitive: at the end of a German label, or at the start of another.
            is_last = not after and fold(before[-1]) not in profile(lang).function_words | {"te"}
            form = standard if (is_last if is_left_agreeing else not before and word[-1] in "rь") else None
        if not form and " " not in standard and len(after) <= _MAX_WORDS_AFTER:
            forms = self._find_forms(message, tokens, index, standard, token.word, is_free_after)
            form = forms.pop() if len(forms) == 1 else None
            # A verb or participle agrees with a word that may be far away, and its ending shows that.
            is_verb = not is_noun or _is_infinitive(word, lang) != _is_infinitive(form or "", lang)
            if form and is_verb and form[-1] != fold(word[-1]):
                return None
        if form and not before and not self._may_start_message(lang, form):
            return None
        if form and len(word) > 1 and word.isupper():
            return None  # an acronym, or the name of an argument
        if form and profile(lang).capitalized_nouns and standard[0].isupper():
            return capitalize(form) if word[0].isupper() else None
        return form and (
            capitalize(form)
            if word[0].isupper()
            else form[0].lower() + form[1:]
            if form.istitle() and not before
            else form
        )

    def is_attested(self, lang: str, text_before: str, standard: str) -> bool:
        """Return whether `standard` starts a clause, or the locale has it after the last words of `text_before`."""
        tokens, first_word = _tokenize_message(text_before), fold(standard.partition(" ")[0])
        if not tokens or not tokens[-1][0].isalpha():
            return True
        context = _get_left_context(tokens, len(tokens))
        return any(
            fold(own[index]) == first_word and _get_left_context(own, index) == context
            for own, index, _ in self._get_occurrences(lang).get(get_stemmer(lang)(first_word), ())
        )

    def _is_replaceable_noun(self, message: Message, word: str, standard: str) -> bool:
        """A noun does not inflect, and one character is mostly the stem of a verb. Hiragana other than a particle
        after `word` is its ending, which the locale must have after `standard` too: 整形する, 支払い.
        """
        if min(len(word), len(standard)) < 2 or re.search("[\u3040-\u309f]", standard):
            return False
        ending = _JAPANESE_ENDING.match(message.unit.text.partition(word)[2])
        return not ending or any(standard + ending[0] in each.unit.text for each in self._messages[message.lang])

    def _may_start_message(self, lang: str, word: str) -> bool:
        """A form that the locale has only after other words is inflected, or is the second half of a term."""
        occurrences = self._get_occurrences(lang).get(get_stemmer(lang)(fold(word)), ())
        is_first = [not _get_words(own[:index]) for own, index, _ in occurrences if fold(own[index]) == fold(word)]
        return not is_first or any(is_first)

    def _is_noun(self, lang: str, word: str) -> bool:
        """Return whether the locale has `word` with its capital after a lower-case word."""
        occurrences = self._get_occurrences(lang).get(get_stemmer(lang)(fold(word)), ())
        return any(index and own[index] == word and own[index - 1].islower() for own, index, _ in occurrences)

    def _find_forms(
        self, message: Message, tokens: list[str], index: int, standard: str, source_word: str, is_free_after: bool
    ) -> set[str]:
        """Return the forms that the locale has for the same source word, after the same words and before the same."""
        left, right = set(), set()
        pattern = re.compile(rf"\b{re.escape(source_word)}\b")
        for own, own_index, other in self._get_occurrences(message.lang).get(
            get_stemmer(message.lang)(fold(standard)), ()
        ):
            if other.unit.plural == message.unit.plural and pattern.search(fold(other.unit.source or "")):
                form = fold(own[own_index])
                if _get_left_context(own, own_index) == _get_left_context(tokens, index):
                    left.add(form)
                if is_free_after or _get_right_context(own, own_index) == _get_right_context(tokens, index):
                    right.add(form)
        return left & right


def _is_infinitive(word: str, lang: str) -> bool:
    endings = _INFINITIVE_ENDINGS.get(base_language(lang))
    return bool(endings and endings.search(fold(word)))


def _tokenize_message(text: str) -> list[str]:
    return _TOKEN.findall(get_displayed_text(text))


def _get_words(tokens: list[str]) -> list[str]:
    return [token for token in tokens if token[0].isalnum() or token == "\ufffc"]


def _get_left_context(tokens: list[str], index: int) -> list[str]:
    return [fold(token) for token in [_EDGE, *tokens[:index]][-_CONTEXT_WORDS:]]


def _get_right_context(tokens: list[str], index: int) -> list[str]:
    return list(map(fold, _get_words(tokens[index + 1 :])))
