"""Check the same Markdown for the same substitutions with paranorm-filter and with Vale.

    python benchmarks/documents.py FOLDER [VALE]

FOLDER holds Markdown files, such as those of Debian's docker-doc and nodejs-doc. The substitutions are 300 words drawn
from those that occur 3 to 30 times in them.
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from timing import best_of, measure, print_ratios, program

SUBSTITUTIONS = 300
MARKDOWN_BYTES = 1_700_000
SMALL_FILE = "# Notes\n\nOpen the folder, and take a `photo`.\n"


def copy_markdown(source: Path, folder: Path) -> str:
    folder.mkdir()
    paths, texts, size = sorted(source.rglob("*.md")), [], 0
    for number, path in enumerate(random.Random(0).sample(paths, len(paths))):
        if size < MARKDOWN_BYTES:
            texts.append(path.read_text(encoding="utf-8"))
            size += (folder / f"{number}.md").write_bytes(path.read_bytes())
    print(f"{len(texts)} files, {size / 1e6:.2f} MB")
    return "\n".join(texts)


def write_rules(text: str, folder: Path) -> None:
    counts = Counter(re.findall(r"(?<= )[a-z]{4,}(?= )", text))
    words = random.Random(0).sample(sorted(word for word, count in counts.items() if 3 <= count <= 30), SUBSTITUTIONS)
    swaps = {word: word[::-1] + "x" for word in words}
    (folder / "rules.txt").write_text("".join(f"{word} => {standard}\n" for word, standard in swaps.items()))
    (folder / "styles/House").mkdir(parents=True)
    rule = {"extends": "substitution", "message": "Use '%s', not '%s'.", "ignorecase": True, "swap": swaps}
    (folder / "styles/House/Words.yml").write_text(json.dumps(rule))
    (folder / "vale.ini").write_text("StylesPath = styles\n[*.md]\nBasedOnStyles = House\n")


def main(source: Path, vale: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_rules(copy_markdown(source, folder / "docs"), folder)
        (folder / "small.md").write_text(SMALL_FILE)
        # Findings make the status 1, which is no failure here.
        check = ["sh", "-c", '"$@"; test $? -le 1', "sh", str(program("paranorm-filter")), "--check", "--lang", "en"]
        commands = {
            "Vale": [vale, "--config", f"{folder}/vale.ini", "--output", "line", "--no-exit"],
            "paranorm": [*check, "--rules", f"{folder}/rules.txt"],
        }
        for tool, command in commands.items():
            findings = subprocess.run([*command, folder / "docs"], capture_output=True, check=True).stdout
            print(f"{tool}: {len(findings.splitlines()):,} findings")
        small = commands | {"paranorm, English pack": [*check, "--rules", "en"]}
        for title, path, contenders in (("A folder", "docs", commands), ("One small file", "small.md", small)):
            runs = {tool: partial(measure, [*command, folder / path]) for tool, command in contenders.items()}
            print_ratios(title, best_of(3, runs), "Vale")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else shutil.which("vale") or sys.exit("needs Vale"))
