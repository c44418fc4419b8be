import io
import tarfile
import zipfile
from pathlib import Path

import pytest
from xopen import xopen

from paranorm.corpus.loading import load
from paranorm.errors import ParanormError


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def packed(suffix, text):
    if suffix == "zip":
        return zipped({"x.en-fr.tsv": text})
    if suffix == "tar.bz2":
        Path("x.en-fr.tsv").write_text(text, encoding="utf-8")
        with tarfile.open(f"packed.{suffix}", "w:bz2") as archive:
            archive.add("x.en-fr.tsv")
    else:
        with xopen(f"packed.{suffix}", "wt", threads=0) as file:
            file.write(text)
    return Path(f"packed.{suffix}").read_bytes()


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst", "zip", "tar.bz2"])
def test_archives_whole_truncated_and_damaged(loaded, tsv, rows, suffix):
    name = f"x.en-fr.tsv.{suffix}"
    assert loaded(name, packed(suffix, tsv)) == rows
    large = packed(suffix, "".join(f"Line {number}.\tLigne {number}.\n" for number in range(9000)))
    garbled = [] if suffix == "zst" else [large[:99] + b"\xff" * 99 + large[198:]]  # xopen writes zst with no checksum
    for broken in (large[:-30], large[:40], *garbled):
        with pytest.raises(ParanormError, match=r"^x\.en-fr\.tsv\S* is truncated or damaged .*again$"):
            loaded(name, broken)


def test_a_name_that_only_says_compressed(loaded, tsv, rows):
    assert loaded("x.en-fr.tsv.gz", tsv) == rows


def test_opus_zip(loaded, pairs, rows):
    en, fr = ("\n".join(side) for side in zip(*pairs, strict=True))
    extras = dict.fromkeys(["README", "LICENSE", "X.en-fr.xml", "X.en-fr.ids", "__MACOSX/._X.en-fr.en"], "other")
    assert loaded("en-fr.txt.zip", zipped({"X.en-fr.en": en, "X.en-fr.fr": fr, **extras})) == rows


@pytest.mark.parametrize("credit", ["", "\tCC-BY 2.0 (France)"])
def test_manythings_zip_has_english_first(loaded, tsv, rows, credit):
    assert loaded("fra-eng.zip", zipped({"_about.txt": "About", "fra.txt": tsv.replace("\n", f"{credit}\n")})) == rows


def test_tatoeba_pair_download(loaded, pairs, rows):
    content = "\ufeff" + "".join(f"{n}\t{en}\t{n + 9}\t{fr}\r\n" for n, (en, fr) in enumerate(pairs))
    assert loaded("Sentence pairs in English-French - 2026-01-02.tsv", content) == rows


def test_missing_file():
    with pytest.raises(ParanormError, match="no file"):
        load("absent.tsv")
