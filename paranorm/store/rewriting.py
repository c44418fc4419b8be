"""Change a database by writing a new file, since DuckDB leaves deleted rows in the free blocks of the old one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb

from paranorm.errors import ParanormError
from paranorm.files import StrPath, database_path
from paranorm.output import write_output
from paranorm.scratch import scratch_folder
from paranorm.store.database import CONFIG, Connection, lock_database_path, open_for_writing, run_transaction
from paranorm.store.faults import explaining_faults, interruptible
from paranorm.store.permissions import restrict_umask
from paranorm.store.rows import scalar
from paranorm.store.snapshots import Snapshots


@contextmanager
def rewrite_database(db: StrPath | None = None) -> Iterator[Connection]:
    """Yield a transaction on a copy of the database. Its live rows are then copied to a file that replaces `db`.

    The rename is the commit: a process that is killed before it leaves the database unchanged.
    """
    path = database_path(db)
    with explaining_faults(path), restrict_umask(path), ExitStack() as cleanup:
        original, _ = open_for_writing(path, create=False)
        snapshots = cleanup.enter_context(Snapshots(path))
        cleanup.enter_context(original)
        with snapshots.updating(original):
            original.execute("CHECKPOINT")  # the log must not be replayed into the new file
        with ExitStack() as after_rename, write_output(path, find_loss=None) as compacted:
            with scratch_folder(path.resolve().parent) as directory:
                _copy_database(original, directory / "copy.duckdb", path)
                with duckdb.connect(directory / "copy.duckdb", config=CONFIG) as copy:
                    copy.execute("SET enable_progress_bar = false")
                    with run_transaction(copy):
                        yield copy
                    copy.commit()
                    _copy_database(copy, compacted, path)
                    after_rename.enter_context(snapshots.updating(copy))
            # No other writer opens the old file between its closing and the rename.
            after_rename.enter_context(lock_database_path(path))
            original.close()


def _copy_database(connection: Connection, target: Path, name: Path) -> None:
    source = scalar(connection, "SELECT current_database()").replace('"', '""')
    literal = str(target).replace("'", "''")
    with interruptible(connection):
        connection.execute(f"ATTACH '{literal}' AS paranorm_rewritten")
        try:
            connection.execute(f'COPY FROM DATABASE "{source}" TO paranorm_rewritten')
        except (duckdb.ConstraintException, duckdb.CatalogException, duckdb.BinderException) as error:
            reason = str(error).partition("\n")[0]
            raise ParanormError(f"{name} is unchanged: DuckDB cannot copy one of your own tables ({reason})") from None
        connection.execute("CHECKPOINT paranorm_rewritten; DETACH paranorm_rewritten")
