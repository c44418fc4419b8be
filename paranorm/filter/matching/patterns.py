"""One rule as raw text."""

from collections.abc import Sequence
from functools import cached_property

from paranorm.filter.rules import Rule
from paranorm.text.boundaries import END, HEAD, UNSPACED, is_clitic, join_words
from paranorm.text.case import fold, plain
from paranorm.text.messages import ANY_PLACEHOLDER, PLACEHOLDER, STAND_IN


def context_text(rule: Rule) -> tuple[str, str]:
    """The rule's contexts without the marks of a sentence's head and end."""
    return (rule.left_context or "").removeprefix(HEAD).lstrip(), (rule.right_context or "").removesuffix(END).rstrip()


def spell(rule: Rule, wording: str) -> str:
    """`wording` between the rule's contexts, as running text."""
    if not (rule.left_context or rule.right_context):
        return wording
    left, right = context_text(rule)
    return join_words((left, wording, right))


def spell_bare(rule: Rule) -> str:
    """The minor wording between the rule's contexts, with a space between any two words."""
    left, right = context_text(rule)
    return f"{left} {rule.minor} {right}".strip(" ")


def with_stand_ins(text: str) -> str:
    return PLACEHOLDER.sub(STAND_IN, text) if "%" in text or "{" in text or "$" in text else text


class Pattern:
    """`text` is the rule's minor wording with its contexts; its core, `text[lead : len(text) - trail]`, is replaced."""

    def __init__(self, rule: Rule, *, segmented: bool = False, verbatim: bool = False) -> None:
        self.rule = rule
        self.is_mined = rule.is_mined
        self.at_head = rule.at_head
        self.at_end = rule.at_end
        left, right = context_text(rule)
        if verbatim:
            self.text, self.replacement = spell_bare(rule), rule.major
            self.lead, self.trail = len(left) + bool(left), len(right) + bool(right)
        else:
            self._lay_out(with_stand_ins(left), with_stand_ins(right))
        self.segmented = not verbatim and (segmented or bool(UNSPACED.search(self.text)))
        self.changes = rule.minor != rule.major
        # Among rules with one core: a person's own, then the one with more context, then the surer.
        self.rank = (self.is_mined, -len(self.text) - self.at_head - self.at_end, -rule.confidence, -self.lead)

    @cached_property
    def avoid_left(self) -> frozenset[str]:
        return _folded_set(self.rule.avoid_left)

    @cached_property
    def avoid_right(self) -> frozenset[str]:
        return _folded_set(self.rule.avoid_right)

    @property
    def keeps_placeholders(self) -> bool:
        """Placeholders go back in their order, so the rule must have them in one order on both sides."""
        return PLACEHOLDER.findall(self.rule.minor) == PLACEHOLDER.findall(self.rule.major)

    def core(self, found: str) -> str:
        return found[self.lead : len(found) - self.trail]

    def _lay_out(self, left: str, right: str) -> None:
        rule = self.rule
        self.text = plain(with_stand_ins(spell(rule, rule.minor)))
        rewritten = with_stand_ins(spell(rule, rule.major or rule.minor))
        # A space beside the core is part of it where only one wording has it: I'm, I am.
        self.lead = len(left) + (bool(left) and self.text[len(left) :][:1] == rewritten[len(left) :][:1] == " ")
        self.trail = len(right) + (bool(right) and self.text[~len(right) :][:1] == rewritten[~len(right) :][:1] == " ")
        self.replacement = self.core(rewritten) if rule.major else ""
        if not left and is_clitic(self.text) and not is_clitic(rewritten):
            self.replacement = " " + self.replacement


# start, stop, replacement
Edit = tuple[int, int, str, Pattern]


def _folded_set(words: Sequence[str]) -> frozenset[str]:
    return frozenset(fold("\n".join(words)).replace(ANY_PLACEHOLDER, STAND_IN).split("\n")) if words else frozenset()
