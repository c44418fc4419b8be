"""Check a project against its own terminology, and against what its users have decided."""

import math
import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import fmean

import duckdb

from paranorm.check.configuration import Configuration, load_configuration
from paranorm.check.findings import Check, ProjectFinding
from paranorm.check.selection import Selection
from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.filter.decisions.file import GLOSSARY_ACTIONS, Decision, read_decisions
from paranorm.lists import comma_list
from paranorm.terminology import learned
from paranorm.terminology.agreement import AttestedContexts
from paranorm.terminology.baseline import resolve_commit
from paranorm.terminology.cache import Cache, open_user_cache
from paranorm.terminology.decided import Glossary
from paranorm.terminology.evidence import MIN_TERM_CONFIDENCE, create_builder
from paranorm.terminology.file_checking import FileChecker
from paranorm.terminology.learned import Deviation
from paranorm.terminology.locale_evidence import add_locale_evidence
from paranorm.terminology.project import Project, format_file_error
from paranorm.terminology.scope import open_scope, select_langs


@dataclass
class CheckResult:
    """`findings` are grouped by term, the most worthwhile first. With `fix`, those whose `kept` is None are fixed."""

    findings: list[ProjectFinding] = field(default_factory=list)
    file_count: int = 0
    # A message for each file that could not be read or written.
    errors: list[str] = field(default_factory=list)
    # How many files were skipped, and why.
    skipped: str | None = None


def check_project(
    paths: StrPath | Iterable[StrPath] = (),
    *,
    langs: str | Sequence[str] | None = None,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    rules: Sequence[str] | None = None,
    decisions: Sequence[StrPath] | None = None,
    db: StrPath | None = None,
    config: StrPath | None = None,
    baseline_commit: str | None = None,
    min_confidence: float = MIN_TERM_CONFIDENCE,
    fix: bool = False,
    use_cache: bool = True,
    contents: Mapping[StrPath, bytes] | None = None,
) -> CheckResult:
    """As `paranorm check`, whose options these are. `contents` replaces what some files have on disk."""
    if fix and contents:
        raise ParanormError("--fix writes files, and does not go with --stdin-filename")
    settings = load_configuration(Path(config) if config else None)
    if rules or db:
        settings = settings._replace(rules=_as_list(rules) or None, db=Path(db) if db else None)
    if decisions:
        settings = settings._replace(decisions=list(map(Path, _as_list(decisions))))
    selection = Selection(settings, _as_list(select), _as_list(ignore))
    scope = open_scope(list(map(Path, _as_list(paths))), settings, contents or {})
    cache = open_user_cache() if use_cache else Cache()
    project = scope.read_project(cache)
    checked_langs = select_langs(project, comma_list(langs))
    reported_paths = [path for path in project.read_paths if scope.is_reported(path)]
    result = CheckResult([], len(reported_paths), project.errors, scope.skipped.format_summary())
    commit = baseline_commit and resolve_commit(baseline_commit, reported_paths[0].parent if reported_paths else Path())
    reported = set(reported_paths)
    reported_langs = {lang for lang in checked_langs if any(each.path in reported for each in project.subjects[lang])}
    contexts, glossary = AttestedContexts(project.messages), Glossary(_read_glossary(settings), project)
    deviations = defaultdict(list)
    for deviation in _find_deviations(project, reported_langs, selection, glossary, contexts, min_confidence, cache):
        deviations[deviation.subject.path].append(deviation)
    checker = FileChecker(
        scope, project, selection, settings, comma_list(langs), checked_langs, commit, fix, contexts, cache
    )
    for path in reported_paths:
        try:
            result.findings += checker.check_file(path, deviations[path])
        except (ParanormError, OSError) as error:
            result.errors.append(format_file_error(path, error))
    result.findings = _rank_findings(result.findings)
    return result


def _as_list(value: StrPath | Iterable[StrPath] | None) -> list[str]:
    return [os.fspath(item) for item in ([value] if isinstance(value, str | os.PathLike) else value or ())]


def _read_glossary(settings: Configuration) -> list[Decision]:
    decisions: list[Decision] = []
    if settings.db:
        from paranorm.store.database import reading
        from paranorm.store.rules import select_decisions

        with reading(settings.db) as connection:
            decisions += select_decisions(connection).values()
    decisions += read_decisions(settings.decisions or [], settings.lang)
    return [decision for decision in decisions if decision.action in GLOSSARY_ACTIONS]


def _find_deviations(
    project: Project,
    langs: Collection[str],
    selection: Selection,
    glossary: Glossary,
    contexts: AttestedContexts,
    min_confidence: float,
    cache: Cache,
) -> Iterator[Deviation]:
    """A unit gets no learned finding about its whole text if it has one about a word."""
    with duckdb.connect() as connection:
        builder = create_builder(connection, project.source_lang, min_confidence)
        finders: dict[Check, Callable[[], Iterator[Deviation]]] = {
            Check.GLOSSARY: partial(glossary.find_violations, builder, langs, contexts),
            Check.INCONSISTENT_TERM: partial(learned.find_inconsistent_terms, builder, project),
            Check.WORDING_VARIANT: partial(learned.find_wording_variants, builder, project, langs),
            Check.REUSED_TRANSLATION: partial(learned.find_reused_translations, builder, project),
            Check.INCONSISTENT_TRANSLATION: partial(learned.find_inconsistent_translations, builder, project),
        }
        checks = [check for check in finders if selection.is_selected_anywhere(check)]
        checks = [check for check in checks if check is not Check.GLOSSARY or glossary.has_entries]
        add_locale_evidence(builder, project, langs, checks, cache)
        reported_units: set[int] = set()
        for check in checks:
            is_about_text = check in (Check.INCONSISTENT_TRANSLATION, Check.REUSED_TRANSLATION)
            for deviation in finders[check]():
                subject = deviation.subject
                if not selection.is_selected(check, subject.path) or (is_about_text and id(subject) in reported_units):
                    continue
                if check is Check.GLOSSARY or not glossary.is_decided(deviation):
                    reported_units.add(id(subject))
                    yield deviation


def _rank_findings(findings: Iterable[ProjectFinding]) -> list[ProjectFinding]:
    """Errors come first. A term is worth more the surer its findings are, and a little more the more it has."""
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.group].append(finding)

    def get_rank(group: list[ProjectFinding]) -> tuple[object, ...]:
        worth = fmean(finding.confidence for finding in group) + 0.05 * math.log(len(group))
        is_about_text = group[0].check in (Check.INCONSISTENT_TRANSLATION, Check.REUSED_TRANSLATION)
        return group[0].severity != "error", is_about_text, -round(worth, 6), group[0].group

    return [
        finding
        for group in sorted(groups.values(), key=get_rank)
        for finding in sorted(group, key=lambda each: each[:6])
    ]
