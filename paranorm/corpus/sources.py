"""A source is a stream of bytes, perhaps compressed, that can be read more than once."""

import errno
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from compression.zstd import ZstdError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO, cast

from isal import isal_zlib
from xopen import xopen

from paranorm.errors import ParanormError
from paranorm.files import COMPRESSIONS
from paranorm.formats.locales import PathLocale
from paranorm.formats.registry import Entry

HEAD_BYTES = 2**16
_DAMAGE: tuple[type[Exception], ...] = (
    *(EOFError, OSError, lzma.LZMAError, zlib.error, ZstdError),
    *(zipfile.BadZipFile, tarfile.TarError),
    cast(type[Exception], isal_zlib.error),  # its stub calls it an instance
)


class SourceError(ParanormError):
    """An error whose message already names its file."""


class NoCorpusError(ParanormError):
    """The file is sound, but not a corpus of known and wanted languages. A folder is loaded without it."""


@dataclass
class Source:
    # With the path from `folder`, where it was found in one.
    name: str
    size: int
    open_raw: Callable[[], IO[bytes]]
    # The folder, archive or address that it is in.
    place: str = ""
    folder: str | None = None
    # The format of the registry that reads it, and what its path says of its locale.
    entry: Entry | None = None
    path_locale: PathLocale | None = None
    _raw: IO[bytes] | None = None

    @cached_property
    def path(self) -> PurePath:
        """The absolute path without the suffix of its compression. It leads through any archive that holds it."""
        return PurePath(os.path.abspath(PurePath(self.place, self.plain_name)))  # noqa: PTH100

    @property
    def plain_name(self) -> str:
        """The name without folders and the suffix of its compression."""
        path = PurePath(self.name)
        return path.stem if self.name.lower().endswith(COMPRESSIONS) else path.name

    @property
    def suffix(self) -> str:
        return PurePath(self.plain_name).suffix.lower()

    @property
    def position(self) -> int:
        """How much of `size` has been read."""
        return 0 if self._raw is None else self.size if self._raw.closed else self._raw.tell()

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(HEAD_BYTES)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with reporting_damage(self.name), self.open_raw() as raw:
            self._raw = raw
            # xopen would trust the name, but a browser may have unpacked the file and left the name as it was.
            with xopen(_Unnamed(raw), "rb", threads=0) as stream:  # type: ignore[call-overload]
                yield stream

    def chunks(self, size: int = 2**20) -> Iterator[bytes]:
        with self.open() as stream:
            while chunk := stream.read(size):
                yield chunk

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The content, for formats that are read out of order."""
        with self.open_raw() as raw:
            if not isinstance(raw, zipfile.ZipExtFile) and raw.read(HEAD_BYTES) == self.head:
                raw.seek(0)
                yield raw
                return
        with TemporaryFile() as copy:
            copy.writelines(self.chunks())
            copy.seek(0)
            yield copy


class LeftOut(dict[str, str]):
    """For each file of a folder that is not loaded, by its path: why."""

    def __init__(self) -> None:
        super().__init__()
        self._is_project: bool | None = None
        self._deferred_error: SourceError | None = None

    def set_project(self, is_project: bool) -> None:
        """A damaged file fails a directory of corpora. In a project, which has locale files, it is only left out."""
        self._is_project = is_project
        if self._deferred_error and not is_project:
            raise self._deferred_error

    def add(self, source: Source, reason: str) -> None:
        self[str(PurePath(source.folder or "", source.name))] = reason

    @contextmanager
    def if_no_corpus(self, *sources: Source, name: str | None = None) -> Iterator[None]:
        """Name the sources in any error. But where they were only found in a folder, and are no corpus, go on."""
        name = name or " + ".join(source.name for source in sources)
        with naming(name):
            try:
                yield
            except ParanormError as error:
                is_damage = not isinstance(error, NoCorpusError)
                if not sources[0].folder or (is_damage and self._is_project is False):
                    raise
                if is_damage and not self._deferred_error:
                    self._deferred_error = error if isinstance(error, SourceError) else SourceError(f"{name}: {error}")
                for source in sources:
                    self.add(source, str(error))

    @contextmanager
    def if_unreadable(self, source: Source) -> Iterator[None]:
        """One file of a project that cannot be read does not stop the others, unless the user named it."""
        try:
            yield
        except ParanormError as error:
            message = str(error).removeprefix(source.name)
            if not source.folder:
                raise SourceError(f"{source.name}{message if message != str(error) else f': {message}'}") from None
            self.add(source, message.lstrip(",: ").replace("is ", "it is ", message.startswith(" is ")))


class _Unnamed:
    name = ""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def __enter__(self) -> IO[bytes]:
        return self._stream

    def __exit__(self, *_: object) -> None:
        pass

    def __getattr__(self, attribute: str) -> object:
        return getattr(self._stream, attribute)


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise  # such as a full disk, which is not the file's fault
        raise SourceError(f"{name} is truncated or damaged ({error}): fetch or make it again") from None


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the name of the file before the message of an error in reading it."""
    try:
        yield
    except SourceError:
        raise
    except ParanormError as error:
        raise SourceError(f"{name}: {error}") from None
