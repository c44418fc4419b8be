"""Check translations against the terms that a user has fixed, admitted or forbidden."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

from paranorm.check.findings import Check
from paranorm.filter.decisions.file import Decision
from paranorm.store.relations import Builder
from paranorm.terminology.agreement import AttestedContexts
from paranorm.terminology.learned import Deviation
from paranorm.terminology.project import Message, Project
from paranorm.terminology.words import SourceToken, find_phrase, get_displayed_text, get_stemmer, tokenize_sources
from paranorm.text.case import fold
from paranorm.text.codes import matching

_LINKED_WORDS = (
    "SELECT lang, unit_index, term, word, is_whole FROM certain_words WHERE term IN (SELECT unnest(?::VARCHAR[]))"
)


@dataclass
class Entry:
    """The decisions on one source term in one locale. Of two `term` lines, the later wins."""

    source_term: str
    standard: str | None = None
    allowed: list[str] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)


class Glossary:
    def __init__(self, decisions: Iterable[Decision], project: Project) -> None:
        self._project = project
        self._tokenize = cache(self._tokenize_text)
        langs = set(project.messages)
        self._entries: defaultdict[str, dict[tuple[str, ...], Entry]] = defaultdict(dict)
        for action, source_term, translation, decided_lang in decisions:
            terms = self._get_terms(source_term or "")
            for lang in matching(decided_lang or "", langs) if terms and translation else ():
                entry = self._entries[lang].setdefault(terms, Entry(source_term or ""))
                if action == "term":
                    entry.standard = translation
                else:
                    (entry.allowed if action == "allow" else entry.forbidden).append(translation or "")

    @property
    def has_entries(self) -> bool:
        return bool(self._entries)

    def is_decided(self, deviation: Deviation) -> bool:
        """Return whether a decision replaces this learned finding, or admits its wording."""
        entries = self._entries.get(deviation.subject.lang)
        if not entries or not isinstance(deviation.subject, Message):
            return False
        is_term = deviation.check is Check.INCONSISTENT_TERM
        term, wording = self._get_terms(deviation.source_term or ""), deviation.wording or deviation.subject.unit.text
        return any(
            (entry.standard and (is_term or find_phrase(wording, entry.standard, deviation.subject.lang)))
            or any(find_phrase(wording, each, deviation.subject.lang) for each in (*entry.allowed, *entry.forbidden))
            for terms, entry, _ in self._match_entries(deviation.subject)
            if not is_term or set(term) <= set(terms)
        )

    def find_violations(
        self, builder: Builder, langs: Iterable[str], contexts: AttestedContexts
    ) -> Iterator[Deviation]:
        langs = self._entries.keys() & set(langs)
        if not langs:
            return
        terms = sorted({term for lang in langs for entry_terms in self._entries[lang] for term in entry_terms})
        rows = builder.connection.execute(_LINKED_WORDS, [terms]).fetchall()
        linked = {(lang, index, term): rest for lang, index, term, *rest in rows}
        for index, message in chain.from_iterable(enumerate(self._project.messages[lang]) for lang in sorted(langs)):
            for entry_terms, entry, tokens in self._match_entries(message):
                links = [linked[key] for term in entry_terms if (key := (message.lang, index, term)) in linked]
                if deviation := _check_entry(message, entry, links):
                    is_single_word = len(entry_terms) == 1 and " " not in deviation.wording
                    if entry.standard and is_single_word and _is_whole_word(deviation, entry, links):
                        form = contexts.choose_form(
                            message, deviation.wording, entry.standard, entry.source_term, tokens[0]
                        )
                        deviation = deviation._replace(replacement=form)
                    yield deviation

    def _get_terms(self, text: str) -> tuple[str, ...]:
        return tuple(token.term for token in self._tokenize(text))

    def _tokenize_text(self, text: str) -> Sequence[SourceToken]:
        return next(tokenize_sources([get_displayed_text(text)], self._project.source_lang))

    def _match_entries(self, message: Message) -> Iterator[tuple[tuple[str, ...], Entry, Sequence[SourceToken]]]:
        """Yield the entries whose term is in the message's source. The longest match at a position hides the others."""
        entries, tokens = self._entries[message.lang], self._tokenize(message.unit.source or "")
        terms, start, seen = [token.term for token in tokens], 0, set()
        while start < len(terms):
            stop = next(
                (stop for stop in range(min(len(terms), start + 8), start, -1) if tuple(terms[start:stop]) in entries),
                None,
            )
            if stop and (key := tuple(terms[start:stop])) not in seen:
                seen.add(key)
                yield key, entries[key], tokens[start:stop]
            start = stop or start + 1


def _is_whole_word(deviation: Deviation, entry: Entry, links: list[list[str]]) -> bool:
    """Return whether the marked word renders the term and nothing else, unlike a compound that contains it."""
    lang, word = deviation.subject.lang, deviation.wording
    if forbidden := [each for each in entry.forbidden if word and find_phrase(word, each, lang)]:
        stem = get_stemmer(lang)
        is_split = any(linked_word == word and not is_whole for linked_word, is_whole in links)
        return not is_split and any(stem(fold(each)) == stem(fold(word)) for each in forbidden)
    return any(linked_word == word and is_whole for linked_word, is_whole in links)


def _check_entry(message: Message, entry: Entry, links: list[list[str]]) -> Deviation | None:
    text, standard = get_displayed_text(message.unit.text), entry.standard or ""
    remedy = f'the glossary has "{standard}"'
    accepted = [each for each in (standard, *entry.allowed) if each]
    for forbidden in entry.forbidden:
        word = find_phrase(text, forbidden, message.lang)
        # The forbidden word may be a part of an accepted phrase.
        if word and not any(word in (find_phrase(text, each, message.lang) or "") for each in accepted):
            evidence = f'"{word}" for "{entry.source_term}" is forbidden' + f"; {remedy}" * bool(standard)
            return Deviation(message, Check.GLOSSARY, word, standard, evidence, 1.0, entry.source_term)
    if not standard or any(find_phrase(text, each, message.lang) for each in accepted):
        return None
    word = links[-1][0] if links else ""
    evidence = (
        f'"{word}" for "{entry.source_term}"; {remedy}'
        if word
        else f'no "{standard}" for "{entry.source_term}", which the glossary has'
    )
    return Deviation(message, Check.GLOSSARY, word, standard, evidence, 1.0, entry.source_term)
