"""The table of Fujita and Carpuat's slides: what each augmentation gains over the tuned baseline.

python benchmarks/translation.py CORPORA WORK [--settings de-en ja-en] [--rows default Saug-seed-pivprob] [--seeds 3]

WORK keeps the databases and each finished run, so that a second call goes on where the first stopped.
"""

import argparse
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from translation_settings import SETTINGS, Setting, database, paranorm, with_three_aligners, write_lines

from paranorm import Normalizer, read_rules
from paranorm.output import write_output
from paranorm.store.database import reading, scalar, writing
from paranorm.store.lifecycle import find_build
from paranorm.store.stages import PARAPHRASES
from paranorm.translation.augmentation import augment
from paranorm.translation.evaluation import compare
from paranorm.translation.language_model import language_model, store_language_model
from paranorm.translation.system import choose_system
from paranorm.translation.translator import Translator
from paranorm.translation.tuning import tune


@dataclass(frozen=True)
class Row:
    augmentation: dict[str, Any] | None = None
    """The options of augment; None for the baseline."""
    is_normalized: bool = False
    three_aligners: bool = False


_SLIDES = {
    "seed-pivprob": (["seed"], "pivprob"),
    "seed-cossim": (["seed"], "cossim"),
    "harvested-cossim": (["harvested"], "cossim"),
    "out-of-table-cossim": (["out-of-table"], "cossim"),
    "seed+harvested-cossim": (["seed", "harvested"], "cossim"),
}
ROWS = {
    "baseline": Row(),
    "default": Row({}),
    **{f"Saug-{name}": Row({"sides": ["source"], "collections": [name]}) for name in ("spelling", "edited")},
    **{
        f"{side[0].upper()}aug-{name}": Row({"sides": [side], "collections": collections, "score": score})
        for side in ("source", "target")
        for name, (collections, score) in _SLIDES.items()
    },
    "baseline-normalized": Row(is_normalized=True),
    "baseline-3-aligners": Row(three_aligners=True),
    "default-3-aligners": Row({}, three_aligners=True),
}


def ensure_paraphrases(db: Path, lang: str) -> None:
    with reading(db) as connection:
        build = find_build(connection, PARAPHRASES, [lang])
    if not build or build.is_stale:
        paranorm(db, "paraphrases", "--lang", lang)


def run_row(setting: Setting, row: Row, corpora: Path, work: Path, outputs: dict[int, Path]) -> None:
    """Tune with each seed of `outputs`, and write there the translations of the scored rows."""
    db = database(setting, corpora, work)
    tuning = setting.dev(corpora, setting.is_tuning_row)
    scored = [sentence for sentence, _ in setting.dev(corpora, setting.is_scored_row)]
    if row.three_aligners:
        db = with_three_aligners(db)
    if row.is_normalized:
        paranorm(db, "mine", "--lang", setting.source)
        normalizer = Normalizer(read_rules(db, setting.source))
        db = database(setting, corpora, work, normalizer)
        tuning, scored = (
            [(normalizer(sentence), reference) for sentence, reference in tuning],
            [*map(normalizer, scored)],
        )
    options, direction = row.augmentation, (setting.source, setting.target)
    if options and "score" in options:
        ensure_paraphrases(db, setting.source if options["sides"] == ["source"] else setting.target)
    with writing(db) as connection:
        store_language_model(connection, setting.target)
        if options is not None:
            # The slides' rows are restricted to the text at hand, which changes no translation.
            text = write_lines(work / "sources.txt", [*(sentence for sentence, _ in tuning), *scored])
            augment(connection, *direction, text=text if "score" in options else None, **options)
        system = choose_system(connection, *direction, "baseline" if options is None else "augmented")
        lm = language_model(connection, setting.target)
        for seed, output in outputs.items():
            tune(connection, system, tuning, lm=lm, seed=seed)
            translations = list(Translator(connection, system, lm=lm).translate(scored))
            entries = scalar(connection, "SELECT count(*) FROM text_entries")
            with write_output(output) as path:
                path.write_text(json.dumps({"entries": entries, "translations": translations}))


def print_table(name: str, references: list[str], runs: dict[str, list[dict[str, Any]]]) -> None:
    translations = {row: [run["translations"] for run in done] for row, done in runs.items()}
    results = compare(references, SETTINGS[name].target, translations)
    print(f"\n{name}\n\n| System | Seeds | Entries | BLEU | Gain | p | NIST | p | RIBES | p |\n|---|{'--:|' * 9}")
    for result in results:
        done, is_first = runs[result["system"]], result is results[0]
        cells = [result["system"], len(done), f"{done[0]['entries']:,}"]
        for metric, digits in (("bleu", 2), ("nist", 3), ("ribes", 4)):
            cells.append(f"{result[metric]:.{digits}f}")
            if metric == "bleu":
                cells.append("" if is_first else f"{result[metric] - results[0][metric]:+.2f}")
            cells.append("" if is_first else f"{result[f'{metric}_p']:.3f}")
        print(f"| {' | '.join(map(str, cells))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path, help="folder with tatoeba.en-de.* and kyoto.en-ja.*")
    parser.add_argument("work", type=Path, help="folder for databases and results")
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--rows", nargs="*", choices=ROWS, default=list(ROWS), help="to run; finished ones all show")
    parser.add_argument("--seeds", type=int, default=1, help="tuning runs for each row")
    arguments = parser.parse_args()
    arguments.work.mkdir(exist_ok=True)
    for name in arguments.settings:
        setting = SETTINGS[name]
        for row in dict.fromkeys(["baseline", *arguments.rows]):
            outputs = {seed: arguments.work / f"{name}.{row}.{seed}.json" for seed in range(1, arguments.seeds + 1)}
            if missing := {seed: path for seed, path in outputs.items() if not path.exists()}:
                print(f"{name}: {row}", file=sys.stderr)
                run_row(setting, ROWS[row], arguments.corpora, arguments.work, missing)
        finished = {row: sorted(arguments.work.glob(f"{name}.{row}.*.json")) for row in ROWS}
        runs = {row: [json.loads(path.read_text()) for path in paths] for row, paths in finished.items() if paths}
        print_table(name, [reference for _, reference in setting.dev(arguments.corpora, setting.is_scored_row)], runs)


if __name__ == "__main__":
    main()
