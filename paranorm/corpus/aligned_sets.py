"""Decide which files of one language each translate each other."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from paranorm.corpus.file_names import split_language
from paranorm.corpus.readers.aligned import Side
from paranorm.corpus.reading import OTHER_LANGUAGES
from paranorm.corpus.sources import LeftOut, Source, SourceError
from paranorm.text.codes import language_of_code, matching, selected

Sides = dict[str, Side]

_PROSE_SUFFIXES = (".txt", ".conllu")
_NO_LANGUAGE = "one column of text in no known language: name that with --langs"


def aligned_sets(sides: Sequence[Side], langs: Sequence[str], left_out: LeftOut) -> list[Sides]:
    named = [side for side in sides if not side.source.folder]
    found = [side for side in sides if side.source.folder]
    return [*_sets_of_named(named, langs), *_sets_in_folders(found, langs, left_out)]


def _sets_by_name(sides: Sequence[Side]) -> list[Sides]:
    by_stem: dict[object, Sides] = defaultdict(dict)
    names = [_stem_and_language(side.source) for side in sides]
    # Folders matter only where names repeat: a/x.en goes with a/x.ja, and en/x.en with ja/x.ja.
    repeated = {stem for (stem, _), count in Counter(names).items() if count > 1}
    for side, (stem, lang) in zip(sides, names, strict=True):
        if lang:
            by_stem[stem, side.source.place if stem in repeated else ""][lang] = side
        elif side.format == "conllu" and (lang := language_of_code(side.source.plain_name.partition("_")[0])):
            by_stem[id(side)][lang] = side  # a treebank, such as en_ewt-ud-dev.conllu
    return list(by_stem.values())


def _stem_and_language(source: Source) -> tuple[str, str | None]:
    """Within a loaded folder, de/x.txt is German too."""
    stem, lang = split_language(source)
    folder = PurePath(source.name).parent
    if not lang and len(folder.name) in (2, 5) and (of_folder := language_of_code(folder.name)):
        return str(PurePath(source.folder or "", folder.parent, stem)), of_folder
    return stem, lang


def _sets_in_folders(sides: Sequence[Side], langs: Sequence[str], left_out: LeftOut) -> list[Sides]:
    """The order of files in a folder means nothing, so only their names join them, and --langs chooses among them."""
    groups = [group for group in _sets_by_name(sides) if _is_surely_named(group, langs)]
    named = {side for group in groups for side in group.values()}
    if len(langs) == 1:
        groups += [{langs[0]: side} for side in sides if side not in named and side.source.suffix in _PROSE_SUFFIXES]
    chosen = [{lang: group[lang] for lang in selected(langs, group)} for group in groups]
    chosen = [group for group in chosen if len(group) >= min(2, len(langs))]
    used = {side for group in chosen for side in group.values()}
    for side in sides:
        if side not in used:
            left_out.add(side.source, OTHER_LANGUAGES if side in named else _NO_LANGUAGE)
    return chosen


def _is_surely_named(group: Sides, langs: Sequence[str]) -> bool:
    """Alone, x.pl may be Perl, and how-to.txt is not Tongan."""
    (lang, first), *others = group.items()
    stands_apart = f".{lang}." in first.source.plain_name or PurePath(first.source.place).name == lang
    return bool(others or stands_apart or first.format == "conllu" or selected(["en", *langs], group))


def _sets_of_named(sides: Sequence[Side], langs: Sequence[str]) -> list[Sides]:
    """Join files of one language each: by their names where those say it, or else in the order of `langs`."""
    groups = _sets_by_name(sides)
    all_named = sum(map(len, groups)) == len(sides)
    if all_named and all(_are_exactly(langs, group) for group in groups):
        return groups
    if not langs:
        unnamed = next(side for side in sides if all(side not in group.values() for group in groups))
        raise SourceError(_one_column(unnamed.source, "name its language, or those of aligned files in order"))
    if len(sides) == 1 and sides[0].format == "conllu":
        return [{langs[0]: sides[0]}]  # the other languages may be in its comments
    if len(sides) % len(langs):
        raise SourceError(_one_column(sides[-1].source, f"give a file for each of {', '.join(langs)}, or one language"))
    in_order = [dict(zip(langs, sides[at:], strict=False)) for at in range(0, len(sides), len(langs))]
    for group in in_order:
        _check_names(group, groups)
    return in_order


def _are_exactly(langs: Sequence[str], group: Sides) -> bool:
    return all(matching(lang, group) for lang in langs) and len(selected(langs, group)) == len(group)


def _check_names(group: Sides, named: Sequence[Sides]) -> None:
    for lang, side in group.items():
        for said in (code for others in named for code, other in others.items() if other is side):
            elsewhere = any(matching(other, [said]) for other in group) or len(group) == 1 < len(named[0])
            if elsewhere and not matching(lang, [said]):
                raise SourceError(
                    f"{side.source.name} is named as {said}, but --langs makes it {lang}: correct --langs"
                )


def _one_column(source: Source, fix: str) -> str:
    if not source.head.strip():
        return f"{source.name} is empty"
    return f"{source.name} has one column, with no tab or other separator: {fix} with --langs, or give --format"
