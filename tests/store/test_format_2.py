"""A database and a rule file that paranorm 0.2.0 wrote open whole."""

import json
import lzma
from pathlib import Path

import duckdb
import pytest

import paranorm
from paranorm.filter.sources import open_rules
from paranorm.store.database import writing
from paranorm.store.definitions import PUBLIC_RELATIONS

FORMAT_2 = Path(__file__).with_name("format_2")
DATABASE = Path("paranorm.duckdb")


@pytest.fixture(autouse=True)
def released_database(_own_folder):
    DATABASE.write_bytes(lzma.decompress((FORMAT_2 / "database.xz").read_bytes()))


def read_relations():
    with duckdb.connect(DATABASE, read_only=True) as connection:
        query = "SELECT table_schema, table_name FROM information_schema.tables WHERE table_name <> 'built_relations'"
        return {
            name: connection.sql(f'FROM {schema}."{name}" ORDER BY ALL').to_arrow_table().to_pydict()
            for schema, name in connection.execute(query).fetchall()
        }


def test_rule_file_has_every_value():
    written = json.loads((FORMAT_2 / "en.rules.json").read_bytes())
    rule_set = open_rules(FORMAT_2 / "en.rules.json")
    assert list(map(list, rule_set.rules)) == written["rules"]
    for section in ("key_rules", "variants", "variant_swaps"):
        assert list(map(list, getattr(rule_set, section))) == written[section]["rows"]


def test_migration_adds_translation_units_and_changes_no_value():
    before = read_relations()
    with writing():
        pass
    after = read_relations()
    assert (before.pop("paranorm_format"), after.pop("paranorm_format")) == ({"version": [2]}, {"version": [3]})
    assert after.pop("translation_units")["text"] == []
    assert after.pop("rule_pairs")["minor"]
    assert after == before


def test_migration_moves_internal_relations_and_keeps_the_views_on_them():
    with duckdb.connect(DATABASE) as connection:
        connection.execute("""CREATE VIEW "my view" AS SELECT 'FROM ss_members' AS text, count(*) FROM ss_members""")
        connection.execute("CREATE TABLE scores AS SELECT 1 AS mine")
    before = read_relations()
    paranorm.mine("en")
    with duckdb.connect(DATABASE, read_only=True) as connection:
        names = {name for (name,) in connection.execute("SHOW TABLES").fetchall()}
        assert names - PUBLIC_RELATIONS == {"my view", "scores"}
        assert connection.execute("FROM scores").fetchall() == [(1,)]
    assert read_relations()["my view"] == before["my view"]


def test_rules_decisions_and_memory_are_served(run, write):
    before = DATABASE.read_bytes()
    assert run("paranorm-filter", input=b"The kids sat on the settee.").stdout == b"The kids sat on the sofa."
    assert DATABASE.read_bytes() == before
    with duckdb.connect(DATABASE, read_only=True) as connection:
        query = "SELECT sentence, translation FROM sentence_pairs WHERE pivot_lang = 'de' AND sentence NOT LIKE '%\"%'"
        source, _ = min(connection.execute(query).fetchall())
    write({"de.po": f'msgid "{source}"\nmsgstr ""\n'})
    assert b"filled 1 of 1" in run("paranorm", "match", "de.po").stderr


def test_locale_files_load_into_it(write):
    write({"l/en.json": '{"k": "Open"}', "l/zh-TW.json": '{"k": "開啟"}'})
    assert paranorm.load("l")[0].langs == ("en", "zh-TW")
