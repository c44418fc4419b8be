"""Keep the words at both ends of a replacement in agreement: an image, a picture; de voitures, d'autos."""

import re
from functools import cache

from paranorm.filter.matching.casing import shouts
from paranorm.filter.matching.conditions import WRAPPED_WIDTH, at_head
from paranorm.filter.matching.patterns import Edit, Pattern
from paranorm.text.agreement import agreeing_form, changing_forms, onset
from paranorm.text.boundaries import APOSTROPHES, split_chunk
from paranorm.text.case import fold
from paranorm.text.messages import STAND_IN
from paranorm.text.profiles import likely_languages, profile, profiles
from paranorm.text.sentences import line_around, may_continue_line_above, may_continue_line_below, starts_sentence

_REACH = 200
# What is not said aloud: an "image", a <b>car</b>, a [link](...).
_SILENT = "\"'“„‘«([*_\xa0 "
_TAG = "<[A-Za-z][^<>\n]*>"
_LAST_TAG = re.compile(rf"{_TAG}\Z")
_SILENT_AFTER = re.compile(rf"(?:(?!\b')[{re.escape(_SILENT)}]|{_TAG})*+")
_LAST_WORD = re.compile(r"(?<![\w./-])\w+['’]?\Z")
_LONGEST_FORM = 10
_CLOSED_SENTENCE = re.compile(r"\w\w[.?!](?:\s|\Z)")


def may_need_repair_after(lang: str | None, old: str, new: str) -> bool:
    """Whether the word after `old` may have a say in how `new` ends."""
    return bool(_forms(lang)) and (not new or old[-1:] in APOSTROPHES or takes_form_from_next_word(lang, old, new))


def forms_at_risk(lang: str | None, old: str, new: str) -> frozenset[str]:
    """The words before `old` that may have to change when it becomes `new`."""
    if not (_forms(lang) and old[:1].isalnum()) or old.partition(" ")[0] == new.partition(" ")[0]:
        return frozenset()
    sounds_alike = all(onset(each, old) == onset(each, new) for each in ([lang] if lang else _agreeing_languages()))
    return frozenset() if sounds_alike else _forms(lang)


@cache
def _agreeing_languages() -> list[str]:
    return [lang for lang in profiles() if changing_forms(lang)]


def takes_form_from_next_word(lang: str | None, old: str, new: str) -> bool:
    last = fold(_last_word(new, len(new)))
    return last in _forms(lang) and last != fold(_last_word(old, len(old)))


def repaired(lang: str | None, text: str, edit: Edit) -> Edit | None:
    """The edit, widened to the word before it if that changes too. None where the right form cannot be told."""
    start, stop, new, pattern = edit
    if new:
        ending = _agree_with_next(lang, text, start, stop, new, pattern)
        if ending is None:
            return None
        stop, new = ending
    if text[start].isalnum():
        return _agree_with_previous(lang, text, (start, stop, new, pattern))
    return start, stop, new, pattern


def _agree_with_previous(lang: str | None, text: str, edit: Edit) -> Edit | None:
    start, stop, new, pattern = edit
    old, following = text[start : start + _REACH], new + text[stop : stop + _REACH]
    gap_start = _gap_start(text, start)
    word = _last_word(text, gap_start)
    if fold(word) not in _forms(lang):
        if text[start].islower() and not word and may_continue_line_above(text, start):
            is_alike = all(onset(each, old) == onset(each, following) for each in _languages(lang, text, edit))
            return edit if is_alike or not _must_be_sure(pattern, text, start) else None
        return edit
    word_start = gap_start - len(word)
    is_shouted = word.isupper() and new.isupper() and shouts(text, start, stop)
    is_letter = len(word) == 1 and word.isupper() and not is_shouted and not starts_sentence(text, word_start)
    if is_letter and old[0].islower():  # vitamin A pills
        return edit
    form = _one_form(_languages(lang, text, edit), word, following, old, at_head(text, word_start, gap_start))
    if form is None or form == word:
        return edit if form else None
    if is_letter:  # Vitamin A Pills, or Take A Pill
        return None
    if is_shouted:
        form = form.upper()
    return word_start, stop, _joined(form, text[gap_start:start], text, start) + new, pattern


def _agree_with_next(
    lang: str | None, text: str, start: int, stop: int, new: str, pattern: Pattern
) -> tuple[int, str] | None:
    old = text[start:stop]
    if not takes_form_from_next_word(lang, old, new):
        is_glued = old[-1] in APOSTROPHES and text[stop].isalnum() and new[-1].isalnum()
        return stop, new + " " * is_glued
    if may_continue_line_below(text, stop):
        return None if _must_be_sure(pattern, text, start) else (stop, new)
    silent = _SILENT_AFTER.match(text, stop)
    gap_stop = silent.end() if silent else stop
    if text[gap_stop] == STAND_IN:
        return None
    word = _last_word(new, len(new))
    earlier = new[: -len(word)]
    if not text[gap_stop].isalnum() or (earlier and word.isupper() and not new.isupper()):
        return stop, new
    languages = _languages(lang, text, (start, stop, new, pattern))
    following = text[gap_stop : gap_stop + _REACH]
    form = _one_form(languages, word, following, None, not earlier and at_head(text, start, stop))
    if form is None:
        return None
    has_space = text[stop] == " "
    if has_space == (form[-1] not in APOSTROPHES):
        return stop, earlier + form
    return stop + has_space, earlier + _joined(form, "", text, start)


def _last_word(text: str, at: int) -> str:
    """The short word that stops at `at`, with the apostrophe of an elision."""
    found = _LAST_WORD.search(text, max(0, at - _LONGEST_FORM), at)
    return found[0] if found else ""


def _gap_start(text: str, at: int) -> int:
    window = text[max(0, at - _REACH) : at]
    said = window.rstrip(_SILENT)
    while said.endswith(">") and (tag := _LAST_TAG.search(said)):
        said = said[: tag.start()].rstrip(_SILENT)
    is_elided = said[-1:].isalpha() and window.startswith("'", len(said))
    return at - len(window) + len(said) + is_elided


def _joined(form: str, gap: str, text: str, at: int) -> str:
    """`form` and what parts it from the next word. An elided form has the apostrophe that its line has."""
    gap = gap.lstrip(" \xa0")
    if form[-1] not in APOSTROPHES:
        return f"{form} {gap}"
    return (form.replace("'", "’") if "’" in line_around(text, at) else form) + gap


def _one_form(languages: list[str], word: str, following: str, formerly: str | None, is_first: bool) -> str | None:
    forms = {agreeing_form(lang, word, following, formerly, at_head=is_first) for lang in languages} or {word}
    return forms.pop() if len(forms) == 1 else None


def _must_be_sure(pattern: Pattern, text: str, at: int) -> bool:
    """A person's own rule also serves for lists of terms and labels. It holds back only in lines of running prose."""
    line = line_around(text, at)
    return pattern.is_mined or len(line) >= WRAPPED_WIDTH or bool(_CLOSED_SENTENCE.search(line))


def _languages(lang: str | None, text: str, edit: Edit) -> list[str]:
    """A phrase list need not name its language, so the line's words tell.

    A tie goes to English, unless the only sign of it is one word among accented ones: Czech has an a too.
    """
    if lang:
        return [lang]
    start, _, new, _ = edit
    words = [word for chunk in fold(f"{line_around(text, start)} {new}").split() for word in split_chunk(chunk)]
    likely = likely_languages(words)
    if likely and "en" not in likely:
        return likely
    is_accented = not all(word.isascii() for word in words if word.isalpha())
    return [] if is_accented and len(profile("en").function_words.intersection(words)) < 2 else ["en"]


@cache
def _forms(lang: str | None) -> frozenset[str]:
    return changing_forms(lang) if lang else frozenset().union(*map(changing_forms, profiles()))
