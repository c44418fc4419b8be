"""The record elements of an XML format, parsed as a stream or with their spans.

Expat reads no other file for an entity or a DTD, and refuses entities that grow out of proportion.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from paranorm.errors import ParanormError
from paranorm.files import MAX_LINE_BYTES
from paranorm.formats.model import Filler, Format, FormatError, Hints, Item
from paranorm.formats.prose import Comment
from paranorm.formats.xml_events import Event, get_declared_encoding, parse_events

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
MAX_DEPTH = 256
# Small, so that the garbage collector finds few elements alive.
_CHUNK_BYTES = 1 << 14


class LocatedElement(Element):
    """An element of a file that is being checked. `events` run from its start tag to its end tag."""

    events: list[Event]


class Record(NamedTuple):
    """`inherited` has the attributes of the ancestors, of which the nearest win. `root` is the root element."""

    element: Element
    inherited: dict[str, str]
    root: Element


type RecordReader = Callable[[str, Iterable[Record], Hints], Iterable[Item]]


def build_xml_format(
    name: str, root_name: str, record_names: Collection[str], read_records: RecordReader, fill: Filler | None = None
) -> Format:
    """`read_records` takes the source and the records. They have LocatedElements only if `Hints.needs_spans`."""

    def stream(chunks: Iterable[bytes], hints: Hints) -> Iterable[Item]:
        return read_records("", _stream_records(chunks, root_name, record_names), hints)

    def read(source: str, hints: Hints) -> Iterator[Item]:
        if not hints.needs_spans:
            yield from stream([source.encode(errors="replace")], hints)
            return
        comments: list[Comment] = []
        yield from read_records(source, _locate_records(source, root_name, record_names, comments), hints)
        yield from comments

    return Format(name, read, True, get_declared_encoding, "xmlcharrefreplace", stream, fill)


@lru_cache(maxsize=1024)
def get_local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ParanormError(f"its elements are nested over {MAX_DEPTH} deep")


def _describe_wrong_root(expected: str, actual: str) -> str:
    return f"it is not {expected.upper()}, since its root element is {actual}"


def _stream_records(chunks: Iterable[bytes], root_name: str, names: Collection[str]) -> Iterator[Record]:
    builder = TreeBuilder()
    top = builder.start("top", {})  # a handle on the tree while it grows
    parser = XMLParser(target=builder, encoding="utf-8")
    pending_bytes = 0
    try:
        for chunk in (
            data[start : start + _CHUNK_BYTES] for data in chunks for start in range(0, len(data), _CHUNK_BYTES)
        ):
            parser.feed(chunk)
            if len(top) and get_local_name(top[0].tag) != root_name:
                raise ParanormError(_describe_wrong_root(root_name, get_local_name(top[0].tag)))
            records = list(_take_records(top[0], top[0], names, {}, is_growing=True)) if len(top) else []
            pending_bytes = 0 if records else pending_bytes + len(chunk)
            if pending_bytes > MAX_LINE_BYTES:
                raise ParanormError(f"one unit is over the limit of {MAX_LINE_BYTES >> 20} MB: split it into sentences")
            yield from records
        parser.close()
    except ParseError as error:
        remedy = ". If it is not UTF-8, name the encoding with --encoding" if "invalid token" in str(error) else ""
        raise ParanormError(f"it is truncated or not well-formed XML ({error}){remedy}") from None
    yield from _take_records(top[0], top[0], names, {}, is_growing=False)


def _take_records(
    root: Element, parent: Element, names: Collection[str], inherited: dict[str, str], is_growing: bool, depth: int = 1
) -> Iterator[Record]:
    """Empty the tree, but for the last child at each level, to which the parser may still add."""
    check_depth(depth)
    inherited = inherited | parent.attrib
    last = parent[-1] if is_growing and len(parent) else None
    for child in parent:
        if get_local_name(child.tag) not in names:
            yield from _take_records(root, child, names, inherited, child is last, depth + 1)
        elif child is not last:
            yield Record(child, inherited, root)
    del parent[:-1]


def _locate_records(source: str, root_name: str, names: Collection[str], comments: list[Comment]) -> Iterator[Record]:
    """Append each comment to `comments`, as belonging to the record that it stands in or before."""
    scopes: list[dict[str, str]] = [{}]
    root = LocatedElement(root_name)
    assigned_count = 0
    events = parse_events(source)
    for event in events:
        if event.kind == "comment":
            comments.append(Comment(event.name, event.start, event.stop))
        elif event.kind == "close":
            scopes.pop()
        elif event.kind == "open" and len(scopes) > 1 and event.name in names:
            element = _build_element(event, events, len(scopes))
            comments += [Comment(each.name, each.start, each.stop) for each in element.events if each.kind == "comment"]
            stop = element.events[-1].stop
            comments[assigned_count:] = [each._replace(entry=(each.start, stop)) for each in comments[assigned_count:]]
            assigned_count = len(comments)
            yield Record(element, scopes[-1], root)
        elif event.kind == "open":
            if len(scopes) == 1:
                if event.name != root_name:
                    raise FormatError(event.start, _describe_wrong_root(root_name, event.name))
                root.attrib, root.events = _convert_attributes(event), [event]
            scopes.append(scopes[-1] | _convert_attributes(event))


def _build_element(opening: Event, events: Iterator[Event], depth: int) -> LocatedElement:
    if depth > MAX_DEPTH:
        raise FormatError(opening.start, f"its elements are nested too deeply, over {MAX_DEPTH} levels")
    element = LocatedElement(opening.name, _convert_attributes(opening))
    element.events = [opening]
    texts: list[str] = []
    for event in events:
        if event.kind in ("open", "close"):
            if len(element):
                element[-1].tail = "".join(texts)
            else:
                element.text = "".join(texts)
            texts = []
        if event.kind == "open":
            element.append(child := _build_element(event, events, depth + 1))
            element.events += child.events
            continue
        element.events.append(event)
        if event.kind == "close":
            break
        if event.kind in ("text", "cdata"):
            texts.append(event.name)
    return element


def _convert_attributes(event: Event) -> dict[str, str]:
    attributes = event.attributes
    return attributes | {XML_LANG: attributes["xml:lang"]} if "xml:lang" in attributes else attributes
