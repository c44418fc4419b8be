"""CoNLL-U: tokenized and tagged sentences, perhaps with translations in comments such as text_en.

It is read as the tab-separated table that it is, in blocks: the conllu package takes several times as long.
"""

from collections.abc import Iterator

import numpy
import numpy.typing
import pyarrow
import pyarrow.compute as pc

from paranorm.corpus.lines import paragraph_arrays
from paranorm.corpus.reading import Batch, Reading, batch_of
from paranorm.corpus.sources import NoCorpusError, Source
from paranorm.corpus.tables import column
from paranorm.errors import ParanormError
from paranorm.text.boundaries import join_words
from paranorm.text.codes import language_of_code, matching

Numbers = numpy.typing.NDArray[numpy.int64]
# For each comment key, such as text or text_en, its value in each sentence.
Comments = dict[str, pyarrow.StringArray]

_ID, _FORM, _UPOS = 0, 1, 3
_NO_SPACE = "SpaceAfter=No"


def read(source: Source, lang: str, reading: Reading) -> Iterator[Batch]:
    others = reading.options.langs[1:]
    translated = False
    for sentences, comments in blocks(source, reading):
        texts = dict.fromkeys(others, pyarrow.nulls(len(sentences), "string"))
        for key, values in comments.items():
            for other in others:
                if (code := language_of_code(key.removeprefix("text_"))) and matching(other, [code]):
                    texts[other], translated = values, True
        yield {lang: sentences, **batch_of(texts)}
    if others and not translated:
        raise NoCorpusError(f"it has no text_{others[0]} comments: give a file for each language, or one language")


def blocks(source: Source, reading: Reading) -> Iterator[tuple[pyarrow.Table, Comments]]:
    marks_spaces = _NO_SPACE.encode() in source.head
    for lines in paragraph_arrays(source, reading.options.encoding):
        is_blank = pc.binary_length(lines).to_numpy() == 0
        is_comment = numpy.asarray(pc.starts_with(lines, "#"))
        is_token = ~is_blank & ~is_comment
        paragraph = numpy.cumsum(is_blank)
        wordless = lines.filter(is_comment & ~numpy.isin(paragraph, paragraph[is_token], kind="table"))
        reading.skipped["without words"] += pc.sum(pc.match_substring_regex(wordless, r"^#\s*text\s*=")).as_py() or 0
        if not is_token.any():
            continue
        tokens = lines.filter(is_token)
        forms, tags, kept = _words(tokens)
        sentences, starts = numpy.unique(paragraph[is_token][kept], return_index=True)
        offsets = pyarrow.array(numpy.append(starts, len(forms)), "int32")
        words, tags = (pc.binary_join(pyarrow.ListArray.from_arrays(offsets, one), " ") for one in (forms, tags))
        comments = _comments(lines.filter(is_comment), paragraph[is_comment], sentences)
        texts = comments.get("text", pyarrow.nulls(len(words), "string"))
        if texts.null_count:
            # Where the file marks no spaces at all, it cannot mean one before every full stop.
            marks_spaces = marks_spaces or pc.any(pc.match_substring(tokens, _NO_SPACE)).as_py()
            if marks_spaces:
                spelled = _spelled(tokens, paragraph[is_token], sentences)
            else:
                spelled = [join_words(sentence.split()) for sentence in words.to_pylist()]
            texts = pc.coalesce(texts, pyarrow.array(spelled, "string"))
        tags = pc.if_else(pc.match_substring_regex(tags, "[^_ ]"), tags, None)
        yield pyarrow.table({"text": texts, "words": words, "tags": tags}), comments


def _words(lines: pyarrow.StringArray) -> tuple[pyarrow.StringArray, pyarrow.StringArray, Numbers]:
    """The forms and tags of the words as they are written, and which lines they come from."""
    rows = pc.split_pattern(lines, "\t", max_splits=_UPOS + 1)
    ids, forms, tags = (pc.utf8_trim_whitespace(column(rows, at).fill_null("")) for at in (_ID, _FORM, _UPOS))
    keep = numpy.array(pc.ascii_is_decimal(ids))
    others = numpy.flatnonzero(~keep)
    is_valid = numpy.array(pc.and_(pc.not_equal(forms, ""), pc.not_equal(tags, "")))
    is_valid[others] &= numpy.asarray(pc.match_substring_regex(ids.take(others), r"^\d{1,6}[-.]\d{1,6}$"))
    if not is_valid.all():
        raise ParanormError(f"it is not valid CoNLL-U, at {lines[is_valid.argmin()].as_py()[:60]!r}")
    tag_lines = numpy.arange(len(lines))
    for at, label in zip(others.tolist(), ids.take(others).to_pylist(), strict=True):
        first, dash, last = label.partition("-")
        parts = forms[at + 1 : at + 2 + max(0, int(last) - int(first))].to_pylist() if dash else []
        # "do" and "n't" stay two words, but "du" does not become "de" and "le".
        if parts and "".join(parts) != forms[at].as_py():
            keep[at], keep[at + 1 : at + 1 + len(parts)], tag_lines[at] = True, False, at + 1
    kept = numpy.flatnonzero(keep)
    forms, tags = forms.take(kept), tags.take(tag_lines[kept])
    if pc.any(pc.match_substring(forms, " ")).as_py():  # "10 000" is two words, each with the tag
        forms = pc.replace_substring_regex(forms, " +", " ")
        repeated = pc.binary_repeat(pc.binary_join_element_wise(tags, " ", ""), pc.count_substring(forms, " "))
        tags = pc.binary_join_element_wise(repeated, tags, "")
    return forms, tags, kept


def _spelled(tokens: pyarrow.StringArray, paragraphs: Numbers, sentences: Numbers) -> list[str]:
    """Each sentence's tokens, with a space after each that does not say otherwise. A range stands for its words."""
    texts: dict[int, list[str]] = {number: [] for number in sentences.tolist()}
    covered = (0, 0)
    for line, paragraph in zip(tokens.to_pylist(), paragraphs.tolist(), strict=True):
        label, form, *_, misc = line.split("\t")
        first, _dash, last = label.strip().partition("-")
        if first.isdecimal() and (paragraph, int(first)) > covered and paragraph in texts:
            covered = paragraph, int(last or first)
            texts[paragraph].append(form if _NO_SPACE in misc.split("|") else f"{form} ")
    return list(map("".join, texts.values()))


def _comments(lines: pyarrow.StringArray, paragraphs: Numbers, sentences: Numbers) -> Comments:
    parts = pc.extract_regex(lines, r"^#\s*(?P<key>text(?:_[\w-]{2,7})?)\s*=")
    keys = pc.struct_field(parts, "key")
    values = column(pc.split_pattern(lines, "=", max_splits=1), 1)
    comments = {}
    for key in pc.unique(keys).drop_null().to_pylist():
        has_key = numpy.asarray(pc.equal(keys, key).fill_null(False))
        comments[key] = values.filter(has_key).take(pc.index_in(sentences, pyarrow.array(paragraphs[has_key])))
    return comments
