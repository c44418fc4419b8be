"""Findings as people, programs and GitHub read them."""

import json
from collections.abc import Iterable, Iterator

from paranorm.check.findings import ProjectFinding
from paranorm.check.revising import Finding
from paranorm.terminal import escape_line

_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE_ESCAPES = str.maketrans(_IN_MESSAGE)
_PROPERTY_ESCAPES = str.maketrans(_IN_MESSAGE | {":": "%3A", ",": "%2C"})


def as_text(findings: Iterable[Finding]) -> Iterator[str]:
    return (
        escape_line(f"{finding.file}:{finding.line}:{finding.column}: {_format_message(finding)}") + "\n"
        for finding in findings
    )


def as_json(findings: Iterable[Finding | ProjectFinding]) -> Iterator[str]:
    """One array, with a finding a line."""
    before = "[\n"
    for finding in findings:
        yield before + json.dumps(finding._asdict()).replace("##", "#\\u0023")  # a CI runner reads ##[ as a command
        before = ",\n"
    yield "[]\n" if before == "[\n" else "\n]\n"


def as_github(findings: Iterable[Finding]) -> Iterator[str]:
    return (format_annotation(each, "warning" if each.kept else "error", _format_message(each)) for each in findings)


def format_annotation(finding: Finding | ProjectFinding, level: str, message: str) -> str:
    location = f"file={finding.file.translate(_PROPERTY_ESCAPES)},line={finding.line},endLine={finding.end_line}"
    if finding.line == finding.end_line:  # GitHub takes columns only within one line
        location += f",col={finding.column},endColumn={finding.end_column - 1}"
    return f"::{level} {location},title=paranorm::{message.translate(_MESSAGE_ESCAPES)}\n"


def _format_message(finding: Finding) -> str:
    remark = f" (not rewritten: {finding.kept})" if finding.kept else ""
    return f'"{finding.wording}" => "{finding.standard}" [{finding.rule_id}]{remark}'


REPORTS = {"text": as_text, "json": as_json, "github": as_github}
