"""The content of a file in some format: its units and prose, their positions, and saving a new version."""

import re
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import BinaryIO

from paranorm.errors import ParanormError
from paranorm.files import STANDARD_INPUT, StrPath
from paranorm.formats import encodings
from paranorm.formats.encodings import Encoding
from paranorm.formats.guessing import guess_language
from paranorm.formats.locales import UNDETERMINED, PathLocale, find_path_locale, resolve_locale
from paranorm.formats.messages import mask_message
from paranorm.formats.model import Format, FormatError, Hints, Item, State, Unit
from paranorm.formats.offsets import LineIndex
from paranorm.formats.prose import OPAQUE, Comment, Prose, is_same_language
from paranorm.formats.registry import BY_NAME, Kind, get_named_format, load_format
from paranorm.formats.suppression import apply_suppressions

MAX_DOCUMENT_BYTES = 256 << 20
_UNDECODED = re.compile("[\udc80-\udcff]")
_UNCHECKED_STATES = (State.OBSOLETE, State.UNTRANSLATABLE)


class Document:
    """`source` is the text of the file called `name`, from line `first_line` on. A stream is always UTF-8."""

    def __init__(
        self,
        source: str,
        format: str | Format,
        name: str = STANDARD_INPUT,
        encoding: Encoding | None = None,
        first_line: int = 1,
        is_stream: bool = False,
    ) -> None:
        self.source, self.name, self.encoding = source, name, encoding or Encoding()
        self.format = load_format(format) if isinstance(format, str) else format
        self.entry = BY_NAME.get(self.format.name)
        self.is_bilingual = bool(self.entry and self.entry.kind is Kind.BILINGUAL)
        # Whether any prose was checked, and whether any was skipped for its language.
        self.has_checked_text = self.has_skipped_text = False
        self._first_line, self._is_stream = first_line, is_stream

    @cached_property
    def path_locale(self) -> PathLocale | None:
        return find_path_locale(PurePath(self.name), self.entry) if self.entry else None

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self.source, self._first_line)

    def read_items(self, *, needs_spans: bool = True, keys: Container[str] | None = None) -> Iterator[Item]:
        resolve = partial(resolve_locale, PurePath(self.name), self.path_locale)
        with self.report_format_errors():
            yield from self.format.read(self.source, Hints(self.name, self.encoding.name, needs_spans, resolve, keys))

    def read_units(self, *, needs_spans: bool = True) -> Iterator[Unit]:
        return (item for item in self.read_items(needs_spans=needs_spans) if isinstance(item, Unit))

    def read_prose(
        self, requested_lang: str | None = None, items: Iterable[Item] | None = None
    ) -> Iterator[tuple[Prose, str | None]]:
        """Yield the prose to check, each with its locale if that is known.

        Translations that name no locale are taken for `requested_lang`, unless that is the language of their source.
        `items` limits it to some of the result of `read_items`.
        """
        pieces = self._extract_prose(self.read_items() if items is None else items, requested_lang)
        locale = self.path_locale.locale if self.path_locale else None
        if self.path_locale and not locale:  # the default file of a set does not name its language
            all_pieces = list(pieces)
            pieces, locale = (
                iter(all_pieces),
                guess_language(item.text for item in all_pieces if isinstance(item, Prose)),
            )
        for prose in apply_suppressions(self.source, pieces):
            has_placeholders = OPAQUE in prose.text and not prose.style.requote
            yield prose.mark_word_boundaries() if has_placeholders else prose, prose.style.lang or locale

    def _extract_prose(self, items: Iterable[Item], requested_lang: str | None) -> Iterator[Prose | Comment]:
        for item in items:
            if not isinstance(item, Unit):
                yield item
            elif item.state not in _UNCHECKED_STATES:
                locale, source_locale = item.locale, item.source_locale or "en"
                if not locale and item.source is not None:
                    is_source = requested_lang and is_same_language(requested_lang, source_locale)
                    locale = UNDETERMINED if is_source else requested_lang or UNDETERMINED
                for prose, lang in ((item.source_prose, source_locale), (item.prose, locale)):
                    if prose and prose.text:
                        reason = prose.style.read_only_reason
                        reason = reason or ("the unit is approved" if item.state is State.APPROVED else None)
                        style = prose.style._replace(lang=prose.style.lang or lang, read_only_reason=reason)
                        yield mask_message(self.source, prose._replace(style=style), item.syntax)

    @contextmanager
    def report_format_errors(self) -> Iterator[None]:
        try:
            yield
        except FormatError as error:
            offset, cause = error.args
            raise ParanormError(f"{self.name}, line {self.lines.get_position(offset)[0]}: {cause}") from None
        except RecursionError:
            raise ParanormError(f"{self.name} is nested too deeply to be read as {self.format.name}") from None

    def encode_for_file(self, text: str) -> str | None:
        """Return `text` as the file's encoding can hold it, or None if it cannot."""
        if text.isascii():
            return text
        codec = "ascii" if self._has_unknown_encoding else self.encoding.name
        try:
            return text.encode(codec, self.format.encoding_errors).decode(codec)
        except UnicodeError:
            return None

    @cached_property
    def _has_unknown_encoding(self) -> bool:
        return not self._is_stream and bool(_UNDECODED.search(self.source))

    def save(self, source: str) -> None:
        """Replace the file atomically, unless it has changed since it was read."""
        from paranorm.output import write_output

        with write_output(self.name, expected_content=self.encoding.encode(self.source)) as temporary:
            temporary.write_bytes(self.encoding.encode(source))


def read_document(path: StrPath, format: str | None = None) -> Document:
    """Without `format`, the registry chooses one."""
    format = format or get_named_format(Path(path))
    with Path(path).open("rb") as stream:
        return decode_document(read_whole(stream, str(path)), format, str(path))


def read_whole(stream: BinaryIO, name: str) -> bytes:
    data = stream.read(MAX_DOCUMENT_BYTES + 1)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise ParanormError(f"{name} is over {MAX_DOCUMENT_BYTES >> 20} MiB: split it, or pipe plain text through")
    return data


def decode_document(data: bytes, format: str, name: str) -> Document:
    if encodings.is_binary(data):
        raise ParanormError(f"{name} is binary, or UTF-16 without a byte order mark: save it as UTF-8 text")
    reader = load_format(format)
    source, encoding = encodings.decode(data, reader, name)
    return Document(source, reader, name, encoding)
