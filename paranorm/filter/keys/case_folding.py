"""Lower-case a line, except for unit symbols, command options and the profile's case-sensitive words."""

import re
from collections import defaultdict
from collections.abc import Collection
from itertools import product

from paranorm.text.boundaries import UNSPACED
from paranorm.text.case import fold
from paranorm.text.messages import STAND_IN

# Matches the offset at which a command option may start.
OPTION_BOUNDARY = rf"(?:(?<![^\s(\[{{<=|/,:\"'`“‘„‚«»‹「『])|(?<={UNSPACED.pattern}))"

_SI_PREFIXES = ("", *"yzfpnµμumcdhkKMGTPEZY")
_BINARY_PREFIXES = ("Ki", "Mi", "Gi", "Ti", "Pi", "Ei")
_DATA_UNITS = ("b", "B", "bit", "bps", "Bps")
# With a prefix, these units spell no ordinary word, so they are recognized without a preceding number too.
_STANDALONE_UNITS = (*_DATA_UNITS, "W", "Wh", "V", "VA", "eV", "Ah", "Hz", "J", "Pa", "Ω")
_OTHER_UNITS = (*"mgstlLAKNCFSTH", "mol", "Nm", "Wb", "Bq", "Gy", "Sv", "bar", "cal", "rad", "ohm")
# Hour, gauss and molar take few or no prefixes, so that "5 PM" and "5 MG" are not parsed as units.
_RESTRICTED_SYMBOLS = ("h", "G", "M", "mM", "µM", "μM", "uM", "nM", "pM")
# Alternative spellings of one prefix or unit.
_PREFIX_ALIASES = {"K": "k"}
_UNIT_ALIASES = {"L": "l"}

_WORD = re.compile("[A-Za-zµÀ-ÖØ-öø-ɏΆ-ԯ]+")
_AFTER_NUMBER = re.compile(rf"(?<=[\d½¼¾{STAND_IN}])|(?<=[\d½¼¾{STAND_IN}][-\s])")
_AFTER_OPTION_DASH = re.compile(rf"{OPTION_BOUNDARY}-")
_SENTENCE_BOUNDARY = re.compile(rf"(?:^|[.!?…])[^\w.!?…{STAND_IN}]*+")


def _build_ambiguous_symbols(units: Collection[str], extra_symbols: Collection[str] = ()) -> dict[str, str]:
    """Map each prefix + unit symbol to its canonical spelling, if another symbol differs from it only in case."""
    pairs = [*product(_SI_PREFIXES, units), *product(_BINARY_PREFIXES, _DATA_UNITS)]
    canonical = {
        prefix + unit: _PREFIX_ALIASES.get(prefix, prefix) + _UNIT_ALIASES.get(unit, unit) for prefix, unit in pairs
    } | {symbol: symbol for symbol in extra_symbols}
    readings: defaultdict[str, set[str]] = defaultdict(set)
    for symbol, reading in canonical.items():
        readings[symbol.lower()].add(reading)
    return {symbol: reading for symbol, reading in canonical.items() if len(readings[symbol.lower()]) > 1}


_SYMBOLS_AFTER_NUMBER = _build_ambiguous_symbols((*_STANDALONE_UNITS, *_OTHER_UNITS), _RESTRICTED_SYMBOLS)
# An initial capital alone may be sentence case or title case, so a standalone symbol needs a later capital.
_STANDALONE_SYMBOLS = {
    symbol: reading
    for symbol, reading in _build_ambiguous_symbols(_STANDALONE_UNITS).items()
    if symbol[1:] != symbol[1:].lower()
}


class CaseFolder:
    """`case_sensitive_words` are acronyms (US) and capitalized words (Sie) that mean something else in lower case."""

    def __init__(self, case_sensitive_words: Collection[str]) -> None:
        self._words = frozenset(case_sensitive_words)
        # Acronyms are detected by their second capital; the other words have to be searched for.
        self.capitalized_pattern = (
            "|".join(re.escape(word) for word in sorted(case_sensitive_words) if not word.isupper()) or "(?!)"
        )
        self._trigger = re.compile(rf"[A-ZΩ](?:(?<=\S.)|(?<=[\d½¼¾{STAND_IN}]\s.))")
        self._capitalized_word = re.compile(self.capitalized_pattern)

    def fold_line(self, line: str) -> str:
        """Return `line` in lower case with the same length. Its placeholders must already be `STAND_IN`."""
        folded = fold(line)
        if not (self._trigger.search(line) or (self._words and self._capitalized_word.search(line))):
            return folded
        words = list(_WORD.finditer(line))
        sentence_starts = {boundary.end() for boundary in _SENTENCE_BOUNDARY.finditer(line)}
        is_all_caps = line.isupper()
        characters = list(folded)
        for match in words:
            word, start = match[0], match.start()
            if word.islower():
                continue
            if word in self._words:
                is_positional = is_all_caps if word.isupper() else start in sentence_starts
                if len(words) == 1 or not is_positional:
                    characters[start : match.end()] = word
                    continue
            if start and _AFTER_OPTION_DASH.match(line, start - 1):
                characters[start : match.end()] = word
            elif symbol := (_SYMBOLS_AFTER_NUMBER if _AFTER_NUMBER.match(line, start) else _STANDALONE_SYMBOLS).get(
                word
            ):
                characters[start : match.end()] = symbol
        return "".join(characters)
