"""What a load did, for programs and in words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from paranorm.counts import counted

# More corpora than this are summed up in one line, even where each was named.
_MOST_LINES = 10
_NAMES_SHOWN = 3
_LANGUAGES_SHOWN = 16
_QUOTED_EXAMPLE = re.compile(r""" \(['"].*['"]\)""")


@dataclass(frozen=True)
class LoadSummary:
    """What became of one corpus."""

    name: str
    # Where `already_loaded`, the id from the earlier load. None where there was no row to load.
    corpus_id: int | None
    langs: tuple[str, ...]
    rows: int
    # The number of rows left out, by reason.
    skipped: dict[str, int]
    already_loaded: bool
    notes: tuple[str, ...]
    # The folder in which it was found, where it was not named itself.
    folder: str | None = None
    # The pattern of the paths in its locale set, such as locale/*/app.po.
    locale_set: str | None = None

    def __str__(self) -> str:
        if self.already_loaded:
            return f"{self.name}: already loaded as corpus {self.corpus_id}, so nothing was added"
        return f"{self.name}: {'; '.join([*_outcome([self]), *self.notes])}"


class Loaded(list[LoadSummary]):
    """A summary of each corpus. `left_out` says, by path, why a file of a folder is not among them."""

    def __init__(self, summaries: Iterable[LoadSummary], left_out: Mapping[str, str]) -> None:
        super().__init__(summaries)
        self.left_out = dict(left_out)

    def __str__(self) -> str:
        groups = defaultdict(list)
        set_sizes = Counter((summary.folder, summary.locale_set) for summary in self)
        for summary in self:
            # A catalog that is alone in its set is summed up with the other corpora of its directory.
            is_set = set_sizes[summary.folder, summary.locale_set] > 1 or summary.locale_set == summary.name
            groups[summary.folder, summary.locale_set if summary.folder and is_set else None].append(summary)
        lines = []
        for (folder, locale_set), summaries in groups.items():
            if len(summaries) > (1 if folder else _MOST_LINES):
                name = f"{folder.rstrip('/')}/{locale_set}" if folder and locale_set else folder
                lines += _summed_up(name or counted(len(summaries), "file"), summaries)
            else:
                lines += map(str, summaries)
        return "\n".join([*lines, *_by_remark(self.left_out.items(), "left out ")])


def _summed_up(name: str, summaries: Sequence[LoadSummary]) -> list[str]:
    new = [summary for summary in summaries if not summary.already_loaded]
    parts = _outcome(new) if new else ["nothing was added"]
    if len(new) < len(summaries):
        parts.append(f"{counted(len(summaries) - len(new), 'corpus', 'corpora')} already loaded")
    notes = [(summary.name, note) for summary in new for note in summary.notes]
    notes += [(summary.name, "nothing to load") for summary in new if not summary.rows]
    return [f"{name}: {'; '.join(parts)}", *_by_remark(notes)]


def _outcome(summaries: Sequence[LoadSummary]) -> list[str]:
    ids = [summary.corpus_id for summary in summaries if summary.rows]
    rows = counted(sum(summary.rows for summary in summaries), "row")
    codes = dict.fromkeys(lang for summary in summaries for lang in summary.langs)
    langs = ", ".join(codes) if len(codes) <= _LANGUAGES_SHOWN else f"{len(codes)} languages"
    corpora = f"corpus {ids[0]}" if len(ids) == 1 else f"{len(ids):,} corpora"
    skipped = sum((Counter(summary.skipped) for summary in summaries), Counter[str]())
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
    return [
        f"loaded {rows} of {langs} as {corpora}" if ids else "nothing to load",
        *[f"skipped {reasons}"] * bool(reasons),
    ]


def _by_remark(remarks: Iterable[tuple[str, str]], verb: str = "") -> list[str]:
    """A line for each remark, with the first few of the files that it is about."""
    files = defaultdict(list)
    for name, remark in remarks:
        files[_QUOTED_EXAMPLE.sub("", remark)].append(name)
    lines = []
    for remark, names in files.items():
        more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
        lines.append(f"  {verb}{', '.join(names[:_NAMES_SHOWN])}{more}: {remark}")
    if len(lines) > _MOST_LINES + 1:
        rest = [name for names in list(files.values())[_MOST_LINES:] for name in names]
        return [*lines[:_MOST_LINES], f"  {verb}{counted(len(rest), 'more file')}, such as {rest[0]}: other remarks"]
    return lines
