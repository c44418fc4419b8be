"""Decide which sources make a corpus together."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from paranorm.corpus.aligned_sets import aligned_sets
from paranorm.corpus.folders import check_named_as_corpus, is_description
from paranorm.corpus.formats import detect_format, reader
from paranorm.corpus.projects import find_identifier_sets, group_by_pattern, locate_sources
from paranorm.corpus.readers import aligned
from paranorm.corpus.reading import Batch, Options, Reading
from paranorm.corpus.sources import LeftOut, Source
from paranorm.formats.registry import Kind


@dataclass(frozen=True)
class Corpus:
    sources: Sequence[Source]
    read: Callable[[Reading], Iterator[Batch]]
    # The name of a locale set or a tree of documents, whose files are not columns that could be swapped.
    project_name: str | None = None

    @property
    def name(self) -> str:
        return self.project_name or " + ".join(source.name for source in self.sources)

    @property
    def size(self) -> int:
        return sum(source.size for source in self.sources)


def find_corpora(sources: Sequence[Source], options: Options, left_out: LeftOut) -> list[Corpus]:
    corpora = []
    sides: list[aligned.Side] = []
    exports = defaultdict(list)
    keyed, documents = [], defaultdict(list)
    locate_sources(sources, options)
    left_out.set_project(any(_is_locale_file(source) for source in sources))
    keyed_patterns = find_identifier_sets(sources, options)
    for source in sources:
        with left_out.if_no_corpus(source):
            pattern = source.path_locale and source.path_locale.pattern
            if source.entry and (source.entry.kind is Kind.KEYED or pattern in keyed_patterns):
                keyed.append(source)
                continue
            if source.entry and source.entry.kind is Kind.DOCUMENT and source.entry.name != "text":
                documents[source.folder].append(source)
                continue
            if source.folder:
                check_named_as_corpus(source)
            format = detect_format(source, options)
            if format in ("text", "conllu"):
                sides.append(aligned.Side(source, format))
            elif format == "tatoeba":
                exports[source.folder].append(source)
            else:
                corpora.append(Corpus([source], partial(reader(format), source)))
    for group in aligned_sets(sides, options.langs, left_out):
        corpora.append(Corpus([side.source for side in group.values()], partial(aligned.read, group)))
    for export in exports.values():
        from paranorm.corpus.readers import tatoeba

        corpora.append(Corpus(export, partial(tatoeba.read, export)))
    corpora += _build_locale_sets(keyed, left_out)
    for directory, members in documents.items():
        corpora += _build_documentation(directory, members, options, left_out)
    order = {id(source): at for at, source in enumerate(sources)}
    return sorted(corpora, key=lambda corpus: order[id(corpus.sources[0])])


def _is_locale_file(source: Source) -> bool:
    return bool(source.folder and source.entry and source.path_locale and source.entry.name != "tmx")


def _build_locale_sets(sources: Sequence[Source], left_out: LeftOut) -> Iterator[Corpus]:
    for name, members in group_by_pattern(sources):
        from paranorm.corpus.locale_sets import read_locale_set

        yield Corpus(members, partial(read_locale_set, members, left_out), name)


def _build_documentation(
    directory: str | None, sources: list[Source], options: Options, left_out: LeftOut
) -> Iterator[Corpus]:
    # A read-me alone describes the directory, and is not part of its text.
    sources = [each for each in sources if each.path_locale or not (directory and is_description(each.plain_name))]
    if sources:
        from paranorm.corpus.documentation import DocumentTree

        tree = DocumentTree(sources, options, left_out)
        common = PurePath(os.path.commonpath([source.path for source in sources]))
        name = sources[0].name if len(sources) == 1 else f"{common.name}/**"
        if tree.has_translations and len(options.langs) != 1:
            yield Corpus(sources, tree.read_parallel, f"{name} (translated)")
        yield Corpus(sources, tree.read_monolingual, name)
