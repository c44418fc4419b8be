"""JSON values that keep duplicate keys and, from tree-sitter, comments and the spans of strings."""

import json
import re
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from paranorm.formats.json_strings import quote_string, split_string, unquote_string
from paranorm.formats.model import FormatError
from paranorm.formats.offsets import encode_with_offsets
from paranorm.formats.prose import Comment, Style

if TYPE_CHECKING:
    from tree_sitter import Node

_ESCAPED_LETTER = re.compile(r"\\u(?!00[0-7])")


class JsonString(str):
    """A string whose span in the source, quotes included, is start:stop."""

    __slots__ = ("start", "stop")
    start: int
    stop: int


class JsonObject(list[tuple[str, "JsonValue"]]):
    """The members of an object, in their order."""


type JsonValue = str | JsonObject | list[JsonValue] | float | None


def parse_json(source: str, *, needs_spans: bool) -> tuple[JsonValue, list[Comment]]:
    """With `needs_spans`, each string value is a JsonString."""
    if not needs_spans:
        with suppress(ValueError):  # tree-sitter also reads comments, and locates an error
            return cast("JsonValue", json.loads(source, object_pairs_hook=JsonObject, strict=False)), []
    return _TreeBuilder(source).build_root()


def build_string_style(source: str) -> Style:
    """A file that escapes its non-ASCII letters gets replacements that do too."""
    quote = json.dumps if source.isascii() and _ESCAPED_LETTER.search(source) else quote_string
    return Style(lambda text: quote(text)[1:-1], split=split_string)


class _TreeBuilder:
    def __init__(self, source: str) -> None:
        self._source = source
        self._data, self._offsets = encode_with_offsets(source)
        self._comments: list[Comment] = []

    def build_root(self) -> tuple[JsonValue, list[Comment]]:
        import tree_sitter_json
        from tree_sitter import Language, Parser

        node = Parser(Language(tree_sitter_json.language())).parse(self._data).root_node
        if node.has_error:
            while faulty := next((child for child in node.children if child.has_error), None):
                node = faulty
            raise FormatError(self._offsets[node.start_byte], "it is not valid JSON")
        values = [self._build_value(child) for child in self._list_children(node)]
        return values[0] if len(values) == 1 else values, self._comments

    def _list_children(self, node: Node) -> list[Node]:
        children = []
        for child in node.named_children:
            if child.type == "comment":
                start, stop = self._offsets[child.start_byte], self._offsets[child.end_byte]
                self._comments.append(Comment(self._source[start + 2 : stop], start, stop))
            else:
                children.append(child)
        return children

    def _build_value(self, node: Node) -> JsonValue:
        if node.type == "string":
            return self._build_string(node)
        if node.type == "array":
            return [self._build_value(child) for child in self._list_children(node)]
        if node.type != "object":
            return {"true": True, "false": False}.get(node.type)
        pairs = map(self._list_children, self._list_children(node))
        return JsonObject((str(self._build_string(key)), self._build_value(value)) for key, value in pairs)

    def _build_string(self, node: Node) -> JsonString:
        start, stop = self._offsets[node.start_byte], self._offsets[node.end_byte]
        try:
            string = JsonString(unquote_string(self._source[start:stop]))
        except ValueError:
            raise FormatError(start, "it is not valid JSON") from None
        string.start, string.stop = start, stop
        return string
