"""Keep the files beside a database as private as the database."""

import os
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_UMASK_LOCK = threading.Lock()


def get_shared_mode(database: Path) -> int:
    """Return the database's permission bits for group and others, with search permission where they may read."""
    mode = database.stat().st_mode & _GROUP_AND_OTHERS
    return mode | (mode & (stat.S_IRGRP | stat.S_IROTH)) >> 2


@contextmanager
def restrict_umask(database: Path) -> Iterator[None]:
    """Mask the permissions that `database` withholds. DuckDB has no other setting for its log and spill files."""
    withheld = _GROUP_AND_OTHERS & ~get_shared_mode(database) if database.is_file() else 0
    with _UMASK_LOCK:
        previous = os.umask(_GROUP_AND_OTHERS)
        os.umask(previous | withheld)
    try:
        yield
    finally:
        if withheld & ~previous:
            with _UMASK_LOCK:
                os.umask(previous)


def set_shared_mode(path: Path, shared_mode: int, group_id: int) -> None:
    """Give `path` these permissions for group and others. The group gets none unless it can be `group_id`."""
    with suppress(OSError):  # another user owns `path`, or it has been deleted
        if path.stat().st_gid != group_id:
            try:
                os.chown(path, -1, group_id)
            except PermissionError:
                shared_mode &= ~stat.S_IRWXG
        status = path.stat()
        if not stat.S_ISDIR(status.st_mode):
            shared_mode &= ~(stat.S_IXGRP | stat.S_IXOTH)
        path.chmod(stat.S_IMODE(status.st_mode) & ~_GROUP_AND_OTHERS | shared_mode)
