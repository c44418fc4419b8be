"""Texts that are known to be whole. A tab is a sentence's edge, so each is matched between two tabs."""

from collections.abc import Sequence
from itertools import islice

from paranorm.filter.matching.rewriter import Explanation, Found, Rewriter

_LINE_ENDS = "\r\n"


def rewrite(rewriter: Rewriter, text: str) -> str:
    return _without_tabs(rewriter(_between_tabs(text)))


def rewrite_all(rewriter: Rewriter, texts: Sequence[str]) -> list[str]:
    joined = "\t\n\t".join(texts)
    if joined.count("\n") == len(texts) - 1:
        return rewriter(f"\t{joined}\t")[1:-1].split("\t\n\t")
    lines = iter(rewriter("\n".join(map(_between_tabs, texts))).split("\n"))
    return [_without_tabs("\n".join(islice(lines, text.count("\n") + 1))) for text in texts]


def explain(rewriter: Rewriter, text: str) -> Explanation:
    result, rewrites = rewriter.explain(_between_tabs(text))
    return Explanation(_without_tabs(result), [one._replace(start=one.start - 1, end=one.end - 1) for one in rewrites])


def find(rewriter: Rewriter, text: str) -> list[Found]:
    return [Found(rule, start - 1, end - 1) for rule, start, end in rewriter.find(_between_tabs(text))]


def _between_tabs(text: str) -> str:
    """The tabs go inside the line ends that a text starts or ends with."""
    before, inner, after = _split_off_line_ends(text)
    return f"{before}\t{inner}\t{after}"


def _without_tabs(text: str) -> str:
    before, inner, after = _split_off_line_ends(text)
    return before + inner[1:-1] + after


def _split_off_line_ends(text: str) -> tuple[str, str, str]:
    rest = text.lstrip(_LINE_ENDS)
    inner = rest.rstrip(_LINE_ENDS)
    return text[: len(text) - len(rest)], inner, rest[len(inner) :]
