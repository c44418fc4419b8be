"""Whatever any stage stores explains itself, and needs no paranorm to be read."""

import json
import os
import subprocess
import sys

import duckdb
import pytest

from docs.generator.example import example_database
from paranorm.store.definitions import definition, sql_files

pytestmark = pytest.mark.slow

OLD_PYTHON = os.environ.get("PARANORM_TEST_OLD_PYTHON")
CLIENT = """
import json, sys
import duckdb

connection = duckdb.connect(sys.argv[1], read_only=True, config={"autoinstall_known_extensions": False})
rows, failures = {}, {}
for schema, name in connection.execute("SELECT table_schema, table_name FROM information_schema.tables").fetchall():
    try:
        rows[name] = len(connection.execute(f"FROM {schema}.{name}").fetchall())
    except duckdb.Error as error:
        failures[name] = str(error)
comments = connection.execute("SELECT count(comment) FROM duckdb_columns() WHERE NOT internal").fetchone()[0]
print(json.dumps({"version": duckdb.__version__, "rows": rows, "failures": failures, "comments": comments}))
"""


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    pytest.importorskip("fugashi")
    return example_database(tmp_path_factory.getbasetemp())


def read_whole(python, database):
    return json.loads(subprocess.run([python, "-c", CLIENT, database], stdout=subprocess.PIPE, check=True).stdout)


def test_every_relation_and_column_has_a_comment(database):
    with duckdb.connect(database, read_only=True) as connection:
        uncommented = connection.execute("""
            SELECT name FROM (
                SELECT table_name AS name, comment, internal FROM duckdb_tables()
                UNION ALL SELECT view_name, comment, internal FROM duckdb_views()
                UNION ALL SELECT table_name || '.' || column_name, comment, internal FROM duckdb_columns()
            ) WHERE NOT internal AND coalesce(comment, '') = ''
        """).fetchall()
    assert not uncommented


def test_no_view_reads_a_variable(database):
    """An unset variable is NULL, so such a view would give wrong rows and no error."""
    with duckdb.connect(database, read_only=True) as connection:
        assert not connection.execute("SELECT view_name FROM duckdb_views() WHERE sql ILIKE '%getvariable%'").fetchall()


def test_the_current_client_reads_all_that_sql_can_store(database):
    result = read_whole(sys.executable, database)
    assert not result["failures"]
    assert set(result["rows"]) == {name for name in sql_files() if definition(name).kind in ("TABLE", "VIEW")}
    # A view without rows would leave its expressions untried.
    assert not [name for name, count in result["rows"].items() if not count and definition(name).kind == "VIEW"]


@pytest.mark.skipif(not OLD_PYTHON, reason="PARANORM_TEST_OLD_PYTHON names no Python with DuckDB 1.4")
def test_duckdb_1_4_reads_the_same(database):
    old, current = read_whole(OLD_PYTHON, database), read_whole(sys.executable, database)
    assert old["version"].startswith("1.4.")
    assert not old["failures"]
    assert (old["rows"], old["comments"]) == (current["rows"], current["comments"])
