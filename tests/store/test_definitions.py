import re

import duckdb
import pytest
import sqlglot

from paranorm.store.definitions import definition, sql_files
from paranorm.store.relations import Builder


def parse_dependencies(relation):
    macro = re.match(r"\(([^)]*)\)\s*AS\s+(?:TABLE\s)?(.*)", relation.body, re.S) if "MACRO" in relation.kind else None
    if not (relation.is_query or macro):
        return []
    tree = sqlglot.parse_one(macro[2] if macro else relation.body, read="duckdb")
    names = {table.name for table in tree.find_all(sqlglot.exp.Table)}
    for call in tree.find_all(sqlglot.exp.Anonymous):
        names.add(call.name)
        if call.name in sql_files() and "query_table(" in definition(call.name).body:
            names |= {argument.name for argument in call.expressions}
    local = {cte.alias for cte in tree.find_all(sqlglot.exp.CTE)} | set(re.findall(r"\w+", macro[1] if macro else ""))
    return sorted((names - local - {relation.name}) & sql_files().keys())


def test_dependencies_are_those_that_sqlglot_finds():
    relations = list(map(definition, sql_files()))
    assert {each.name: each.dependencies for each in relations} == {
        each.name: parse_dependencies(each) for each in relations
    }


def test_builder_refuses_a_parameter_that_is_not_set():
    with duckdb.connect() as connection, pytest.raises(ValueError, match="is_clitic needs the parameters clitics"):
        Builder(connection, {}).build("is_clitic")


def test_variable_that_the_header_does_not_declare_is_refused(tmp_path, monkeypatch):
    (tmp_path / "odd.sql").write_text("-- A row.\nCREATE TEMP VIEW odd AS SELECT getvariable('size');")
    monkeypatch.setitem(sql_files(), "odd", tmp_path / "odd.sql")
    with pytest.raises(ValueError, match="disagree on size"):
        definition("odd")
