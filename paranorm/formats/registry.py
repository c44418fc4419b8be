"""Which files each format takes. A format's module is imported, with its parser, only when a file needs it."""

import importlib
import re
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple, cast

from paranorm.errors import ParanormError
from paranorm.source_code import has_code_name, is_code

if TYPE_CHECKING:
    from paranorm.formats.model import Format


class Kind(Enum):
    # Prose. Its translations are other files of the same structure.
    DOCUMENT = auto()
    # Messages by key. Their translations are in other files, or beside them under the same key.
    KEYED = auto()
    # Each entry holds a source text and its translation.
    BILINGUAL = auto()


class Entry(NamedTuple):
    """`module` defines the Format under `name` in capitals."""

    name: str
    module: str
    kind: Kind
    suffixes: tuple[str, ...]
    # What the start of a file must match, where the suffix also serves other kinds of file.
    signature: bytes | None = None
    # The format also holds configuration and data, so only the path shows a file of messages.
    is_general_purpose: bool = False


ENTRIES = (
    Entry("text", "text", Kind.DOCUMENT, (".txt", ".text")),
    Entry("markdown", "markdown", Kind.DOCUMENT, (".md", ".markdown", ".mdown", ".mkd")),
    Entry("mdx", "mdx", Kind.DOCUMENT, (".mdx",)),
    Entry("rst", "rst", Kind.DOCUMENT, (".rst", ".rest")),
    Entry("html", "html", Kind.DOCUMENT, (".html", ".htm", ".xhtml")),
    Entry("srt", "subtitles", Kind.DOCUMENT, (".srt",)),
    Entry("vtt", "subtitles", Kind.DOCUMENT, (".vtt",)),
    Entry("json", "json_messages", Kind.KEYED, (".json", ".arb"), is_general_purpose=True),
    Entry("yaml", "yaml_messages", Kind.KEYED, (".yml", ".yaml"), is_general_purpose=True),
    Entry("properties", "properties", Kind.KEYED, (".properties",), is_general_purpose=True),
    Entry("android", "android", Kind.KEYED, (".xml",), rb"<resources[\s>]"),
    Entry("strings", "apple_strings", Kind.KEYED, (".strings",)),
    Entry("xcstrings", "xcstrings", Kind.KEYED, (".xcstrings",)),
    Entry("qt", "qt", Kind.BILINGUAL, (".ts",), rb"(?s)\A\W*(?:<[?!].*?>\s*)*+<TS[\s>]"),
    Entry("po", "po", Kind.BILINGUAL, (".po", ".pot")),
    Entry("xliff", "xliff", Kind.BILINGUAL, (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")),
    Entry("tmx", "tmx", Kind.BILINGUAL, (".tmx",)),
)
BY_NAME = {entry.name: entry for entry in ENTRIES}
BY_SUFFIX = {suffix: entry for entry in ENTRIES for suffix in entry.suffixes}
# These three formats are built for the field that --field names.
RECORD_SUFFIXES = {".tsv": "tsv", ".tab": "tsv", ".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl"}
HEAD_BYTES = 1 << 14

_LEGAL_NAME = re.compile(r"(?:licen[cs]e|copying|copyright|notice)s?(?:[-_.].*)?", re.IGNORECASE)


def load_format(name: str) -> Format:
    if name not in BY_NAME:
        raise ParanormError(f"there is no format {name!r}: choose from {', '.join(BY_NAME)}")
    return cast("Format", getattr(importlib.import_module(f"paranorm.formats.{BY_NAME[name].module}"), name.upper()))


def find_entry(path: PurePath, read_head: Callable[[], bytes] | None = None) -> Entry | None:
    """Return the format that takes the file, going by its name and, where that is not enough, by its first bytes."""
    entry = BY_SUFFIX.get(path.suffix.lower())
    if entry is None or has_code_name(path):
        return None
    if entry.signature:
        head = read_head() if read_head else read_file_head(Path(path))
        return entry if re.search(entry.signature, head.replace(b"\0", b"")) else None
    return entry


def get_named_format(path: Path) -> str:
    """Return the format of a file that a user has named. An unknown suffix is plain text; source code is refused."""
    from paranorm.formats.locales import is_message_path

    entry = find_entry(path)
    if entry and not (entry.is_general_purpose and is_code(path) and not is_message_path(path, entry)):
        return entry.name
    if is_code(path):
        raise ParanormError(
            f"{path} is source code or configuration, which a rewrite could break: "
            f"give --format {entry.name if entry else 'text'} to rewrite it all the same"
        )
    return "text"


def is_legal(path: PurePath) -> bool:
    """A licence is quoted, and is not the project's to reword."""
    return path.stem.isupper() and bool(_LEGAL_NAME.fullmatch(path.stem))


def read_file_head(path: Path) -> bytes:
    """An unreadable file gives no bytes: reading its content reports the error."""
    try:
        with path.open("rb") as stream:
            return stream.read(HEAD_BYTES)
    except OSError:
        return b""
