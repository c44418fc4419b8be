"""One undisturbed run of every writing command, each on what the one before left, to compare disturbed runs with."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import duckdb
import pytest

from paranorm import read_rules
from paranorm.filter.sources import open_rules
from paranorm.store.database import writing

DB = "paranorm.duckdb"
COMMANDS = {
    "first-load": ["load", "first.en-ja.tsv"],
    "first-mine": ["mine", "--lang", "en", "--method", "paper", "--no-tag"],
    "add": ["add", "settee", "sofa"],
    "block": ["block", "could"],
    "load": ["load", "more.en-ja.tsv"],
    "mine": ["mine", "--lang", "en", "--no-tag"],
    "undo": ["undo"],
    "sql": ["sql", "--write", "UPDATE rules SET support = 7; CREATE TABLE own AS SELECT hash(#1) n FROM range(300000)"],
    "export": ["export", "--relation", "segments", "-o", "out.xlsx"],
    "report": ["report", "-o", "out.html"],
    "align": ["align", "--samplers", "1", "--models", "ibm1"],
    "phrases": ["phrases", "--max-length", "3"],
    "paraphrases": ["paraphrases", "--lang", "en"],
    "augment": ["augment", "--from", "en"],
    "tune": ["tune", "dev.en-ja.tsv", "--from", "en", "--rounds", "1"],
    "remove": ["corpora", "remove", "2"],
}
# These must be the same in every run. Others may hold sampled links, or sums in another order.
EXACT = {"corpora", "segments", "rules", "decisions", "own"}


def tables_of(folder):
    """The size and a digest of each table, read by a plain client."""
    if not (folder / DB).exists():
        return {}
    with duckdb.connect(folder / DB, read_only=True) as connection:
        query = """
            SELECT schema_name, table_name, string_agg('"' || column_name || '"', ', ' ORDER BY column_index)
            FROM duckdb_columns() JOIN duckdb_tables() USING (table_oid, schema_name, table_name)
            WHERE data_type <> 'TIMESTAMP' AND table_name NOT IN ('paranorm_format', 'built_relations') GROUP BY ALL"""
        tables = {
            name: connection.execute(f"SELECT count(*), sum(hash({columns})) FROM {schema}.{name}").fetchone()
            for schema, name, columns in connection.execute(query).fetchall()
        }
    return {name: summary for name, summary in tables.items() if summary[0]}


def files_of(folder):
    """A digest of each input and output. A workbook also says when it was made, so only its sheet counts."""
    contents = {path.name: path.read_bytes() for path in folder.glob("[!.]*") if not path.name.startswith(DB)}
    if "out.xlsx" in contents:
        with zipfile.ZipFile(folder / "out.xlsx") as workbook:
            assert workbook.testzip() is None
            contents["out.xlsx"] = workbook.read("xl/worksheets/sheet1.xml")
    return {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}


def copy_of(folder):
    path = folder / f"{DB}.rules/en.json"
    return open_rules(path) if path.exists() else None


def open_files(process):
    names = []
    with suppress(OSError):  # the process has ended
        for link in Path(f"/proc/{process.pid}/fd").iterdir():
            with suppress(OSError):  # closed meanwhile
                names.append(str(link.readlink()))
    return names


class Step:
    """A command, with the folder before and after it, and how long each phase of it took."""

    def __init__(self, arguments, before, after):
        self.arguments, self.before, self.after = arguments, before, after
        self.prepare(after)
        with self.start(after) as process:
            began = {"start": time.monotonic()}
            for phase in ("work", "commit"):
                self.wait_for(phase, process, after)
                began[phase] = time.monotonic()
            while any(name.endswith(DB) for name in open_files(process)):
                time.sleep(0.002)
            ended = time.monotonic()
            errors = process.communicate()[1]
            assert process.returncode == 0, errors.decode()
        self.seconds = {"start": began["work"] - began["start"]} | {p: ended - began[p] for p in ("work", "commit")}
        self._old, self._new = ((tables_of(folder), files_of(folder)) for folder in (before, after))
        assert self._old != self._new

    def prepare(self, folder):
        shutil.copytree(self.before, folder)
        return folder

    def start(self, folder, **options):
        """In a session of its own, so that a signal can reach its children too, as one from a terminal does."""
        temporary = folder.with_name("tmp")
        temporary.mkdir(exist_ok=True)
        return subprocess.Popen(
            [Path(sys.executable).with_name("paranorm"), *self.arguments, "--db", DB],
            cwd=folder,
            env=os.environ | {"TMPDIR": str(temporary)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
            **options,
        )

    def wait_for(self, phase, process, folder):
        """Work begins when the database is open, and the commit when its log, a copy or the output is begun."""
        marks = (DB,) if phase == "work" else (f"{folder}/{DB}.wal", f"{DB}.rules/.", "/out.")
        while phase != "start" and process.poll() is None:
            if any(mark in name for name in open_files(process) for mark in marks):
                return
            time.sleep(0.002)

    def outcome(self, folder):
        """Whether the folder holds the "old" or the "new" state. Anything else fails."""
        tables, files = tables_of(folder), files_of(folder)
        assert copy_of(folder) in (copy_of(self.before), copy_of(self.after))
        if (tables, files) == self._old:
            assert copy_of(folder) == copy_of(self.before)
            return "old"
        assert files == self._new[1]
        assert tables.keys() == self._new[0].keys()
        for name, summary in tables.items():
            old, new = self._old[0].get(name), self._new[0][name]
            assert summary == new if name in EXACT or old == new else summary[0] == new[0] and summary != old, name
        return "new"

    @staticmethod
    def check_recovery(folder):
        """The next writer puts the compiled copy right, and leaves nothing of the earlier one."""
        with writing(folder / DB, create=True) as connection:
            has_rules = connection.execute("FROM rules").fetchall()
        assert copy_of(folder) == (read_rules(folder / DB) if has_rules else None)
        assert [path.name for path in folder.rglob(".*") if path.name not in (".index.json", ".database")] == []


@pytest.fixture(scope="session")
def steps(root, tmp_path_factory):
    """steps("mine") is that Step."""
    if sys.platform != "linux":
        pytest.skip("the phases of a command are read from /proc")
    home = tmp_path_factory.mktemp("steps")
    (home / "inputs").mkdir()
    rows = (root / "db/sample.en-ja.tsv").read_bytes().splitlines(keepends=True)
    for name, part in {"first": rows[:400], "more": rows[400:-8], "dev": rows[-8:]}.items():
        (home / f"inputs/{name}.en-ja.tsv").write_bytes(b"".join(part))
    (home / "inputs/out.html").write_text('An earlier report of <span class="brand">paranorm</span>')
    done = {}

    def step(wanted):
        before = home / "inputs"
        for name, arguments in COMMANDS.items():
            if name == "align":
                pytest.importorskip("eflomal")
            if name == "augment":
                pytest.importorskip("numba")
            if name not in done:
                done[name] = Step(arguments, before, home / name)
            if name == wanted:
                return done[name]
            before = done[name].after
        raise KeyError(wanted)

    return step
