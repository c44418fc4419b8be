import gzip
import math
import re
from pathlib import Path

import pytest

from paranorm.errors import ParanormError
from paranorm.store.database import reading, writing
from paranorm.translation.augmentation import augment
from paranorm.translation.features import SEARCH
from paranorm.translation.moses_folder import write_moses_folder
from paranorm.translation.system import choose_system
from paranorm.translation.translator import Translator


def read_table(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split(" ||| ") for line in lines]
    table = {(row[0], row[1]): [math.log(float(score)) for score in row[2].split()] for row in rows}
    assert len(table) == len(rows)
    return table


def read_folder(folder):
    ini = Path(folder, "moses.ini").read_text()
    weights = {name: list(map(float, values.split())) for name, values in re.findall(r"^(\w+)0= (.*)", ini, re.M)}
    table, reordering, arpa = re.findall(r"path=(\S+)", ini)
    assert re.findall(r"num-features=(\d+)", ini) == [str(len(weights["TranslationModel"])), "6"]
    return weights, read_table(table), read_table(reordering), arpa


def dot(weights, values):
    return sum(weight * value for weight, value in zip(weights, values, strict=True))


def test_the_files_give_the_score_that_the_decoder_does(toy):
    kenlm = pytest.importorskip("kenlm")
    with writing() as connection:
        augment(connection, "de", sides=["source", "target"], collections=["seed", "spelling"])
    with reading() as connection:
        count = write_moses_folder(connection, "model", "de")
        (translations,) = Translator(connection, choose_system(connection, "de", "en")).nbest(["den Köter"], 5)
    weights, table, reordering, arpa = read_folder("model")
    assert count == len(table) and table.keys() == reordering.keys()
    assert {("Hund", "hound"), ("Tom &amp; Mary", "Tom &amp; Mary")} <= table.keys()
    assert {len(scores) for scores in table.values()} == {len(weights["TranslationModel"])}
    assert "&amp;" in kenlm.Model(arpa)
    (ours,) = (each for each in translations if each.text == "The dog")
    entries = [("den", "the"), ("Köter", "dog")]
    monotone = [sum(reordering[entry][0] for entry in entries), 0, 0, reordering[entries[0]][3], 0, 0]
    assert sum(
        abs(each) for name in weights.keys() - {"UnknownWordPenalty"} for each in weights[name]
    ) == pytest.approx(1)
    assert ours.score * weights["LM"][0] / SEARCH["lm"] == pytest.approx(
        sum(dot(weights["TranslationModel"], table[entry]) for entry in entries)
        + dot(weights["LexicalReordering"], monotone)
        + weights["LM"][0] * math.log(10) * kenlm.Model(arpa).score("the dog")
        + 2 * (weights["PhrasePenalty"][0] - weights["WordPenalty"][0]),
        abs=1e-5,
    )


def test_a_text_brings_its_own_entries_and_its_words(toy):
    Path("text.txt").write_text("Wir sehen Berge & [mehr].\n")
    with writing() as connection:
        augment(connection, "de", collections=["spelling"])
        write_moses_folder(connection, "model", "de", text="text.txt")
        write_moses_folder(connection, "plain", "de", system="baseline")
    assert {source for source, _ in read_folder("model")[1]} == {"wir", "sehen", "wir sehen", "Berge", "&amp;", "."}
    assert Path("model/input.txt").read_text() == "wir sehen Berge &amp; &#91; mehr &#93; .\n"
    assert len(read_folder("plain")[0]["TranslationModel"]) == 4


def test_a_file_is_no_folder(toy):
    with reading() as connection, pytest.raises(ParanormError, match="name a folder"):
        write_moses_folder(connection, toy, "de")
