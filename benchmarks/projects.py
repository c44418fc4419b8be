"""Loading and checking real projects, beside their peers: benchmarks/projects.py SHARED_DIRECTORY

Loading Mastodon is compared with merely parsing its files, and with ten copies of it. Checking the PO files of Zulip is
compared with translate-toolkit's poterminology on each.
"""

import os
import shutil
import sys
import tarfile
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Cost, best_of, measure, print_ratios, program

_PARSE = """
import json, sys, yaml
from pathlib import Path
for path in Path(sys.argv[1]).rglob("*.*"):
    text = path.read_text(encoding="utf-8")
    json.loads(text) if path.suffix == ".json" else yaml.load(text, yaml.CSafeLoader)
"""
_COPY_COUNT = 10


def measure_load(project: Path) -> Cost:
    return measure([program("paranorm"), "load", project, "--db", project.with_name(f"{uuid.uuid4()}.duckdb")])


def measure_second_check(project: Path) -> Cost:
    """German is a reference locale, so its change makes every locale's scores stale."""
    command: list[str | Path] = [program("paranorm"), "check", project]
    measure(command)
    [path] = project.rglob("de/**/*.po")
    path.write_bytes(path.read_bytes().replace(b"Nachricht ", b"Mitteilung ", 1))
    return measure(command)


def main(shared: Path) -> None:
    with TemporaryDirectory() as name:
        directory = Path(name)
        for project in ("mastodon", "zulip"):
            with tarfile.open(shared / f"projects/{project}.tar.xz") as archive:
                archive.extractall(directory, filter="data")
        mastodon, zulip, copies = (directory / each for each in ("mastodon", "zulip", "copies"))
        contenders = {
            "PyYAML and json": lambda: measure([sys.executable, "-c", _PARSE, mastodon]),
            "paranorm load": lambda: measure_load(mastodon),
        }
        costs = best_of(3, contenders)
        for index in range(_COPY_COUNT):
            shutil.copytree(mastodon, copies / f"copy{index}")
        costs["paranorm load, ten copies"] = measure_load(copies)
        print_ratios("Mastodon", costs, "PyYAML and json")
        print("Peak MB:", {name: round(cost.peak_megabytes) for name, cost in costs.items()})

        for path in zulip.rglob("*.json"):
            path.unlink()
        output = directory / "terms.pot"
        commands: list[list[str | Path]] = [
            [program("poterminology"), path, "-o", output] for path in zulip.rglob("*.po")
        ]
        contenders = {
            "poterminology": lambda: measure(*commands),
            "paranorm check": lambda: measure([program("paranorm"), "check", "--no-cache", zulip]),
            "paranorm check, one file changed": lambda: measure_second_check(zulip),
        }
        os.environ["XDG_CACHE_HOME"] = str(directory / "cache")
        print_ratios("Zulip", best_of(2, contenders), "poterminology")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
