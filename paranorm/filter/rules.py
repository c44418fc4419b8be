"""Rules as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from paranorm.errors import ParanormError
from paranorm.text.boundaries import END, HEAD

# The method of a mined rule that a `prefer` decision reversed or redirected.
PREFERRED_METHOD = "preferred"


class Rule(NamedTuple):
    """Replace `minor` by `major`. The fields are those of the rules table, which documents them."""

    rule_id: str
    minor: str
    major: str
    left_context: str | None = None
    right_context: str | None = None
    avoid_left: Sequence[str] = ()
    avoid_right: Sequence[str] = ()
    method: str = "added"
    confidence: float = 1.0
    support: int = 0
    minor_frequency: int = 0
    major_frequency: int = 0
    pos: str | None = None
    pivots: Sequence[str] = ()

    @property
    def is_mined(self) -> bool:
        """A mined rule matches in the corpus's case; a person's own matches in any."""
        return self.method != "added"

    @property
    def is_decided(self) -> bool:
        """Whether a decision or a phrase list chose the replacement."""
        return self.method in ("added", PREFERRED_METHOD)

    @property
    def at_head(self) -> bool:
        return (self.left_context or "").startswith(HEAD)

    @property
    def at_end(self) -> bool:
        return (self.right_context or "").endswith(END)


class Variant(NamedTuple):
    """One wording of a family. The fields are those of the variants table, which documents them."""

    family: int
    wording: str
    uses: int = 0
    is_standard: bool = False
    confidence: float = 1.0
    forms: Sequence[str] = ()


class Swap(NamedTuple):
    """Where one wording of a family can stand for another. The fields are those of the variant_swaps table."""

    wording: str
    standard: str
    minor: str
    major: str
    only_left: Sequence[str] | None = None
    only_right: Sequence[str] | None = None
    avoid_left: Sequence[str] = ()
    avoid_right: Sequence[str] = ()


# The fields of a RuleSet that only some jobs read, with the type of their rows. Each is a section of a compiled file,
# and the relation of that name in a database, except that `report_rules` is derived from the decisions table.
# It comes first, where a reader that does not know it parses it as an unused key of the file's header.
SECTIONS: dict[str, type[Rule | Variant | Swap]] = {
    "report_rules": Rule,
    "key_rules": Rule,
    "variants": Variant,
    "variant_swaps": Swap,
}


class RuleSet(NamedTuple):
    """`signature` says what the rules were mined with, and from. `report_rules` give findings, and never rewrite."""

    rules: Sequence[Rule]
    lang: str | None = None
    credit: str | None = None
    signature: str | None = None
    key_rules: Sequence[Rule] = ()
    variants: Sequence[Variant] = ()
    variant_swaps: Sequence[Swap] = ()
    report_rules: Sequence[Rule] = ()

    def at_least(self, min_confidence: float) -> RuleSet:
        if not 0 <= min_confidence <= 1:
            raise ParanormError(f"a confidence is between 0 and 1, not {min_confidence}")
        rules = [rule for rule in self.rules if rule.confidence >= min_confidence]
        if not min_confidence:
            return self._replace(rules=rules)  # the key rules stay unparsed
        return self._replace(
            rules=rules,
            key_rules=[rule for rule in self.key_rules if rule.confidence >= min_confidence],
            report_rules=[rule for rule in self.report_rules if rule.confidence >= min_confidence] or (),
        )
