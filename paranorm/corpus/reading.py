"""What readers are told, and what they give back."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import pyarrow

from paranorm.corpus.sources import NoCorpusError
from paranorm.text.codes import matching, selected

UNTRANSLATED = "empty or untranslated"
FUZZY = "fuzzy"
OTHER_LANGUAGES = "not in the chosen languages"

# For each language, a table with the column text, and perhaps words and tags. All have the same number of rows.
Batch = dict[str, pyarrow.Table]


@dataclass(frozen=True)
class Options:
    langs: Sequence[str] = ()
    columns: Sequence[str] = ()
    encoding: str | None = None
    format: str | None = None
    tokenized: bool | Collection[str] = False
    tagged: bool | Collection[str] = False
    check: bool = True
    memory_limit: str | None = None


@dataclass
class Reading:
    """The state of one corpus while it is read."""

    options: Options
    # The corpus was found in a folder, whose other files may be in other languages.
    in_folder: bool = False
    skipped: Counter[str] = field(default_factory=Counter)
    # Every language that the input holds, loaded or not.
    held: set[str] = field(default_factory=set)
    # Choices made for the user that they would not expect.
    notes: list[str] = field(default_factory=list)
    # The rows have one side, although they come from a reader of parallel text.
    is_monolingual: bool = False
    # Rows for translation_units that are not inserted yet, each table with its locale.
    pending_units: list[tuple[str, pyarrow.Table]] = field(default_factory=list)

    def choose(self, held: Collection[str]) -> list[str]:
        """Those of the languages that --langs asks for. A file of a folder needs two of them, and another file all."""
        wanted = self.options.langs
        missing = [code for code in wanted if not matching(code, held)]
        if self.in_folder and len(wanted) - len(missing) < min(2, len(wanted)):
            raise NoCorpusError(OTHER_LANGUAGES)
        if missing and not self.in_folder:
            raise NoCorpusError(f"it has no {', '.join(missing)}, only {', '.join(sorted(held))}: correct --langs")
        return selected(wanted, held)


def batch_of(texts: Mapping[str, pyarrow.Array]) -> Batch:
    return {lang: pyarrow.table({"text": column}) for lang, column in texts.items()}
