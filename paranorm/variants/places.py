"""Find the families that vary within a person's own files."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from paranorm.check.discovery import FileFinder
from paranorm.check.revising import select_prose
from paranorm.filter.multilingual import NormalizerSet
from paranorm.filter.normalizer import Normalizer
from paranorm.filter.rules import Rule, RuleSet, Variant
from paranorm.formats.document import read_document
from paranorm.formats.edits import EditBuilder
from paranorm.formats.registry import find_entry
from paranorm.text.case import fold
from paranorm.variants.listing import by_family, chosen_standards


class Varying(NamedTuple):
    """`families` count the uses in the files, and propose the most used there unless one was chosen.

    A place is file:line:column.
    """

    families: list[list[Variant]]
    places: dict[str, list[str]]


def find_varying(rule_set: RuleSet, paths: Sequence[Path]) -> Varying:
    places = _places(wording_finder(rule_set.variants, rule_set.lang), paths)
    families, chosen = [], chosen_standards(rule_set)
    for family in by_family(rule_set.variants):
        standard = chosen.get(family[0].family)
        if standard:
            places.setdefault(standard, [])
        used = [member._replace(uses=len(places[member.wording])) for member in family if member.wording in places]
        if len(used) > 1:
            used.sort(key=lambda member: (member.wording != standard, -member.uses))
            families.append([member._replace(is_standard=not place) for place, member in enumerate(used)])
    return Varying(families, places)


def wording_finder(variants: Iterable[Variant], lang: str | None) -> Normalizer:
    """Its rules change nothing, and have a wording for their id. A form counts for its wording, unless it is one."""
    ordered = sorted(variants, reverse=True)
    wordings = {fold(form): (form, each.wording) for each in ordered for form in each.forms}
    wordings |= {fold(each.wording): (each.wording, each.wording) for each in ordered}
    return Normalizer(RuleSet([Rule(wording, form, form) for form, wording in wordings.values()], lang))


def _files(paths: Sequence[Path]) -> Iterable[Path]:
    """Nothing is rewritten, so a file that is named is read whatever its kind."""
    found = (file for path in paths for file in (FileFinder().find_files([path]) if path.is_dir() else [path]))
    return {file.resolve(): file for file in found}.values()


def _places(finder: Normalizer, paths: Sequence[Path]) -> dict[str, list[str]]:
    places = defaultdict(list)
    for path in _files(paths):
        document = read_document(path, entry.name if (entry := find_entry(path)) else "text")
        for prose, _ in select_prose(document, NormalizerSet(finder)):
            if matches := finder.find(prose.text, whole=document.format.has_whole_texts):
                builder = EditBuilder(document.source, prose)
                for match in matches:
                    line, column = document.lines.get_position(builder.get_source_span(match.start, match.start + 1)[0])
                    places[match.rule.rule_id].append(f"{path}:{line}:{column}")
    return dict(places)
