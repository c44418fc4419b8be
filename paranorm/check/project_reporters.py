"""The output formats of `paranorm check`."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from itertools import groupby
from operator import attrgetter
from pathlib import PurePath
from urllib.parse import quote

from paranorm.check.findings import DESCRIPTIONS, ProjectFinding
from paranorm.check.reporters import as_json, format_annotation
from paranorm.counts import counted
from paranorm.terminal import escape_line


def format_text(findings: Sequence[ProjectFinding]) -> Iterator[str]:
    """One line a finding, and a blank line between two terms."""
    for index, (_, group) in enumerate(groupby(findings, attrgetter("group"))):
        yield "\n" * bool(index)
        for each in group:
            yield (
                escape_line(f"{each.file}:{each.line}:{each.column}: {each.severity}: {_describe_finding(each)}") + "\n"
            )


def format_github(findings: Sequence[ProjectFinding]) -> Iterator[str]:
    """GitHub shows only ten annotations of a level, so a notice gives the totals."""
    yield from (format_annotation(finding, finding.severity, _describe_finding(finding)) for finding in findings)
    if findings:
        yield f"::notice title=paranorm::{format_counts(findings)}\n"


def format_sarif(findings: Sequence[ProjectFinding]) -> Iterator[str]:
    rules = [{"id": check, "shortDescription": {"text": text}} for check, text in DESCRIPTIONS.items()]
    run = {
        "tool": {"driver": {"name": "paranorm", "version": version("paranorm"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(_build_sarif_result, findings)),
    }
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    yield json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=1).replace("##", "#\\u0023") + "\n"


def format_counts(findings: Sequence[ProjectFinding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    return f"{counted(counts['error'], 'error')} and {counted(counts['warning'], 'warning')}"


def _describe_finding(finding: ProjectFinding) -> str:
    return f"{finding.evidence} [{finding.check}]"


def _build_sarif_result(finding: ProjectFinding) -> dict[str, object]:
    names = {"startLine": "line", "startColumn": "column", "endLine": "end_line", "endColumn": "end_column"}
    location = {
        "artifactLocation": {"uri": quote(PurePath(finding.file).as_posix(), errors="surrogateescape")},
        "region": {name: getattr(finding, field) for name, field in names.items()},
    }
    return {
        "ruleId": finding.check,
        "level": finding.severity,
        # In SARIF, braces are placeholders and brackets are links.
        "message": {"text": finding.evidence.translate({123: "{{", 125: "}}", 91: "\\[", 93: "\\]"})},
        "locations": [{"physicalLocation": location}],
        "properties": {name: getattr(finding, name) for name in ("lang", "key", "source_term", "confidence")},
    }


REPORTERS = {"text": format_text, "json": as_json, "github": format_github, "sarif": format_sarif}
