"""Take one corpus from its reader to the inserter."""

from collections import Counter
from collections.abc import Iterator

import pyarrow
import pyarrow.compute as pc

from paranorm.corpus.checks import check_languages
from paranorm.corpus.cleaning import clean
from paranorm.corpus.fingerprint import Fingerprint
from paranorm.corpus.grouping import Corpus
from paranorm.corpus.inserting import Inserter, Inserters
from paranorm.corpus.reading import Batch, Options, Reading
from paranorm.text.codes import matching
from paranorm.text.languages import base_language, drop_default_region


class Intake:
    def __init__(self, corpus: Corpus, options: Options) -> None:
        self.corpus = corpus
        self.corpus_id = 0
        self.reading = Reading(options, in_folder=bool(corpus.sources[0].folder))
        self.rows = 0
        # The code that each language's segments were inserted with.
        self.inserted_as: dict[str, str] = {}
        self._fingerprint = Fingerprint()

    def run(self, corpus_id: int, inserters: Inserters) -> Iterator[int]:
        """After each batch, yields how many bytes have been read."""
        self.corpus_id = corpus_id
        options = self.reading.options
        for raw in self.corpus.read(self.reading):
            batch = clean(raw, self.reading)
            if options.check and not self.rows and not self.corpus.project_name:
                check_languages(batch)
            if options.tokenized or options.tagged:
                from paranorm.corpus.given_words import with_given_words

                batch = with_given_words(batch, options)
            self._insert(batch, inserters.segments)
            self._insert_units(inserters.translation_units)
            yield sum(source.position for source in self.corpus.sources)
        self._insert_units(inserters.translation_units)

    @property
    def stored_langs(self) -> dict[str, str]:
        """en-US is stored as en, unless the corpus holds another kind of English too. zh-TW is always zh-TW."""
        variants = Counter(map(base_language, {*self.reading.held, *self.inserted_as}))
        return {
            lang: lang if variants[base_language(lang)] > 1 else drop_default_region(lang) for lang in self.inserted_as
        }

    @property
    def fingerprint(self) -> str:
        return self._fingerprint.digest(self.stored_langs)

    def _insert(self, batch: Batch, inserter: Inserter) -> None:
        count = len(next(iter(batch.values())))
        numbers = pyarrow.arange(self.rows + 1, self.rows + count + 1).cast("int32")
        self.rows += count
        for lang, side in batch.items():
            segments = side.append_column("row_no", numbers)
            present = pc.binary_length(side["text"]).cast("bool")
            if not pc.all(present).as_py():
                segments = segments.filter(present)
            if len(segments):
                self._fingerprint.add(lang, segments)
                inserter.add(self._add_identity(segments, self._code(lang)))

    def _insert_units(self, inserter: Inserter) -> None:
        """A corpus without rows gets no id, so its units wait for the first row."""
        if self.rows:
            for lang, units in self.reading.pending_units:
                inserter.add(self._add_identity(units, self.inserted_as.get(lang, lang)))
            self.reading.pending_units.clear()

    def _add_identity(self, table: pyarrow.Table, lang: str) -> pyarrow.Table:
        # Typed, or pyarrow would look for an optional module each time.
        values = {"corpus_id": pyarrow.scalar(self.corpus_id, "int32"), "lang": pyarrow.scalar(lang, "string")}
        for name, value in values.items():
            table = table.append_column(name, pyarrow.repeat(value, len(table)))
        return table

    def _code(self, lang: str) -> str:
        """A second variant may turn up at the very end, so this is a guess, which `stored_langs` corrects."""
        if lang not in self.inserted_as:
            base, short = base_language(lang), drop_default_region(lang)
            has_variants = len(matching(base, {*self.reading.held, *self.inserted_as, lang})) > 1
            # A plain "en" after en-US must not be mixed with it in the meantime.
            is_taken = lang in self.inserted_as.values()
            self.inserted_as[lang] = f"{base}-" if is_taken else lang if has_variants else short
        return self.inserted_as[lang]
