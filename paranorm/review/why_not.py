"""Follow two wordings through mining, and say at which step they fell out."""

from collections.abc import Iterator
from typing import Any

from paranorm.counts import counted
from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.review.scores import read_terms, term_lines
from paranorm.store.database import reading
from paranorm.store.rows import Connection, has_relation, records
from paranorm.store.rules import choose_rule_language
from paranorm.text.boundaries import join_words
from paranorm.text.tokenizer import tokenizer

Row = dict[str, Any]


def why_not(one: str, other: str, *, db: StrPath | None = None, lang: str | None = None) -> list[str]:
    """A line for each step that the pair passed, and then for the one that stopped it. Order and case do not matter."""
    with reading(db) as connection:
        lang = choose_rule_language(connection, lang)
        pair = _Pair(connection, lang, one, other)
        if not (has_relation(connection, "mining_steps") and pair.of_language("mining_steps")):
            raise ParanormError(f"the evidence for {lang} is missing or out of date: run paranorm mine --lang {lang}")
        [settings] = pair.of_language("mining_settings")
        if settings["method"] != "paper" and not (
            has_relation(connection, "feature_weights") and pair.of_language("feature_weights")
        ):
            raise ParanormError(f"the evidence for {lang} is from an earlier version: run paranorm mine --lang {lang}")
        steps = _paper_steps if settings["method"] == "paper" else _adaptive_steps
        return list(steps(pair, settings))


class _Pair:
    def __init__(self, connection: Connection, lang: str, *wordings: str) -> None:
        self.connection, self.lang = connection, lang
        self.words = [tokenizer(lang)(wording) for wording in wordings]
        if not all(self.words) or self.words[0] == self.words[1]:
            raise ParanormError("--why-not takes two different wordings")

    def of_language(self, relation: str) -> list[Row]:
        return records(self.connection, f"FROM {relation} WHERE lang = ?", [self.lang])

    def rows(self, relation: str, one: str = "minor", other: str = "major", order: str = "ALL") -> list[Row]:
        """Rules spell their wordings, and the other relations have them as words."""
        words = [join_words(each.split(" ")) for each in self.words] if relation.endswith("rules") else self.words
        query = f"""
            FROM {relation}
            WHERE lang = $lang AND list_sort([lower({one}), lower({other})]) = list_sort([lower($one), lower($other)])
            ORDER BY {order}
        """
        return records(self.connection, query, {"lang": self.lang, "one": words[0], "other": words[1]})


def _adaptive_steps(pair: _Pair, settings: Row) -> Iterator[str]:
    candidates = pair.rows("candidate_pairs", "wording", "other", "support DESC")
    if not candidates:
        yield (
            "Stopped at candidates: no two sentences with one translation have these wordings in the same place, "
            "and no phrase table pairs them. Wordings with digits or punctuation are never candidates."
        )
        return
    found = candidates[0]
    yield (
        f"Candidates: {counted(found['support'], 'group')}, "
        f"{counted(found['sentence_pairs'], 'independent sentence pair')}, "
        f"{counted(found['corpora'], 'corpus', 'corpora')}; phrase support {found['phrase_support']:g}."
    )
    if not (screened := pair.rows("screened_pairs", "wording", "other", "veto NULLS FIRST")):
        is_rare = max(found["sentence_pairs"], found["phrase_support"]) < settings["min_support"]
        reason = f"--min-support asks for {settings['min_support']}" if is_rare else "one has 25 better partners"
        yield f"Stopped at the frequency filter: {reason}."
        return
    if veto := screened[0]["veto"]:
        yield f"Stopped at screening, by a veto: {veto}."
        return
    for weighed in pair.rows("wording_pairs", order="support DESC")[:1]:
        yield from _weighing_steps(pair, weighed, settings)


def _weighing_steps(pair: _Pair, weighed: Row, settings: Row) -> Iterator[str]:
    minor, major = (join_words(weighed[name].split(" ")) for name in ("minor", "major"))
    yield f"Direction: {minor} ({counted(weighed['minor_uses'], 'use')}) => {major} ({weighed['major_uses']:,})."
    if not pair.rows("cooccurring_wordings"):
        yield f"Stopped at the co-occurrence filter: under {settings['min_ratio']:g}% of the rarer one's uses."
        return
    contexts = pair.rows(
        "context_scores", order="major_uses > 0 DESC, confidence DESC, score DESC, left_context, right_context"
    )
    best = contexts[0]
    place = f"{best['left_context'] or '*'} [{minor}] {best['right_context'] or '*'}"
    if veto := best["pair_veto"] or best["left_veto"] or best["right_veto"]:
        yield f"Stopped at scoring, by a veto: {veto}. Its best context is {place}."
    elif best["confidence"] < settings["min_confidence"]:
        yield (
            f"Stopped at scoring: its best context, {place}, has confidence {best['confidence']:.3f}, "
            f"and --min-confidence asks for {settings['min_confidence']:g}."
        )
        terms = read_terms(pair.connection, pair.lang, weighed["pair_id"], best["left_context"], best["right_context"])
        yield from term_lines(terms)
    else:
        yield f"Scoring: its best context, {place}, has confidence {best['confidence']:.3f}."
        clusters = {row["wording"]: row["standard"] for row in pair.of_language("wording_clusters")}
        standards = [
            f"{wording} has the standard {clusters[wording]}"
            for wording in (weighed["minor"], weighed["major"])
            if wording in clusters
        ]
        yield from _last_steps(
            pair, f"a cluster has one standard, and {'; '.join(standards) or 'other rules cover it'}"
        )


def _paper_steps(pair: _Pair, settings: Row) -> Iterator[str]:
    if not (found := pair.rows("se_pairs", "variant_a", "variant_b", "support DESC, expression_a")):
        yield "Stopped at expression pairs: no two sentences with one translation differ in these wordings."
        return
    best = found[0]
    yield f"Expression pairs: {len(found):,}. The best, {best['expression_a']}, has support {best['support']:,}."
    if not pair.rows("frequent_pairs", "variant_a", "variant_b"):
        yield f"Stopped at the frequency filter: --min-groups asks for {settings['min_groups']}."
    elif not pair.rows("cooccurring_pairs", "variant_a", "variant_b"):
        yield f"Stopped at the co-occurrence filter: --min-ratio asks for {settings['min_ratio']:g}."
    else:
        yield from _last_steps(pair, "a third wording is the most frequent of their cluster")


def _last_steps(pair: _Pair, without_rules: str) -> Iterator[str]:
    if rules := pair.rows("rules"):
        yield f"Not stopped: it has {counted(len(rules), 'rule')}, for the contexts that the rules table shows."
    elif mined := pair.rows("mined_rules"):
        yield f"Stopped by a decision: mining gave {counted(len(mined), 'rule')}. See paranorm decisions."
    else:
        yield f"Stopped at clustering: {without_rules}."
