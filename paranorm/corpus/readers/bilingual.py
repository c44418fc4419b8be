"""Files whose entries hold a source text and its translations: PO, XLIFF, Qt and TMX. They are read as streams."""

import codecs
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import batched, groupby
from operator import attrgetter

from paranorm.corpus import lines
from paranorm.corpus.lines import DAMAGE, utf8_chunks
from paranorm.corpus.reading import Batch, Reading
from paranorm.corpus.sources import NoCorpusError, Source
from paranorm.corpus.unit_rows import COPIED, Row, build_batches, get_skip_reason, store_units
from paranorm.errors import ParanormError
from paranorm.formats.locales import UNDETERMINED, resolve_locale
from paranorm.formats.model import Hints, Unit
from paranorm.formats.registry import load_format
from paranorm.text.codes import matching, selected

_UNITS_PER_BATCH = 20_000


def read_file(format_name: str, source: Source, reading: Reading) -> Iterator[Batch]:
    format = load_format(format_name)
    assert format.stream
    declared = format.get_declared_encoding(source.head)
    encoding = reading.options.encoding or (None if (declared or "").lower().startswith("utf") else declared)
    chunks = utf8_chunks(source, encoding, lines.BLOCK_BYTES)
    if format_name == "po":
        chunks = _validate_utf8(chunks, is_vouched=bool(reading.options.encoding))
    units = (item for item in format.stream(chunks, build_hints(source, encoding)) if isinstance(item, Unit))
    rows = (
        _build_memory_rows(units, reading) if format_name == "tmx" else build_catalog_rows(units, reading, format_name)
    )
    return build_batches(rows, reading)


def build_hints(source: Source, encoding: str | None) -> Hints:
    return Hints(source.name, encoding or "utf-8", False, partial(resolve_locale, source.path, source.path_locale))


def build_catalog_rows(units: Iterable[Unit], reading: Reading, format_name: str) -> Iterator[Row]:
    pairs: dict[tuple[str | None, str | None], tuple[str, str | None]] = {}
    for batch in batched(units, _UNITS_PER_BATCH, strict=False):
        by_locale = defaultdict(list)
        for unit in batch:
            reason = "with an id and no source text" if unit.source is None else get_skip_reason(unit)
            declared = unit.source_locale, unit.locale
            if declared not in pairs and (not reason or unit.locale):
                pairs[declared] = _resolve_locales(*declared, reading, format_name)
            source_locale, locale = pairs.get(declared) or (unit.source_locale, None)
            if locale:
                by_locale[locale].append(unit)
            if (
                unit.source
                and source_locale
                and reading.options.langs == [source_locale]
                and reason in (None, COPIED, "empty or untranslated")
            ):
                yield {source_locale: unit.source}
            elif reason or not (locale and source_locale):
                reading.skipped[reason or COPIED] += 1
            else:
                yield {source_locale: unit.source or "", locale: unit.text}
        for locale in selected(reading.options.langs, by_locale):
            store_units(by_locale[locale], locale, reading)
        reading.held.update(locale for pair in pairs.values() for locale in pair if locale)


def _resolve_locales(
    source: str | None, target: str | None, reading: Reading, format_name: str
) -> tuple[str, str | None]:
    """Complete the declared locales from --langs. The source is English unless something says otherwise."""
    given = reading.options.langs
    names_both = len(given) == 2 and not reading.in_folder
    if not target or target == UNDETERMINED:
        source = source or next(iter(given), "en")
        others = [lang for lang in given if not matching(lang, [source])]
        if len(others) == 1 and (names_both or format_name == "xliff"):
            return source, others[0]
        if len(given) == 1 and not others:
            return source, None
        raise NoCorpusError("it does not name its target language: load it alone, naming both as in --langs en,de")
    others = [lang for lang in given if not matching(lang, [target])]
    source = source or (others[0] if names_both and len(others) == 1 else "en")
    if source == target and format_name != "xliff":
        raise NoCorpusError(f"its source and target are both {target}: name the source with --langs")
    return source, None if source == target else target


def _build_memory_rows(units: Iterable[Unit], reading: Reading) -> Iterator[Row]:
    """Yield a row for each `tu`, and one more for each further text in a locale that it already has."""
    for _, group in groupby(units, attrgetter("key")):
        row: Row = {}
        further = []
        for unit in group:
            if not row and unit.source is not None:
                row[unit.source_locale or UNDETERMINED] = unit.source
            if (locale := unit.locale or UNDETERMINED) in row:
                further.append((locale, unit.text))
            else:
                row[locale] = unit.text
        yield row
        first = next(iter(row))
        yield from ((row if locale == first else {first: row[first]}) | {locale: text} for locale, text in further)


def _validate_utf8(chunks: Iterable[bytes], *, is_vouched: bool) -> Iterator[bytes]:
    """With `is_vouched`, mark invalid bytes so that their rows are skipped. Otherwise refuse them."""
    try:
        for text in codecs.iterdecode(chunks, "utf-8", "replace" if is_vouched else "strict"):
            yield (text.replace("\ufffd", DAMAGE) if is_vouched else text).encode()
    except UnicodeDecodeError:
        raise ParanormError("the text is not UTF-8: name the encoding with --encoding") from None
