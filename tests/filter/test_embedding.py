"""The Normalizer inside DuckDB and Spark gives what the filter gives."""

import sys
from pathlib import Path

import duckdb
import pytest

import paranorm

RULES = "photo => picture\ncould you => can you\ncafé => bar\n"


@pytest.fixture
def texts_and_filtered(root, run):
    Path("list.txt").write_text(RULES, encoding="utf-8")
    rows = (root / "db/sample.en-ja.tsv").read_text("utf-8").splitlines()
    texts = [*rows * 5, "", "a photo\n\nand a café\r\n", "\0 photo 😀"]
    output = run("paranorm-filter", "--rules", "list.txt", input="\n\x1e\n".join(texts).encode()).stdout.decode()
    filtered = output.split("\n\x1e\n")
    assert filtered != texts
    return [None, *texts], [None, *filtered]


def test_duckdb(texts_and_filtered):
    texts, filtered = texts_and_filtered
    connection = duckdb.connect()
    paranorm.register(connection, "list.txt")
    query = "SELECT normalize(text) FROM unnest(?) WITH ORDINALITY AS t(text, place) ORDER BY place"
    assert [text for (text,) in connection.execute(query, [texts]).fetchall()] == filtered
    assert connection.sql("SELECT normalize(NULL), normalize('Photo')").fetchall() == [(None, "Picture")]


def test_duckdb_takes_a_normalizer_and_a_name_and_registers_again():
    connection = duckdb.connect()
    for major in ("b", "c"):
        paranorm.register(connection, paranorm.Normalizer(paranorm.RuleSet([paranorm.Rule("1", "a", major)])), "tidy")
        assert connection.sql("SELECT tidy('a')").fetchall() == [(major,)]


@pytest.mark.slow
def test_spark(texts_and_filtered, monkeypatch):
    sql = pytest.importorskip("pyspark.sql")
    texts, filtered = texts_and_filtered
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    builder = sql.SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
    with builder.config("spark.sql.execution.arrow.maxRecordsPerBatch", 500).getOrCreate() as spark:
        normalize = paranorm.spark_udf(spark, paranorm.Normalizer("list.txt"))
        keyed = paranorm.Normalizer("list.txt")
        Path("list.txt").unlink()  # workers need no file
        frame = spark.createDataFrame([(text,) for text in texts], "text string")
        assert [row.text for row in frame.withColumn("text", normalize("text")).collect()] == filtered
        key = paranorm.spark_udf(spark, keyed, key=True)
        broken = spark.sql("SELECT CAST(x'ff2070686f746f' AS STRING) AS text, 'A Photo!' AS other")
        [(data, stored)] = broken.select(normalize("text").cast("binary"), key("other")).collect()
        assert (bytes(data), stored) == (b"\xff picture", keyed.key("A Photo!"))
