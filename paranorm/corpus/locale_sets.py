"""Join the files of a locale set by key: one row for each message, with its text in every locale."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from paranorm.corpus.projects import open_document
from paranorm.corpus.reading import Batch, Reading
from paranorm.corpus.sources import LeftOut, NoCorpusError, Source
from paranorm.corpus.unit_rows import Row, build_batches, get_skip_reason, store_units
from paranorm.counts import counted
from paranorm.formats.linking import Catalog, link_catalogs
from paranorm.formats.locales import UNDETERMINED
from paranorm.text.codes import selected


def read_locale_set(sources: Sequence[Source], left_out: LeftOut, reading: Reading) -> Iterator[Batch]:
    catalogs, declared_source = _read_catalogs(sources, left_out, reading)
    if not catalogs:
        return
    default_unit = next(iter(catalogs.get("", {}).values()), None)
    source_locale = link_catalogs(catalogs, declared_source, reading.options.langs)
    if default_unit and not default_unit.locale:
        reading.notes.append("skipped the default file, which is not in English: name its language in --langs")
    originals = catalogs.pop(source_locale)
    reading.is_monolingual = not catalogs
    reading.held.update((source_locale, *catalogs))
    if source_locale in reading.choose([source_locale, *catalogs]):
        store_units(originals.values(), source_locale, reading)
    if catalogs:
        reading.notes.append(f"source {source_locale}")
    rows: dict[int, Row] = {}
    for unit in originals.values():
        if reason := get_skip_reason(unit):
            reading.skipped[reason] += 1
        else:
            rows[id(unit)] = {source_locale: unit.text}
    for locale in selected(reading.options.langs, catalogs):
        catalog = catalogs.pop(locale)
        for unit in catalog.values():
            if reason := get_skip_reason(unit) or (None if id(unit.original) in rows else "without a source text"):
                reading.skipped[reason] += 1
            else:
                rows[id(unit.original)][locale] = unit.text
        store_units(catalog.values(), locale, reading)
    yield from build_batches(rows.values(), reading)


def _read_catalogs(
    sources: Sequence[Source], left_out: LeftOut, reading: Reading
) -> tuple[dict[str, Catalog], str | None]:
    """Return the catalog of each locale, with "" for the default file, and any source locale that a file declares."""
    catalogs: defaultdict[str, Catalog] = defaultdict(dict)
    declared_source = None
    for source in sources:
        with left_out.if_unreadable(source):
            units = list(open_document(source, reading.options).read_units(needs_spans=False))
            if units and units[0].locale == UNDETERMINED:
                raise NoCorpusError("its name has no known locale code")
            declared_source = declared_source or next((unit.source_locale for unit in units[:1]), None)
            conflicts = []
            for unit in units:
                catalog, key = catalogs[unit.locale or ""], (unit.key, unit.context, unit.plural)
                if key in catalog and catalog[key].text != unit.text:
                    conflicts.append(unit.key)
                catalog[key] = unit
            if conflicts:
                duplicates = counted(len(conflicts), "duplicate key")
                reading.notes.append(
                    f"{source.name} has {duplicates}, such as {conflicts[0][:40]!r}: the last is taken"
                )
    return catalogs, declared_source
