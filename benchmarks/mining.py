"""Loading and mining English against a plain script, as whole processes: mining.py CORPORA_FOLDER SCRIPT [ROUNDS]

SCRIPT is the 2002 method in plain Python, called as `SCRIPT mine en 1 OUTPUT FILE...`.
Then mining alone, on the catalogs in CORPORA_FOLDER/software/train against Tatoeba.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import Cost, best_of, measure, print_ratios, program

PARANORM = program("paranorm")


def load_and_mine(files: list[Path], *options: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "fresh.duckdb")
        return measure([PARANORM, "load", *files, "--db", db], [PARANORM, "mine", "--lang", "en", "--db", db, *options])


def mine_copy(loaded: Path) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        db = shutil.copy(loaded, Path(folder, "copy.duckdb"))
        return measure([PARANORM, "mine", "--lang", "en", "--db", db])


def compare_corpora(corpora: dict[str, list[Path]], rounds: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        loaded = {name: Path(folder, f"{name}.duckdb") for name in corpora}
        for name, db in loaded.items():
            measure([PARANORM, "load", *corpora[name], "--db", db])
        return best_of(rounds, {name: partial(mine_copy, db) for name, db in loaded.items()})


def run_script(script: str, files: list[Path]) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return measure([sys.executable, script, "mine", "en", "1", Path(folder, "rules.json"), *files])


def main(corpora: str, script: str, rounds: str = "3") -> None:
    files = sorted(Path(corpora).glob("tatoeba.en-*.train.tsv.gz"))
    contenders: dict[str, Callable[[], Cost]] = {
        "the plain script": partial(run_script, script, files),
        "paper method, untagged": partial(load_and_mine, files, "--method", "paper", "--no-tag"),
        "paper method": partial(load_and_mine, files, "--method", "paper"),
        "adaptive method": partial(load_and_mine, files),
    }
    print_ratios(f"Load and mine {len(files)} files", best_of(int(rounds), contenders), "the plain script")
    catalogs = sorted(Path(corpora, "software", "train").glob("*.tsv.gz"))
    costs = compare_corpora({"Tatoeba": files, "software": catalogs}, int(rounds))
    print_ratios("Mine by the adaptive method", costs, "Tatoeba")
    print(f"\nSoftware takes {costs['software'].seconds / costs['Tatoeba'].seconds:.2f} times as long as Tatoeba.")


if __name__ == "__main__":
    main(*sys.argv[1:])
