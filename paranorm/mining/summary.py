"""What a mining run found, and why when it is little."""

from dataclasses import dataclass
from typing import NamedTuple

from paranorm.counts import counted

# Corpora of everyday sentences have about a tenth of their pairs in groups; prose has under a hundredth.
LOW_GROUPED_SHARE = 0.02


class Step(NamedTuple):
    """A row of mining_steps."""

    step: str
    size: int
    advice: str | None


@dataclass(frozen=True)
class MiningSummary:
    lang: str
    method: str
    pivots: list[str]
    pairs: int
    grouped_sentences: int
    groups: int
    unmatched_sentences: int
    sentence_pairs: int
    expression_pairs: int
    frequent_pairs: int
    rules: int
    steps: list[Step]
    reused_matching: bool
    phrase_pairs: int
    lacks_paraphrases: bool
    stages_run: list[str]
    notes: list[str]

    def __str__(self) -> str:
        pivots = ", ".join(self.pivots)
        lines = [
            f"Mined {counted(self.rules, 'rule')} for {self.lang} ({self.method} method; pivots: {pivots}).",
            *(f"  {step}: {size:,}" for step, size, _ in self.steps[:-1]),
        ]
        if self.stages_run:
            lines.append(f"  Ran first: {', '.join(self.stages_run)}.")
        lines += [f"  {note}" for note in self.notes]
        if self.phrase_pairs:
            lines.append(f"  pairs with evidence from a phrase table: {self.phrase_pairs:,}")
        if self.lacks_paraphrases:
            lines.append("  To use the phrase table too, mine again with --phrases.")
        if self.reused_matching:
            lines.append("  The DP-matching of the last run was reused.")
        if self.unmatched_sentences:
            lines.append(f"  Groups over --max-group-size lost {counted(self.unmatched_sentences, 'sentence')}.")
        return "\n".join(lines + [f"  {reason}" for reason in self.reasons_for_few_rules()])

    def reasons_for_few_rules(self) -> list[str]:
        advice = [step.advice for step in self.steps if step.advice]
        is_prose = self.grouped_sentences < LOW_GROUPED_SHARE * self.pairs and not self.phrase_pairs
        if is_prose and not any("--phrases" in line for line in advice):
            advice.append("Few sentences share a translation: the adaptive method learns from the rest with --phrases.")
        return advice
