"""Reduce lines to bare words, which is the part of a key that needs no corpus."""

import re
import unicodedata
from string import ascii_lowercase, ascii_uppercase

from paranorm.filter.keys.case_folding import OPTION_BOUNDARY, CaseFolder
from paranorm.filter.keys.quantities import CURRENCY_SYMBOLS, normalize_numeric_marks, protect_amounts
from paranorm.text.boundaries import UNSPACED
from paranorm.text.languages import stemmer
from paranorm.text.messages import ANY_PLACEHOLDER, STAND_IN, as_prose
from paranorm.text.profiles import entries, profile

# Part of every key signature: raise it with any change, here, in text/ or in the matcher, that can change a key.
FOLDING_VERSION = 2
QUESTION = "?"

_QUESTION_MARKS = "?؟՞፧‽⁇⁈⁉"
_MEANINGFUL_PUNCTUATION = "#%&*/@\\§‰′″"
_QUOTING_SYMBOLS = "`´"
# Most lines have only letters, initial capitals, whole numbers and plain punctuation, and are folded many at a time.
_PLAIN = "[a-z .,!?'\";:]*+"
_PLAIN_INTEGER = r"(?<![.])[0-9]++(?![-.,:]\d|\.\.|['\"]| ?[A-Z])"
_USUAL_TO_BARE = bytes.maketrans(f'{ascii_uppercase}.,!";:-'.encode(), f"{ascii_lowercase}       ".encode())
_DIGIT = rf"[\d{STAND_IN}]"
_AFTER_NON_LETTER = rf"(?:(?<![^\W\d])|(?<={UNSPACED.pattern}))"
# Punctuation that is part of a number, an option or an operator. The leading lookahead only speeds up the search.
_INNER_MARKS = re.compile(
    rf"""((?=[-.,:!])(?:
        (?<={_DIGIT})[-.,:](?={_DIGIT})                                      # 1.5, 9:30, 1-2
        | {OPTION_BOUNDARY}--?(?=\w)                                         # -v, --force
        | {_AFTER_NON_LETTER}(?<!-)-(?:\.(?=\d)|(?={_DIGIT}|[{CURRENCY_SYMBOLS}]|%\ ?\d))  # -3, -.5, -$5
        | {_AFTER_NON_LETTER}(?<![.\d])\.(?=\d)                              # .5, $.50
        | !(?==)                                                             # !=
    ))""",
    re.VERBOSE,
)
_QUESTION_RUN = re.compile(r"\?[ '?]*")
_OTHER_WIDTH = re.compile("[\uff01-\uffee]+")
_UNSPACED_RUN = re.compile(f"((?:{UNSPACED.pattern}+ ?)+)")
_SPACE_BY_UNSPACED = re.compile(f" (?:(?={UNSPACED.pattern})|(?<={UNSPACED.pattern} ))")


class _Characters(dict[int, str]):
    """A table for str.translate. Punctuation becomes a space, and a symbol a word of its own."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in _QUESTION_MARKS:
            folded = QUESTION
        elif character == STAND_IN:
            folded = f" {ANY_PLACEHOLDER} "
        elif character in "'_":
            folded = character
        elif character in _MEANINGFUL_PUNCTUATION or (category[0] == "S" and character not in _QUOTING_SYMBOLS):
            folded = f" {character} "
        elif category == "Cf":
            folded = ""
        else:
            folded = " " if category[0] in "PSZ" or category == "Cc" else character
        self[code] = folded
        return folded


_CHARACTERS = _Characters()


class Folder:
    """Turns each line into words and symbols with one space between them.

    A question keeps its mark, and a word keeps its case only where `CaseFolder` finds it significant.
    """

    def __init__(self, lang: str | None) -> None:
        self._segment = stemmer(lang or "")
        self.case_sensitive_words = sorted(profile(lang).words("case-sensitive words"))
        self._case_folder = CaseFolder(self.case_sensitive_words)
        self._unusual_line = _compile_unusual_line(self._case_folder.capitalized_pattern)
        self.contractions = {short: full for _, short, full in entries(profile(lang).section("contractions"))}
        self._clitics = {f"{short} ": f" {full} " for short, full in self.contractions.items() if short[0] == "'"}
        longest_first = sorted(self._clitics, key=len, reverse=True)
        self._clitic = re.compile(f"('(?<=\\w')(?:{'|'.join(re.escape(clitic[1:]) for clitic in longest_first)}))")
        self._others = [
            (f"{short[1:]} " if short[0] == "-" else f" {short} ", f" {full} ")
            for short, full in self.contractions.items()
            if short[0] != "'"
        ]

    def __call__(self, lines: str) -> str:
        pieces = self._unusual_line.split("\n" + lines)
        pieces[::2] = "\0".join(pieces[::2]).encode().translate(_USUAL_TO_BARE).decode().split("\0")
        pieces[1::2] = map(self._fold_unusual, pieces[1::2])
        text = _QUESTION_RUN.sub(f" {QUESTION} ", ("".join(pieces) + "\n").replace("\n", " \n "))
        if self._segment:
            text = _single_spaced(_UNSPACED_RUN.sub(self._segmented, _single_spaced(text)))
        text = _single_spaced(self._written_out(text).replace("'", " "))
        return text.replace("\n ", "\n").replace(" \n", "\n")[1:-1]

    def finish(self, words: str) -> str:
        """Take the segmenter's spaces out again, since it may cut one wording in two ways."""
        return _SPACE_BY_UNSPACED.sub("", words) if self._segment else words

    def fold_phrase(self, phrase: str) -> str:
        """Fold `phrase` as in mid-sentence, where an initial capital can be significant."""
        return self(f"Qxq {phrase}")[len("qxq ") :]

    def _fold_unusual(self, line: str) -> str:
        """`line` starts with its line break."""
        text = line[1:]
        if not text.isascii():
            text = _OTHER_WIDTH.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
            text = unicodedata.normalize("NFC", text)
        text = normalize_numeric_marks(as_prose(protect_amounts(text), STAND_IN))
        pieces = _INNER_MARKS.split(self._case_folder.fold_line(text))
        pieces[::2] = [piece.translate(_CHARACTERS) for piece in pieces[::2]]
        return "\n" + "".join(pieces)

    def _written_out(self, text: str) -> str:
        for short, full in self._others:
            if len(pieces := text.split(short)) > 1:
                text = full.join(pieces).replace(short, full)  # two in a row share a space, so one was passed over
        if not self._clitics:
            return text
        pieces = self._clitic.split(text)
        pieces[1::2] = map(self._clitics.__getitem__, pieces[1::2])
        return "".join(pieces)

    def _segmented(self, run: re.Match[str]) -> str:
        assert self._segment
        return f" {' '.join(self._segment(run[0].replace(' ', '')))} "


def _compile_unusual_line(capitalized_pattern: str) -> re.Pattern[str]:
    """Match a line that needs the slow path. `capitalized_pattern` matches the words whose initial capital is kept."""
    initial_capital = f"(?<![A-Za-z])(?!{capitalized_pattern})[A-Z]"
    return re.compile(rf"(\n{_PLAIN}(?:(?:{initial_capital}|(?<=[A-Za-z])-|{_PLAIN_INTEGER}){_PLAIN})*+[^\n]++)")


def _single_spaced(text: str) -> str:
    while "  " in text:
        text = text.replace("  ", " ")
    return text
