"""Read the last finished rules, whether or not a writer holds the database."""

import time
from collections.abc import Callable

from paranorm.errors import DatabaseBusyError
from paranorm.files import StrPath, database_path
from paranorm.filter.rules import RuleSet
from paranorm.store.database import reading
from paranorm.store.rules import choose_rule_language, select_rule_set, staleness
from paranorm.store.snapshots import Snapshots

# Time for a writer that has just started to bring the copies up to date.
_PATIENCE_SECONDS = 2.0


def read_rules(
    db: StrPath | None = None, lang: str | None = None, *, warn: Callable[[str], None] = lambda message: None
) -> RuleSet:
    """Read a language's rules, and close the database. `warn` hears when they are older than the corpora."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            with reading(db) as connection:
                lang = choose_rule_language(connection, lang)
                if warning := staleness(connection, lang):
                    warn(warning)
                return select_rule_set(connection, lang)
        except DatabaseBusyError:
            if (rule_set := Snapshots(database_path(db)).read(lang, warn)) is not None:
                return rule_set
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.05)
