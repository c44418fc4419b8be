"""The filter as a Python object."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from paranorm.files import StrPath
from paranorm.filter.matching import whole_texts
from paranorm.filter.matching.rewriter import Explanation as Explanation
from paranorm.filter.matching.rewriter import Found, Rewriter
from paranorm.filter.rules import RuleSet
from paranorm.filter.sources import RuleSources, open_rules
from paranorm.text.languages import segmenter

if TYPE_CHECKING:
    from paranorm.filter.decisions.file import Decision
    from paranorm.filter.keys.keyer import Keyer


class Normalizer:
    """Rewrites text to one standard wording: `Normalizer("en")("Could you help me?")`.

    `rules` is the name of a starter pack, the path of a compiled file or phrase list, a list of those, or a RuleSet.
    `decisions` is the path of a file of block, prefer and add lines to apply to them, or a list of paths.
    `select` and `ignore` name categories of mined rules: contraction, spelling, synonym and omission.

    A text is taken as lines, which may have been wrapped in mid-sentence. One that is `whole`, such as a label, a
    table cell or a paragraph, starts and ends a sentence whatever its punctuation.
    """

    def __init__(
        self,
        rules: RuleSet | RuleSources,
        *,
        lang: str | None = None,
        min_confidence: float = 0.0,
        decisions: StrPath | Sequence[StrPath | Decision] | None = None,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
    ) -> None:
        rule_set = rules if isinstance(rules, RuleSet) else open_rules(rules, lang)
        if decisions:
            from paranorm.filter.decisions.applying import apply_decisions
            from paranorm.filter.decisions.file import read_decisions

            rule_set = apply_decisions(rule_set, read_decisions(decisions, rule_set.lang), is_final=True)
        self.rule_set = rule_set.at_least(min_confidence)
        if select or ignore:
            from paranorm.filter.categories import filter_by_category, resolve_categories

            self.rule_set = filter_by_category(self.rule_set, resolve_categories(select, ignore))
        if self.rule_set.lang and (segment := segmenter(self.rule_set.lang)):
            segment("a")  # a missing extra fails now, not halfway through the output

    @cached_property
    def _rewriter(self) -> Rewriter:
        return Rewriter(self.rule_set)

    @cached_property
    def report_normalizer(self) -> Normalizer | None:
        """A normalizer that applies only the report-only rules, or None if there are none."""
        rules = self.rule_set.report_rules
        return Normalizer(RuleSet(list(rules), self.rule_set.lang)) if rules else None

    @cached_property
    def keyer(self) -> Keyer:
        from paranorm.filter.keys.keyer import Keyer

        return Keyer(self.rule_set)

    def __call__(self, text: str, *, whole: bool = False) -> str:
        """Normalize any number of lines."""
        if not isinstance(text, str):  # inlined, since this is called for each string
            _require_text(text)
        return whole_texts.rewrite(self._rewriter, text) if whole else self._rewriter.rewrite(text)

    def normalize_all(self, texts: Sequence[str]) -> list[str]:
        """Normalize whole texts in one scan, which is quicker than a call for each."""
        return whole_texts.rewrite_all(self._rewriter, _require_texts(texts))

    def explain(self, text: str, *, whole: bool = False) -> Explanation:
        """The normalized text, and each rewrite with its offsets into `text`."""
        _require_text(text)
        return whole_texts.explain(self._rewriter, text) if whole else self._rewriter.explain(text)

    def find(self, text: str, *, whole: bool = False) -> list[Found]:
        """Where rules hold in `text` as it is, including those that change nothing."""
        _require_text(text)
        return whole_texts.find(self._rewriter, text) if whole else self._rewriter.find(text)

    def key(self, text: str) -> str:
        """The matching key of a whole text. Two texts with the same key say the same."""
        return self.keyer.lines(_require_text(text).replace("\n", " "))

    def keys(self, texts: Sequence[str]) -> list[str]:
        """The keys of whole texts in one scan, which is quicker than a call for each."""
        return self.keyer.keys(_require_texts(texts))

    @property
    def key_signature(self) -> str:
        """Changes whenever the keys may. Store it beside them."""
        return self.keyer.signature

    def __reduce__(self) -> tuple[type[Normalizer], tuple[RuleSet]]:
        return type(self), (self.rule_set,)


def _require_text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}: for many texts, call normalize_all or keys")
    return text


def _require_texts(texts: Sequence[str]) -> list[str]:
    """Iterating over a string, a mapping or a data frame gives characters, keys or column names."""
    if isinstance(texts, str | Mapping) or getattr(texts, "ndim", 1) != 1:
        raise TypeError(f"texts must be a sequence of str, not {type(texts).__name__}")
    return texts if isinstance(texts, list) else list(texts)
