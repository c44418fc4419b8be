"""SRT and WebVTT. A cue is a line of times, and the lines below it."""

import re
from collections.abc import Iterator

from paranorm.formats import html
from paranorm.formats.locales import parse_locale
from paranorm.formats.model import Format, Hints
from paranorm.formats.prose import OPAQUE, Comment, Prose, Style, decode_parts, join_parts

_END = r"(?:\r?\n)"
_TIMES = r"[ \t]*\d[\d:.,]*[ \t]*-->[^\r\n]*"
# Where the blank line after a cue is missing, the next one's number and times end it.
_CUE = re.compile(rf"(?<![^\r\n]){_TIMES}{_END}((?:(?!(?:\d+[ \t]*{_END})?{_TIMES})[ \t]*\S[^\r\n]*{_END}?)*)")
_NOTE = re.compile(r"(?<![^\r\n])NOTE\s([^\r\n]*)")
_LANGUAGE = re.compile(rf"WEBVTT[^\r\n]*(?:{_END}[^\r\n]+)*?{_END}Language:([^\r\n]+)")
_TAG = r"</?[A-Za-z\d][^<>\r\n]*>|\{\\[^{}\r\n]*\}"
# A dash starts another speaker's line.
_SPEECH = re.compile(rf"[^\r\n]+(?:{_END}(?!(?:{_TAG}|[ \t])*[-–—]|<v[ .])[^\r\n]+)*")
_WRAP = rf"[ \t]*{_END}[ \t]*"
_SRT_ESCAPES = re.compile(rf"{_TAG}|{_WRAP}")
_VTT_ESCAPES = re.compile(rf"<lang [^>]*>.*?</lang>|<rt>.*?</rt>|{_TAG}|{_WRAP}|{html.ENTITY}")


def _decode_text(raw: str) -> str:
    if raw.endswith(("</lang>", "</rt>")):
        return OPAQUE
    return "" if raw[0] in "<{" else html.decode_entity_or_space(raw)


def _read_speeches(source: str, escapes: re.Pattern[str], style: Style) -> Iterator[Prose]:
    for cue in _CUE.finditer(source):
        for speech in _SPEECH.finditer(source, *cue.span(1)):
            yield from join_parts(
                source, [part for part in decode_parts(source, *speech.span(), escapes, _decode_text) if part[0]], style
            )


def _read_srt(source: str, hints: Hints) -> Iterator[Prose]:
    return _read_speeches(
        source, _SRT_ESCAPES, Style(lambda text: None if "-->" in text else text, has_line_marks=True)
    )


def _read_vtt(source: str, hints: Hints) -> Iterator[Prose | Comment]:
    for note in _NOTE.finditer(source):
        cue = _CUE.search(source, note.end())
        yield Comment(note[1], *note.span(), cue.span() if cue else None)
    declared = _LANGUAGE.match(source)
    lang = parse_locale(declared[1] if declared else None)
    yield from _read_speeches(source, _VTT_ESCAPES, Style(html.escape, lang, has_line_marks=True))


# A sentence may run on over several cues.
SRT = Format("srt", _read_srt, has_whole_texts=False)
VTT = Format("vtt", _read_vtt, has_whole_texts=False)
