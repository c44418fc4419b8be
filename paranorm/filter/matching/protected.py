"""The parts of a line that are not prose: addresses, markup, code and placeholders. And its quotations."""

import re
from bisect import bisect_left
from collections.abc import Container
from functools import cache

Span = tuple[int, int]

# Every protected span and every quotation holds one of these. They are much quicker to look for than the spans.
SIGNS = '"<`{[%$:/@#&=\\'
WIDE_SIGNS = "“”„‘«「」『"
# The byte that stands for any sign.
SIGN = 1

_ADDRESS = r"[^\s<>\"、。「」（）]+"
# No pattern can start twice within one run of its own characters, which keeps long lines linear.
_PROTECTED = rf"""(?i)
      <(?P<element>code|pre|script|style|kbd|samp|tt)\b[^<>]*> .*? (?:</(?P=element)\s*>|$)
    | <!-- .*? (?:-->|$)
    | </?[A-Za-z!?] (?:[^<>"]|"[^<"]*")*+ > | </?[A-Za-z!?][^<>]*>
    | (?<!`)(?P<ticks>`++) [^`]++ (?P=ticks)
    | \{{ (?:[^{{}}]|\{{[^{{}}]*\}})*+ \}}
    | \[\[ [^\[\]]* \]\] | \]\( [^\s()]* \)
    | %\( [^()]* \) | %<\w+> | \$t?\( [^()]* \) | @(?:\.\w++)?: \(? [\w.-]++
    | (?<![A-Za-z0-9+.-]) (?:[A-Za-z0-9+.-]++:// | www\. | mailto:) {_ADDRESS}
    | (?<![\w.+-]) [\w.+-]++ (?: @[\w-]+(?:\.[\w-]+)* | (?<=\.[a-z][a-z])/{_ADDRESS} | (?<=\.[a-z]{{3}})/{_ADDRESS} )
    | (?<=[\w=])= [\w.+-]++ | (?<![\w.+-]) [\w.+-]++ (?==[^\s>])
    | [@\#$%&\\][A-Za-z_][A-Za-z0-9_]* | (?<!\w)[:/][A-Za-z_][A-Za-z0-9_]*
"""
# A quotation may close on the line below, or have opened on the line above.
_QUOTATION = r"""
      " (?<![\w=]") [^"\t]*+ "? | “ [^“”\t]*+ ”? | „ [^„“”\t]*+ [“”]? | « [^«»\t]*+ »?
    | 「 [^「」\t]*+ 」? | 『 [^『』\t]*+ 』? | ‘ (?:[^‘’\t]|’(?=\w))*+ ’
"""
_END_OF_QUOTATION = r"""(?<=\n) [^"“„«「”」\t]*+ (?: (?<![\s\d=(\[]) " (?!\w) | [”」] )"""
# Not the signs of prose: 2:30, $5, 10% more.
_PROTECTING_SIGN = re.compile(r"[<`{\[/@=]|[%$:#&\\][^\s\d]")
_LETTER = re.compile(r"[^\W\d]")
_CELL = re.compile(r"[^\t]+")


class Guard:
    """Says of matches in `text`, in their order, whether they must be left alone.

    `signs` has a byte for each character. The lines that start at `barred` offsets are matched in another way.
    """

    def __init__(self, text: str, signs: bytes, barred: Container[int]) -> None:
        self._text, self._signs, self._barred = text, signs, barred
        self._start = self._stop = 0
        self._protected: list[Span] | None = None
        self._quoted: list[Span] | None = None

    def clear_until(self, at: int) -> int:
        """The line break before the first line with a sign, from the line of `at` on."""
        if at > self._stop:
            text = self._text
            sign = self._signs.find(SIGN, text.rfind("\n", 0, at))
            self._start = text.rfind("\n", 0, sign) + 1 if sign >= 0 else len(text) + 1
            self._stop = text.find("\n", sign) if sign >= 0 else len(text)
            self._protected = self._quoted = None
        return self._start - 1

    def forbids(self, start: int, stop: int, is_mined: bool) -> bool:
        """A mined rule also leaves the words that a sentence quotes. A text that is all in quotes is the writer's."""
        text = self._text
        if start < self.clear_until(start):
            return False
        if self._start in self._barred:
            return True
        if is_mined:
            if self._quoted is None:
                cells = _CELL.finditer(text, self._start, self._stop)
                self._quoted = [span for cell in cells for span in self._quotations(*cell.span())]
            if _overlaps(self._quoted, start, stop):
                return True
        if self._protected is None:
            has_sign = _PROTECTING_SIGN.search(text, self._start, self._stop)
            spans = _compiled(_PROTECTED).finditer(text, self._start, self._stop) if has_sign else ()
            self._protected = [found.span() for found in spans]
        return _overlaps(self._protected, start, stop)

    def _quotations(self, start: int, stop: int) -> list[Span]:
        spans = [found.span()] if (found := _compiled(_END_OF_QUOTATION).match(self._text, start, stop)) else []
        spans += [
            each.span() for each in _compiled(_QUOTATION).finditer(self._text, found.end() if found else start, stop)
        ]
        if not spans:
            return spans
        gaps = zip([start, *(end for _, end in spans)], [*(begin for begin, _ in spans), stop], strict=True)
        return spans if any(_LETTER.search(self._text, *gap) for gap in gaps) else []


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Most runs on a small text never need these, and they are slow to compile."""
    return re.compile(pattern, re.VERBOSE)


def _overlaps(spans: list[Span], start: int, stop: int) -> bool:
    index = bisect_left(spans, (stop,))
    return index > 0 and spans[index - 1][1] > start
