"""Message files in YAML: plain, or with the locale as their root key, as in Rails."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath
from typing import Any

import yaml
from yaml.events import AliasEvent, MappingEndEvent, MappingStartEvent, SequenceEndEvent, SequenceStartEvent
from yaml.events import ScalarEvent as Scalar

from paranorm.formats.locales import parse_locale
from paranorm.formats.messages import PLURAL_CATEGORIES
from paranorm.formats.model import Format, FormatError, Hints, Item, State, Unit
from paranorm.formats.prose import Comment, Prose, Span, Style, decode_parts, find_overlaps
from paranorm.text import codes

_MAX_DEPTH = 200
# Aliases may expand a file to this many times its length, plus a constant, counted in characters of keys and values.
_MAX_EXPANSION_FACTOR = 20
_MAX_EXPANSION_CHARACTERS = 1 << 20
# A scalar is verified within its lines, if they extend no further than this on either side.
_MAX_MARGIN_CHARACTERS = 1500

_STRING_TAGS = ("!", "tag:yaml.org,2002:str")
_COLLECTION_TAGS = (None, "!", "tag:yaml.org,2002:map", "tag:yaml.org,2002:seq")
# Plain scalars that YAML 1.1, YAML 1.2 or Ruby resolves to a null, a boolean, a number, a date or a symbol.
_NON_STRING = re.compile(
    r"|~|null|Null|NULL|true|True|TRUE|false|False|FALSE|:.+|[-+]?\.(?i:inf|nan)|[-+]?0(?:x[\da-fA-F_]+|[ob][\d_]+)"
    r"|[-+]?(?:\d[\d_]*+(?::[0-5]?\d)*+(?:\.[\d_]*+)?|\.\d[\d_]*+)(?:[eE][-+]?\d+)?"
    r"|\d{4}-\d\d?-\d\d?(?:[Tt ]+\d\d?:\d\d:\d\d[-+\d:. Z]*)?",
    re.ASCII,
)
# These are read as messages, but YAML 1.1 gives them another type.
_AMBIGUOUS = re.compile(r"(?i:yes|no|on|off|true|false|null)|=|<<")
_LOCALE_CODE = re.compile(r"([a-z]{2,3})(?:[-_][A-Za-z0-9]{2,8}){0,3}")
# The settings that Rails keeps among its messages.
_SETTING_KEY = re.compile(
    r"(?:date|time|datetime)\.(?:formats|order)\.|i18n\.(?:plural|transliterate)\."
    r"|number\.(?:\w+\.){0,3}(?:(?:negative_)?format|separator|delimiter|round_mode)\b"
)
_STRFTIME = re.compile(r"%[-_0^]?[YyBbmHIMSAaepZ]\b")
_PERCENT_DIRECTIVE = re.compile(r"%[-_0^]?[A-Za-z]")
_HTML_KEY = re.compile(r"[_.]html\Z")

_NODE_PROPERTIES = re.compile(r"(?:[&!]\S*+(?:\s++|#[^\r\n]*+)*+)*+")
_BLOCK_HEADER = re.compile(r"[^\r\n]*+[ \t\r\n]*+")
_LINE_BREAKS = r"(?:(?<![ \t])[ \t]++)?[\r\n][ \t\r\n]*+"
_UNQUOTED_TOKEN = re.compile(_LINE_BREAKS)
_SINGLE_QUOTED_TOKEN = re.compile(rf"''|{_LINE_BREAKS}")
_DOUBLE_QUOTED_TOKEN = re.compile(rf"\\(?:\r?\n[ \t]*|x\w\w|u\w{{4}}|U\w{{8}}|.)|{_LINE_BREAKS}")
_ESCAPED_CHARACTERS = dict(zip("0abtnvfreN_LP", "\0\a\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029", strict=True))
_UNPRINTABLE = "\0-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
_NEEDS_DOUBLE_QUOTES = re.compile(f"[{_UNPRINTABLE}]")
_NEEDS_ESCAPE = re.compile(rf'[{_UNPRINTABLE}"\\]')
_LAYOUT = rf"{_LINE_BREAKS}(?:---|\.\.\.)?"
_QUOTED_SYNTAX = re.compile(_LAYOUT)
_BLOCK_SYNTAX = re.compile(rf"{_LAYOUT}|\A(?:[ \t]|---|\.\.\.|\Z)")
_PLAIN_INDICATORS = r"""\A[ \t,\[\]{}#&*!|>'"%@`]|\A(?:[-?]|---|\.\.\.)(?!\S)|[ \t]\Z|:(?![^ \t\r\n])|(?<=[ \t\n])#"""
_PLAIN_SYNTAX = re.compile(rf"{_LAYOUT}|{_PLAIN_INDICATORS}")
_FLOW_PLAIN_SYNTAX = re.compile(rf"{_LAYOUT}|{_PLAIN_INDICATORS}|[,\[\]{{}}?:]")
_COMMENT_START = re.compile(r"(?<!\S)#")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_NEXT_LINE = re.compile(r"\s*[^\r\n]*")


class _Collection(list["_Node"]):
    """The items of a sequence, or the alternating keys and values of a mapping. `event` starts the collection."""

    __slots__ = ("event",)
    event: Any


class _Alias:
    __slots__ = ("offset", "target")

    def __init__(self, target: _Node, offset: int) -> None:
        self.target, self.offset = target, offset


type _Node = Scalar | _Collection | _Alias
type _Member = tuple[str, _Node]


def _parse_documents(source: str) -> _Collection:
    """Return the root node of each document. No constructor runs, so scalars keep their spelling."""
    documents = current = _Collection()
    parents: list[_Collection] = []
    anchors: dict[str, _Node] = {}
    event: Any
    try:
        # libyaml does not count a byte order mark in its offsets, so a line break takes its place.
        data = ("\n" + source[1:] if source.startswith("\ufeff") else source).encode()
        for event in iter(yaml.CBaseLoader(data).get_event, None):
            kind = type(event)
            if kind is Scalar:
                current.append(event)
                if event.anchor:
                    anchors[event.anchor] = event
            elif kind is MappingStartEvent or kind is SequenceStartEvent:
                if len(parents) >= _MAX_DEPTH:
                    raise FormatError(event.start_mark.index, f"it is nested too deeply, over {_MAX_DEPTH} levels")
                parents.append(current)
                current = _Collection()
                current.event = event
                parents[-1].append(current)
            elif kind is MappingEndEvent or kind is SequenceEndEvent:
                if current.event.anchor:
                    anchors[current.event.anchor] = current
                current = parents.pop()
            elif kind is AliasEvent:
                if event.anchor not in anchors:
                    raise FormatError(event.start_mark.index, f"the alias *{event.anchor} is undefined or recursive")
                current.append(_Alias(anchors[event.anchor], event.start_mark.index))
    except UnicodeEncodeError as error:
        raise FormatError(error.start, "it is not valid UTF-8, which YAML requires") from None
    except UnicodeDecodeError:
        raise FormatError(0, "it is not valid YAML (a tag is not valid UTF-8)") from None
    except yaml.reader.ReaderError as error:
        offset = len(data[: error.position].decode(errors="ignore"))
        raise FormatError(offset, f"it is not valid YAML ({error.reason})") from None
    except yaml.MarkedYAMLError as error:
        offset = min(error.problem_mark.index, len(source)) if error.problem_mark else 0
        raise FormatError(offset, f"it is not valid YAML ({error.problem})") from None
    return documents


def _is_mapping(node: _Node) -> bool:
    return type(node) is _Collection and type(node.event) is MappingStartEvent


def _resolve_alias(node: _Node) -> _Node:
    return node.target if isinstance(node, _Alias) else node


class _Reader:
    def __init__(self, source: str, hints: Hints) -> None:
        self._source, self._hints = source, hints
        self._locale: str | None = None
        self._remaining_expansion = _MAX_EXPANSION_FACTOR * len(source) + _MAX_EXPANSION_CHARACTERS
        self._alias_offset = 0
        self.units: list[Unit] = []

    def read_document(self, root: _Node) -> None:
        members = self._list_members(root) if isinstance(root, _Collection) and _is_mapping(root) else []
        locale_keys = _find_locale_keys(members, PurePath(self._hints.path))
        default_locale = self._locale = self._hints.resolve_locale(None)
        if not locale_keys:
            if not isinstance(root, Scalar):
                self._read_node(root, "", None, is_copy=False, is_in_flow=False)
            return
        for name, node in members:
            is_locale = name in locale_keys
            self._locale = self._hints.resolve_locale(parse_locale(name)) if is_locale else default_locale
            is_in_flow = isinstance(root, _Collection) and root.event.flow_style
            self._read_node(node, "" if is_locale else name, None, is_copy=False, is_in_flow=is_in_flow)

    def _read_node(self, node: _Node, key: str, plural: str | None, is_copy: bool, is_in_flow: bool) -> None:
        """`is_copy` is true within an alias. Its units have no prose, since the edits belong to the anchor."""
        if isinstance(node, _Alias):
            self._alias_offset, node, is_copy = node.offset, node.target, True
        if is_copy:
            self._count_expansion(len(key) + (len(node.value) if isinstance(node, Scalar) else 0) + 10)
        if isinstance(node, Scalar):
            text = node.value
            if node.tag not in _STRING_TAGS and (node.tag or (not node.style and _NON_STRING.fullmatch(text))):
                return
            unit = Unit(key, text, None, self._locale, plural)
            if not text or text.isspace():
                unit.state = State.UNTRANSLATED
            elif _SETTING_KEY.match(key) or ("%" in text and _is_time_format(text)):
                unit.state = State.UNTRANSLATABLE
            elif self._hints.needs_spans and not is_copy:
                unit.prose = _build_prose(self._source, node, is_in_flow, is_html=bool(_HTML_KEY.search(key)))
            self.units.append(unit)
        elif isinstance(node, _Collection) and node.event.tag in _COLLECTION_TAGS:
            prefix, is_in_flow = f"{key}." if key else "", node.event.flow_style
            members = self._list_members(node) if _is_mapping(node) else self._list_items(node)
            if key and _is_plural(members):
                for name, child in members:
                    self._read_node(child, key, name, is_copy, is_in_flow)
            else:
                for name, child in members:
                    self._read_node(child, prefix + name, None, is_copy, is_in_flow)

    def _list_items(self, sequence: _Collection) -> list[_Member]:
        """go-i18n lists its messages as mappings of an `id` and a `translation`."""
        items: list[_Member] = []
        for index, item in enumerate(sequence):
            is_block_mapping = isinstance(item, _Collection) and _is_mapping(item) and not item.event.flow_style
            fields = dict(self._list_members(item)) if isinstance(item, _Collection) and is_block_mapping else {}
            if isinstance(identifier := fields.get("id"), Scalar) and "translation" in fields:
                items.append((identifier.value, fields["translation"]))
            else:
                items.append((str(index), item))
        return items

    def _list_members(self, mapping: _Collection) -> list[_Member]:
        """Return the members with scalar keys, after those that merge keys add and the mapping does not override."""
        members: list[_Member] = []
        merged: dict[str, _Node] = {}
        nodes = iter(mapping)
        for key, value in zip(nodes, nodes, strict=True):
            if not isinstance(key, Scalar) and not isinstance(key := _resolve_alias(key), Scalar):
                continue
            name = key.value
            if key.style:
                members.append((name, value))
            elif name == "<<":
                self._merge_members(value, merged)
            else:
                members.append((name.removeprefix(":"), value))
        if not merged:
            return members
        own_names = {name for name, _ in members}
        return [member for member in merged.items() if member[0] not in own_names] + members

    def _merge_members(self, value: _Node, merged: dict[str, _Node]) -> None:
        for item in value if isinstance(value, _Collection) and not _is_mapping(value) else [value]:
            mapping = _resolve_alias(item)
            if isinstance(mapping, _Collection) and _is_mapping(mapping):
                self._alias_offset = offset = item.offset if isinstance(item, _Alias) else self._alias_offset
                members = self._list_members(mapping)
                self._count_expansion(10 * (len(mapping) + len(members) + 1))
                for name, node in members:
                    merged.setdefault(name, _Alias(_resolve_alias(node), offset))

    def _count_expansion(self, character_count: int) -> None:
        self._remaining_expansion -= character_count
        if self._remaining_expansion < 0:
            cause = f"its aliases expand it to over {_MAX_EXPANSION_FACTOR} times its size"
            raise FormatError(self._alias_offset, cause)


def _find_locale_keys(members: list[_Member], path: PurePath) -> set[str]:
    """Return the root keys that repeat the locale in `path`, or all of them if each is a two-letter locale."""
    file_name = path.stem.lower().replace("_", "-")
    named, known = set(), set()
    for name, node in members:
        match = _LOCALE_CODE.fullmatch(name)
        if match and _is_mapping(_resolve_alias(node)):
            code = name.lower().replace("_", "-")
            if code in (file_name, path.parent.name.lower()) or file_name.endswith((f".{code}", f"-{code}")):
                named.add(name)
            if len(match[1]) == 2 and codes.language_of_label(name):
                known.add(name)
    return named | known if all(name in named or name in known for name, _ in members) else named


def _is_plural(members: list[_Member]) -> bool:
    has_other = False
    for name, node in members:
        if name not in PLURAL_CATEGORIES or isinstance(_resolve_alias(node), _Collection):
            return False
        has_other = has_other or name == "other"
    return has_other


def _is_time_format(text: str) -> bool:
    return bool(_STRFTIME.search(text)) and len(_PERCENT_DIRECTIVE.findall(text)) > 1


def _find_content_span(source: str, scalar: Any) -> Span:
    """Return the span of `scalar` without its anchor, tag, quotes, block header and trailing line breaks."""
    start, stop = scalar.start_mark.index, scalar.end_mark.index
    if scalar.anchor or scalar.tag:
        start = _find_match_end(_NODE_PROPERTIES, source, start, stop)
    if scalar.style in ("|", ">"):
        start = _find_match_end(_BLOCK_HEADER, source, start, stop)
        return start, start + len(source[start:stop].rstrip(" \t\r\n"))
    return (start + 1, stop - 1) if scalar.style else (start, stop)


def _find_match_end(pattern: re.Pattern[str], source: str, start: int, stop: int) -> int:
    match = pattern.match(source, start, stop)
    return match.end() if match else start


def _build_prose(source: str, scalar: Scalar, is_in_flow: bool, is_html: bool) -> Prose:
    start, stop = _find_content_span(source, scalar)
    if scalar.style == '"':
        tokens, syntax = _DOUBLE_QUOTED_TOKEN, _QUOTED_SYNTAX
    elif scalar.style == "'":
        tokens, syntax = _SINGLE_QUOTED_TOKEN, _QUOTED_SYNTAX
    else:
        tokens = _UNQUOTED_TOKEN
        syntax = _BLOCK_SYNTAX if scalar.style else _FLOW_PLAIN_SYNTAX if is_in_flow else _PLAIN_SYNTAX
    # A folded scalar keeps the line breaks around a line that is indented further.
    is_folded = scalar.style != "|" and not (scalar.style == ">" and re.search(r"^[ \t]", scalar.value, re.MULTILINE))
    parts = list(decode_parts(source, start, stop, tokens, partial(_decode_token, is_folded)))
    text = "".join([part[0] for part in parts])
    style = Style(partial(_escape_text, scalar.style, is_html))
    if text != scalar.value and text.split() != scalar.value.split():
        style = style._replace(read_only_reason="the scalar has line breaks that cannot be mapped")
    elif syntax is not _QUOTED_SYNTAX or "\n" in source[start:stop]:
        if margins := _measure_margins(source, start, stop):
            style = style._replace(get_signature=partial(_list_syntax, syntax, not scalar.style, *margins))
        else:
            style = style._replace(read_only_reason="the line is too long to verify an edit of this scalar")
    return Prose(text, start, stop, style, parts)


def _decode_token(is_folded: bool, token: str) -> str:
    if token == "''":
        return "'"
    if token[0] != "\\":
        return " " if is_folded and token.count("\n") == 1 else "\n"
    if token[1] in "\r\n":
        return ""
    return chr(int(token[2:], 16)) if len(token) > 2 else _ESCAPED_CHARACTERS.get(token[1], token[1])


def _escape_text(scalar_style: str | None, is_html: bool, text: str) -> str | None:
    """Rails does not escape the value of a key that ends in _html, which `is_html` indicates."""
    if is_html and any(character in text for character in "<>&"):
        return None
    if scalar_style == '"':
        return _NEEDS_ESCAPE.sub(lambda match: _escape_character(match[0]), text)
    if _NEEDS_DOUBLE_QUOTES.search(text):
        return None
    return text.replace("'", "''") if scalar_style == "'" else text


def _escape_character(character: str) -> str:
    return {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}.get(character) or f"\\u{ord(character):04X}"


def _measure_margins(source: str, start: int, stop: int) -> tuple[int, int] | None:
    """Return the lengths of the text before `start` and after `stop` on their lines, or None if either is too long."""
    lower, upper = max(0, start - _MAX_MARGIN_CHARACTERS), stop + _MAX_MARGIN_CHARACTERS
    line_start, line_stop = source.rfind("\n", lower, start) + 1, source.find("\n", stop, upper)
    if (lower and not line_start) or (line_stop < 0 and upper < len(source)):
        return None
    return start - line_start, (len(source) if line_stop < 0 else line_stop) - stop


def _list_syntax(syntax: re.Pattern[str], is_plain: bool, left_margin: int, right_margin: int, lines: str) -> object:
    """Return what determines the extent, the folding and the type of the scalar between the margins of `lines`."""
    content = lines[left_margin : len(lines) - right_margin]
    is_typed = is_plain and (_NON_STRING.fullmatch(content) or _AMBIGUOUS.fullmatch(content))
    return syntax.findall(content), content if is_typed else None


def _iterate_scalars(nodes: _Collection) -> Iterator[Scalar]:
    pending: list[_Node] = [nodes]
    while pending:
        node = pending.pop()
        if isinstance(node, Scalar):
            yield node
        elif isinstance(node, _Collection):
            pending += reversed(node)


def _read_comments(source: str, documents: _Collection) -> Iterator[Comment]:
    """A comment belongs to the scalars that start on its line or, if it is alone there, on the next line."""
    if not _COMMENT_START.search(source):
        return
    scalars: list[Any] = list(_iterate_scalars(documents))
    starts = [scalar.start_mark.index for scalar in scalars]
    spans = [_find_content_span(source, scalar) for scalar in scalars]
    stop = 0
    for match in _COMMENT_START.finditer(source):
        start = match.start()
        if start < stop or find_overlaps(spans, start, start + 1):
            continue
        stop = entry_stop = _find_match_end(_REST_OF_LINE, source, start, len(source))
        line_start = source.rfind("\n", 0, start) + 1
        if not source[line_start:start].strip():
            entry_stop = _find_match_end(_NEXT_LINE, source, stop, len(source))
        if index := bisect_left(starts, entry_stop):
            entry_stop = max(entry_stop, spans[index - 1][1])
        yield Comment(source[start + 1 : stop], start, stop, (line_start, entry_stop))


def _read_items(source: str, hints: Hints) -> Iterator[Item]:
    documents = _parse_documents(source)
    reader = _Reader(source, hints)
    for root in documents:
        reader.read_document(root)
    yield from reader.units
    if hints.needs_spans:
        yield from _read_comments(source, documents)


YAML = Format("yaml", _read_items)
