"""Find the edits that would change the markup of a stretch, by comparing its signature before and after them."""

from collections.abc import Callable, Sequence

from paranorm.formats.edits import apply_edits
from paranorm.formats.prose import Edit, Prose

# Beyond this distance from a stretch, the rest of its line is not read: many stretches may share one long line.
_MAX_CONTEXT_CHARACTERS = 2000
# Bounds the characters that are parsed to isolate the breaking edits of one stretch. Edits left over are rejected.
_MAX_SEARCH_CHARACTERS = 1 << 21


def find_breaking_edits(
    source: str, prose: Prose, edit_groups: Sequence[Sequence[Edit]], get_signature: Callable[[str], object]
) -> list[int]:
    """Return the indexes of the `edit_groups` to reject so that the lines of `prose` keep their signature."""
    lower, upper = max(0, prose.start - _MAX_CONTEXT_CHARACTERS), prose.stop + _MAX_CONTEXT_CHARACTERS
    start, line_end = source.rfind("\n", lower, prose.start) + 1 or lower, source.find("\n", prose.stop, upper)
    lines = source[start : upper if line_end < 0 else line_end]
    expected = get_signature(lines)
    accepted: list[Edit] = []
    rejected: list[int] = []
    pending = [[index for index, group in enumerate(edit_groups) if group]]
    remaining_attempts = max(1, _MAX_SEARCH_CHARACTERS // len(lines))
    while pending:
        indexes = pending.pop()
        edits = [(a - start, b - start, text) for index in indexes for a, b, text in edit_groups[index]]
        remaining_attempts -= 1
        if remaining_attempts >= 0 and get_signature(apply_edits(lines, accepted + edits)) == expected:
            accepted += edits
        elif len(indexes) == 1 or remaining_attempts <= 0:
            rejected += indexes
        else:
            pending += (indexes[len(indexes) // 2 :], indexes[: len(indexes) // 2])
    return rejected
