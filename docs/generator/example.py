"""A database in which the sample corpus has been through every stage."""

import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path

from docs.generator.pages import DOCS
from paranorm.store.database import writing
from paranorm.store.relations import Builder


@cache
def example_database(folder: Path) -> Path:
    """The links are imported, and the tables of `tune` are left empty, so that every build is the same and quick."""
    database = folder / "example.duckdb"

    def run(*commands: str) -> None:
        for command in commands:
            program = Path(sys.executable).with_name("paranorm")
            subprocess.run([program, *shlex.split(command), "--db", database], cwd=folder, check=True)

    (folder / "mistake.txt").write_text("This corpus is removed again.\n")
    run(
        f"load {shlex.quote(str(DOCS.with_name('db') / 'sample.en-ja.tsv'))}",
        "load mistake.txt --langs en",
        "corpora remove mistake.txt",
        "align --export-words words.txt",
    )
    pairs = (folder / "words.txt").read_text(encoding="utf-8").splitlines()
    (folder / "links.txt").write_text("".join(_diagonal_links(pair) + "\n" for pair in pairs))
    run(
        "align --import links.txt",
        "phrases",
        "paraphrases --lang en",
        "mine --lang ja --method paper",
        "mine --lang en --method adaptive",
        "block kids --lang en",
        "match Hello --lang en --to ja",
        "augment --from en",
    )
    with writing(database) as connection:
        Builder(connection, {}).build("tunings", "translation_weights")
    return database


def _diagonal_links(pair: str) -> str:
    source, target = (len(side.split()) for side in pair.split(" ||| "))
    return " ".join(f"{j * source // target}-{j}" for j in range(target))
