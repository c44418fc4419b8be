"""Write a random sample of rewrites for a person to label."""

from pathlib import Path

from paranorm.errors import ParanormError
from paranorm.export.tabular import write_delimited
from paranorm.output import write_output
from paranorm.store.database import Connection
from paranorm.store.relations import Builder

_SUFFIXES = (".xlsx", ".csv", ".tsv")


def check_sample_path(path: Path) -> None:
    if path.suffix.lower() not in _SUFFIXES:
        raise ParanormError(f"name the sample file with one of {', '.join(_SUFFIXES)}, not {path.name}")
    if path.exists():
        raise ParanormError(f"{path} exists and may hold labels: delete it, or name another file")


def write_sample(connection: Connection, path: Path, size: int, seed: int) -> int:
    """`connection` is that of scores.held_out. Returns the number of rows."""
    scope = {"sample_size": size, "seed": str(seed)}
    Builder(connection, scope, keep=["held_out_sentences", "held_out_scores"]).build("label_sample")
    rows = connection.sql("FROM label_sample ORDER BY md5(original)")
    suffix = path.suffix.lower()
    with write_output(path) as partial, partial.open("wb") as stream:
        if suffix == ".xlsx":
            from paranorm.export.xlsx import write_xlsx

            return write_xlsx(rows, stream, "sample")
        stream.write("\ufeff".encode())  # without it, Excel takes the file for a local code page
        return write_delimited(rows, stream, "," if suffix == ".csv" else "\t")
