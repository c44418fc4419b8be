"""The checks that need no decision: each reads a relation of sql/tasks, and describes its rows."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, cast

from rapidfuzz.distance import Indel

from paranorm.check.findings import Check
from paranorm.counts import counted
from paranorm.store.relations import Builder
from paranorm.store.rows import records
from paranorm.terminology.project import Message, Passage, Project
from paranorm.terminology.words import get_displayed_text, tokenize_sources
from paranorm.text.case import capitalize, fold

_QUOTED_CHARACTERS = 60


class Deviation(NamedTuple):
    """A finding that has no position yet. An empty `wording` stands for the whole text."""

    subject: Message | Passage
    check: Check
    wording: str
    standard: str
    evidence: str
    confidence: float
    source_term: str | None = None
    # What may replace `wording` without breaking the grammar.
    replacement: str | None = None

    def get_identity(self) -> tuple[object, ...]:
        """Return all that the finding depends on, besides the content of its file."""
        subject, unit = self.subject, self.subject.unit
        position = (
            (unit.key, unit.context, unit.source, unit.text, unit.locale) if unit else cast(Passage, subject).offset
        )
        return subject.lang, position, *self[1:]


def find_inconsistent_terms(builder: Builder, project: Project) -> Iterator[Deviation]:
    builder.append_rows("feature_values", "term_features")
    builder.build("inconsistent_terms")
    for row in records(builder.connection, "FROM inconsistent_terms ORDER BY lang, unit_index, word_index"):
        term, usual = row["source_term"], row["usual_word"]
        evidence = f'"{row["word"]}" for "{term}"; {row["usual_count"]} of {row["use_count"]} messages have "{usual}"'
        yield Deviation(
            project.messages[row["lang"]][row["unit_index"]],
            Check.INCONSISTENT_TERM,
            row["word"],
            usual,
            evidence,
            row["confidence"],
            term,
        )


def find_inconsistent_translations(builder: Builder, project: Project) -> Iterator[Deviation]:
    builder.build("inconsistent_translations")
    for row in records(builder.connection, "FROM inconsistent_translations ORDER BY lang, unit_index"):
        message, other = (project.messages[row["lang"]][row[name]] for name in ("unit_index", "other_unit_index"))
        wording, standard = _find_difference(message.unit.text, other.unit.text)
        share = f"{row['usual_count']} of {row['use_count']} messages {'has' if row['usual_count'] == 1 else 'have'}"
        evidence = (
            f"{_quote_text(message.unit.text)} for {_quote_text(message.unit.source or '')}; "
            f"{share} {_quote_text(other.unit.text)}"
        )
        yield Deviation(
            message, Check.INCONSISTENT_TRANSLATION, wording, standard, evidence, row["confidence"], message.unit.source
        )


def find_reused_translations(builder: Builder, project: Project) -> Iterator[Deviation]:
    builder.build("reused_translations")
    for row in records(builder.connection, "FROM reused_translations ORDER BY lang, unit_index"):
        message, other = (project.messages[row["lang"]][row[name]] for name in ("unit_index", "other_unit_index"))
        sources = f"{_quote_text(message.unit.source or '')} and for {_quote_text(other.unit.source or '')}"
        others = counted(row["locale_count"], "other locale keeps", "other locales keep")
        evidence = f"{_quote_text(message.unit.text)} for {sources}; {others} them apart"
        yield Deviation(message, Check.REUSED_TRANSLATION, "", "", evidence, row["confidence"], message.unit.source)


def find_wording_variants(builder: Builder, project: Project, langs: Collection[str]) -> Iterator[Deviation]:
    for row in records(builder.connection, "FROM spelling_variations ORDER BY ALL"):
        phrase, standard = row["phrase"], _match_case(row["standard"], row["phrase"])
        evidence = f'"{phrase}"; {row["usual_count"]} of {row["use_count"]} uses have "{standard}"'
        yield Deviation(
            project.subjects[row["lang"]][row["passage_index"]],
            Check.WORDING_VARIANT,
            phrase,
            standard,
            evidence,
            row["confidence"],
            row["usual"],
        )
    passages = [each for each in project.passages if each.unit and each.lang in langs]
    yield from _find_source_synonyms(builder, passages, project.source_lang)


def _find_source_synonyms(builder: Builder, passages: Sequence[Passage], source_lang: str) -> Iterator[Deviation]:
    builder.build("source_synonyms")
    synonyms = defaultdict(list)
    for row in records(builder.connection, "FROM source_synonyms ORDER BY confidence DESC, standard"):
        synonyms[row["term"]].append(row)
    # Tagging is slow, and a stemmer changes at most the last letter of the stem that it keeps.
    prefixes = [term[:-1] for term in synonyms]
    passages = [
        each
        for each in passages
        if each.lang.startswith(source_lang) and any(map(fold(each.text).__contains__, prefixes))
    ]
    texts = (get_displayed_text(passage.text) for passage in passages)
    for passage, tokens in zip(passages, tokenize_sources(texts, source_lang), strict=True):
        for token in tokens:
            for row in synonyms.get(token.term, [])[: token.is_noun]:
                share = f"{row['shared_count']} of {row['locale_count']} locales"
                evidence = (
                    f'"{token.word}"; the project mostly has "{row["standard"]}", and {share} translate both alike'
                )
                yield Deviation(
                    passage,
                    Check.WORDING_VARIANT,
                    token.word,
                    row["standard"],
                    evidence,
                    row["confidence"],
                    row["standard"],
                )


def _quote_text(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= _QUOTED_CHARACTERS else f'"{text[: _QUOTED_CHARACTERS - 1]}…"'


def _match_case(standard: str, phrase: str) -> str:
    return capitalize(standard) if phrase[0].isupper() else standard[0].lower() + standard[1:]


def _find_difference(text: str, other: str) -> tuple[str, str]:
    """Return the differing words of both texts, or "" and `other` if one text only adds words."""
    words, other_words = text.split(" "), other.split(" ")
    changes = [
        each
        for each in Indel.opcodes([word.lower() for word in words], [word.lower() for word in other_words])
        if each.tag != "equal"
    ]
    if not changes:
        return "", other
    wording = " ".join(words[changes[0].src_start : changes[-1].src_end])
    standard = " ".join(other_words[changes[0].dest_start : changes[-1].dest_end])
    return (wording, standard) if wording and standard else ("", other)
