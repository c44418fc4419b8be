"""JSON Lines: flat objects, or objects inside them as in {"translation": {"en": ..., "de": ...}}."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import orjson
import pyarrow

from paranorm.corpus.columns import SAMPLE_ROWS, find_layout
from paranorm.corpus.headers import header_language
from paranorm.corpus.limits import check_record_size
from paranorm.corpus.lines import head_text, line_arrays
from paranorm.corpus.reading import UNTRANSLATED, Batch, Reading, batch_of
from paranorm.corpus.sources import NoCorpusError, Source
from paranorm.corpus.tables import cell_text
from paranorm.errors import ParanormError

Record = dict[str, Any]
KeyPath = tuple[str, ...]

_NOTHING: Record = {}


def read(source: Source, reading: Reading) -> Iterator[Batch]:
    options = reading.options
    chosen: dict[str, KeyPath] = {}
    known: list[KeyPath] = []
    for records in filter(None, _records(source, reading)):
        if not chosen:
            known = _paths(records)
            columns = [_texts(records[:SAMPLE_ROWS], path).fill_null("").to_pylist() for path in known]
            layout = find_layout(list(zip(*columns, strict=True)), source, reading, [".".join(path) for path in known])
            chosen = {lang: known[at] for lang, at in layout.columns.items()}
        elif reading.held and not options.langs and not options.columns:
            # A language may first appear far into the file.
            parents = {path[:-1] for path in chosen.values()}
            for path in (path for path in _paths(records, parents) if path not in known):
                if lang := header_language(path[-1]):
                    chosen.setdefault(lang, path)
        yield batch_of({lang: _texts(records, path) for lang, path in chosen.items()})


def _records(source: Source, reading: Reading) -> Iterator[list[Record]]:
    encoding = reading.options.encoding
    blocks = (lines.view(pyarrow.binary()).to_pylist() for lines in line_arrays(source, encoding))
    if head_text(source, encoding).lstrip().startswith("["):
        yield _one_array(blocks)
        return
    before = 0
    for lines in blocks:
        records = []
        for number, line in enumerate(lines, before + 1):
            try:
                record = orjson.loads(line)
            except orjson.JSONDecodeError as error:
                if line.isspace():
                    reading.skipped[UNTRANSLATED] += 1
                    continue
                if line.strip() == b"{":
                    raise NoCorpusError("it is one JSON object, where each line must be one") from None
                raise ParanormError(
                    f"line {number:,} is not JSON ({error.msg}): each line must be one object"
                ) from None
            if type(record) is not dict:
                raise ParanormError(f"line {number:,} is not a JSON object")
            records.append(record)
        before += len(lines)
        yield records


def _one_array(blocks: Iterator[list[bytes]]) -> list[Record]:
    document = b""
    for lines in blocks:
        document += b"".join(lines)
        check_record_size(len(document), "JSON array (JSON Lines has no such limit)")
    try:
        records: list[Record] = orjson.loads(document)
    except orjson.JSONDecodeError as error:
        raise ParanormError(f"it is neither JSON Lines of objects nor one JSON array ({error})") from None
    if not all(isinstance(record, dict) for record in records):
        raise NoCorpusError("its JSON array must hold objects, with a key for each language")
    return records


def _paths(records: Sequence[Record], parents: set[KeyPath] | None = None) -> list[KeyPath]:
    """The keys of the records and of the objects directly in them, or only those under `parents`."""
    if parents is None:
        nested = {key: None for record in records[:SAMPLE_ROWS] for key in record if isinstance(record[key], dict)}
        paths = _paths(records, {(), *((key,) for key in nested)})
        return [path for path in paths if len(path) > 1 or path[0] not in nested]
    return [
        (*parent, key)
        for parent in sorted(parents)
        for key in dict.fromkeys(chain.from_iterable(_objects(records, parent)))
    ]


def _objects(records: Sequence[Record], parent: KeyPath) -> Sequence[Record]:
    if not parent:
        return records
    key = parent[0]
    return [inner if type(inner := record.get(key)) is dict else _NOTHING for record in records]


def _texts(records: Sequence[Record], path: KeyPath) -> pyarrow.StringArray:
    key = path[-1]
    values = [record.get(key) for record in _objects(records, path[:-1])]
    try:
        return pyarrow.array(values, "string")
    except pyarrow.ArrowTypeError:
        return pyarrow.array(map(cell_text, values), "string")
