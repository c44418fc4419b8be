"""Where paranorm's own files are."""

import errno
import os
from pathlib import Path

StrPath = str | os.PathLike[str]

# The name of standard input in messages.
STANDARD_INPUT = "the input"
# A longer line or record is refused, since it must be held in memory to be read at all.
MAX_LINE_BYTES = 16 << 20
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def bundled(folder: str) -> Path:
    """Find sql/ or db/: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def database_path(db: StrPath | None) -> Path:
    return Path(db or os.environ.get("PARANORM_DB") or "paranorm.duckdb")


def snapshot_folder(database: Path) -> Path:
    """Where the last finished rules are kept for a filter that finds the database locked."""
    database = database.resolve()
    return database.with_name(f"{database.name}.rules")


def log_files(database: Path) -> list[Path]:
    """DuckDB's write-ahead logs. After a crash they hold finished changes that the database does not have yet."""
    database = database.resolve()
    return [database.with_name(f"{database.name}.wal{ending}") for ending in ("", ".checkpoint", ".recovery")]
