"""Count what the filter did."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from paranorm.filter.description import describe
from paranorm.filter.matching.settling import Rewrite


@dataclass
class Tally:
    """`values` are lines, fields or the texts of documents. `fired` is keyed by a rule's id and description."""

    values: int = 0
    changed: int = 0
    fired: Counter[tuple[str, str]] = field(default_factory=Counter)

    def count(self, rewrites: Sequence[Rewrite]) -> None:
        """The rewrites of one value."""
        self.changed += bool(rewrites)
        self.fired.update((rewrite.rule.rule_id, describe(rewrite.rule)) for rewrite in rewrites)

    def add(self, other: Tally) -> None:
        self.values += other.values
        self.changed += other.changed
        self.fired.update(other.fired)

    def report(self, unit: str) -> str:
        ranked = sorted(self.fired.items(), key=lambda item: (-item[1], item[0]))
        rows = [f"{count}\t{rule_id}\t{description}" for (rule_id, description), count in ranked]
        summary = (
            f"{self.changed:,} of {self.values:,} {unit} changed ({self.changed / max(self.values, 1):.1%}); "
            f"rewrites: {self.fired.total():,}; rules that fired: {len(rows):,}"
        )
        return "\n".join([*rows, summary])
