"""Text as the automaton reads it."""

from paranorm.filter.matching.labels import MARKS
from paranorm.filter.matching.protected import SIGN, SIGNS, WIDE_SIGNS
from paranorm.text.case import fold

# A common letter shares its symbol with rare ones. With so few symbols, all next to the space, a state of the
# automaton fits one line of the processor's cache.
_ALIKE = ("eqw", "tk", "az0", "ox1", "ij2", "nv3", "sb4", "hg5", "rp6", "dy7", "lfc8", "um9")
LETTERS = range(ord(" ") - len(_ALIKE), ord(" "))
LINE_EDGE = bytes([LETTERS.start - 1])
_SYMBOLS = {character: symbol for symbol, alike in zip(LETTERS, _ALIKE, strict=True) for character in alike}
_TO_SKELETON = bytes(_SYMBOLS.get(chr(byte).lower(), ord(" ")) for byte in range(256))
_TO_LINED_SKELETON = _TO_SKELETON[: ord("\n")] + LINE_EDGE + _TO_SKELETON[ord("\n") + 1 :]
# The same, but it shows the characters that may belong to markup, a placeholder or a quotation.
TO_SIGNED_SKELETON = bytes(SIGN if chr(byte) in SIGNS + MARKS else symbol for byte, symbol in enumerate(_TO_SKELETON))


def skeleton(text: str) -> bytes:
    """A symbol for each ASCII letter or digit, whatever its case, and a space for any other character.

    It is several times quicker to make than folded text, keeps offsets, and shows word boundaries to the automaton.
    """
    return text.encode("ascii", "replace").translate(_TO_SKELETON)


def lined_skeleton(text: str) -> bytes:
    """The skeleton, with a symbol of its own for a line break."""
    return text.encode("ascii", "replace").translate(_TO_LINED_SKELETON)


def with_narrow_signs(text: str) -> str:
    for sign in WIDE_SIGNS:
        text = text.replace(sign, '"')
    return text


def has_sign(text: str) -> bool:
    return SIGN in with_narrow_signs(text).encode("ascii", "replace").translate(TO_SIGNED_SKELETON)


def folded_bytes(text: str) -> bytes:
    """Folded text on one line, for rules in other scripts. Four bytes a character keep offsets."""
    return fold(text).replace("\n", " ").encode("utf-32-be", "surrogatepass")
