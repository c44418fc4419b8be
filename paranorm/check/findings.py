"""What `paranorm check` reports."""

from enum import StrEnum
from typing import Literal, NamedTuple


class Check(StrEnum):
    INCONSISTENT_TERM = "inconsistent-term"
    INCONSISTENT_TRANSLATION = "inconsistent-translation"
    REUSED_TRANSLATION = "reused-translation"
    WORDING_VARIANT = "wording-variant"
    GLOSSARY = "glossary"
    RULE = "rule"


DESCRIPTIONS = {
    Check.INCONSISTENT_TERM: "A source term has another translation than its usual one",
    Check.INCONSISTENT_TRANSLATION: "One source text has several translations",
    Check.REUSED_TRANSLATION: "Two source texts that other locales keep apart have one translation",
    Check.WORDING_VARIANT: "The project mostly uses another wording",
    Check.GLOSSARY: "A translation departs from a decided term",
    Check.RULE: "A wording departs from a named rule",
}


class ProjectFinding(NamedTuple):
    """The first nine fields are those of `Finding`. `kept` says why --fix leaves it, and is None if it can be fixed."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    wording: str
    standard: str
    rule_id: str | None
    kept: str | None
    check: Check
    severity: Literal["error", "warning"]
    lang: str | None
    # The unit's key and its whole source text. None in a document; `source` is the text itself in the source locale.
    key: str | None
    source: str | None
    text: str
    source_term: str | None
    confidence: float
    evidence: str

    @property
    def group(self) -> tuple[str, str, str]:
        """What the findings of one term share."""
        return self.lang or "", self.check, (self.source_term or self.standard or self.wording).casefold()
