"""Word boundaries in Japanese or Chinese text, found for one clause at a time."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from paranorm.filter.matching.conditions import allows_after, allows_before
from paranorm.filter.matching.patterns import Pattern
from paranorm.text.japanese import forms_compounds
from paranorm.text.languages import Segmenter, segmenter

_KANA = re.compile("[ぁ-ヺｦ-ﾝ]")
_KANJI = re.compile("[々\u3400-\u9fff\uf900-\ufaff]+")
_TWO_KATAKANA = re.compile("[ァ-ヺーｦ-ﾟ]{2}")
# No word runs across one of these, so the text beyond hardly sways the segmenter.
_STOPS = r"\s、。，！？「」（）"
_LONGEST_REACH = 200
_REST_OF_CLAUSE = re.compile(rf"[^{_STOPS}]{{0,{_LONGEST_REACH}}}[、。，！？「」（）]?")


class SegmentedClause:
    """The words around text[start:stop], with offsets into `text`. Without `segment`, kana nearby decide."""

    def __init__(self, text: str, start: int, stop: int, segment: Segmenter | None) -> None:
        self._start = start - _reach(text[max(0, start - _LONGEST_REACH - 1) : start][::-1], 0)
        self._stop = stop + _reach(text, stop)
        clause = text[self._start : self._stop]
        japanese = segmenter("ja")
        if not segment:
            before, after = text[max(0, start - _LONGEST_REACH) : start], text[start : stop + _LONGEST_REACH]
            nearby = before.rpartition("\n")[2] + after.partition("\n")[0]
            segment = japanese if _KANA.search(nearby) else segmenter("zh")
        assert segment
        self._is_japanese = segment is japanese
        self._words: list[str] = []
        for piece in re.split(r"(\s)", clause) if " " in clause or not clause.isprintable() else [clause]:
            self._words += [piece] if piece.isspace() else segment(piece)
        self._cuts = list(accumulate(map(len, self._words), initial=self._start))

    def has_cuts(self, *offsets: int) -> bool:
        return set(offsets).issubset(self._cuts)

    def splits_compound(self, at: int) -> bool:
        """Japanese nouns in kanji make one word when they meet, also after a number: 電話番号, 2本."""
        if not self._is_japanese:
            return False
        before, after = self.word_before("", at), self.word_after("", at)
        if not (_KANJI.fullmatch(after) and forms_compounds(after)):
            return False
        return before.isdigit() or bool(_KANJI.fullmatch(before) and forms_compounds(before))

    def word_before(self, _: str, at: int) -> str:
        index = bisect_left(self._cuts, at)
        return self._words[index - 1] if index else ""

    def word_after(self, _: str, at: int) -> str:
        index = bisect_right(self._cuts, at) - 1
        return self._words[index] if index < len(self._words) else ""


def fits_segments(pattern: Pattern, segment: Segmenter | None, text: str, start: int, stop: int) -> bool:
    core_start, core_stop = start + pattern.lead, stop - pattern.trail
    # The corpus has vouched for a cut between the core and a context.
    open_start, open_stop = not pattern.lead, not pattern.trail
    if (open_start and _splits_katakana(text, start)) or (open_stop and _splits_katakana(text, stop)):
        return False
    clause = SegmentedClause(text, start, stop, segment)
    return (
        clause.has_cuts(start, core_start, core_stop, stop)
        and not (open_start and clause.splits_compound(start))
        and not (open_stop and clause.splits_compound(stop))
        and (not pattern.avoid_left or allows_before(pattern.avoid_left, text, start, clause.word_before))
        and (not pattern.avoid_right or allows_after(pattern.avoid_right, text, stop, clause.word_after))
    )


def _splits_katakana(text: str, at: int) -> bool:
    """A run of katakana is one word, wherever the segmenter cuts it: キーワード."""
    return bool(_TWO_KATAKANA.match(text, at - 1))


def _reach(text: str, at: int) -> int:
    rest = _REST_OF_CLAUSE.match(text, at)
    return rest.end() - at if rest else 0
