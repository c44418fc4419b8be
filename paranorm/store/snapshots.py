"""Compiled copies of the rules, in a folder beside the database.

A writer locks readers out of a DuckDB file, and a filter that starts meanwhile reads these instead. They count only
while a live writer vouches for them, or the file is as the last writer left it: a backup may have replaced it.

While a writer runs, they have the database's permissions. At other times only their owner can read them, since the
database may be made private at any time.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

from paranorm.files import snapshot_folder
from paranorm.filter.compiled import format_compiled
from paranorm.filter.rules import RuleSet
from paranorm.filter.sources import open_rules
from paranorm.output import write_output
from paranorm.scratch import is_locked, locked, remove_abandoned
from paranorm.store.permissions import get_shared_mode, set_shared_mode
from paranorm.store.rows import Connection
from paranorm.store.rules import rule_digests, rule_languages, select_rule_set, staleness
from paranorm.text.languages import choose_language

_VOUCHER = ".writer"
_STAMP = ".database"
_INDEX = ".index.json"


class State(NamedTuple):
    """What the index says of one language's copy."""

    digest: str | None
    warning: str | None


class Snapshots:
    """A writer enters this once it holds the database, and leaves it after closing that."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._folder = snapshot_folder(database)
        self._voucher = ExitStack()
        self._is_vouching = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._voucher, suppress(OSError):
            if self._is_vouching:
                with _write_copy(self._folder / _STAMP) as temporary:
                    temporary.write_text(self._stamp(), encoding="ascii")
            self._set_permissions(is_shared=False)

    def read(self, lang: str | None, warn: Callable[[str], None]) -> RuleSet | None:
        """None where there are no copies that can be trusted."""
        copies = _copies(self._folder)
        if not copies or not all(os.access(path, os.R_OK) for path in copies.values()):
            return None
        if not (is_locked(self._folder / _VOUCHER) or self._is_untouched()):
            return None
        lang = choose_language(lang, copies, "finished rule set")
        state = _read_index(self._folder).get(lang)
        if state and state.warning:
            warn(state.warning)
        return open_rules(copies[lang])

    @contextmanager
    def updating(self, connection: Connection) -> Iterator[None]:
        """Write the copies that differ before the block, so that a full disk stops it; put them in place after it."""
        folder, digests = self._folder, rule_digests(connection)
        states = {lang: State(digests.get(lang), staleness(connection, lang)) for lang in rule_languages(connection)}
        recorded, copies = _read_index(folder), _copies(folder)
        changed = [
            lang
            for lang, state in states.items()
            if lang not in copies or lang not in recorded or recorded[lang].digest != state.digest
        ]
        remove_abandoned(folder)
        with ExitStack() as outputs:
            if changed or recorded != states:
                folder.mkdir(exist_ok=True)
                # Entered first, so replaced last: after a crash, the index still shows that there is work to do.
                outputs.enter_context(_write_copy(folder / _INDEX)).write_text(json.dumps(states), encoding="utf-8")
            for lang in changed:
                partial = outputs.enter_context(_write_copy(folder / f"{lang}.json"))
                partial.write_text(format_compiled(select_rule_set(connection, lang)), encoding="utf-8")
            yield
            for lang in copies.keys() - states.keys():
                copies[lang].unlink(missing_ok=True)
        if states and not self._is_vouching:
            self._voucher.enter_context(locked(folder / _VOUCHER))
            self._is_vouching = True
        self._set_permissions(is_shared=True)

    def _set_permissions(self, *, is_shared: bool) -> None:
        if self._folder.is_dir():
            shared_mode, group_id = get_shared_mode(self._database), self._database.stat().st_gid
            set_shared_mode(self._folder, shared_mode, group_id)
            for path in self._folder.iterdir():
                if path.is_file() and not path.is_symlink():
                    set_shared_mode(path, shared_mode if is_shared else 0, group_id)

    def _stamp(self) -> str:
        status = self._database.stat()
        return f"{status.st_size} {status.st_mtime_ns}"

    def _is_untouched(self) -> bool:
        try:
            return (self._folder / _STAMP).read_bytes() == self._stamp().encode()
        except OSError:
            return False


@contextmanager
def _write_copy(path: Path) -> Iterator[Path]:
    """A copy is derived data: one that is read-only, linked or another user's is deleted, and not refused."""
    if path.exists() and (path.stat().st_nlink > 1 or not os.access(path, os.W_OK)):
        path.unlink()
    with write_output(path, find_loss=None) as temporary:
        yield temporary


def _copies(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in folder.glob("[!.]*.json")}


def _read_index(folder: Path) -> dict[str, State]:
    try:
        return {lang: State(*fields) for lang, fields in json.loads((folder / _INDEX).read_bytes()).items()}
    except OSError, ValueError, TypeError, AttributeError:
        return {}  # the next writer makes it again
