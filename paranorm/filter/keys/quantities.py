"""Normalize the notation of amounts, ranges and lengths, so that folding does not discard it."""

import re

from paranorm.text.messages import PLACEHOLDER, STAND_IN

# The currency symbols of Unicode's category Sc that are in common use, as the body of a character class.
CURRENCY_SYMBOLS = "$¢-¥֏؋৳฿៛\u20a0-\u20c0﷼"

_SIGN_BEFORE_DIGIT = re.compile(r"[$%]\(?\d")
# "$20", the accounting negative "$(20)", and a percentage with a Turkish suffix, "%20'i".
_AMOUNT = re.compile(r"\$\d+\$?|\$\(\d+\)|%[\d.]*\d'[a-z]")
_QT_PLACEHOLDER = re.compile(r"%L?(\d+)")
_DECIMAL_PART = re.compile(r"[.,]\d")
_DIGIT_OR_PLACEHOLDER = re.compile(rf"[\d½¼¾{STAND_IN}]")
_NUMBER_START = rf"[{CURRENCY_SYMBOLS}%]? ?\.?\d"
_DASH_BEFORE_NUMBER = re.compile(rf"[‐‑‒–−](?=[{CURRENCY_SYMBOLS}%]|\.?\d|{STAND_IN})")
_RANGE_SEPARATOR = re.compile(rf"(?<=[\d%{CURRENCY_SYMBOLS}])(?: [-‐‑‒–—−] |—|\.{{2,3}}|…)(?={_NUMBER_START})")
# Each pattern matches either a quotation, which is left unchanged, or in group 1 a unit mark after a number.
_INCH_MARK = re.compile(rf"(?<![\w{STAND_IN}'’])[\"“„][^\"“”„]*+[\"”“]|(?<=[\d½¼¾{STAND_IN}])([\"”]|''(?!'))")
_FOOT_MARK = re.compile(rf"(?<![\w{STAND_IN}])['‘‚`][^'‘’‚`]*+['’‘`]|(?<=[\d½¼¾{STAND_IN}])(['’])(?![A-WYZa-wyzÀ-ɏ])")
_QUOTE_AFTER_NUMBER = re.compile(rf"[\"”'’](?<=[\d½¼¾{STAND_IN}].)")


def protect_amounts(text: str) -> str:
    """Insert a space after the sign of each amount that `PLACEHOLDER` would match, such as "$20" or Turkish "%20".

    `%N` remains a Qt placeholder only if the values of N in `text` are exactly 1..n.
    """
    if not _SIGN_BEFORE_DIGIT.search(text):
        return text
    qt_matches = [qt for match in PLACEHOLDER.finditer(text) if (qt := _QT_PLACEHOLDER.fullmatch(text, *match.span()))]
    numbers = {qt[1] for qt in qt_matches}
    has_qt_numbering = numbers == {str(number + 1) for number in range(len(numbers))} and not any(
        _DECIMAL_PART.match(text, qt.end()) for qt in qt_matches
    )

    def separate_sign(match: re.Match[str]) -> str:
        token = match[0]
        is_amount = _AMOUNT.fullmatch(token) or (not has_qt_numbering and _QT_PLACEHOLDER.fullmatch(token))
        if not is_amount:
            return token
        return f"$ -{token[2:-1]}" if token.startswith("$(") else f"{token[0]} {token[1:]}"

    return PLACEHOLDER.sub(separate_sign, text)


def normalize_numeric_marks(text: str) -> str:
    """Write signs and range separators as "-", and foot and inch marks as primes. Placeholders must be `STAND_IN`."""
    if not _DIGIT_OR_PLACEHOLDER.search(text):
        return text
    text = _RANGE_SEPARATOR.sub("-", text)
    if not text.isascii():
        text = _DASH_BEFORE_NUMBER.sub("-", text)
    if _QUOTE_AFTER_NUMBER.search(text):
        text = _INCH_MARK.sub(lambda match: "″" if match[1] else match[0], text)
        text = _FOOT_MARK.sub(lambda match: "′" if match[1] else match[0], text)
    return text
