"""Open a paranorm database for reading, or for one transaction of writing."""

import errno
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from paranorm.errors import DatabaseBusyError, ParanormError
from paranorm.files import NO_ROOM, StrPath, database_path, log_files, snapshot_folder
from paranorm.output import refuse_input_as_stdout, write_output
from paranorm.scratch import locked, remove_abandoned
from paranorm.store.faults import damaged, explaining_faults, interruptible, system_cause
from paranorm.store.lifecycle import forget_removed_corpora
from paranorm.store.migrations import FORMAT_VERSION, migrate
from paranorm.store.permissions import restrict_umask
from paranorm.store.relations import create_core_tables, use_internal_schema
from paranorm.store.rows import Connection, has_relation, records, scalar
from paranorm.store.snapshots import Snapshots

__all__ = ["CONFIG", "Connection", "has_relation", "reading", "records", "scalar", "writing"]

# Long enough to outlast a filter that is reading its rules, too short to queue behind another writer.
WRITER_PATIENCE_SECONDS = 2.0
CONFIG: dict[str, Any] = {
    "storage_compatibility_version": "v1.4.0",
    "autoinstall_known_extensions": False,
}


@contextmanager
def reading(db: StrPath | None = None) -> Iterator[Connection]:
    path = database_path(db)
    with (
        explaining_faults(path),
        restrict_umask(path),
        _open(path, read_only=True) as connection,
        interruptible(connection),
    ):
        yield connection


@contextmanager
def writing(
    db: StrPath | None = None, *, create: bool = False, memory_limit: str | None = None, threads: int | None = None
) -> Iterator[Connection]:
    """Yield a connection inside one transaction: all of its changes are kept, or none.

    The compiled copies of the rules follow the commit. A database that is made here is deleted if the work fails.
    """
    path = database_path(db)
    with explaining_faults(path), restrict_umask(path), ExitStack() as after_closing:
        connection, is_empty = open_for_writing(path, create)
        try:
            snapshots = after_closing.enter_context(Snapshots(path))
            connection.execute("SET preserve_insertion_order = false")
            if memory_limit:
                connection.execute("SET memory_limit = ?", [memory_limit])
            if threads:
                connection.execute("SET threads = ?", [threads])
            with snapshots.updating(connection):
                pass  # they are behind after a crash, or after a change by another client
            with run_transaction(connection):
                yield connection
            with snapshots.updating(connection):
                connection.commit()
                is_empty = False
        finally:
            if is_empty:
                _discard(connection, path)
            connection.close()


@contextmanager
def run_transaction(connection: Connection) -> Iterator[None]:
    """Begin a transaction in the current format, which the caller commits after the block."""
    connection.begin()
    with interruptible(connection):
        migrate(connection)
        yield
        forget_removed_corpora(connection)


def open_for_writing(path: Path, create: bool) -> tuple[Connection, bool]:
    """Also says whether the database was made just now, so that no other process has written to it."""
    if not path.parent.is_dir() and create:
        raise ParanormError(f"cannot create {path}: there is no folder {path.parent}")
    if not create:
        _require_file(path)
    remove_abandoned(path.resolve().parent)
    deadline = time.monotonic() + WRITER_PATIENCE_SECONDS
    while True:
        try:
            with lock_database_path(path):
                is_new = create and not path.exists()
                if is_new:
                    _create(path)
                return _open(path, read_only=False), is_new
        except DatabaseBusyError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.05)


@contextmanager
def lock_database_path(path: Path) -> Iterator[None]:
    """Writers take turns to make, open and delete a database, where DuckDB's own lock cannot protect it."""
    real = path.resolve()
    with ExitStack() as turn:
        try:
            turn.enter_context(locked(real.with_name(f".{real.name}.lock")))
        except OSError as error:
            raise ParanormError(f"cannot write {path}: {error.strerror}") from None
        yield


def _create(path: Path) -> None:
    # What a deleted database of this name left behind must not pass for the new one's.
    for left_over in [*log_files(path), *snapshot_folder(path).glob("*.json")]:
        left_over.unlink(missing_ok=True)
    with write_output(path) as partial, duckdb.connect(partial, config=CONFIG) as connection:
        connection.begin()
        create_core_tables(connection)
        connection.execute("INSERT INTO paranorm_format VALUES (?)", [FORMAT_VERSION])
        connection.commit()
        connection.execute("CHECKPOINT")  # closing does that too, but is silent about a full disk


def _discard(connection: Connection, path: Path) -> None:
    with lock_database_path(path):
        connection.close()
        for file in [path.resolve(), *log_files(path)]:
            file.unlink(missing_ok=True)


def _require_file(path: Path) -> None:
    if not path.exists():
        raise ParanormError(f"there is no database at {path}: run paranorm load first, or name one with --db")
    if not path.is_file():
        raise ParanormError(f"{path} is not a paranorm database: name a file")


def _open(path: Path, *, read_only: bool) -> Connection:
    _require_file(path)
    refuse_input_as_stdout(path)
    has_log = any(map(Path.exists, log_files(path)))
    connection = _connect(path, read_only)
    try:
        connection.execute("SET enable_progress_bar = false")
        use_internal_schema(connection)
        version = has_relation(connection, "paranorm_format") and scalar(
            connection, "SELECT max(version) FROM paranorm_format"
        )
        if not version:
            raise ParanormError(f"{path} is not a paranorm database")
        if version > FORMAT_VERSION:
            raise ParanormError(
                f"{path} has format version {version}, newer than the {FORMAT_VERSION} that this paranorm reads: "
                "upgrade paranorm"
            )
        needed = scalar(connection, "SELECT used_blocks * block_size FROM pragma_database_size()")
        if not has_log and path.stat().st_size < needed:
            raise damaged(path, "its end is missing")
    except BaseException:
        connection.close()
        raise
    return connection


def _connect(path: Path, read_only: bool) -> Connection:
    try:
        return duckdb.connect(path.resolve(), read_only=read_only, config=CONFIG)
    except duckdb.ConnectionException:
        raise DatabaseBusyError(f"{path} is open in another connection of this process: close it first") from None
    except duckdb.Error as error:
        reason = str(error).splitlines()[0]
        if "Could not set lock" in reason or "File is already open" in str(error):
            raise DatabaseBusyError(f"{path} is in use by another process: try again when it has ended") from None
        if cause := system_cause(error, (errno.EACCES, errno.EROFS, *NO_ROOM)):
            raise ParanormError(f"cannot open {path}: {cause}") from None
        raise ParanormError(f"{path} is not a paranorm database, or is damaged ({reason})") from None
