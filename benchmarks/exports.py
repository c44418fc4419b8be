"""Time each export and the report as whole processes, on few rules and on many.

    python benchmarks/exports.py [--rules 50000] [--browser /usr/bin/chromium]

The rules are made up, with five examples each. With --browser, the report is also opened and used.
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow
from timing import best_of, measure, print_ratios, program

import paranorm
from paranorm.files import bundled
from paranorm.filter.rules import Rule
from paranorm.store.database import writing
from paranorm.store.rules import publish_rules

FEW = 500
COMMANDS = {
    **{name: ["export", "--format", name] for name in ("csv", "tsv", "jsonl", "parquet", "xlsx", "compiled")},
    **{name: ["export", "--format", name] for name in ("solr", "elasticsearch")},
    "sql": ["export", "--format", "sql", "--dialect", "postgres"],
    "report": ["report"],
}


def made_up_rule(number: int, chance: random.Random) -> Rule:
    left, minor, major, right = ("".join(chance.choices("abdeilmnorstu", k=6)) for _ in range(4))
    reach = int(3 * chance.paretovariate(0.8))
    pos = chance.choice(["NOUN", "VERB", "ADJ", "AUX VERB"])
    counts = (chance.randint(3, reach), reach, 2 * reach)
    return Rule(f"{number:012x}", minor, major, left, right, [], [], "paper", chance.random(), *counts, pos, ["ja"])


def make_database(path: Path, count: int) -> None:
    paranorm.load([bundled("db") / "sample.en-ja.tsv"], db=path)
    paranorm.mine("en", db=path, method="paper")
    chance = random.Random(0)
    rules = pyarrow.Table.from_pylist([made_up_rule(number, chance)._asdict() for number in range(count)])
    with writing(path) as connection:
        connection.register("made_up", rules)
        connection.execute("""
            DELETE FROM mined_rules;
            DELETE FROM rule_evidence;
            INSERT INTO mined_rules BY NAME SELECT 'en' AS lang, * FROM made_up;
            INSERT INTO rule_evidence BY NAME
            SELECT lang, rule_id, place, 'ja' AS pivot_lang, 'これは例文の翻訳です。' AS translation,
                concat_ws(' ', 'Example', place, 'has', left_context, minor, right_context) AS minor_sentence,
                concat_ws(' ', 'Example', place, 'has', left_context, major, right_context) AS major_sentence
            FROM mined_rules, range(1, 6) AS places(place)""")
        publish_rules(connection, "en")


def time_the_page(browser: str, report: Path) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page()
        actions: dict[str, Callable[[], object]] = {
            "open": lambda: page.goto(f"{report.as_uri()}#view=rules"),
            "sort by wording": lambda: page.click("text='Replace'"),
            "first search": lambda: page.fill("#search", "ab"),
            "next search": lambda: page.fill("#search", "abd"),
            "show evidence": lambda: page.click(".rule .side"),
        }
        print(f"\n| In the browser ({report.stat().st_size / 1e6:.0f} MB) | Seconds |\n|---|--:|")
        for name, action in actions.items():
            started = time.perf_counter()
            action()
            page.evaluate("new Promise(requestAnimationFrame)")
            print(f"| {name} | {time.perf_counter() - started:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rules", type=int, default=50_000, help="the larger number of rules")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--browser", help="the path of Chromium")
    arguments = parser.parse_args()
    for count in (FEW, arguments.rules):
        with TemporaryDirectory() as name:
            folder = Path(name)
            make_database(folder / "rules.duckdb", count)
            contenders = {
                key: partial(measure, [program("paranorm"), *words, "--db", folder / "rules.duckdb", "-o", output])
                for key, words in COMMANDS.items()
                for output in [folder / f"out.{key.replace('report', 'html')}"]
            }
            print_ratios(f"{count:,} rules", best_of(arguments.rounds, contenders), "csv")
            if arguments.browser:
                time_the_page(arguments.browser, folder / "out.html")


if __name__ == "__main__":
    main()
