"""Sheets for labelling families blind, ours beside two baselines, and the changes that a chosen standard makes.

    python benchmarks/variants.py families FOLDER DATABASE [--phrases DATABASE]
    python benchmarks/variants.py changes FOLDER DATABASE CORPUS...
    python benchmarks/variants.py score FOLDER

The first two write FOLDER/sheet.tsv, and the key beside FOLDER. The third reads FOLDER/labels.tsv. The baselines are
for English: --phrases names a database with phrase tables. The embeddings need onnxruntime, tokenizers 1 and
huggingface_hub.
"""

import argparse
import csv
import gzip
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

import paranorm
from paranorm.filter.decisions.applying import apply_decisions
from paranorm.filter.decisions.file import Decision
from paranorm.store.database import Connection, reading
from paranorm.store.relations import Builder
from paranorm.store.rules import rule_languages
from paranorm.variants.listing import by_family
from paranorm.variants.places import wording_finder

Pair = tuple[str, str]
# The cells that a labeller sees, and what the key says of them.
Item = tuple[list[str], dict[str, int]]

FAMILIES = {"en": 300}
OTHER_FAMILIES = 100
PREFERRED_FAMILIES = 30
USES_LABELLED = 400
MODEL = "Xenova/all-MiniLM-L6-v2"

VOCABULARY = r"""
CREATE TEMP TABLE vocabulary AS
SELECT word, count(*) AS uses
FROM (
    SELECT unnest(regexp_extract_all(lower(text), '\pL[\pL''-]+\pL')) AS word
    FROM (SELECT DISTINCT text FROM segments WHERE lang = 'en')
)
GROUP BY ALL
"""
# Bannard and Callison-Burch's probability, as a mean over the pivots, and the geometric mean of its two directions.
PIVOTED = """
WITH entries AS MATERIALIZED (
    SELECT lower(source) AS word, target_lang, target, p_target_given_source AS there, p_source_given_target AS back
    FROM phrase_table
    WHERE source_lang = 'en' AND source IN (SELECT word FROM vocabulary WHERE uses >= 10)
)
SELECT a.word, b.word AS other, sqrt(sum(a.there * b.back) * sum(b.there * a.back)) AS score
FROM entries AS a JOIN entries AS b ON a.target_lang = b.target_lang AND a.target = b.target AND a.word < b.word
GROUP BY ALL ORDER BY score DESC, 1, 2 LIMIT 5000
"""


def nearest_neighbours(words: list[str]) -> list[Pair]:
    import onnxruntime  # type: ignore[import-not-found]
    from huggingface_hub import hf_hub_download  # type: ignore[import-not-found]
    from tokenizers import Tokenizer  # type: ignore[import-not-found]

    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.padding = None
    encode = tokenizer.compile().encode
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
    batches = []
    for start in range(0, len(words), 256):
        encoded = [list(encode(word).ids) for word in words[start : start + 256]]
        ids = np.array([each + [0] * (max(map(len, encoded)) - len(each)) for each in encoded], dtype=np.int64)
        mask = (ids > 0).astype(np.int64)
        [states] = model.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})
        batches.append((states * mask[..., None]).sum(axis=1))
    vectors = np.concatenate(batches)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = np.triu(vectors @ vectors.T, 1)
    rows, columns = np.unravel_index(np.argsort(-cosines, axis=None)[:10_000], cosines.shape)
    return [(words[row], words[column]) for row, column in zip(rows, columns, strict=True)]


def as_families(connection: Connection, pairs: Sequence[tuple[str, ...]]) -> list[Sequence[str]]:
    """The best pairs that share no word. A baseline is spared the regular inflections that would fill its list."""
    connection.execute(
        "CREATE OR REPLACE TEMP TABLE ranked AS SELECT unnest(?) AS word, unnest(?) AS other",
        [[pair[0] for pair in pairs], [pair[1] for pair in pairs]],
    )
    inflected = set(
        connection.execute("SELECT word, other FROM inflections_of(ranked, vocabulary) WHERE is_regular").fetchall()
    )
    families: list[Sequence[str]] = []
    seen: set[str] = set()
    for pair in (pair[:2] for pair in pairs):
        if pair not in inflected and seen.isdisjoint(pair):
            families.append(pair)
            seen.update(pair)
    return families[: FAMILIES["en"]]


def baselines(db: str) -> dict[str, list[Sequence[str]]]:
    with reading(db) as connection:
        connection.execute(VOCABULARY)
        Builder(connection, {}).build("inflections_of")
        words = [
            word for (word,) in connection.execute("SELECT word FROM vocabulary WHERE uses >= 10 ORDER BY 1").fetchall()
        ]
        return {
            "pivot probability": as_families(connection, connection.execute(PIVOTED).fetchall()),
            "embeddings": as_families(connection, nearest_neighbours(words)),
        }


def examples_of(connection: Connection, lang: str, wordings: Iterable[str]) -> dict[str, list[str]]:
    """Two short sentences for each wording, drawn at random."""
    query = "SELECT DISTINCT text FROM segments WHERE lang = ? AND length(text) BETWEEN 12 AND 70 ORDER BY hash(text)"
    texts = [text for (text,) in connection.execute(query, [lang]).fetchall()]
    finder = paranorm.Normalizer(paranorm.RuleSet([paranorm.Rule(each, each, each) for each in wordings], lang))
    examples: dict[str, list[str]] = defaultdict(list)
    joined = "\n".join(texts) + "\n"
    for found in finder.find(joined):
        if len(examples[found.rule.rule_id]) < 2:
            examples[found.rule.rule_id].append(
                joined[joined.rfind("\n", 0, found.start) + 1 : joined.find("\n", found.end)]
            )
    return examples


def family_items(db: str, phrases: str | None) -> Iterator[Item]:
    with reading(db) as connection:
        langs = rule_languages(connection)
    for lang in langs:
        ours = by_family(paranorm.read_rules(db, lang).variants)[: FAMILIES.get(lang, OTHER_FAMILIES)]
        systems: dict[str, list[Sequence[str]]] = {"paranorm": [[each.wording for each in family] for family in ours]}
        systems |= baselines(phrases) if phrases and lang == "en" else {}
        ranks: dict[Sequence[str], dict[str, int]] = defaultdict(dict)
        for system, families in systems.items():
            for rank, family in enumerate(families, 1):
                ranks[tuple(sorted(map(str.lower, family)))][f"{lang} {system}"] = rank
        with reading(db) as connection:
            examples = examples_of(connection, lang, {wording for family in ranks for wording in family})
        for family, key in ranks.items():
            yield [lang, " / ".join(family), " | ".join(text for each in family for text in examples[each])], key


def change_items(db: str, corpora: Sequence[str]) -> list[Item]:
    """Each use of a wording off the standard, with the change that is made, or else a plain replacement."""
    rule_set = paranorm.read_rules(db, "en")
    lines = (line for path in corpora for line in gzip.decompress(Path(path).read_bytes()).decode().split("\n"))
    texts = sorted({line.split("\t")[0] for line in lines})
    finder = wording_finder(rule_set.variants, "en")
    items: list[Item] = []
    uses = defaultdict(list)
    for text in texts:
        for found in finder.find(text, whole=True):
            uses[found.rule.rule_id].append((text, found))
    for standard, *others in by_family(rule_set.variants)[:PREFERRED_FAMILIES]:
        decisions = [Decision("prefer", other.wording, standard.wording) for other in others]
        normalizer = paranorm.Normalizer(apply_decisions(rule_set._replace(rules=[]), decisions))
        majors = {swap.minor: swap.major for swap in rule_set.variant_swaps if swap.standard == standard.wording}
        for other in others:
            for text, found in uses[other.wording]:
                rewrites = normalizer.explain(text, whole=True).rewrites
                made = [each for each in rewrites if each.start < found.end and found.start < each.end]
                start, end = (made[0].start, made[0].end) if made else (found.start, found.end)
                new = made[0].after if made else majors.get(found.rule.minor, standard.wording)
                new = new.capitalize() if not made and text[start].isupper() else new
                sides = [f"{text[:start]}[[{middle}]]{text[end:]}" for middle in (text[start:end], new)]
                items.append(([f"{other.wording} / {standard.wording}", *sides], {"changed": bool(made)}))
    print(f"{sum(key['changed'] for _, key in items):,} of {len(items):,} uses change")
    return random.Random(0).sample(items, min(USES_LABELLED, len(items)))


def write_sheet(folder: Path, items: Iterable[Item]) -> None:
    items = list(items)
    random.Random(0).shuffle(items)
    folder.mkdir(parents=True, exist_ok=True)
    lines = ("\t".join([str(number), *cells]) + "\n" for number, (cells, _) in enumerate(items))
    (folder / "sheet.tsv").write_text("".join(lines), encoding="utf-8")
    folder.with_suffix(".key.json").write_text(json.dumps([key for _, key in items]))


def score(folder: Path) -> None:
    """A family is right or wrong. A change is `good` or `ungrammatical`, or of an `other` sense, or both of those."""
    keys = json.loads(folder.with_suffix(".key.json").read_text())
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with (folder / "labels.tsv").open(encoding="utf-8") as file:
        for number, label, *_ in (row for row in csv.reader(file, delimiter="\t") if row and row[0].isdigit()):
            for name, value in keys[int(number)].items():
                groups = [value] if name == "changed" else [f"first {most}" for most in (100, 300) if value <= most]
                for group in groups:
                    counts[f"{name}: {group}"][label] += 1
    for name, labels in sorted(counts.items()):
        print(name, dict(labels))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["families", "changes", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("db", nargs="?")
    parser.add_argument("corpora", nargs="*")
    parser.add_argument("--phrases")
    arguments = parser.parse_args()
    if arguments.job == "families":
        write_sheet(arguments.folder, family_items(arguments.db, arguments.phrases))
    elif arguments.job == "changes":
        write_sheet(arguments.folder, change_items(arguments.db, arguments.corpora))
    else:
        score(arguments.folder)
