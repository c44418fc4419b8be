"""Mask the template tags that occur in both HTML and Markdown: Hugo, Liquid, Jinja, Handlebars, ERB and PHP."""

import re
from collections.abc import Iterator
from functools import cached_property

from paranorm.formats.html_masking import BLANK_LINE, MaskedSource, pair_tags
from paranorm.formats.markdown_directives import Content, classify_content, split_names
from paranorm.formats.prose import Span


def _compile_tag(opener: str, closer: str, quotes: str = "") -> re.Pattern[str]:
    """Match from `opener` to `closer`. No match passes another `opener`, which keeps failed searches linear."""
    strings = "".join(rf"{quote}(?:(?!{opener})[^{quote}\n])*+{quote}|" for quote in quotes)
    return re.compile(rf"{opener}(?P<body>(?:{strings}(?!{opener}|{closer}).)*+){closer}", re.DOTALL)


TEMPLATE_OPENER = re.compile(r"\{\{!--|\{\{[<%]?|\{[%#]|<%|<\?(?!xml)")
_SHORTCODE = _compile_tag(r"\{\{[<%]", r"[>%]\}\}", '"')
_STATEMENT = _compile_tag(r"\{%", r"%\}", "\"'")
_TAGS = {
    "{{<": _SHORTCODE,
    "{{%": _SHORTCODE,
    "{%": _STATEMENT,
    "{{": _compile_tag(r"\{\{", r"\}\}\}?", "\"'"),
    "{{!--": _compile_tag(r"\{\{!--", r"--~?\}\}"),
    "{#": _compile_tag(r"\{#", r"#\}"),
    "<%": _compile_tag("<%", "%>"),
    "<?": _compile_tag(r"<\?", r"\?>"),
}
_SHORTCODE_NAME = re.compile(r"\s*+(?P<end>/)?\s*+(?P<name>\w[\w./-]*+)")
_STATEMENT_NAME = re.compile(r"[-+~]?\s*+(?P<end>end_?|/)?(?P<name>\w[\w-]*+)")
_COMMENT_BODY = re.compile(r"[-\s]*+(?:/\*|[!#])?[-\s]*+")
# A tab with one of these parameters is highlighted as code.
_LANGUAGE_PARAMETER = re.compile(r"\b(?:code)?lang(?:uage)?=")
# These statements output their content as it is.
_CONTROL_STATEMENTS = split_names(
    "apply autoescape block blocks cache call case component embed filter for form if ifchanged ifequal ifnotequal "
    "ifversion language localize macro paginate raw slot spaceless tablerow timezone unless verbatim with"
)


class TemplateScanner:
    def __init__(self, masked: MaskedSource) -> None:
        self._masked, self._source = masked, masked.source

    def scan_tag(self, start: int) -> int | None:
        """Mask the tag at `start`, and its content if that is code. Return where to resume, or None for no tag."""
        masked = self._masked
        if not (opener := TEMPLATE_OPENER.match(self._source, start)):
            return None
        if not (tag := _TAGS[opener[0]].match(self._source, start)):
            if self._source.startswith("<?php", start):  # PHP needs no end tag at the end of a file
                masked.read_only_spans.append((start, len(self._source)))
            return masked.mark_unclosed(start, opener.end())
        if tag.re in (_SHORTCODE, _STATEMENT) and start in self._end_tags:
            return self._scan_paired_tag(tag, self._end_tags[start])
        if opener[0] == "{{" and BLANK_LINE.search(tag[0]):  # two stray delimiters may enclose prose
            masked.read_only_spans.append(tag.span())
            return masked.mask(start, opener.end())
        prefix = _COMMENT_BODY.match(tag["body"])
        if prefix and (prefix[0].strip("- \t\r\n") or opener[0] in ("{#", "{{!--")):
            return masked.mask_comment(start, tag.end(), tag["body"][prefix.end() :])
        return masked.mask(start, tag.end()) if opener[0] == "{{" else masked.mask_tag(start, tag.end())

    def _scan_paired_tag(self, tag: re.Match[str], end_tag: Span) -> int:
        masked, body = self._masked, (tag.end(), end_tag[0])
        name_match = _match_name(tag)
        name = name_match["name"].lower() if name_match else ""
        if tag.re is _STATEMENT and name in _CONTROL_STATEMENTS:
            return masked.mask_tag(*tag.span())
        if name == "comment":
            return masked.mask_comment(tag.start(), end_tag[1], self._source[slice(*body)])
        content = classify_content(name)
        if content is Content.CODE:
            return masked.mask_tag(tag.start(), end_tag[1])
        # Hugo renders the content of {{% name %}} as Markdown.
        if (content is Content.UNKNOWN and not tag[0].startswith("{{%")) or _LANGUAGE_PARAMETER.search(tag["body"]):
            masked.read_only_spans.append(body)
        masked.indentable_spans.append(body)
        return masked.mask_tag(*tag.span())

    @cached_property
    def _end_tags(self) -> dict[int, Span]:
        return pair_tags(self._find_named_tags(_SHORTCODE)) | pair_tags(self._find_named_tags(_STATEMENT))

    def _find_named_tags(self, pattern: re.Pattern[str]) -> Iterator[tuple[str, bool, Span]]:
        for tag in pattern.finditer(self._source):
            if (name := _match_name(tag)) and not tag["body"].rstrip().endswith("/"):
                is_inline_translation = name["name"] == "trans" and tag["body"][name.end() :].lstrip()[:1] in ("'", '"')
                if not is_inline_translation:
                    yield name["name"], bool(name["end"]), tag.span()


def _match_name(tag: re.Match[str]) -> re.Match[str] | None:
    return (_SHORTCODE_NAME if tag.re is _SHORTCODE else _STATEMENT_NAME).match(tag["body"])
