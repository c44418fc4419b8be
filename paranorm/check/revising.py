"""Check and fix a document."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import batched
from typing import NamedTuple

from paranorm.check.changes import Change, changes
from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.filter.matching.settling import Rewrite
from paranorm.filter.multilingual import NormalizerSet
from paranorm.filter.normalizer import Normalizer
from paranorm.filter.streams.batches import normalize_all
from paranorm.formats.document import Document, read_document
from paranorm.formats.edits import NOT_PROSE, EditBuilder, UnmappableEditError, apply_edits
from paranorm.formats.prose import Edit, Prose, is_same_language
from paranorm.formats.verification import find_breaking_edits

REPORT_ONLY_REASON = "the rule is report-only"

_BATCH = 5000


class Finding(NamedTuple):
    """A wording that is not the standard. If it is only reported, `kept` says why. The end is just past it."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    wording: str
    standard: str
    rule_id: str
    kept: str | None


class Revision(NamedTuple):
    """A document's new text, and what was found in the old."""

    text: str
    findings: list[Finding]


class Fix(NamedTuple):
    """A finding, and the edits of the source that resolve it. One that is only reported has none."""

    finding: Finding
    edits: list[Edit]


class Revised(NamedTuple):
    """The new text of one piece of prose, the rewrites that made it, and their findings and edits."""

    text: str
    rewrites: list[Rewrite]
    fixes: list[Fix]


# Takes a piece of prose, the language of its rules and a change. Returns a reason not to make the change, or None.
type Veto = Callable[[Prose, str | None, Change], str | None]


def check_file(path: StrPath, normalizer: Normalizer, *, format: str | None = None) -> list[Finding]:
    """Where the file departs from the standard wording. Without `format`, its name tells that."""
    return revise(read_document(path, format), NormalizerSet(normalizer)).findings


def fix_file(path: StrPath, normalizer: Normalizer, *, format: str | None = None) -> list[Finding]:
    """Rewrite the file in place, if anything in it changes. The findings are placed in the file as it was."""
    document = read_document(path, format)
    text, findings = revise(document, NormalizerSet(normalizer))
    if text != document.source:
        document.save(text)
    return findings


def revise_text(text: str, normalizer: Normalizer, *, format: str) -> Revision:
    """Check and fix a document that is in memory."""
    source = text.removeprefix("\ufeff")
    revised, findings = revise(Document(source, format), NormalizerSet(normalizer))
    return Revision(text[: len(text) - len(source)] + revised, findings)


def revise(document: Document, normalizers: NormalizerSet) -> Revision:
    fixes = sorted(find_fixes(document, normalizers), key=lambda fix: fix.finding[:3])
    edits = sorted(edit for fix in fixes for edit in fix.edits)
    return Revision(apply_edits(document.source, edits), [fix.finding for fix in fixes])


def find_fixes(document: Document, normalizers: NormalizerSet, veto: Veto | None = None) -> Iterator[Fix]:
    for batch in batched(select_prose(document, normalizers), _BATCH, strict=False):
        findings_by_start: dict[int, list[Finding]] = {}
        for prose, normalizer, result in _normalize_batch(document, batch):
            if result != prose.text:
                fixes = revise_prose(document, prose, normalizer, veto).fixes
                findings_by_start[prose.start] = [fix.finding for fix in fixes]
                yield from fixes
        report_batch = [(prose, each.report_normalizer) for prose, each in batch if each.report_normalizer]
        for prose, normalizer, result in _normalize_batch(document, report_batch):
            for finding, _ in revise_prose(document, prose, normalizer).fixes if result != prose.text else ():
                if not any(_contains_span(other, finding) for other in findings_by_start.get(prose.start, ())):
                    yield Fix(finding._replace(kept=REPORT_ONLY_REASON), [])


def _contains_span(outer: Finding, inner: Finding) -> bool:
    starts_before = (outer.line, outer.column) <= (inner.line, inner.column)
    return starts_before and (inner.end_line, inner.end_column) <= (outer.end_line, outer.end_column)


def select_prose(document: Document, normalizers: NormalizerSet) -> Iterator[tuple[Prose, Normalizer]]:
    """Yield each stretch that a normalizer applies to. Rules with no language apply to the document's first one."""
    first_lang = None
    for prose, lang in document.read_prose(normalizers.lang):
        normalizer = normalizers.select_normalizer(lang)
        if lang and normalizers.has_rules_without_language:
            first_lang = first_lang or lang
            if lang != first_lang and not is_same_language(first_lang, lang):
                if document.is_bilingual:
                    raise ParanormError(
                        f"{document.name} has {first_lang} and {lang}: name the rules' language with --lang"
                    )
                normalizer = None
        if normalizer:
            document.has_checked_text = True
            yield prose, normalizer
        else:
            document.has_skipped_text = True


def normalized(
    document: Document, normalizers: NormalizerSet, *, as_keys: bool = False
) -> Iterator[tuple[Prose, Normalizer, str]]:
    """Yield each selected stretch, its normalizer, and its normalized text or its key."""
    for batch in batched(select_prose(document, normalizers), _BATCH, strict=False):
        yield from _normalize_batch(document, batch, as_keys=as_keys)


def _normalize_batch(
    document: Document, batch: Sequence[tuple[Prose, Normalizer]], *, as_keys: bool = False
) -> Iterator[tuple[Prose, Normalizer, str]]:
    results = {}
    for normalizer in {normalizer for _, normalizer in batch}:
        convert: Callable[[list[str]], list[str]] = normalizer.keys if as_keys else normalizer.normalize_all
        if not (document.format.has_whole_texts or as_keys):
            convert = partial(normalize_all, normalizer)
        results[normalizer] = iter(convert([prose.text for prose, own in batch if own is normalizer]))
    return ((prose, normalizer, next(results[normalizer])) for prose, normalizer in batch)


def revise_prose(document: Document, prose: Prose, normalizer: Normalizer, veto: Veto | None = None) -> Revised:
    explanation = normalizer.explain(prose.text, whole=document.format.has_whole_texts)
    proposed = [change for change in changes(explanation) if prose.text[change.start : change.stop] != change.new]
    vetoes = [veto(prose, normalizer.rule_set.lang, change) if veto else None for change in proposed]
    builder = EditBuilder(document.source, prose, document.encode_for_file)
    made: list[Edit] = []
    rewrites: list[Rewrite] = []
    fixes = []
    outcomes = build_edits(document, prose, proposed, vetoes)
    for (start, stop, new, steps), (reason, edits) in zip(proposed, outcomes, strict=True):
        if not reason:
            made.append((start, stop, new))
            rewrites += steps
        first, last = map(document.lines.get_position, builder.get_source_span(start, max(stop, start + 1)))
        old = _replace_opaque(prose.text[start:stop])
        fixes.append(
            Fix(Finding(document.name, *first, *last, old, _replace_opaque(new), steps[0].rule.rule_id, reason), edits)
        )
    text = apply_edits(prose.text, made)
    if prose.style.requote and made:  # one edit replaces the whole line or field
        next(fix for fix in fixes if not fix.finding.kept).edits.append(build_requote_edit(document, prose, text))
    return Revised(text, sorted(rewrites, key=lambda rewrite: rewrite.step), fixes)


def build_edits(
    document: Document, prose: Prose, proposed: Sequence[Change], vetoes: Sequence[str | None]
) -> list[tuple[str | None, list[Edit]]]:
    """Return for each change why it is not made, or None, and its edits of the source."""
    builder = EditBuilder(document.source, prose, document.encode_for_file)
    reasons: list[str | None] = []
    edit_groups = []
    for (start, stop, new, _), veto in zip(proposed, vetoes, strict=True):
        edit_count, reason = len(builder.edits), prose.style.read_only_reason or veto
        try:
            if not reason and prose.style.requote:
                builder.escape_text(new)
            elif not reason:
                builder.add_change(start, stop, new)
        except UnmappableEditError as error:
            reason = str(error)
        reasons.append(reason)
        edit_groups.append(builder.edits[edit_count:])
    if builder.edits and prose.style.get_signature:
        for index in find_breaking_edits(document.source, prose, edit_groups, prose.style.get_signature):
            reasons[index], edit_groups[index] = "it would change the markup", []
    return list(zip(reasons, edit_groups, strict=True))


def build_requote_edit(document: Document, prose: Prose, text: str) -> Edit:
    """The edit that gives a line or a field a new text as a whole."""
    assert prose.style.requote
    return prose.start, prose.stop, prose.style.requote(document.source[prose.start : prose.stop], prose.text, text)


def _replace_opaque(text: str) -> str:
    return NOT_PROSE.sub("…", text)
