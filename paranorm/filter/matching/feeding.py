"""Which neighbours could make a key with a rule's replacement. Beside all others, a rewrite needs no second scan."""

from collections.abc import Iterable

from paranorm.filter.matching.skeletons import skeleton

_ANY = b"*"


class Feeding:
    """A key that a rewrite makes lies within it, or runs from a changed word over one of its ends."""

    def __init__(self, keys: Iterable[bytes]) -> None:
        # By a word of a key and the next one inward, the words on its other side. None is the key's end.
        self._before: dict[tuple[bytes, bytes | None], list[bytes]] = {}
        self._after: dict[tuple[bytes, bytes | None], list[bytes]] = {}
        for key in keys:
            words = key.removeprefix(b" ").removesuffix(b" ").split(b" ")
            for index, inward in (self._before, words), (self._after, words[::-1]):
                for outer, word, inner in zip(inward, inward[1:], [*inward[2:], None], strict=False):
                    index.setdefault((word, inner), []).append(outer)
                    index.setdefault((word, _ANY), []).append(outer)

    def words_before(self, old: str, new: str) -> list[bytes]:
        """The skeleton words after which `new`, written for `old`, may be part of a key that was not there."""
        words = skeleton(new).split(b" ")
        stays = old[: len(words[0])] + " " == new[: len(words[0]) + 1] and skeleton(old).split(b" ")[0] == words[0]
        return _outer_words(self._before, words, stays)

    def words_after(self, old: str, new: str) -> list[bytes]:
        words = skeleton(new).split(b" ")[::-1]
        return _outer_words(self._after, words, " " in new and old.endswith(new[new.rindex(" ") :]))


def _outer_words(index: dict[tuple[bytes, bytes | None], list[bytes]], words: list[bytes], stays: bool) -> list[bytes]:
    if len(words) == 1:
        return index.get((words[0], _ANY), [])
    return index.get((words[0], words[1]), []) + ([] if stays else index.get((words[0], None), []))
