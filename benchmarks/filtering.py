"""The filter against other phrase replacers: filtering.py CORPORA_FOLDER [SCRIPT] [--rounds N] [--lines N]

The folder holds tatoeba.en-XX.{train,dev}.tsv.gz and kyoto.en-ja.*.tsv.gz. With SCRIPT, the plain miner that mining.py
takes, loading and mining is timed too.
"""

import argparse
import compileall
import random
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from mining import load_and_mine, run_script
from rivals import replacer
from timing import Command, Cost, best_of, distinct_column, measure, print_ratios, program

import paranorm
from paranorm.filter.matching.patterns import spell

FILTER = program("paranorm-filter")
RIVAL: Command = [sys.executable, Path(__file__).with_name("rivals.py")]


def write_paper_phrases(corpora: list[Path], folder: Path) -> Path:
    """The paper method's rules as plain phrases, which every replacer can hold."""
    db = folder / "paper.duckdb"
    paranorm.load(corpora, db=db)
    paranorm.mine("en", db=db, method="paper", tag=False)
    phrases = {
        spell(rule, rule.minor).lower(): spell(rule, rule.major)
        for rule in paranorm.read_rules(db, "en").rules
        if rule.left_context != "<s>" and rule.right_context != "</s>"
    }
    lines = [f"{minor} => {major}\n" for minor, major in phrases.items() if "," not in minor + major]
    (folder / "phrases.txt").write_text("".join(lines), encoding="utf-8")
    return folder / "phrases.txt"


def write_lines(lines: list[str], path: Path) -> Path:
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def race(title: str, text: Path, baseline: str, commands: dict[str, Command], rounds: int) -> None:
    contenders: dict[str, Callable[[], Cost]] = {
        name: partial(measure, command, stdin=text, cores=2 if "--jobs" in command else 1)
        for name, command in commands.items()
    }
    print_ratios(f"{title}, {text.stat().st_size / 1e6:.0f} MB", best_of(rounds, contenders), baseline)


def call_per_string(replace: Callable[[str], str], sentences: list[str]) -> Cost:
    started, cpu = time.perf_counter(), time.process_time()
    for sentence in sentences:
        replace(sentence)
    return Cost(time.perf_counter() - started, time.process_time() - cpu, 0)


def main(corpora: Path, script: str | None, rounds: int, lines: int, folder: Path) -> None:
    compileall.compile_dir(Path(paranorm.__file__).parent, quiet=1)  # as pip does on installing
    training = sorted(corpora.glob("tatoeba.en-*.train.tsv.gz"))
    phrases = write_paper_phrases(training, folder)
    unseen = distinct_column(sorted(corpora.glob("tatoeba.en-*.dev.tsv.gz")), 0)
    rng = random.Random(0)
    joined = [" ".join(rng.sample(unseen, 2)) for _ in range(lines)]
    commands: dict[str, Command] = {
        "flashtext2": [*RIVAL, "flashtext2", phrases],
        "English pack, one core": [FILTER, "--rules", "en"],
        "English pack, two cores": [FILTER, "--rules", "en", "--jobs", "2"],
        "--key, one core": [FILTER, "--rules", "en", "--key"],
        "The same phrase list, one core": [FILTER, "--rules", phrases],
    }
    text = write_lines(joined, folder / "joined.txt")
    race(f"{lines:,} lines of two unseen sentences", text, "flashtext2", commands, rounds)

    replacers: dict[str, Callable[[str], str]] = {
        "flashtext2": replacer("flashtext2", str(phrases)),
        "English pack": paranorm.Normalizer("en"),
        "The same phrase list": paranorm.Normalizer(phrases),
    }
    sentences = rng.choices(unseen, k=lines)
    calls = {name: partial(call_per_string, replace, sentences) for name, replace in replacers.items()}
    print_ratios(f"One Python call for each of {lines:,} unseen sentences", best_of(rounds, calls), "flashtext2")

    if script:
        miners: dict[str, Callable[[], Cost]] = {
            "the plain script": partial(run_script, script, training),
            "paper method, untagged": partial(load_and_mine, training, "--method", "paper", "--no-tag"),
        }
        print_ratios("Load and mine", best_of(rounds, miners), "the plain script")

    prose = distinct_column(sorted(corpora.glob("kyoto.en-ja.*.tsv.gz")), 0)[: lines // 4]
    race("Encyclopedia sentences", write_lines(prose, folder / "prose.txt"), "flashtext2", commands, rounds)
    race("Start-up", write_lines(joined[:1], folder / "one.txt"), "flashtext2", commands, rounds * 3)
    japanese = distinct_column([corpora / "tatoeba.en-ja.train.tsv.gz", corpora / "kyoto.en-ja.train.tsv.gz"], 1)
    commands = {"fugashi": [*RIVAL, "fugashi"], "Japanese pack": [FILTER, "--rules", "ja"]}
    race("Japanese", write_lines(japanese[: lines // 4], folder / "japanese.txt"), "fugashi", commands, rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("script", nargs="?")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--lines", type=int, default=800_000)
    with tempfile.TemporaryDirectory() as scratch:
        main(**vars(parser.parse_args()), folder=Path(scratch))
