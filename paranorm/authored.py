"""Recognize the files that hold a person's work, which an output must not replace with less."""

import re
from collections.abc import Iterator
from pathlib import Path

from paranorm.source_code import is_code

_HEAD_BYTES = 1 << 16
_DUCKDB_MAGIC = slice(8, 12)
# No command generates these from a database.
_DOCUMENT_SUFFIX = re.compile(
    r"\.(?:mdx?|markdown|rst|pot?|xlf|xliff|tmx|tbx|ts|arb|(?:xc)?strings|properties|ya?ml|toml|xml|srt|vtt)",
    re.IGNORECASE,
)
_SECTION = re.compile(r"\[\s*[^\s\]]+\s*\]")
_DECISION = re.compile(r"(?i:block|prefer|add|report)\s+\S|(?i:term|allow|forbid)\s+\S.*=>")
# A Solr export repeats the left side on the right, and a phrase list does not.
_REWRITE = re.compile(r"(?![{\"]\S*\":)(?>(.+?)\s*=>\s*)(?!(?:.*, )?\1(?:,|$))")
_RULE_LINE = re.compile("=>|, ")
_SYNONYM_LINE = re.compile(r"[\w' -]+(?:, [\w' -]+)+")
# The start of a rule file, of a synonyms set, or of JSON Lines.
_GENERATED_JSON = re.compile(rb'\s*\{\s*"(?:format":\s*"paranorm|synonyms_set")|\{[^\n]*\}\r?\n\{')
_GENERATED_HTML = re.compile(rb'<span class="brand">paranorm</span>')
_COLUMN_NAME = re.compile(r'"?[a-z_][a-z0-9_()*]*"?')
# The columns of a phrase table, a glossary or a corpus.
_TEXT_COLUMN = re.compile(r"from|to|old|new|source|target|term|translation|avoid|preferred|[a-z]{2}(?:_[a-z]{2})?")


def find_lost_entry(existing: Path, replacement: Path) -> str | None:
    """Describe what `replacement` lacks, if `existing` is a database or a file that no command generates."""
    with existing.open("rb") as stream:
        head = stream.read(_HEAD_BYTES)
    if head[_DUCKDB_MAGIC] == b"DUCK":
        return "a DuckDB database"
    if not _is_authored(existing, head, replacement):
        return None
    retained = set(_read_entries(replacement))
    retained |= {("", line) for _, line in retained}
    return next((f"its line {entry[1][:60]!r}" for entry in _read_entries(existing) if entry not in retained), None)


def _is_authored(path: Path, head: bytes, replacement: Path) -> bool:
    match path.suffix.lower():
        case ".html" | ".htm":
            return not _GENERATED_HTML.search(head)
        case ".json":
            return not _GENERATED_JSON.match(head)
        case ".csv" | ".tsv":
            return _is_authored_table(head, replacement)
        case ".sql" | ".jsonl" | ".ndjson" | ".ini":
            return False
    return bool(_DOCUMENT_SUFFIX.fullmatch(path.suffix)) or is_code(path) or _is_rule_file(head)


def _is_authored_table(head: bytes, replacement: Path) -> bool:
    """An exported table starts with the names of a relation's columns."""
    first_line = head.partition(b"\n")[0]
    names = re.split("[,\t]", first_line.decode("utf-8-sig", "replace").strip())
    if not all(map(_COLUMN_NAME.fullmatch, names)):
        return b"|||" not in first_line
    with replacement.open("rb") as stream:
        has_same_header = stream.readline(_HEAD_BYTES).strip() == first_line.strip()
    return not has_same_header and sum(bool(_TEXT_COLUMN.fullmatch(name)) for name in names) > 1


def _is_rule_file(head: bytes) -> bool:
    lines = head.decode("utf-8-sig", "replace").split("\n")
    lines = [line.strip() for line in lines[: -1 if len(head) == _HEAD_BYTES else None] if line.strip()]
    lines = [line for line in lines if not (line.startswith("#") or _SECTION.fullmatch(line))]
    if not lines or "|||" in lines[0]:
        return False
    has_own_rule = any(_REWRITE.match(line) or _SYNONYM_LINE.fullmatch(line) for line in lines)
    return bool(_DECISION.match(lines[0])) or (has_own_rule and all(map(_RULE_LINE.search, lines)))


def _read_entries(path: Path) -> Iterator[tuple[str, str]]:
    """Yield each line that is not blank, with the language section that it is in."""
    section = ""
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        for line in filter(None, (" ".join(line.split()) for line in stream)):
            if _SECTION.fullmatch(line):
                section = line.lower()
            else:
                yield section, line
