"""Lock files, and scratch folders that do not pile up when processes are killed."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = ".paranorm-scratch-"
_LOCK = ".lock"


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """Hold a lock file, which the system frees however the process ends. Without `wait`, raises BlockingIOError."""
    if sys.platform == "win32":  # there, an open file can be neither replaced nor deleted
        if not wait:
            raise BlockingIOError
        yield
        return
    import fcntl

    while True:
        with path.open("ab") as file:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            if not _is_at(path, file.fileno()):
                continue  # its last holder has deleted it
            try:
                yield
            finally:
                if _is_at(path, file.fileno()):
                    path.unlink(missing_ok=True)
            return


def is_locked(path: Path) -> bool:
    """Whether a live process holds this lock file. Windows takes no such locks."""
    if sys.platform == "win32":
        return False
    import fcntl

    try:
        with path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A private, hidden folder in `parent`, deleted at the end or else by the next process that makes one there."""
    remove_abandoned(parent)
    with ExitStack() as cleanup:
        while True:
            folder = parent / f"{_PREFIX}{os.urandom(6).hex()}"
            cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
            folder.mkdir(mode=0o700)
            with suppress(FileNotFoundError):  # until it is locked, another process may take it for abandoned
                cleanup.enter_context(locked(folder / _LOCK))
                break
        yield folder


def remove_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if is_own_directory(folder):
                with locked(folder / _LOCK, wait=False):
                    shutil.rmtree(folder)


def _is_at(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False


def is_own_directory(path: Path) -> bool:
    """In a shared temporary folder, anyone can make a name."""
    return sys.platform != "win32" and not path.is_symlink() and path.lstat().st_uid == os.geteuid()
