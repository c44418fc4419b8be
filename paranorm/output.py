"""The one function through which paranorm creates or replaces a file, and its checks."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from paranorm.authored import find_lost_entry
from paranorm.errors import ParanormError
from paranorm.files import NO_ROOM, StrPath, log_files, snapshot_folder
from paranorm.scratch import scratch_folder

# Maps an existing file and its replacement to an entry that a person wrote and the replacement lacks, if there is one.
type LossCheck = Callable[[Path, Path], str | None]

# The system assigns these extended attributes to each new file itself.
_SYSTEM_ATTRIBUTES = ("security.ima", "security.evm")


@contextmanager
def write_output(
    output: StrPath,
    *,
    inputs: Iterable[StrPath] = (),
    expected_content: bytes | None = None,
    find_loss: LossCheck | None = find_lost_entry,
) -> Iterator[Path]:
    """Yield a temporary path, whose content atomically becomes `output` at the end of the block.

    An existing file keeps its mode, owner, group and extended attributes. ParanormError is raised, and the file stays
    as it is, if it is one of `inputs`, is read-only, has hard links, changes during the block, or holds an entry that
    `find_loss` reports. For an edit in place, `expected_content` is what was read, and replaces the `find_loss` check.
    """
    path = Path(output)
    if path.is_dir():
        raise ParanormError(f"{path} is a folder: name a file to write")
    if path.exists() and not path.is_file():
        yield path  # a pipe or device cannot be replaced
        return
    refuse_input_as_output(path, inputs)
    if not path.parent.is_dir():
        raise ParanormError(f"cannot write {path}: there is no folder {path.parent}")
    refuse_protected_file(path)
    version, target = _get_version(path), path.resolve()
    with ExitStack() as cleanup:
        temporary = None
        try:
            temporary = cleanup.enter_context(scratch_folder(target.parent)) / target.name
            yield temporary
            with temporary.open("r+b") as stream:
                os.fsync(stream.fileno())  # or a power failure could leave the new name on an empty file
            if target.exists():
                if expected_content is None and find_loss and (entry := find_loss(target, temporary)):
                    raise ParanormError(f"writing {path} would lose {entry}: delete the file, or name another")
                _copy_metadata(path, temporary)
            is_edited = expected_content is not None and (not version or target.read_bytes() != expected_content)
            if is_edited or _get_version(path) != version:
                raise ParanormError(f"{path} was changed by another process, and is left as it is: run again")
            temporary.replace(target)
        except OSError as error:
            if temporary and error.errno not in NO_ROOM:
                raise
            raise ParanormError(f"cannot write {output}: {error.strerror}") from None


def write_text(
    output: StrPath, text: str, *, inputs: Iterable[StrPath] = (), find_loss: LossCheck | None = find_lost_entry
) -> None:
    with write_output(output, inputs=inputs, find_loss=find_loss) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="")


def refuse_input_as_output(output: Path, inputs: Iterable[StrPath]) -> None:
    """The logs and rule snapshots of a database count as that input."""
    for source in map(Path, inputs):
        if source.is_file() and (
            (output.exists() and output.samefile(source))
            or output.resolve() in log_files(source)
            or output.resolve().parent == snapshot_folder(source)
        ):
            raise ParanormError(f"{output} is also an input: choose another output file")


def refuse_input_as_stdout(source: Path) -> None:
    with suppress(OSError, ValueError, AttributeError):  # standard output may be closed, or no file at all
        if source.is_file() and os.path.samestat(source.stat(), os.fstat(sys.stdout.fileno())):
            raise ParanormError(f"{source} is also the output: write to another file")


def refuse_protected_file(path: Path) -> None:
    """A rename ignores the file's own permissions, and would detach it from its other hard links."""
    if not path.exists():
        return
    status = path.stat()
    if not (status.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(path, os.W_OK)):
        raise ParanormError(f"{path} is read-only, and is left as it is")
    if status.st_nlink > 1:
        raise ParanormError(f"{path} has {status.st_nlink} hard links, which replacing it would separate")


def _get_version(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_nlink


def _copy_metadata(source: Path, target: Path) -> None:
    expected, actual = source.stat(), target.stat()
    try:
        if (expected.st_uid, expected.st_gid) != (actual.st_uid, actual.st_gid):
            os.chown(target, expected.st_uid, expected.st_gid)
        attributes, inherited = _read_attributes(source), _read_attributes(target)
        for name in inherited.keys() - attributes.keys():  # a directory's default ACL
            os.removexattr(target, name)
        for name, value in attributes.items() - inherited.items():
            os.setxattr(target, name, value)
        target.chmod(stat.S_IMODE(expected.st_mode))
    except OSError as error:
        raise ParanormError(
            f"{source} is left as it is: its owner, group or extended attributes cannot be kept ({error.strerror})"
        ) from None


def _read_attributes(path: Path) -> dict[str, bytes]:
    try:
        names = os.listxattr(path)
    except AttributeError, OSError:  # Python reads them only on Linux, and not every file system has them
        return {}
    return {name: os.getxattr(path, name) for name in names if name not in _SYSTEM_ATTRIBUTES}
