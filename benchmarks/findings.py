"""A blind sheet of what `paranorm check` reports and fixes, and its precision.

    benchmarks/findings.py terms|wordings|fixes OUTPUT_DIRECTORY SEED PROJECT_DIRECTORY...
    benchmarks/findings.py score OUTPUT_DIRECTORY

`terms` shuffles random findings of inconsistent-term, one finding of each project's first terms, and those of a
baseline: every use of a term that lacks its usual translation, with the word that it is linked to. `wordings` has every
finding of wording-variant. `fixes` has random fixes by the drafted decisions. `score` reads labels.tsv, whose lines
have an id and right, harmless or wrong.
"""

import json
import random
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import duckdb
from timing import program

import paranorm
from paranorm.check.configuration import Configuration
from paranorm.evaluation.labels import wilson_interval
from paranorm.terminology.evidence import load_messages
from paranorm.terminology.project import Project
from paranorm.terminology.scope import open_scope, select_langs
from paranorm.terminology.words import find_phrase

_LANGS = ("de", "fr", "es", "ru", "ja")
_SAMPLE_SIZES = {"paranorm": 200, "paranorm, ja": 100, "baseline": 100, "baseline, ja": 50}
_FIRST_TERM_COUNT = 20
_EXAMPLE_COUNT = 3
_FIX_COUNT = 200
_BASELINE = """
    SELECT lang, unit_index, source_word, word, usual_word
    FROM term_uses
    JOIN usual_translations USING (lang, term_id)
    JOIN target_tokens USING (unit_id, stem_id)
    JOIN source_terms USING (source_id, term_id)
    WHERE NOT has_usual AND list_contains(getvariable('checked_langs'), lang)
    ORDER BY ALL"""


class Item(NamedTuple):
    project: str
    lang: str
    term: str
    word: str
    standard: str
    source: str
    text: str


def list_baseline_items(name: str, project: Project) -> Iterator[Item]:
    with duckdb.connect() as connection:
        builder = load_messages(connection, project.messages, project.source_lang, select_langs(project, _LANGS))
        builder.build("usual_translations")
        for lang, index, term, word, standard in connection.execute(_BASELINE).fetchall():
            message = project.messages[lang][index]
            yield Item(name, message.lang, term, word, standard, message.unit.source or "", message.unit.text)


def format_item(item: Item, project: Project) -> str:
    units = [
        message.unit
        for message in project.messages[item.lang]
        if item.term[:5] in (message.unit.source or "").lower()
        and find_phrase(message.unit.text, item.standard, item.lang)
    ]
    examples = [f"{unit.source} = {unit.text}"[:160] for unit in sorted(units, key=lambda unit: len(unit.text))]
    fields = item._asdict() | {"examples": list(dict.fromkeys(examples))[:_EXAMPLE_COUNT]}
    del fields["project"]
    return json.dumps(fields, ensure_ascii=False)


def sample_terms(generator: random.Random, project_directories: list[Path]) -> dict[str, list[str]]:
    projects = {}
    groups: defaultdict[str, list[Item]] = defaultdict(list)
    for directory in project_directories:
        name = directory.name
        projects[name] = open_scope([directory], Configuration(), {}).read_project()
        first_terms: dict[tuple[str, str], Item] = {}
        for each in paranorm.check_project(directory, langs=_LANGS, select=["inconsistent-term"]).findings:
            term, lang = each.source_term or "", each.lang or ""
            item = Item(name, lang, term, each.wording, each.standard, each.source or "", each.text)
            groups["paranorm, ja" if lang == "ja" else "paranorm"].append(item)
            first_terms.setdefault((lang, term), item)
        groups[f"first terms of {name}"] = list(first_terms.values())[:_FIRST_TERM_COUNT]
        for item in list_baseline_items(name, projects[name]):
            groups["baseline, ja" if item.lang == "ja" else "baseline"].append(item)
    print({group: len(items) for group, items in groups.items()})
    for group, size in _SAMPLE_SIZES.items():
        groups[group] = generator.sample(groups[group], min(size, len(groups[group])))
    return {group: [format_item(item, projects[item.project]) for item in items] for group, items in groups.items()}


def list_wordings(_: random.Random, project_directories: list[Path]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for directory in project_directories:
        for each in paranorm.check_project(directory, select=["wording-variant"]).findings:
            fields = [each.lang, each.wording, each.standard, each.text[:600]]
            groups["en" if each.lang == "en" else "translations"].append(json.dumps(fields, ensure_ascii=False))
    return groups


def sample_fixes(generator: random.Random, project_directories: list[Path]) -> dict[str, list[str]]:
    fixes = []
    for directory in project_directories:
        with TemporaryDirectory() as name:
            draft = Path(name, "decisions.txt")
            command: list[str | Path] = [
                program("paranorm"),
                "terms",
                directory,
                "--lang",
                ",".join(_LANGS),
                "--draft",
                draft,
            ]
            subprocess.run(command, check=True)
            findings = paranorm.check_project(directory, decisions=[draft], select=["glossary"]).findings
        print(f"{directory.name}: {sum(not each.kept for each in findings)} of {len(findings)} findings can be fixed")
        fixes += [
            json.dumps(
                [each.lang, each.source, each.text, each.text.replace(each.wording, each.standard, 1)],
                ensure_ascii=False,
            )
            for each in findings
            if not each.kept
        ]
    return {"fixes": generator.sample(fixes, min(len(fixes), _FIX_COUNT))}


def write_sheet(output_directory: Path, generator: random.Random, groups: dict[str, list[str]]) -> None:
    items = sorted({item for members in groups.values() for item in members})
    generator.shuffle(items)
    lines = (f"{index}\t{item}\n" for index, item in enumerate(items))
    (output_directory / "sheet.tsv").write_text("".join(lines), encoding="utf-8")
    key = {group: [items.index(item) for item in members] for group, members in groups.items()}
    (output_directory / "key.json").write_text(json.dumps(key), encoding="utf-8")


def print_scores(output_directory: Path) -> None:
    labels = dict(line.split() for line in (output_directory / "labels.tsv").read_text(encoding="utf-8").splitlines())
    for group, indexes in json.loads((output_directory / "key.json").read_bytes()).items():
        counts = Counter(labels[str(index)] for index in indexes)
        low, high = wilson_interval(counts["right"], len(indexes))
        print(f"{group}: {dict(counts)} of {len(indexes)}, right {low:.0f}% to {high:.0f}%")


if __name__ == "__main__":
    command, output, *arguments = sys.argv[1:]
    if command == "score":
        print_scores(Path(output))
    else:
        sample = {"terms": sample_terms, "wordings": list_wordings, "fixes": sample_fixes}[command]
        generator = random.Random(int(arguments[0]))
        write_sheet(Path(output), generator, sample(generator, list(map(Path, arguments[1:]))))
