"""Give deviations their positions in a file, and build the edits of those that can be fixed."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from paranorm.check.changes import Change
from paranorm.check.findings import Check, ProjectFinding
from paranorm.check.revising import Fix, build_edits
from paranorm.formats.document import Document
from paranorm.formats.edits import NOT_PROSE, EditBuilder
from paranorm.formats.model import Item, Unit
from paranorm.formats.prose import Edit, Prose
from paranorm.terminology.learned import Deviation
from paranorm.terminology.project import Passage
from paranorm.text.boundaries import is_unspaced

# What identifies a unit or a piece of prose in another version of its file.
type Identity = tuple[str | None, str | None, str]

_WORD_CHARACTER = re.compile(r"[^\W_\u3040-\u9fff]")
_LEARNED = "only decided terms are fixed"
UNSURE_GRAMMAR = "the grammar around it may have to change"


class Located(NamedTuple):
    finding: ProjectFinding
    identity: Identity
    edits: Sequence[Edit] = ()


def list_identities(document: Document) -> set[Identity]:
    identities: set[Identity] = set()
    for item in document.read_items():
        if isinstance(item, Unit):
            identities |= {(item.key, item.context, text) for text in (item.text, item.source or "")}
        elif isinstance(item, Prose):
            identities.add((None, None, _get_plain_text(item.text)))
    return identities


class Locator:
    """Parses `document` once, with its spans. `keys` may limit that to the units that have findings."""

    def __init__(self, document: Document, keys: Container[str] | None = None) -> None:
        self._document = document
        self._items = list(document.read_items(keys=keys))
        self._spans: dict[tuple[str | None, Identity], tuple[Item, Prose]] = {}
        self._units: list[tuple[int, int, Unit, bool]] = []
        for item in self._items:
            if isinstance(item, Unit):
                for prose, text, is_source in ((item.prose, item.text, False), (item.source_prose, item.source, True)):
                    if prose and text:
                        self._spans[None if is_source else item.locale, (item.key, item.context, text)] = item, prose
                        self._units.append((prose.start, prose.stop, item, is_source))
        self._units.sort(key=lambda unit: unit[:2])

    def locate_deviations(self, deviations: Sequence[Deviation]) -> Iterator[Located]:
        """A deviation that a comment suppresses is dropped."""
        spans = [self._find_span(deviation) for deviation in deviations]
        needed = {id(span[0]) for span in spans if span}
        items = [item for item in self._items if id(item) in needed or not isinstance(item, Unit)]
        visible = {prose.start: prose for prose, _ in self._document.read_prose(items=items)}
        seen: Counter[tuple[int, str]] = Counter()
        for deviation, span in zip(deviations, spans, strict=True):
            subject = deviation.subject
            prose = visible.get(
                span[1].start if span else subject.offset if isinstance(subject, Passage) and not subject.unit else -1
            )
            if prose and _get_plain_text(prose.text):
                matches = _find_wording(prose.text, deviation.wording)
                is_suppressed = not matches and span and _find_wording(span[1].text, deviation.wording)
                occurrence = seen[prose.start, deviation.wording]
                seen[prose.start, deviation.wording] += deviation.check is Check.WORDING_VARIANT
                if not is_suppressed and (occurrence < len(matches) or (subject.unit and not occurrence)):
                    yield self._build_finding(deviation, prose, matches[occurrence] if matches else None)

    def describe_rule_finding(self, fix: Fix) -> Located:
        document, finding = self._document, fix.finding
        offset = document.lines.starts[finding.line - 1] + finding.column - 1
        index = bisect_right(self._units, offset, key=lambda unit: unit[0]) - 1
        lang, key, source = document.path_locale and document.path_locale.locale, None, None
        if index >= 0 and offset < self._units[index][1]:
            _, _, unit, is_source = self._units[index]
            lang = (unit.source_locale or "en") if is_source else unit.locale or lang
            key, source, text = unit.key, unit.source, (unit.source or "") if is_source else unit.text
            identity: Identity = unit.key, unit.context, text
        else:
            around = (item for item in self._items if isinstance(item, Prose) and item.start <= offset < item.stop)
            text = next((_get_plain_text(prose.text) for prose in around), finding.wording)
            identity = None, None, text
        remark = f" (not rewritten: {finding.kept})" if finding.kept else ""
        evidence = f'"{finding.wording}"; rule {finding.rule_id} has "{finding.standard}"{remark}'
        details = (lang, key, source, text, None, 1.0, evidence)
        return Located(
            ProjectFinding(*finding, Check.RULE, "warning" if finding.kept else "error", *details), identity, fix.edits
        )

    def _find_span(self, deviation: Deviation) -> tuple[Item, Prose] | None:
        if not (unit := deviation.subject.unit):
            return None
        identity = unit.key, unit.context, unit.text
        return self._spans.get((unit.locale, identity)) or self._spans.get((None, identity))

    def _build_finding(self, deviation: Deviation, prose: Prose, span: tuple[int, int] | None) -> Located:
        document, subject, unit = self._document, deviation.subject, deviation.subject.unit
        start, stop = span or (0, len(prose.text))
        first, last = map(document.lines.get_position, EditBuilder(document.source, prose).get_source_span(start, stop))
        is_decided = deviation.check is Check.GLOSSARY
        kept: str | None = UNSURE_GRAMMAR if is_decided else _LEARNED
        edits: Sequence[Edit] = ()
        if span and deviation.replacement and prose.text[start:stop] == deviation.wording:
            [(kept, edits)] = build_edits(document, prose, [Change(start, stop, deviation.replacement, [])], [None])
        text = unit.text if unit else _get_plain_text(prose.text)
        finding = ProjectFinding(
            *(
                document.name,
                *first,
                *last,
                deviation.wording or text,
                deviation.replacement or deviation.standard,
                None,
                kept,
            ),
            check=deviation.check,
            severity="error" if is_decided else "warning",
            lang=subject.lang,
            key=unit.key if unit else None,
            source=(unit.source or unit.text) if unit else None,
            text=text,
            source_term=deviation.source_term,
            confidence=deviation.confidence,
            evidence=deviation.evidence,
        )
        return Located(finding, (unit.key, unit.context, text) if unit else (None, None, text), edits)


def _get_plain_text(text: str) -> str:
    return NOT_PROSE.sub("…", text).strip("… ")


def _find_wording(text: str, wording: str) -> list[tuple[int, int]]:
    """An accelerator mark may stand within the wording. Its own case is preferred."""
    if not wording:
        return []
    is_word = not is_unspaced(wording[0])
    for pattern in _build_patterns(wording, has_marks=any(mark in text for mark in "&_~")):
        spans = [match.span() for match in re.finditer(pattern, text)]
        spans = [
            (start, stop)
            for start, stop in spans
            if not (is_word and _WORD_CHARACTER.search(text[max(0, start - 1) : start] + text[stop : stop + 1]))
        ]
        if spans:
            return spans
    return []


def _build_patterns(wording: str, *, has_marks: bool) -> tuple[str, str]:
    pattern = ("[&_~]?" if has_marks else "").join(map(re.escape, wording))
    return pattern, f"(?i){pattern}"
