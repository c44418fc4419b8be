"""Learn from parallel text which expressions mean the same, and rewrite text to one standard wording."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from paranorm.check.findings import ProjectFinding as ProjectFinding
    from paranorm.check.revising import Finding as Finding
    from paranorm.check.revising import check_file as check_file
    from paranorm.check.revising import fix_file as fix_file
    from paranorm.check.revising import revise_text as revise_text
    from paranorm.corpus.loading import load as load
    from paranorm.corpus.summaries import LoadSummary as LoadSummary
    from paranorm.errors import ParanormError as ParanormError
    from paranorm.filter.matching.settling import Rewrite as Rewrite
    from paranorm.filter.normalizer import Explanation as Explanation
    from paranorm.filter.normalizer import Normalizer as Normalizer
    from paranorm.filter.rules import Rule as Rule
    from paranorm.filter.rules import RuleSet as RuleSet
    from paranorm.filter.streams.spark import spark_udf as spark_udf
    from paranorm.memory.lookup import open_memory as open_memory
    from paranorm.mining.mine import mine as mine
    from paranorm.mining.settings import Thresholds as Thresholds
    from paranorm.mining.summary import MiningSummary as MiningSummary
    from paranorm.store.finished_rules import read_rules as read_rules
    from paranorm.store.normalize_function import register as register
    from paranorm.terminology.checking import CheckResult as CheckResult
    from paranorm.terminology.checking import check_project as check_project

# Imported on first use, so that filtering never waits for DuckDB.
_MODULES = {
    "CheckResult": "terminology.checking",
    "Explanation": "filter.normalizer",
    "Finding": "check.revising",
    "LoadSummary": "corpus.summaries",
    "MiningSummary": "mining.summary",
    "Normalizer": "filter.normalizer",
    "ParanormError": "errors",
    "ProjectFinding": "check.findings",
    "Rewrite": "filter.matching.settling",
    "Rule": "filter.rules",
    "RuleSet": "filter.rules",
    "Thresholds": "mining.settings",
    "check_file": "check.revising",
    "check_project": "terminology.checking",
    "fix_file": "check.revising",
    "load": "corpus.loading",
    "mine": "mining.mine",
    "open_memory": "memory.lookup",
    "read_rules": "store.finished_rules",
    "register": "store.normalize_function",
    "revise_text": "check.revising",
    "spark_udf": "filter.streams.spark",
}
__all__ = list(_MODULES)


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'paranorm' has no attribute {name!r}")
    return getattr(importlib.import_module(f"paranorm.{_MODULES[name]}"), name)
