"""Keep the intermediate results of `paranorm check` between runs, in a directory that only the user can read."""

import os
import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, cast

import platformdirs
import xxhash

from paranorm.files import bundled
from paranorm.scratch import is_own_directory

_MAX_AGE_SECONDS = 14 * 24 * 3600
_LIBRARIES = ("duckdb", "pyarrow", "pystemmer", "pyromark", "pyyaml", "langcodes", "pyicumessageformat")


def compute_digest(*parts: object) -> str:
    """Each of `parts` is a string, or has a repr that depends only on its value."""
    digest = xxhash.xxh3_128()
    for part in parts:
        data = (part if isinstance(part, str) else repr(part)).encode(errors="surrogatepass")
        digest.update(b"%d:%b" % (len(data), data))
    return digest.hexdigest()


class Cache:
    """A `slot` names one entry, and `key` is a digest of all that its value was computed from.

    An entry that cannot be read or written is a miss. With no `directory`, every lookup is one.
    """

    def __init__(self, directory: Path | None = None) -> None:
        self._directory = directory
        self._program_digest = _compute_program_digest() if directory else ""

    def read_value(self, slot: object, key: str) -> Any:
        if self._directory:
            path = self._directory / compute_digest(slot)
            with suppress(Exception), path.open("rb") as file:  # a damaged pickle raises any exception
                if file.readline() == self._build_header(key):
                    os.utime(path)
                    return pickle.load(file)
        return None

    def write_value(self, slot: object, key: str, value: object) -> None:
        if self._directory:
            with suppress(OSError), NamedTemporaryFile(dir=self._directory, delete_on_close=False) as file:
                file.write(self._build_header(key))
                pickle.dump(value, file)
                file.close()
                Path(file.name).replace(self._directory / compute_digest(slot))

    def get_or_compute[Value](self, slot: object, key: str, compute: Callable[[], Value]) -> Value:
        if (value := self.read_value(slot, key)) is None:
            self.write_value(slot, key, value := compute())
        return cast(Value, value)

    def _build_header(self, key: str) -> bytes:
        return f"{self._program_digest} {key}\n".encode()


def open_user_cache() -> Cache:
    """Delete the entries that have not been used for two weeks. A directory that others can write is not used."""
    directory = platformdirs.user_cache_path("paranorm") / "check"
    with suppress(OSError):
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.name == "nt" or (is_own_directory(directory) and not directory.stat().st_mode & 0o077):
            expiry = time.time() - _MAX_AGE_SECONDS
            for path in directory.iterdir():
                with suppress(FileNotFoundError):  # another run has renamed or deleted it
                    if path.stat().st_mtime < expiry:
                        path.unlink()
            return Cache(directory)
    return Cache()


def _compute_program_digest() -> str:
    files = [*Path(__file__).parent.parent.rglob("*.py"), *bundled("sql").rglob("*.sql"), *bundled("db").rglob("*.txt")]
    return compute_digest(sorted(path.stat().st_mtime_ns for path in files), list(map(version, _LIBRARIES)))
