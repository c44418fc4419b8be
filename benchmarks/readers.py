"""Time paranorm load on the same pairs in every format: python benchmarks/readers.py PAIRS.en-ja.tsv.gz

--pairs sets how many rows each file has. Past the end of the input, its pairs come again with a number added.
"""

import argparse
import csv
import gzip
import json
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from timing import Cost, best_of, measure, print_ratios, program

from paranorm.formats.po_syntax import quote_text

Pairs = Iterator[tuple[str, str]]

_PO_HEADER = 'msgid ""\nmsgstr "Language: ja\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
# For each format: what comes first, how a pair is written, and what comes last.
_TEXT_FORMATS: dict[str, tuple[str, Callable[[str, str], str], str]] = {
    "tsv": ("", "{}\t{}\n".format, ""),
    "bars": ("", "{} ||| {}\n".format, ""),
    "jsonl": ("", lambda en, ja: json.dumps({"translation": {"en": en, "ja": ja}}, ensure_ascii=False) + "\n", ""),
    "po": (_PO_HEADER, lambda en, ja: f"\nmsgid {quote_text(en)}\nmsgstr {quote_text(ja)}\n", ""),
    "tmx": (
        "<tmx><body>\n",
        lambda en, ja: (
            f'<tu><tuv xml:lang="en"><seg>{escape(en)}</seg></tuv>'
            f'<tuv xml:lang="ja"><seg>{escape(ja)}</seg></tuv></tu>\n'
        ),
        "</body></tmx>",
    ),
    "xliff": (
        '<xliff><file source-language="en" target-language="ja"><body>\n',
        lambda en, ja: f"<trans-unit><source>{escape(en)}</source><target>{escape(ja)}</target></trans-unit>\n",
        "</body></file></xliff>",
    ),
    "conllu": (
        "",
        lambda en, ja: (
            f"# text = {en}\n# text_ja = {ja}\n"
            + "".join(f"{at}\t{word}\t_\tX\t_\t_\t_\t_\t_\t_\n" for at, word in enumerate(en.split(), 1))
            + "\n"
        ),
        "",
    ),
}
FORMATS = [*_TEXT_FORMATS, "aligned", "csv", "tatoeba", "parquet", "xlsx", "mo"]


def _pairs(source: Path) -> Pairs:
    for turn in count():
        mark = f" {turn}" if turn else ""
        with gzip.open(source, "rt", encoding="utf-8", newline="\n") as lines:
            for line in lines:
                en, ja = line.rstrip("\n").split("\t")[:2]
                yield en + mark, ja + mark


def _write(format: str, source: Path, size: int, folder: Path) -> list[Path]:
    pairs = islice(_pairs(source), size)
    names = {"aligned": ["x.en", "x.ja"], "tatoeba": ["sentences.csv", "links.csv"]}.get(format, [f"x.{format}"])
    paths = [folder / name for name in names]
    if format == "mo":
        # gettext refuses a msgid that comes twice in one context.
        entries = (
            f'msgctxt "{at}"\nmsgid {quote_text(en)}\nmsgstr {quote_text(ja)}\n' for at, (en, ja) in enumerate(pairs)
        )
        subprocess.run(["msgfmt", "-", "-o", paths[0]], input="".join([_PO_HEADER, *entries]).encode(), check=True)
        return paths
    if format in ("parquet", "xlsx"):
        _write_binary(format, pairs, paths[0])
        return paths
    with paths[0].open("w", encoding="utf-8") as file, paths[-1].open("a", encoding="utf-8") as second:
        if format == "csv":
            csv.writer(file).writerows(pairs)
        elif format == "aligned":
            for en, ja in pairs:
                file.write(f"{en}\n")
                second.write(f"{ja}\n")
        elif format == "tatoeba":
            for at, (en, ja) in enumerate(pairs):
                file.write(f"{2 * at}\teng\t{en}\n{2 * at + 1}\tjpn\t{ja}\n")
                second.write(f"{2 * at}\t{2 * at + 1}\n{2 * at + 1}\t{2 * at}\n")
        else:
            start, spell, end = _TEXT_FORMATS[format]
            file.write(start)
            file.writelines(spell(en, ja) for en, ja in pairs)
            file.write(end)
    return paths


def _write_binary(format: str, pairs: Pairs, path: Path) -> None:
    if format == "parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.table(list(zip(*pairs, strict=True)), names=["en", "ja"]), path)
        return
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for pair in pairs:
        sheet.append(pair)
    book.save(path)


def _load(paths: list[Path], options: list[str]) -> Cost:
    with TemporaryDirectory() as folder:
        return measure(
            [program("paranorm"), "load", *paths, "--langs", "en,ja", "--db", Path(folder, "x.duckdb"), *options]
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="gzipped TSV of English and Japanese")
    parser.add_argument("--pairs", type=int, nargs="+", default=[1000, 200_000])
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--memory-limit")
    arguments = parser.parse_args()
    options = ["--memory-limit", arguments.memory_limit] if arguments.memory_limit else []
    for size in arguments.pairs:
        # Written by another process, since a child's peak memory starts from its parent's.
        with TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
            loads = {}
            for format in arguments.formats:
                paths = writer.submit(_write, format, arguments.source, size, Path(folder)).result()
                megabytes = sum(path.stat().st_size for path in paths) / 1e6
                loads[f"{format}, {megabytes:.0f} MB"] = partial(_load, paths, options)
            print_ratios(f"{size:,} pairs", best_of(arguments.rounds, loads), next(iter(loads)))


if __name__ == "__main__":
    main()
