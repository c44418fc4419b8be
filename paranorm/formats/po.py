"""gettext catalogs. Translations are rewritten; a msgid is only reported."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import TYPE_CHECKING, cast

from paranorm.errors import ParanormError
from paranorm.files import MAX_LINE_BYTES
from paranorm.formats import po_syntax
from paranorm.formats.locales import parse_locale
from paranorm.formats.model import Format, FormatError, Hints, Item, State, Suggestion, Syntax, Unit
from paranorm.formats.po_syntax import Entry, Message, PoError
from paranorm.formats.prose import OPAQUE, Comment, Edit, Part, Prose, Style

if TYPE_CHECKING:
    from paranorm.formats.document import Document

_COMMENT = re.compile(r"^#\.?(.*)", re.MULTILINE)
_SYNTAX_FLAGS = {
    Syntax.PRINTF: "c objc python php perl awk ruby tcl lua javascript boost java-printf gcc-internal elisp",
    Syntax.BRACES: "python-brace perl-brace csharp c++ rust",
    Syntax.JAVA: "java",
    Syntax.QT: "qt qt-plural",
}
_SYNTAX_BY_FLAG = {f"{name}-format": syntax for syntax, names in _SYNTAX_FLAGS.items() for name in names.split()}
# These entries hold settings or names.
_UNTRANSLATABLE_IDS = frozenset(
    ("translator-credits", "translator_credits", "Your names", "Your emails", "default:LTR")
)
# Lingui marks a msgid that is an identifier, and not the source text.
_EXPLICIT_ID_COMMENT = "js-lingui-explicit-id"


def build_units(messages: Iterable[Message], hints: Hints) -> Iterator[Unit]:
    """Yield a unit without spans for each msgstr. Its `node` is the message."""
    header: dict[str, str] = {}
    locale, source_locale = hints.resolve_locale(None), None
    for message in messages:
        if not message.msgid and message.is_header:
            header = header or po_syntax.parse_header(message.translations[0])
            locale = hints.resolve_locale(parse_locale(header.get("language")))
            source_locale = parse_locale(header.get("x-source-language"))
            continue
        state, syntax = _parse_flags(message.flags) if message.flags else (State.TRANSLATED, None)
        if message.obsolete or message.msgid in _UNTRANSLATABLE_IDS:
            state = State.OBSOLETE if message.obsolete else State.UNTRANSLATABLE
        elif not any(message.translations):
            state = State.UNTRANSLATED
        is_identifier = isinstance(message, Entry) and _EXPLICIT_ID_COMMENT in message.comments
        for index, text in enumerate(message.translations):
            unit = Unit(message.msgid, text, None, locale, None, state, syntax, message.context, node=message)
            unit.source, unit.source_locale = None if is_identifier else message.msgid, source_locale
            if message.msgid_plural is not None:
                singular, plural = po_syntax.find_main_forms(header) if len(message.translations) > 1 else (None, 0)
                unit.plural, unit.is_extra_form = str(index), index not in (singular, plural)
                unit.source = unit.source if index == singular or is_identifier else message.msgid_plural
            yield unit


@lru_cache(maxsize=256)
def _parse_flags(flags: tuple[str, ...]) -> tuple[State, Syntax | None]:
    syntax = next((_SYNTAX_BY_FLAG[flag] for flag in flags if flag in _SYNTAX_BY_FLAG), None)
    return State.UNFINISHED if "fuzzy" in flags else State.TRANSLATED, syntax


def _split_field(encoding: str, source: str, start: int, stop: int) -> Iterator[Part]:
    """Between two strings of a field lies a break, which reads as nothing."""
    offset = None
    for piece_start, piece_stop, text in po_syntax.split_field(source, (start, stop), encoding):
        if offset is not None and offset != piece_start:
            yield "", offset, piece_start
        if len(text) > 1 and len(text) != piece_stop - piece_start:  # escaped bytes, which are left as they are
            yield from [(OPAQUE, piece_start, piece_stop)] * len(text)
        else:
            yield text, piece_start, piece_stop
        offset = piece_stop


def _read_items(source: str, hints: Hints) -> Iterator[Item]:
    style = Style(po_syntax.escape_text, split=partial(_split_field, hints.encoding))
    key_style = style._replace(read_only_reason="a msgid is a key into the program")
    try:
        # A comment in any entry may suppress those after it.
        keys = None if "paranorm" in source.lower() else hints.keys
        for unit in build_units(po_syntax.parse_entries(source, hints.encoding, keys), hints):
            if hints.needs_spans:
                entry, spans = unit.node, cast(Entry, unit.node).spans
                unit.prose = Prose(unit.text, *spans[f"msgstr[{unit.plural}]" if unit.plural else "msgstr"], style)
                if unit.plural in (None, "0"):
                    for comment in _COMMENT.finditer(source, entry.start, spans["msgid"][0]):
                        yield Comment(comment[1], *comment.span(), (entry.start, entry.end))
                    if unit.source is not None:
                        unit.source_prose = Prose(entry.msgid, *spans["msgid"], key_style)
                    if entry.msgid_plural and unit.state is not State.OBSOLETE:
                        plural_style = key_style._replace(lang=unit.source_locale or "en")
                        yield Prose(entry.msgid_plural, *spans["msgid_plural"], plural_style)
            yield unit
    except PoError as error:
        offset = sum(len(line) + 1 for line in source.split("\n")[: error.line - 1])
        raise FormatError(offset, f"it is not valid PO ({error.cause})") from None


def _stream_units(chunks: Iterable[bytes], hints: Hints) -> Iterator[Unit]:
    return build_units(_parse_chunks(chunks, hints.encoding), hints)


def _parse_chunks(chunks: Iterable[bytes], encoding: str) -> Iterator[Entry]:
    """A chunk may end anywhere in an entry, so its last entry, and an error after that, wait for the next chunk."""
    text, line_count = "", 0
    last = error = None
    for chunk in codecs.iterdecode(chunks, "utf-8"):
        if last:
            line_count += text.count("\n", 0, last.start)
            text = text[last.start :]
        if len(text) > MAX_LINE_BYTES:
            raise error or ParanormError(f"one entry is over the limit of {MAX_LINE_BYTES >> 20} MB")
        text += chunk
        last = error = None
        try:
            for entry in po_syntax.parse_entries(text, encoding):
                if last:
                    yield last
                last = entry
        except PoError as syntax_error:
            error = PoError(line_count + syntax_error.line, syntax_error.cause)
    if error:
        raise error
    if last:
        yield last


def _fill_catalog(
    document: Document, units: Sequence[Unit], suggestions: Sequence[Suggestion | None], locale: str
) -> tuple[list[Edit], int]:
    """An entry is filled only if each of its forms has a suggestion."""
    groups = []
    for _, pairs in groupby(zip(units, suggestions, strict=True), lambda pair: id(pair[0].node)):
        forms = list(pairs)
        available = [suggestion for _, suggestion in forms if suggestion]
        if len(available) == len(forms) and (edits := _fill_entry(document, forms[0][0].node, available)):
            groups.append(edits)
    return [edit for group in groups for edit in group], len(groups)


def _fill_entry(document: Document, entry: Entry, suggestions: Sequence[Suggestion]) -> list[Edit]:
    """A filled entry is fuzzy, and shows the source of an inexact match as its previous msgid."""
    source, spans = document.source, entry.spans
    edits = [po_syntax.build_fuzzy_edit(source, entry)]
    first_field = next(iter(spans))
    keyword = source.rindex(first_field, entry.start, spans[first_field][0])
    has_previous = "#|" in source[entry.start : keyword]
    if not (suggestions[0].is_exact or entry.msgid_plural or has_previous) and source[keyword - 1] == "\n":
        line_end = "\r\n" if source[keyword - 2] == "\r" else "\n"
        edits.append((keyword, keyword, f"#| msgid {po_syntax.quote_text(suggestions[0].source)}{line_end}"))
    form_spans = [span for field, span in spans.items() if field.startswith("msgstr")]
    edits += [(*span, po_syntax.quote_text(each.text)) for each, span in zip(suggestions, form_spans, strict=True)]
    return edits if all(document.encode_for_file(text) for _, _, text in edits if text) else []


PO = Format("po", _read_items, get_declared_encoding=po_syntax.find_charset, stream=_stream_units, fill=_fill_catalog)
