"""Time every command and Python entry point on small and large input, then run the specialised benchmarks.

    python benchmarks/everything.py CORPORA [--parts small large filtering ...] [--rounds 1]

CORPORA holds tatoeba.en-XX.{train,dev}.tsv.gz and kyoto.en-ja.*.tsv.gz. Small input is the sample corpus, and large
input is Tatoeba's English and Japanese. Every figure is of a whole process.
"""

import argparse
import gzip
import html
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Cost, measure, program

from paranorm.files import bundled

# In order: each finds the database as those before it left it.
COMMANDS = """
    paranorm --help
    paranorm load train.en-ja.tsv
    paranorm corpora
    paranorm mine --lang en --method paper
    paranorm mine --lang en
    paranorm mine --lang ja
    paranorm stats
    paranorm stats --by pos
    paranorm stats --rules en
    paranorm sql --lang en "SELECT normalize(text) FROM segments WHERE lang = 'en'" --format csv
    paranorm check text.md
    paranorm sql "FROM rules"
    paranorm sql "FROM segments" --format csv
    paranorm sql --write "CREATE TABLE own AS FROM rules"
    paranorm explain --lang en "Could you take a photo of the kids?"
    paranorm explain --lang en --why-not lift elevator
    paranorm variants --lang en
    paranorm variants --lang en --translations
    paranorm variants --lang en --draft -
    paranorm variants --lang en text.md
    paranorm match "I need a cab." --lang en --to ja
    paranorm match "I need a taxi." --lang en --to ja
    paranorm match --lang en --to ja < text.txt
    paranorm match ja.po --lang en --to ja
    paranorm match text.xlf --lang en --to ja
    paranorm evaluate --lang en dev.en-ja.tsv
    paranorm evaluate --lang en dev.en-ja.tsv --sample sample.xlsx
    paranorm block --lang en could
    paranorm prefer --lang en photo
    paranorm add --lang en settee sofa
    paranorm decisions
    paranorm undo
    paranorm decisions --lang en --import decisions.txt
    paranorm-filter --lang en text.txt
    paranorm-filter --rules en text.txt
    paranorm-filter --rules en text.txt --jobs 2
    paranorm-filter --rules en text.txt --decisions decisions.txt
    paranorm-filter --rules en text.txt --explain
    paranorm-filter --rules en text.txt --diff
    paranorm-filter --rules en text.txt --stats
    paranorm-filter --rules en train.en-ja.tsv --field 1
    paranorm-filter --rules en rows.csv --field en
    paranorm-filter --rules en rows.jsonl --field en
    paranorm-filter --rules en text.txt --key
    paranorm-filter --rules en text.md
    paranorm-filter --rules en text.rst
    paranorm-filter --rules en text.html
    paranorm-filter --rules en text.srt
    paranorm-filter --rules en text.vtt
    paranorm-filter --rules en en.json
    paranorm-filter --rules en en.po
    paranorm-filter --rules en text.xlf
    paranorm-filter --rules en text.tmx
    paranorm-filter --rules en text.md --in-place
    paranorm-filter --rules en text.md --check
    paranorm report --lang en
    paranorm export --lang en -o out.csv
    paranorm export --lang en -o out.tsv
    paranorm export --lang en -o out.jsonl
    paranorm export --lang en -o out.parquet
    paranorm export --lang en -o out.xlsx
    paranorm export --lang en --format sql --dialect postgres
    paranorm export --lang en --format compiled
    paranorm export --lang en --format solr
    paranorm export --lang en --format elasticsearch
    paranorm align
    paranorm phrases
    paranorm phrases --export phrase-table.gz
    paranorm paraphrases --lang en
    paranorm mine --lang en --phrases
    paranorm lookup "take a photo"
    paranorm export --lang en --format ppdb
    paranorm augment --from en
    paranorm tune held.en-ja.tsv --from en
    paranorm translate --from en < held.txt
    paranorm stats --text held.txt --from en
    paranorm export --format moses --from en --text held.txt -o moses
    paranorm corpora remove 1
"""
_LINES = "open('text.txt', encoding='utf-8')"
ENTRY_POINTS = {
    "import paranorm": "",
    "load": "paranorm.load('train.en-ja.tsv', db='api.duckdb')",
    "mine": "paranorm.mine('en', db='api.duckdb')",
    "read_rules": "paranorm.read_rules('api.duckdb')",
    "Normalizer, one call": f"paranorm.Normalizer('en')({_LINES}.read())",
    "Normalizer, a call a line": f"list(map(paranorm.Normalizer('en'), {_LINES}))",
    "Normalizer.explain, a call a line": f"list(map(paranorm.Normalizer('en').explain, {_LINES}))",
    "Normalizer.keys": f"paranorm.Normalizer('en').keys(list({_LINES}))",
    "check_file": "paranorm.check_file('text.html', paranorm.Normalizer('en'))",
    "open_memory": f"with paranorm.open_memory('ja', db='api.duckdb') as memory: memory.match_all(list({_LINES}))",
    "register, for keys": "import duckdb; connection = duckdb.connect(); "
    "paranorm.register(connection, 'en', key=True); "
    "connection.sql(\"SELECT max(matching_key(en)) FROM 'rows.jsonl'\").fetchall()",
    "register": "import duckdb; connection = duckdb.connect(); paranorm.register(connection, 'en'); "
    "connection.sql(\"SELECT max(normalize(en)) FROM 'rows.jsonl'\").fetchall()",
    "spark_udf": "import os, sys; os.environ['PYSPARK_PYTHON'] = sys.executable; from pyspark.sql import SparkSession; "
    "spark = SparkSession.builder.master('local[2]').config('spark.ui.enabled', 'false')"
    ".config('spark.driver.host', '127.0.0.1').getOrCreate(); "
    "normalize = paranorm.spark_udf(spark, paranorm.Normalizer('en')); "
    "spark.read.text('text.txt').select(normalize('value')).write.format('noop').mode('append').save()",
}
# Each specialised benchmark, and its arguments.
SPECIALISED = {
    "filtering": "{corpora} {rounds}",
    "readers": "{corpora}/tatoeba.en-ja.train.tsv.gz --rounds {rounds}",
    "exports": "--rounds {rounds}",
    "mining": "{corpora} {corpora}/../yardsticks/plain_miner.py {rounds}",
    "scale": "",
}
PARTS = ["small", "large", *SPECIALISED]
TUNING_PAIRS = 200


def read_rows(size: str, corpora: Path) -> tuple[list[str], list[str]]:
    """The rows to load, and those held out."""
    if size == "small":
        rows = (bundled("db") / "sample.en-ja.tsv").read_text(encoding="utf-8").rstrip("\n").split("\n")
        return rows[:-20], rows[-20:]
    train, dev = (
        gzip.decompress((corpora / f"tatoeba.en-ja.{part}.tsv.gz").read_bytes()).decode().rstrip("\n").split("\n")
        for part in ("train", "dev")
    )
    return train, dev


def documents(texts: list[str]) -> dict[str, list[str]]:
    """The lines of a file in each format, with one paragraph, cue or entry for each text."""
    quoted, marked = [json.dumps(text, ensure_ascii=False) for text in texts], list(map(html.escape, texts))
    header = 'msgid ""\nmsgstr "Language: {}\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    return {
        "text.md": [f"{text}\n" for text in texts],
        "text.rst": [f"{text}\n" for text in texts],
        "text.html": [f"<p>{text}</p>" for text in marked],
        "text.srt": [f"{n}\n00:00:01,000 --> 00:00:02,000\n{text}\n" for n, text in enumerate(texts, 1)],
        "text.vtt": ["WEBVTT\n", *(f"00:01.000 --> 00:02.000\n{text}\n" for text in marked)],
        "en.json": [json.dumps(dict(enumerate(texts)), indent=1)],
        "en.po": [header.format("en"), *(f'msgid "{n}"\nmsgstr {text}\n' for n, text in enumerate(quoted))],
        "ja.po": [header.format("ja"), *(f'msgid {text}\nmsgstr ""\n' for text in dict.fromkeys(quoted))],
        "text.xlf": [
            '<xliff version="1.2"><file source-language="en" target-language="ja"><body>',
            *(f'<trans-unit id="{n}"><source>{text}</source></trans-unit>' for n, text in enumerate(marked)),
            "</body></file></xliff>",
        ],
        "text.tmx": [
            '<tmx version="1.4"><body>',
            *(f'<tu><tuv xml:lang="en"><seg>{text}</seg></tuv></tu>' for text in marked),
            "</body></tmx>",
        ],
    }


def write_inputs(size: str, corpora: Path) -> None:
    train, dev = read_rows(size, corpora)
    pairs = [row.split("\t")[:2] for row in train]
    words = list(dict.fromkeys(word for en, _ in pairs for word in en.lower().split() if word.isalpha()))
    files = {
        "train.en-ja.tsv": train,
        "dev.en-ja.tsv": dev,
        "held.en-ja.tsv": dev[:TUNING_PAIRS],
        "held.txt": [row.partition("\t")[0] for row in dev[:TUNING_PAIRS]],
        "text.txt": [en for en, _ in pairs],
        "rows.csv": ["en,ja", *(",".join('"' + text.replace('"', '""') + '"' for text in pair) for pair in pairs)],
        "rows.jsonl": [json.dumps({"en": en, "ja": ja}, ensure_ascii=False) for en, ja in pairs],
        "decisions.txt": [f"add {word}ish => {word}" for word in words[: len(train) // 50]],
        **documents([en for en, _ in pairs]),
    }
    for name, lines in files.items():
        Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def run_once(size: str, corpora: Path) -> dict[str, Cost]:
    costs = {}
    with TemporaryDirectory() as folder, chdir(folder):
        # Written by another process, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as writer:
            writer.submit(write_inputs, size, corpora).result()
        for line in map(str.strip, COMMANDS.strip().splitlines()):
            command, _, source = line.partition(" < ")
            name, *arguments = shlex.split(command)
            costs[f"`{line}`"] = measure([program(name), *arguments], stdin=Path(source) if source else None)
            print(f"{costs[f'`{line}`'].seconds:7.2f} s  {line}", file=sys.stderr)
        for name, code in ENTRY_POINTS.items():
            if name != "spark_udf" or find_spec("pyspark"):
                costs[name] = measure([sys.executable, "-c", f"import paranorm\n{code}"])
    return costs


def print_costs(size: str, rounds: list[dict[str, Cost]]) -> None:
    print(f"\n{size.capitalize()} input\n\n| | Seconds | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    for name in rounds[0]:
        seconds, cpu, peak = min(costs[name] for costs in rounds)
        print(f"| {name} | {seconds:.2f} | {cpu:.2f} | {peak:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--rounds", type=int, default=1, help="runs of each; the fastest counts")
    arguments = parser.parse_args()
    corpora = arguments.corpora.resolve()
    os.environ.pop("PARANORM_DB", None)  # the commands must not write to a database of the user's
    for part in arguments.parts:
        if part in SPECIALISED:
            words = [word.format(corpora=corpora, rounds=arguments.rounds) for word in SPECIALISED[part].split()]
            subprocess.run([sys.executable, Path(__file__).with_name(f"{part}.py"), *words], check=True)
        else:
            print_costs(part, [run_once(part, corpora) for _ in range(arguments.rounds)])


if __name__ == "__main__":
    main()
