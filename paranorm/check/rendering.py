"""What the filter writes for a block when it is asked for more than the plain text."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from paranorm.check.differences import diff_header, diff_lines
from paranorm.check.fields import missing_field
from paranorm.check.inputs import Block
from paranorm.check.revising import build_requote_edit, normalized, revise_prose
from paranorm.filter.matching.settling import Rewrite
from paranorm.filter.multilingual import NormalizerSet
from paranorm.filter.streams.blocks import decode, encode
from paranorm.filter.streams.tally import Tally
from paranorm.formats.document import Document, decode_document
from paranorm.formats.edits import apply_edits
from paranorm.formats.prose import Edit

_to_json = json.JSONEncoder(ensure_ascii=False).encode


class Rendered(NamedTuple):
    data: bytes
    name: str
    has_records: bool
    tally: Tally


class Renderer(NamedTuple):
    normalizers: NormalizerSet
    key: bool = False
    explain: bool = False
    diff: bool = False
    colour: bool = False
    stats: bool = False

    def __call__(self, block: Block) -> Rendered:
        tally = Tally()
        document = _document(block)
        if document is None:
            return Rendered(b"" if self.diff or self.explain else block.data, block.name, False, tally)
        edits: list[Edit] = []
        records = []
        needs_rewrites = self.stats or self.explain
        for prose, normalizer, result in normalized(document, self.normalizers, as_keys=self.key):
            tally.values += 1
            rewrites: list[Rewrite] = []
            if result != prose.text:
                if needs_rewrites or not prose.style.requote:
                    result, rewrites, fixes = revise_prose(document, prose, normalizer)
                    tally.count(rewrites)
                    edits += [edit for fix in fixes for edit in fix.edits]
                else:
                    edits.append(build_requote_edit(document, prose, result))
            if self.explain:
                records.append(_record(document.lines.get_position(prose.start)[0], prose.text, result, rewrites))
        if self.explain:
            data = "".join(records).encode("utf-8", "backslashreplace")
        else:
            data = self._written(block, document, apply_edits(document.source, sorted(edits)))
        has_records = not isinstance(block.layout, str) and not document.source.isspace()
        return Rendered(data, block.name, has_records, tally)

    def _written(self, block: Block, document: Document, after: str) -> bytes:
        if self.diff:
            return document_diff(document, after, block.first_line, colour=self.colour)
        return document.encoding.encode(after + "\n" if block.end_line and after[-1:] not in ("", "\n") else after)

    def gather(self, rendered: Iterable[Rendered], total: Tally) -> Iterator[bytes]:
        """The output of the blocks in order, with their tallies added to `total`."""
        for name, parts in groupby(rendered, attrgetter("name")):
            header = encode(diff_header(name)) if self.diff else b""
            values_before, has_records = total.values, False
            for part in parts:
                total.add(part.tally)
                has_records |= part.has_records
                if part.data:
                    yield header + part.data
                    header = b""
            if has_records and total.values == values_before:
                raise missing_field(name)


def document_diff(document: Document, after: str, first_line: int = 1, *, colour: bool) -> bytes:
    """In the file's own bytes, for patch. UTF-16 is beyond patch, and is shown as text."""
    texts = [document.source, after]
    old, new = texts if document.encoding.is_wide else [decode(document.encoding.encode(text)) for text in texts]
    return encode(diff_lines(old, new, first_line, colour=colour))


def _document(block: Block) -> Document | None:
    if block.layout is None:
        return None
    if isinstance(block.layout, str) and block.layout != "text":
        return decode_document(block.data, block.layout, block.name)
    format = block.layout if isinstance(block.layout, str) else block.layout.format()
    return Document(decode(block.data), format, block.name, first_line=block.first_line, is_stream=True)


def _record(line: int, before: str, after: str, rewrites: list[Rewrite]) -> str:
    steps = [
        {
            "rule_id": rewrite.rule.rule_id,
            "start": rewrite.start,
            "end": rewrite.end,
            "before": rewrite.before,
            "after": rewrite.after,
            "step": rewrite.step,
            "confidence": rewrite.rule.confidence,
        }
        for rewrite in rewrites
    ]
    return _to_json({"line": line, "input": before, "output": after, "rewrites": steps}) + "\n"
