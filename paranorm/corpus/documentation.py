"""Load a tree of documents: blocks with translations as parallel text, and the other source blocks as monolingual."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from paranorm.corpus.block_alignment import Block, align_blocks, read_blocks
from paranorm.corpus.projects import open_document
from paranorm.corpus.reading import Batch, Options, Reading
from paranorm.corpus.sources import LeftOut, NoCorpusError, Source
from paranorm.corpus.unit_rows import COPIED, Row, build_batches
from paranorm.formats.guessing import guess_language
from paranorm.text.languages import base_language

# Docusaurus keeps the translations of docs/ and blog/ in another tree.
_DOCUSAURUS_TRANSLATION = re.compile(r"i18n/\*/docusaurus-plugin-content-(?:(docs)/current|(blog))/")


class DocumentTree:
    """The documents of one directory, or those that were named."""

    def __init__(self, sources: Sequence[Source], options: Options, left_out: LeftOut) -> None:
        self._options, self._left_out = options, left_out
        self._pages: defaultdict[str, list[Source]] = defaultdict(list)
        for source in sources:
            pattern = source.path_locale.pattern if source.path_locale else str(source.path)
            self._pages[_DOCUSAURUS_TRANSLATION.sub(r"\1\2/", pattern)].append(source)
        self.has_translations = any(len(versions) > 1 for versions in self._pages.values())
        self._doubtful_count = self._copy_count = 0

    def read_parallel(self, reading: Reading) -> Iterator[Batch]:
        yield from build_batches([row for row in self._rows if len(row) > 1], reading)
        reading.skipped.update({"outdated or doubtful": self._doubtful_count, COPIED: self._copy_count})

    def read_monolingual(self, reading: Reading) -> Iterator[Batch]:
        """With one requested language, the blocks that have translations are monolingual text too."""
        requested = self._options.langs
        rows = [row for row in self._rows if len(row) == 1 or len(requested) == 1]
        locales = reading.choose({locale for row in rows for locale in row}) if len(requested) == 1 else ()
        main_locale = locales[0] if locales else next((locale for row in rows for locale in row), "")
        reading.is_monolingual = True
        reading.skipped["in another language"] += sum(main_locale not in row for row in rows)
        if not requested or any(base_language(lang) == base_language(main_locale) for lang in requested):
            reading.options = Options(check=False)
            yield from build_batches(({main_locale: row[main_locale]} for row in rows if main_locale in row), reading)

    @cached_property
    def _rows(self) -> list[Row]:
        pages = [self._read_versions(versions) for versions in self._pages.values()]
        unlabelled = [block.text for page in pages for block in page.get(None, ())]
        requested = self._options.langs
        default_locale = (
            (requested[0] if len(requested) == 1 and not self.has_translations else None)
            or guess_language(unlabelled)
            or next(iter(requested), None)
        )
        if unlabelled and not default_locale:
            raise NoCorpusError("the language of the documents is unknown: name it with --langs")
        all_locales = [locale or default_locale or "" for page in pages for locale in page]
        source_locale = default_locale if unlabelled else None
        source_locale = source_locale or max(
            sorted(set(all_locales)),
            key=lambda locale: (base_language(locale) == "en", all_locales.count(locale)),
            default="",
        )
        rows = []
        for page in pages:
            versions = {locale or source_locale: blocks for locale, blocks in page.items()}
            originals = versions.pop(source_locale, [])
            page_rows = [{source_locale: block.text} for block in originals]
            for locale, blocks in versions.items():
                aligned = align_blocks(originals, blocks)
                self._doubtful_count += len(blocks) - len(aligned)
                for index, text in aligned.items():
                    if text == originals[index].text:
                        self._copy_count += 1
                    else:
                        page_rows[index][locale] = text
            rows += page_rows
        return rows

    def _read_versions(self, sources: Sequence[Source]) -> dict[str | None, list[Block]]:
        versions = {}
        for source in sources:
            with self._left_out.if_unreadable(source):
                blocks = read_blocks(open_document(source, self._options))
                versions[source.path_locale.locale if source.path_locale else None] = blocks
        return versions
