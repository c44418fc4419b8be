"""What a format module provides: a `Format`, whose reader yields translation units, prose and comments."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from paranorm.formats.prose import Comment, Edit, Prose

if TYPE_CHECKING:
    from paranorm.formats.document import Document


class State(StrEnum):
    TRANSLATED = "translated"
    # Signed off: reported, and never rewritten.
    APPROVED = "approved"
    # Fuzzy, or awaiting review.
    UNFINISHED = "unfinished"
    REJECTED = "rejected"
    UNTRANSLATED = "untranslated"
    OBSOLETE = "obsolete"
    UNTRANSLATABLE = "untranslatable"


class Syntax(StrEnum):
    """The placeholder syntax of a message, where its format or flags determine it."""

    # A literal % is doubled.
    PRINTF = "printf"
    # Python's str.format, C# and the like.
    BRACES = "braces"
    # java.text.MessageFormat: a literal apostrophe is doubled.
    JAVA = "java"
    ICU = "icu"
    QT = "qt"


@dataclass(slots=True)
class Unit:
    """One message, or one plural form of it, in one locale."""

    # Joins the unit to those of other locales, together with `context`. Nested keys are joined by dots.
    key: str
    # The value with the file's escapes undone, and with its placeholders and markup.
    text: str
    # The spans of `text` in the file. None if it is absent, or if `Hints.needs_spans` is false.
    prose: Prose | None = None
    # None where the file does not declare one.
    locale: str | None = None
    # A CLDR category, or the index of a form in gettext and Qt.
    plural: str | None = None
    state: State = State.TRANSLATED
    syntax: Syntax | None = None
    context: str | None = None
    # In a bilingual file: the text that `text` translates, its locale, and its spans on the first unit that has it.
    source: str | None = None
    source_locale: str | None = None
    source_prose: Prose | None = None
    # In a locale set whose catalogs have been linked: the unit of the source locale.
    original: Unit | None = None
    # True for a plural form that is not the main translation of the singular or the plural source text.
    is_extra_form: bool = False
    # The format's own handle on the entry, for `Format.fill`.
    node: Any = None


class Suggestion(NamedTuple):
    """A translation for an untranslated unit, and the source text that the memory has for it."""

    text: str
    source: str
    is_exact: bool


class Hints(NamedTuple):
    """What a reader knows besides the content. `path` is the file's name, which `resolve_locale` takes."""

    path: str = ""
    encoding: str = "utf-8"
    # Loading reads only values, which is faster for some formats.
    needs_spans: bool = True
    # The file's locale, given the one that its content declares.
    resolve_locale: Callable[[str | None], str | None] = lambda declared: declared
    # If given, a reader may leave out the units that have other keys.
    keys: Container[str] | None = None


type Item = Unit | Prose | Comment
# Takes the untranslated units, a suggestion or None for each, and their locale. Returns edits and the entries filled.
type Filler = Callable[[Document, Sequence[Unit], Sequence[Suggestion | None], str], tuple[list[Edit], int]]


class Format(NamedTuple):
    name: str
    # A catalog yields a Unit for each message, and a document yields Prose.
    read: Callable[[str, Hints], Iterable[Item]]
    # False where a piece of prose may start or stop in mid-sentence.
    has_whole_texts: bool = True
    # Maps the first bytes of a file to the encoding that they declare.
    get_declared_encoding: Callable[[bytes], str | None] = lambda head: None
    # The codec's error handler for a character that the file's encoding lacks.
    encoding_errors: str = "strict"
    # Reads units without spans from UTF-8 chunks, in constant memory.
    stream: Callable[[Iterable[bytes], Hints], Iterable[Item]] | None = None
    fill: Filler | None = None


class FormatError(ValueError):
    """Its arguments are an offset into the source, and the cause."""
