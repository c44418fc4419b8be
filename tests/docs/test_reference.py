"""The reference pages say what the code does today."""

import duckdb
import pytest

import paranorm
from docs.generator.commands import all_commands, describe_commands
from docs.generator.example import example_database
from docs.generator.pages import DOCS, regenerated
from docs.generator.relations import describe_relations
from tests.docs.pages import examples

pytestmark = pytest.mark.slow


@pytest.fixture
def database(tmp_path_factory):
    pytest.importorskip("fugashi")
    return example_database(tmp_path_factory.getbasetemp())


def assert_current(name, part):
    is_current = (DOCS / name).read_text(encoding="utf-8") == regenerated(name, part)
    assert is_current, f"docs/{name} is stale: run bin/build-docs"


def test_every_command_and_option_has_help():
    for name, command in all_commands().items():
        assert command.help, name
        assert not [parameter.name for parameter in command.params if not parameter.help], name


def test_the_commands_page_is_current():
    assert_current("cli.md", describe_commands())


def test_the_list_of_relations_is_current(database):
    assert_current("schema.md", describe_relations(database))


def test_each_schema_query_finds_rows_in_a_plain_client(database):
    queries = [example.code for example in examples(DOCS / "schema.md") if example.language == "sql"]
    with duckdb.connect(database, read_only=True) as connection:
        assert queries
        assert not [query for query in queries if not connection.execute(query).fetchall()]


@pytest.mark.parametrize("name", paranorm.__all__)
def test_each_public_name_exists_and_is_documented(name):
    assert getattr(paranorm, name).__doc__
    assert f"`{name}" in (DOCS / "python.md").read_text(encoding="utf-8")
