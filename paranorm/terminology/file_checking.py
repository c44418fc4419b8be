"""Turn the deviations and rule matches of one file into findings, and save their fixes."""

from collections.abc import Collection, Sequence
from functools import cache as memoize
from functools import partial
from pathlib import Path

from paranorm.check.changes import Change
from paranorm.check.configuration import Configuration
from paranorm.check.findings import ProjectFinding
from paranorm.check.revising import find_fixes
from paranorm.check.selection import Selection
from paranorm.filter.multilingual import NormalizerSet
from paranorm.formats.document import Document
from paranorm.formats.edits import apply_edits
from paranorm.formats.prose import Edit, Prose
from paranorm.store.normalizers import find_normalizers
from paranorm.terminology.agreement import AttestedContexts
from paranorm.terminology.baseline import Baseline
from paranorm.terminology.cache import Cache, compute_digest
from paranorm.terminology.learned import Deviation
from paranorm.terminology.locating import UNSURE_GRAMMAR, Located, Locator
from paranorm.terminology.project import Project, compute_document_digest
from paranorm.terminology.scope import Scope
from paranorm.text.languages import base_language
from paranorm.text.profiles import profile


class FileChecker:
    def __init__(
        self,
        scope: Scope,
        project: Project,
        selection: Selection,
        settings: Configuration,
        requested_langs: Sequence[str],
        checked_langs: Collection[str],
        commit: str | None,
        fix: bool,
        contexts: AttestedContexts,
        cache: Cache,
    ) -> None:
        self._scope, self._project, self._selection, self._settings = scope, project, selection, settings
        self._requested_langs, self._checked_langs, self._fix = requested_langs, checked_langs, fix
        self._baseline = Baseline(commit, scope, project.source_paths) if commit else None
        self._contexts, self._cache = contexts, cache
        self._normalizers: dict[frozenset[str], NormalizerSet] = {}
        if settings.rules or settings.db or settings.decisions:
            self._get_normalizers(selection.get_categories(Path()) or frozenset())  # a bad rule file fails at once

    def check_file(self, path: Path, deviations: Sequence[Deviation]) -> list[ProjectFinding]:
        categories = self._selection.get_categories(path) if self._normalizers else None
        if not deviations and categories is None:
            return []
        document = self._scope.open_document(path)
        keys = {each.subject.unit.key for each in deviations if each.subject.unit}
        get_locator = memoize(partial(Locator, document, keys if categories is None else None))
        located = self._cache.get_or_compute(
            ("findings", path.absolute()),
            compute_digest(compute_document_digest(document), [each.get_identity() for each in deviations]),
            lambda: list(get_locator().locate_deviations(deviations)),
        )
        rule_findings: list[Located] = []
        if categories is not None:
            fixes = find_fixes(document, self._get_normalizers(categories), self._veto_change)
            rule_findings = [
                each for each in map(get_locator().describe_rule_finding, fixes) if self._is_checked(each.finding.lang)
            ]
            rule_starts = {(each.finding.line, each.finding.column) for each in rule_findings}
            located = [
                each
                for each in located
                if (each.finding.line, each.finding.column) not in rule_starts or each.finding.severity == "error"
            ]
        if self._baseline:
            located, rule_findings = (
                [each for each in group if self._baseline.is_changed(path, each)] for group in (located, rule_findings)
            )
        if self._fix:
            self._save_fixes(document, [*located, *rule_findings])
        return [each.finding for each in (*located, *rule_findings)]

    def _save_fixes(self, document: Document, located: list[Located]) -> None:
        """Of two fixes that overlap, the later one is left for the next run."""
        edits: list[Edit] = []
        end = 0
        for each in sorted((each for each in located if each.edits), key=lambda each: each.edits[0]):
            if each.edits[0][0] >= end:
                edits += each.edits
                end = each.edits[-1][1]
        if edits:
            document.save(apply_edits(document.source, edits))

    def _is_checked(self, lang: str | None) -> bool:
        return not (self._requested_langs and lang) or lang in self._checked_langs

    def _get_normalizers(self, categories: frozenset[str]) -> NormalizerSet:
        """A phrase list is in the language of the configuration, or the only requested one, or the source language."""
        if categories not in self._normalizers:
            settings = self._settings
            ignored = sorted(Selection.CATEGORIES - categories)
            find = partial(
                find_normalizers,
                settings.db,
                settings.rules,
                min_confidence=settings.min_confidence,
                decision_files=settings.decisions,
                ignore=ignored,
                use_default_database=False,
            )
            only_lang = self._requested_langs[0] if len(self._requested_langs) == 1 else None
            normalizers = find(lang=settings.lang or (only_lang if settings.db else None))
            if normalizers.has_rules_without_language:
                normalizers = find(lang=only_lang or self._project.source_lang)
            self._normalizers[categories] = normalizers
        return self._normalizers[categories]

    def _veto_change(self, prose: Prose, lang: str | None, change: Change) -> str | None:
        """A user's own rule knows no gender or case, so it needs the project's evidence for the words before it."""
        lang = prose.style.lang or lang
        is_inflecting = lang and base_language(lang) != "en" and not profile(lang).unspaced
        if not (lang and is_inflecting) or all(rewrite.rule.is_mined for rewrite in change.rewrites):
            return None
        old, new = prose.text[change.start : change.stop].split(" "), change.new.split(" ")
        is_respelling = "".join(old).replace("-", "").casefold() == "".join(new).replace("-", "").casefold()
        is_safe = is_respelling or self._contexts.is_attested(lang, prose.text[: change.start], change.new)
        return None if is_safe else UNSURE_GRAMMAR
