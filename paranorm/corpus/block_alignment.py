"""Pair the blocks of a document with those of its translation, by the structure that translating leaves unchanged."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from rapidfuzz.distance import Indel

from paranorm.formats.document import Document
from paranorm.formats.html import HEADING
from paranorm.formats.markdown_reader import LINK_LABEL
from paranorm.formats.prose import OPAQUE, Prose

_OPAQUE_RUN = re.compile(f"{OPAQUE}(?: ?{OPAQUE})*")
_LETTER = re.compile(r"[^\W\d_]")
_LINE_MARKER = re.compile(r"[ \t>]*(?:#+|[-*+](?= )|\d+[.)](?= )|\|)?")
# A translation gives an admonition a title where the original has the default one.
_DIRECTIVE_LINE = re.compile(r"[ \t>]*(?:///|!!!|\?\?\?|:::|===)")
_CODE_SPAN = re.compile(r"`+([^`\n]+)`+")
_HEADING_ID = re.compile(r"\{[ /*]*#([\w-]+)")
_LINK = re.compile(r"\]\(|<a\s")
_NUMBER = re.compile(r"\d+")
_MAX_LINE_CONTEXT = 200
# A section is paired block by block only if this share of its blocks is consistent.
_MIN_CONSISTENT_SHARE = 0.75
# How far the length ratio of a pair may be from the document's median. Short texts get a few characters of slack.
_MAX_LENGTH_FACTOR = 1.6
_LENGTH_SLACK = 12


class Block(NamedTuple):
    text: str
    is_heading: bool
    # The mark that starts its line: a heading's level, a list item, a table row or a quotation.
    marker: str
    # What a translation keeps: a heading's id, code spans, numbers and the number of links.
    invariants: tuple[object, ...]


def read_blocks(document: Document) -> list[Block]:
    """Link labels and the read-only parts of a paragraph come as further prose within it, and are no blocks."""
    blocks, source, block_stop = [], document.source, 0
    items = (item for item in document.read_items() if isinstance(item, Prose) and _LETTER.search(item.text))
    for prose in sorted(items, key=lambda item: (item.start, bool(item.style.read_only_reason), -item.stop)):
        if prose.start >= block_stop and prose.style.read_only_reason != LINK_LABEL:
            block_stop = prose.stop
            lower = max(0, prose.start - _MAX_LINE_CONTEXT)
            line_start = source.rfind("\n", lower, prose.start) + 1 or lower
            if _DIRECTIVE_LINE.match(source, line_start):
                continue
            marker = _LINE_MARKER.match(source, line_start)
            is_heading = prose.style.read_only_reason == HEADING
            raw = source[prose.start : prose.stop]
            heading_id = is_heading and _HEADING_ID.search(
                source[prose.start : prose.stop + _MAX_LINE_CONTEXT].partition("\n")[0]
            )
            text = _OPAQUE_RUN.sub(OPAQUE, prose.text).strip()
            text = text.removesuffix(OPAQUE).rstrip() if heading_id and raw.endswith("}") else text
            invariants = (
                heading_id[1] if heading_id else "",
                tuple(sorted(set(_CODE_SPAN.findall(raw)))),
                tuple(sorted(_NUMBER.findall(text))),
                len(_LINK.findall(raw)),
            )
            blocks.append(
                Block(
                    text,
                    is_heading,
                    re.sub(r"[-*+]", "*", _NUMBER.sub("1", marker[0].strip() if marker else "")),
                    invariants,
                )
            )
    return blocks


def align_blocks(originals: Sequence[Block], translations: Sequence[Block]) -> dict[int, str]:
    """Return the translation of each block of `originals`, by index, where the structure leaves no doubt."""
    sections = [
        (left, right)
        for left, right in _align_sections(originals, translations)
        if [originals[index].marker for index in left] == [translations[index].marker for index in right]
    ]
    pairs = [(originals[a], translations[b]) for left, right in sections for a, b in zip(left, right, strict=True)]
    if not pairs:
        return {}
    ratio = median(len(translation.text) / len(original.text) for original, translation in pairs)
    aligned: dict[int, str] = {}
    for left, right in sections:
        consistent = {
            a: translations[b].text
            for a, b in zip(left, right, strict=True)
            if _is_consistent(originals[a], translations[b], ratio)
        }
        if len(consistent) >= _MIN_CONSISTENT_SHARE * len(left):
            aligned |= consistent
    return aligned


def _is_consistent(original: Block, translation: Block, ratio: float) -> bool:
    expected, actual = len(original.text) * ratio + _LENGTH_SLACK, len(translation.text) + _LENGTH_SLACK
    is_similar_length = expected / _MAX_LENGTH_FACTOR <= actual <= expected * _MAX_LENGTH_FACTOR
    return is_similar_length and original.invariants == translation.invariants


def _align_sections(originals: Sequence[Block], translations: Sequence[Block]) -> Iterator[tuple[range, range]]:
    """Where the outlines differ, only sections with a heading that is unique in both documents are paired."""
    sections = [_split_sections(blocks) for blocks in (originals, translations)]
    left, right = (
        [
            (blocks[each.start].marker, blocks[each.start].invariants) if blocks[each.start].is_heading else None
            for each in own
        ]
        for blocks, own in zip((originals, translations), sections, strict=True)
    )
    counts = Counter(left + right)
    for operation in Indel.opcodes(left, right):
        if operation.tag == "equal":
            for offset in range(operation.src_end - operation.src_start):
                heading = left[operation.src_start + offset]
                if left == right or (counts[heading] == 2 and (heading is None or any(heading[1]))):
                    yield sections[0][operation.src_start + offset], sections[1][operation.dest_start + offset]


def _split_sections(blocks: Sequence[Block]) -> list[range]:
    starts = [index for index, block in enumerate(blocks) if block.is_heading or not index]
    return list(map(range, starts, [*starts[1:], len(blocks)], strict=False))
