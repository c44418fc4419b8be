"""The life of derived data. Each stage records in `builds` what it built from, and so a result can be:

- outdated: built by other SQL, or before more text was loaded. It is still true, and is served.
- stale: one of its inputs was built again. Its rows are deleted, and commands that need it name the one to run.
- built from a removed corpus. It is deleted with its record; of mining's results, only the rules stay.
"""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from paranorm.errors import ParanormError
from paranorm.store.definitions import definition, sql_files
from paranorm.store.relations import Builder
from paranorm.store.rows import Connection, has_relation
from paranorm.store.stages import MINE, STAGES, Stage, stage_of
from paranorm.text.languages import covers

_RULE_TABLES = ("mined_rules", "mined_key_rules", "key_rules")


class Build(NamedTuple):
    """A row of builds."""

    stage: Stage
    scope: tuple[str, ...]
    definition: str
    corpora: list[str]
    inputs: list[str]
    settings: dict[str, Any]
    is_stale: bool

    @property
    def key(self) -> str:
        return build_key(self.stage, self.scope)

    @property
    def langs(self) -> tuple[str, ...]:
        return self.scope[:2]

    @property
    def command(self) -> str:
        return f"paranorm {self.stage.command.format(*self.scope)}"


def build_key(stage: Stage, scope: Iterable[str]) -> str:
    return " ".join([stage.name, *scope])


def corpus_fingerprints(connection: Connection, *langs: str) -> list[str]:
    """Of the corpora that have each of `langs`."""
    corpora = connection.execute("SELECT fingerprint, langs FROM corpora ORDER BY fingerprint").fetchall()
    return [mark for mark, own in corpora if all(any(covers(lang, code) for code in own) for lang in langs)]


def select_builds(connection: Connection) -> list[Build]:
    """Earlier stages first. A database of format 1 has none until it is written to."""
    if not has_relation(connection, "builds"):
        return []
    rows = connection.execute(f"SELECT {', '.join(Build._fields)} FROM builds ORDER BY scope").fetchall()
    return [
        Build(stage, tuple(scope), made_by, corpora, inputs, json.loads(settings), is_stale)
        for stage in STAGES.values()
        for name, scope, made_by, corpora, inputs, settings, is_stale in rows
        if name == stage.name
    ]


def find_build(connection: Connection, stage: Stage, scope: Sequence[str]) -> Build | None:
    return next((build for build in select_builds(connection) if build.key == build_key(stage, scope)), None)


def is_current(connection: Connection, stage: Stage, scope: Sequence[str], made_by: str) -> bool:
    """Whether the result was built by this definition, from all that is loaded."""
    build = find_build(connection, stage, scope)
    return (
        build is not None and not build.is_stale and build.definition == made_by and not _lacks_text(connection, build)
    )


def record_build(
    connection: Connection,
    stage: Stage,
    scope: Sequence[str],
    made_by: str = "",
    *,
    corpora: Iterable[str] | None = None,
    inputs: Iterable[str] = (),
    settings: Mapping[str, object] | None = None,
) -> None:
    """What was built from the earlier result becomes stale. `corpora` defaults to those with the scope's languages."""
    _make_stale(connection, _built_from(connection, {build_key(stage, scope)}))
    corpora = corpus_fingerprints(connection, *scope[:2]) if corpora is None else sorted(set(corpora))
    connection.execute("DELETE FROM builds WHERE stage = ? AND scope = ?", [stage.name, list(scope)])
    connection.execute(
        "INSERT INTO builds VALUES (?, ?, ?, ?, ?, ?, false)",
        [stage.name, list(scope), made_by, corpora, list(inputs), json.dumps(settings or {})],
    )


def withdraw(connection: Connection, builds: list[Build]) -> None:
    """Make these results stale, and all that was built from them."""
    _make_stale(connection, builds + _built_from(connection, {build.key for build in builds}))


def clear_results(connection: Connection, stage: Stage, scope: Sequence[str], spared: Collection[str] = ()) -> None:
    tables = _mined_tables(connection) if stage is MINE else stage.tables
    builder = Builder(connection, dict(zip(stage.scope, scope, strict=True)))
    builder.clear(*(table for table in tables if table not in spared))


def forget_removed_corpora(connection: Connection) -> None:
    loaded = set(corpus_fingerprints(connection))
    tainted = [build for build in select_builds(connection) if not loaded.issuperset(build.corpora)]
    for build in tainted and tainted + _built_from(connection, {build.key for build in tainted}):
        clear_results(connection, build.stage, build.scope, _RULE_TABLES)
        connection.execute("DELETE FROM builds WHERE stage = ? AND scope = ?", _identity(build))


def refuse_stale(connection: Connection, stage: Stage, *langs: str | None) -> None:
    """Raise if a result of the stage, in all of `langs`, is stale."""
    for message in _messages(connection, stage, langs, stale=True):
        raise ParanormError(message)


def notes_on(connection: Connection, stage: Stage, *langs: str | None) -> list[str]:
    """For each result of the stage, in all of `langs`, that is stale or older than the corpora."""
    messages = _messages(connection, stage, langs, stale=True) + _messages(connection, stage, langs, stale=False)
    return [message[0].upper() + message[1:] for message in messages]


def _make_stale(connection: Connection, builds: list[Build]) -> None:
    for build in builds:
        clear_results(connection, build.stage, build.scope)
        connection.execute("UPDATE builds SET is_stale = true WHERE stage = ? AND scope = ?", _identity(build))


def _messages(connection: Connection, stage: Stage, langs: Iterable[str | None], *, stale: bool) -> list[str]:
    builds, wanted, messages = select_builds(connection), set(filter(None, langs)), []
    for build in builds:
        if build.stage is stage and wanted <= set(build.langs) and build.is_stale == stale:
            result = stage.result.format(*build.scope)
            if stale:
                messages.append(f"{result} is out of date: run {_remedy(connection, build, builds)}")
            elif _lacks_text(connection, build):
                messages.append(f"{result} is older than the loaded corpora: run {_remedy(connection, build, builds)}")
    return messages


def _remedy(connection: Connection, build: Build, builds: list[Build]) -> str:
    needed = [build]
    for other in reversed(builds):
        if any(other.key in each.inputs for each in needed) and (other.is_stale or _lacks_text(connection, other)):
            needed.insert(0, other)
    return ", then ".join(dict.fromkeys(each.command for each in needed))


def _lacks_text(connection: Connection, build: Build) -> bool:
    """A result that was imported has no corpora, and lacks none."""
    return bool(build.corpora) and not set(build.corpora).issuperset(corpus_fingerprints(connection, *build.langs))


def _built_from(connection: Connection, keys: set[str]) -> list[Build]:
    found: list[Build] = []
    for build in select_builds(connection):
        if keys.union(each.key for each in found).intersection(build.inputs):
            found.append(build)
    return found


def _mined_tables(connection: Connection) -> list[str]:
    """Those that an earlier version made count too."""
    query = """
        SELECT DISTINCT name FROM built_relations JOIN duckdb_columns() ON table_name = name
        WHERE kind = 'TABLE' AND column_name = 'lang' AND schema_name IN ('main', current_schema())"""
    names = [name for (name,) in connection.execute(query).fetchall()]
    return [name for name in names if name not in sql_files() or stage_of(definition(name)) is MINE]


def _identity(build: Build) -> list[object]:
    return [build.stage.name, list(build.scope)]
