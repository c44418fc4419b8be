"""Find the languages in a file's name."""

import re
from pathlib import PurePath

from paranorm.corpus.sources import Source
from paranorm.text.codes import known_codes, language_of_code, language_of_label

_NEUTRAL_SUFFIXES = re.compile(r"(?:\.(?:txt|text|tok|tagged|clean|lc|true|conllu|conll|po|g?mo))+$", re.IGNORECASE)
_NAME_PART = r"[a-z]{2,3}(?:[-_](?:[A-Z]{2}|[A-Z][a-z]{3}))?"
_PAIR = re.compile(rf"(?<![^\W_])(?=({_NAME_PART})[-_2]({_NAME_PART})(?![^\W_]))")
_PAIR_ALONE = re.compile(rf"{_NAME_PART}-{_NAME_PART}")


def pair_in_name(source: Source) -> list[str]:
    """The languages of x.en-ja.tsv, x.en-ja.zip, en-ja/ in a loaded folder, or Tatoeba's "in English-Japanese"."""
    if named := re.search(r"pairs in (.+?)-(.+?)(?: - |\.)", source.plain_name):
        codes = [language_of_label(name) for name in named.groups()]
        if all(codes):
            return [code for code in codes if code]
    holder = PurePath(source.place).name
    is_named_for_pair = holder.lower().endswith(".zip") or (source.folder and _PAIR_ALONE.fullmatch(holder))
    for name in (source.plain_name, source.plain_name.lower(), holder if is_named_for_pair else ""):
        for pair in _PAIR.finditer(name):
            # Two codes of one kind: "my-tsv" and "to-the" are no pairs.
            if len(re.split("[-_]", pair[1])[0]) == len(re.split("[-_]", pair[2])[0]):
                first, second = language_of_code(pair[1]), language_of_code(pair[2])
                if first and second and first != second:
                    return [first, second]
    return []


def split_language(source: Source) -> tuple[str, str | None]:
    """The rest of the name, and the language, of x.en, x.en.txt, x_en.txt or en.txt."""
    name = _NEUTRAL_SUFFIXES.sub("", source.plain_name)
    stem, _, last = name.rpartition(".")
    first, _, second = last.replace("_", "-").partition("-")
    are_codes = all(len(part) == 2 and part.lower() in known_codes() for part in (first, second))
    if are_codes and first != second and first.islower() == second.islower():
        return name, None  # en-ja is a pair, where pt-BR is one language
    if (code := language_of_code(last)) and (stem or name != source.plain_name):
        return stem, code
    if name != source.plain_name and (ending := re.fullmatch(r"(.+)[-_]([a-z]{2})", name)) and not pair_in_name(source):
        return ending[1], language_of_code(ending[2])
    return name, None
