"""Read the files in sql/. Each defines one relation, named as the file is.

    -- What one row is.
    -- @column What the column holds.
    -- Parameters: lang, pivots
    CREATE TABLE name AS ...

A column without an @ line takes its comment from the nearest columns.toml above it, or else from that of core/.
`Parameters` lists every variable that the statement reads.
"""

import hashlib
import os
import re
import tomllib
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from paranorm.files import bundled

INTERNAL_SCHEMA = "paranorm_internal"
# What `mine --keep-intermediate` keeps.
INTERMEDIATE_SCHEMA = "paranorm_intermediate"
# The stored relations that are in the default schema. All others are in INTERNAL_SCHEMA.
PUBLIC_RELATIONS = frozenset(
    (
        *("paranorm_format", "corpora", "segments", "translation_units", "sentence_pairs", "decisions"),
        *("rules", "rule_pairs", "rule_evidence", "mined_rules", "pos_stats", "context_scores"),
        *("ss_groups", "ss_pairs", "se_pairs", "frequent_pairs", "cooccurring_pairs", "clusters"),
        *("variants", "synonyms", "terms", "key_rules", "phrase_table", "paraphrases"),
    )
)

_STATEMENT = re.compile(
    r"^CREATE (?P<kind>(?:TEMP )?(?:TABLE|VIEW|MACRO)) \w+\s*(?P<query>AS\s)?(?P<body>.*)", re.M | re.S
)
# Importing and running a parser would add half a second to every command. A test compares these with sqlglot.
_TABLE_REFERENCE = re.compile(r"\b(?:FROM|JOIN) (\w+)")
_CALL = re.compile(r"\b(\w+)\((?=([^)]*))")
_CTE = re.compile(r"\b(\w+)(?: ?\([\w, ]*\))?(?: USING KEY \([\w, ]*\))? AS (?:(?:NOT )?MATERIALIZED )?\(")
_PARAMETERS = re.compile(r"^-- Parameters: (.*)\n", re.M)
_VARIABLE = re.compile(r"getvariable\(\s*'?([^')]*)")
_COMMENT_LINE = re.compile(r"^\s*--.*", re.M)


@dataclass
class Definition:
    name: str
    folder: Path
    kind: str
    is_query: bool
    body: str
    description: str
    column_comments: dict[str, str]
    parameters: list[str]

    @property
    def schema(self) -> str:
        return "main" if self.name in PUBLIC_RELATIONS or self.kind == "MACRO" else INTERNAL_SCHEMA

    @property
    def area(self) -> str:
        """The directory below sql/, such as tasks/keys."""
        return Path(os.path.relpath(self.folder, bundled("sql"))).as_posix()

    @property
    def is_temporary(self) -> bool:
        return self.kind.startswith("TEMP")

    @cached_property
    def dependencies(self) -> list[str]:
        """The other relations of sql/ that this one reads, or names to a table macro."""
        if not (self.is_query or self.kind.endswith("MACRO")):
            return []
        names = set(_TABLE_REFERENCE.findall(self.code))
        for function, arguments in _CALL.findall(self.code):
            names.add(function)
            if function in sql_files() and "query_table(" in definition(function).body:
                names.update(re.findall(r"\w+", arguments))
        local = set(_CTE.findall(self.code))
        return sorted((names - local - {self.name}) & sql_files().keys())

    @cached_property
    def code(self) -> str:
        """The statement without its layout and comment lines."""
        return " ".join([self.kind, *_COMMENT_LINE.sub("", self.body).split()])

    @cached_property
    def fingerprint(self) -> str:
        """Changes with this definition, and with that of anything that it reads."""
        return digest([self.code, *(definition(name).fingerprint for name in self.dependencies)])

    def comment_on(self, column: str) -> str | None:
        root = bundled("sql")
        directories = self.folder, root / self.area.partition("/")[0], root / "core"
        comments = self.column_comments, *map(_glossary, directories)
        return next((each[column] for each in comments if column in each), None)


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:12]


def qualify_names(sql: str, names: Container[str]) -> str:
    """Prefix each reference to one of `names` with INTERNAL_SCHEMA, so that a client needs no search path."""
    local = set(_CTE.findall(sql))

    def qualify_match(match: re.Match[str]) -> str:
        is_moved = match[2] in names and match[2] not in local
        return f"{match[1]} {INTERNAL_SCHEMA}.{match[2]}" if is_moved else match[0]

    return re.sub(r"--.*|'[^']*'|\b(FROM|JOIN) (?:main\.)?(\w+)", qualify_match, sql)


def in_folder(folder: str) -> list[Definition]:
    return [definition(name) for name, path in sql_files().items() if path.parent.name == folder]


def folder_fingerprint(folder: str) -> str:
    return digest(relation.code for relation in in_folder(folder))


@cache
def sql_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("sql").rglob("*.sql"))}


@cache
def definition(name: str) -> Definition:
    path = sql_files()[name]
    source = path.read_text(encoding="utf-8")
    parameters = [name for line in _PARAMETERS.findall(source) for name in line.split(", ")]
    source = _PARAMETERS.sub("", source)
    if mismatch := set(parameters) ^ set(_VARIABLE.findall(source)):
        raise ValueError(f"{path}: the Parameters line and the statement disagree on {', '.join(sorted(mismatch))}")
    statement = _STATEMENT.search(source)
    if not statement:
        raise ValueError(f"{path} has no CREATE statement")
    header = " ".join(line.removeprefix("--").strip() for line in source[: statement.start()].splitlines())
    description, *columns = re.split(r" @(\w+) ", header.strip())
    return Definition(
        name=name,
        folder=path.parent,
        kind=statement["kind"],
        is_query=bool(statement["query"]),
        body=statement["body"].rstrip().removesuffix(";"),
        description=description,
        column_comments=dict(zip(columns[::2], columns[1::2], strict=True)),
        parameters=parameters,
    )


@cache
def _glossary(folder: Path) -> dict[str, str]:
    path = folder / "columns.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
