"""Apply a person's decisions to rules. The database and the filter's --decisions both come here."""

import hashlib
from collections.abc import Collection, Iterable

from paranorm.errors import ParanormError
from paranorm.filter.decisions.file import GLOSSARY_ACTIONS, Decision
from paranorm.filter.decisions.rule_book import RuleBook, Touch, changed_part
from paranorm.filter.decisions.swapping import Swaps, swap_rules
from paranorm.filter.keys.blocking import without_blocked
from paranorm.filter.matching.patterns import spell
from paranorm.filter.phrase_list import escape, own_rule
from paranorm.filter.rules import PREFERRED_METHOD, Rule, RuleSet, Swap
from paranorm.text.boundaries import join_words
from paranorm.text.case import fold
from paranorm.text.languages import base_language

_PREFERRED = "prefer-"
_ANYWHERE = (None, None, (), ())


def apply_decisions(rule_set: RuleSet, decisions: Iterable[Decision], *, is_final: bool = False) -> RuleSet:
    """Of two decisions that conflict, the later wins; but only adding a rule lifts a block.

    A preference for unknown wordings waits for later mining, unless `is_final`: then `prefer A => B` adds that rule,
    and `prefer A` raises ParanormError. The rules that `report` creates or demotes become `report_rules`.
    """
    decisions = [
        each for each in decisions if each.action not in GLOSSARY_ACTIONS and _concerns(each.lang, rule_set.lang)
    ]
    if not decisions:
        return rule_set
    book = RuleBook(rule_set.rules, rule_set.lang)
    report_keys = {book.add(rule) for rule in rule_set.report_rules}
    added: dict[int, int] = {}
    swaps = None
    preferred_swaps: list[Swap] = []
    for place, (action, minor, major, _) in enumerate(decisions):
        if action in ("add", "report") and minor and major:
            key = _add(book, minor, major, rule_set.lang)
            added[key] = place
            if action == "report":
                report_keys.add(key)
        elif action == "report" and minor:
            report_keys |= _demote_rules(book, minor)
        elif action == "prefer" and major:
            swaps = swaps or Swaps(rule_set.variant_swaps)
            if not is_final or _is_known(book, rule_set, swaps, major, minor):
                _prefer(book, major, minor, swaps, rule_set.lang)
                preferred_swaps += swaps.to(major, minor)
            elif minor:
                added[_add(book, minor, major, rule_set.lang)] = place
            else:
                raise ParanormError(
                    f'the decision "{decisions[place]}" names no wording of a rule or family: '
                    f"name what it replaces, as in prefer OTHER => {escape(major)}"
                )

    keys_by_id: dict[str, list[int]] = {}
    for key, rule in book.rules.items():
        keys_by_id.setdefault(rule.rule_id, []).append(key)
    for place, (action, minor, major, _) in enumerate(decisions):
        if action == "block" and minor:
            by_id = [] if major else keys_by_id.get(minor, [])
            for key in by_id:
                if added.get(key, -1) < place:
                    book.remove(key)
            for touch in [] if by_id else _rewriting(book, minor, major):
                if added.get(touch.key, -1) < place:
                    _stop(book, touch)
    return rule_set._replace(
        rules=[rule for key, rule in book.rules.items() if key not in report_keys],
        key_rules=without_blocked(rule_set, decisions),
        report_rules=[rule for key, rule in book.rules.items() if key in report_keys]
        + _report_unsupported_contexts(book, preferred_swaps)
        or (),
    )


def _report_unsupported_contexts(book: RuleBook, swaps: Iterable[Swap]) -> list[Rule]:
    """Return a report-only rule for each of `swaps` that is still in force, and holds only in some contexts."""
    in_force = {rule[1:3] for rule in book.rules.values() if rule.rule_id.startswith(_PREFERRED)}
    limited = {
        (swap.minor, swap.major)
        for swap in swaps
        if swap.only_left is not None or swap.only_right is not None or swap.avoid_left or swap.avoid_right
    }
    return [Rule(_new_id("unsupported", *pair), *pair) for pair in sorted(limited & in_force)]


def find_unknown_preferences(rule_set: RuleSet, decisions: Iterable[Decision]) -> list[Decision]:
    """Return the `prefer` decisions whose wordings no rule or family of `rule_set` joins."""
    book, swaps = RuleBook(rule_set.rules, rule_set.lang), Swaps(rule_set.variant_swaps)
    preferences = (each for each in decisions if each.action == "prefer" and _concerns(each.lang, rule_set.lang))
    return [each for each in preferences if not _is_known(book, rule_set, swaps, each.major or "", each.minor)]


def _is_known(book: RuleBook, rule_set: RuleSet, swaps: Swaps, wording: str, over: str | None) -> bool:
    if swaps.to(wording, over) or _rewriting(book, wording, over) or (over and _rewriting(book, over, wording)):
        return True
    families = [
        {each.family for each in rule_set.variants if fold(name) in map(fold, (each.wording, *each.forms))}
        for name in (wording, over or wording)
    ]
    if over or families[0]:
        return bool(families[0] & families[1])
    words = "\0".join(("", *book.words(wording), ""))
    majors = {major for rule in book.rules.values() for major in (rule.major, spell(rule, rule.major))}
    return any(words in "\0".join(("", *book.words(major), "")) for major in majors)


def _concerns(decided: str | None, lang: str | None) -> bool:
    return not decided or not lang or decided in (lang, base_language(lang)) or lang == base_language(decided)


def _rewriting(book: RuleBook, minor: str, major: str | None) -> list[Touch]:
    """The ways in which rules start to turn `minor` into `major`, or into anything."""
    touches = book.touches(book.words(minor))
    return [touch for touch in touches if major is None or book.leads_to(touch, book.words(major))]


def _stop(book: RuleBook, touch: Touch) -> None:
    """Drop the rule or, where the wording is longer than it, keep it for other neighbours."""
    rule = book.rules.get(touch.key)
    if rule is None:
        return
    if touch.after:
        book.replace(touch.key, rule._replace(avoid_right=[*rule.avoid_right, touch.after]))
    elif touch.before:
        book.replace(touch.key, rule._replace(avoid_left=[*rule.avoid_left, touch.before]))
    else:
        book.remove(touch.key)


def _demote_rules(book: RuleBook, wording_or_id: str) -> set[int]:
    """Return the keys of the rules with this id, or else of those that rewrite this wording.

    A rule that matches only part of the wording is split, so that it still rewrites beside other words.
    """
    if keys := {key for key, rule in book.rules.items() if rule.rule_id == wording_or_id}:
        return keys
    for touch in _rewriting(book, wording_or_id, None):
        if touch.before or touch.after:
            keys.add(book.add(_extend_context(book, touch, wording_or_id, book.rules[touch.key])))
            _stop(book, touch)
        else:
            keys.add(touch.key)
    return keys


def _break_cycles(book: RuleBook, minor: str, major: str, spared: Collection[int] = ()) -> None:
    """Stop whatever would undo minor => major."""
    wording, target = book.words(major), book.words(minor)
    # A way back that starts in the shared context would have to restore it, and so holds a cycle of its own.
    core = changed_part(wording, target)
    for touch in book.touches(wording):
        changed = range(touch.changed.start - touch.wording.start, touch.changed.stop - touch.wording.start)
        is_in_core = changed.start < core.stop and core.start < changed.stop
        if is_in_core and touch.key not in spared and touch.key in book.rules and book.leads_to(touch, target):
            _stop(book, touch)


def _add(book: RuleBook, minor: str, major: str, lang: str | None) -> int:
    rule = own_rule(_new_id(lang, "added", minor, major), minor, major)
    if rule.at_head or rule.at_end:
        # It outranks the rules for its words by its context, and they still hold elsewhere.
        minor, major = (" ".join(filter(None, (rule.left_context, words, rule.right_context))) for words in rule[1:3])
        _break_cycles(book, minor, major)
        return book.add(rule)
    for touch in book.touches(book.words(minor), whole=True):
        # Mined, "take a cab" => "take a taxi" is a rule for "cab" too, and would win by its length.
        is_padded = _within(touch.changed, touch.wording) and _within(touch.wording, touch.minor)
        if touch.minor == touch.wording or (is_padded and touch.key in book.rules and book.rules[touch.key].is_mined):
            _stop(book, touch)
    _break_cycles(book, minor, major)
    return book.add(rule)


def _prefer(book: RuleBook, wording: str, over: str | None, swaps: Swaps, lang: str | None) -> None:
    chosen = swaps.to(wording, over)
    for swap in chosen:
        # The contexts of an earlier choice within the family do not hold the other way round.
        for key in book.replacing(swap.major):
            if book.rules[key].rule_id.startswith(_PREFERRED):
                book.remove(key)
    _turn_round(book, wording, over)
    for swap in chosen:
        _restrict_reversed_rules(book, swap)
        _swap(book, swap, lang)
        for touch in book.touches(book.words(swap.major)):
            if _within(touch.changed, touch.wording) and touch.key in book.rules and book.rules[touch.key].is_mined:
                _stop(book, touch)


def _restrict_reversed_rules(book: RuleBook, swap: Swap) -> None:
    """A reversed rule has the contexts of the other direction, so it must also avoid what `swap` avoids."""
    for key in book.replacing(swap.minor):
        rule = book.rules[key]
        if rule.method != PREFERRED_METHOD or fold(rule.major) != fold(swap.major):
            continue
        if rule.left_context in swap.avoid_left or rule.right_context in swap.avoid_right:
            book.remove(key)
        else:
            avoid_left = rule.avoid_left if rule.left_context else sorted({*rule.avoid_left, *swap.avoid_left})
            avoid_right = rule.avoid_right if rule.right_context else sorted({*rule.avoid_right, *swap.avoid_right})
            book.replace(key, rule._replace(avoid_left=avoid_left, avoid_right=avoid_right))


def _swap(book: RuleBook, swap: Swap, lang: str | None) -> None:
    for key in book.replacing(swap.minor):
        if book.rules[key].rule_id.startswith(_PREFERRED):
            book.remove(key)
    _break_cycles(book, swap.minor, swap.major)
    for rule in swap_rules(swap, lang):
        book.add(rule._replace(rule_id=_PREFERRED + _new_id(lang, *rule[1:5])))


def _turn_round(book: RuleBook, wording: str, over: str | None) -> None:
    """Turn round the rules that replace `wording`, each in its own context."""
    touches = [
        touch
        for touch in book.touches(book.words(wording))
        if _within(touch.changed, touch.wording) and (over is None or book.leads_to(touch, book.words(over)))
    ]
    # Nothing shows where a deleted word belongs, so a rule that only deletes is stopped and not reversed.
    turned = [_turned_round(book, touch, wording) for touch in touches if not book.is_deletion(touch.key)]
    for touch in touches:
        _stop(book, touch)
    keys = {book.add(rule) for rule in turned}
    _redirect_synonyms(book, turned)
    for minor, major in dict.fromkeys((spell(rule, rule.minor), spell(rule, rule.major)) for rule in turned):
        _break_cycles(book, minor, major, keys)


def _turned_round(book: RuleBook, touch: Touch, wording: str) -> Rule:
    """It keeps its id, and so its evidence, unless the old rule lives on beside other words."""
    rule = book.rules[touch.key]
    turned = rule._replace(
        minor=rule.major, major=rule.minor, minor_frequency=rule.major_frequency, major_frequency=rule.minor_frequency
    )
    return _extend_context(book, touch, wording, _mark_preferred(turned))


def _extend_context(book: RuleBook, touch: Touch, wording: str, rule: Rule) -> Rule:
    """Add the words of `wording` outside `touch.pattern` to the contexts of `rule`, which then gets a new id."""
    spelled = book.split(wording)
    if before := spelled[: touch.pattern.start]:
        rule = rule._replace(left_context=join_words([*before, rule.left_context or ""]), avoid_left=())
    if after := spelled[touch.pattern.stop - touch.wording.start :]:
        rule = rule._replace(right_context=join_words([rule.right_context or "", *after]), avoid_right=())
    if before or after:
        rule = rule._replace(rule_id=_new_id(rule.rule_id, rule.left_context, rule.right_context))
    return rule


def _mark_preferred(rule: Rule) -> Rule:
    return rule._replace(method=PREFERRED_METHOD) if rule.is_mined else rule


def _redirect_synonyms(book: RuleBook, turned: list[Rule]) -> None:
    """Rules that wrote the old standard write the new one, since most export formats apply only one rule."""
    standards = {(_conditions(rule), rule.minor): rule for rule in turned}
    for key in [key for minor in {rule.minor for rule in turned} for key in book.writing(minor)]:
        rule = book.rules[key]
        standard = standards.get((_conditions(rule), rule.major)) or standards.get((_ANYWHERE, rule.major))
        if standard and standard.major != rule.minor:
            redirected = rule._replace(major=standard.major, major_frequency=standard.major_frequency)
            book.replace(key, _mark_preferred(redirected))


def _conditions(rule: Rule) -> tuple[object, ...]:
    return rule.left_context, rule.right_context, tuple(rule.avoid_left), tuple(rule.avoid_right)


def _within(inner: range, outer: range) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop


def _new_id(*parts: str | None) -> str:
    return hashlib.sha256("\t".join(part or "" for part in parts).encode()).hexdigest()[:12]
