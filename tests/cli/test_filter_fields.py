import csv
import io
import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paranorm import Normalizer, ParanormError, Rule, RuleSet
from paranorm.check.fields import Field
from paranorm.check.inputs import stream_blocks
from paranorm.check.rendering import Renderer
from paranorm.filter.multilingual import NormalizerSet
from paranorm.filter.streams.blocks import BLOCK_BYTES
from paranorm.filter.streams.tally import Tally

NORMALIZER = Normalizer(RuleSet([Rule("1", "photo", "picture"), Rule("2", "yes", 'well, "aye"')]))


def filtered(text, field, name="the input", lines_in_block=1000):
    lines = io.BytesIO(text if isinstance(text, bytes) else text.encode()).readlines()
    blocks = (b"".join(lines[at : at + lines_in_block]) for at in range(0, len(lines), lines_in_block))
    renderer = Renderer(NormalizerSet(NORMALIZER))
    output = b"".join(renderer.gather(map(renderer, stream_blocks(blocks, name, field)), Tally()))
    return output if isinstance(text, bytes) else output.decode()


# @ marks each "photo" that must change.
@pytest.mark.parametrize("lines_in_block", [1, 2, 1000])
@pytest.mark.parametrize(
    ("field", "template"),
    [
        (Field("2"), 'photo\t@\tphoto\nshort photo\n\nx\t"a @\tx\r\nx\t@"\t\nx\t@'),
        (Field("photo"), "id\tphoto\r\nphoto\t@\r\n"),
        (Field("1", header=True), "\nphoto,photo\n@,photo\n"),
        (Field("photo"), '\ufeff"photo","n"\r\n"a @,\r\n""@""",1.50\r\n@,photo\r\n'),
        (Field("text"), "A photo list\n\nid;Text \n1,5;a, @;photo\n"),
        (Field("text"), 'id, text\n1, "a, @" \n2, 5" @\n3,"Why?" a @\n'),
        (Field("text"), "text\n@\n"),
        (Field("2"), "A photo list\n1;@\n"),
        (Field("2"), "1;a, @\n"),
        (Field("2", delimiter=";"), "photo, photo;@\n"),
        (Field("2", "csv"), 'photo\t"@\t\n@"\n'),
        (Field("text"), 'id\t"text"\n1\t"@"\n'),
        (
            Field("t"),
            '\ufeff{ "n" : 1.0E3,"photo":"photo", "t" :"é\\u00E9\\/\\ud83d\\ude00 @" }\r\n\n{"t":null}\n{"t":"@"}',
        ),
        (Field("t"), '{"x": {"t": "photo"}, "y": ["t", "photo"], "t": "photo", "\\u0074": "\\u00e9 @\\n@"}\n'),
        (Field("a.b"), '{"b": "photo", "a": {"b": "@"}}\n{"a.b": "@"}\n{"a": 1}\n'),
        (Field("text"), ""),
        (Field("text"), "id,text\n"),
    ],
)
def test_only_the_field_changes(field, template, lines_in_block):
    assert filtered(template.replace("@", "photo"), field, "x", lines_in_block) == template.replace("@", "picture")


def test_bytes_that_are_not_utf8_stay():
    assert filtered(b"caf\xe9,\xff photo\n", Field("2")) == b"caf\xe9,\xff picture\n"


def test_a_replacement_is_quoted_where_it_must_be():
    assert filtered('1,yes\r\n2,"yes"\n', Field("2")) == '1,"well, ""aye"""\r\n2,"well, ""aye"""\n'


@pytest.mark.parametrize(
    ("text", "field", "message"),
    [
        ("id,text\n1,photo\n", Field("txt"), "no column named 'txt': its first row is 'id,text'"),
        ("text,text\n", Field("text"), "2 columns named"),
        ("a,b\n", Field("3"), "no record of the input has text in that field"),
        ("a,b\n", Field("0"), "numbered from 1"),
        ("1;a,b\n", Field("2"), "--delimiter"),
        ("a,b\n", Field("1", delimiter="ab"), "one ASCII character"),
        ('a,b\n1,2\n3,"photo\n4,5\n', Field("b"), "line 3: a quote is never closed"),
        ('a\tb\n1\t"photo\nmore"\n', Field("b"), "line 2: a quoted cell seems"),
        ('a\tb\n"1\t2"\tphoto\n', Field("b"), "line 2: a quoted cell seems"),
        ("a,b\r1,photo\r", Field("b"), "CR alone"),
        ('{"a": "x"}\n{"a": \n', Field("a"), "line 2: expected JSON Lines"),
        ('{"a": "x"} {"a": "y"}\n', Field("a"), "line 1: expected JSON Lines"),
        ('{"a": "x"}\n', Field("b"), "no record of the input has text in that field"),
    ],
)
def test_refusals(text, field, message):
    with pytest.raises(ParanormError, match=message):
        filtered(text, field)


CELLS = st.lists(st.sampled_from(["photo", "yes", " ", ",", ";", '"', "\n", "\r\n", "\t", "é", "\\", "😀"])).map(
    "".join
)


@given(
    st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.integers(1, 4),
)
def test_agrees_with_the_csv_module(rows, delimiter, quoting, lines_in_block):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, quoting=quoting).writerows([["a", "photo", "c"], *rows])
    output = filtered(stream.getvalue(), Field("photo"), "table.csv", lines_in_block)
    expected = [["a", "photo", "c"], *([a, NORMALIZER(b), c] for a, b, c in rows)]
    assert list(csv.reader(io.StringIO(output, newline=""), delimiter=delimiter)) == expected


@given(st.dictionaries(st.text(max_size=2), CELLS | st.floats() | st.lists(CELLS), max_size=3), CELLS, st.booleans())
def test_agrees_with_the_json_module(others, text, ensure_ascii):
    before, after = ({**others, "text": value, "z": others} for value in (text, NORMALIZER(text)))
    line, expected = (json.dumps(record, ensure_ascii=ensure_ascii) + "\n" for record in (before, after))
    assert filtered(line, Field("text")) == expected


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*'{}[]":,;\t\n\r\\ a1\ufeff', '"a"', '{"a":', "photo"])).map("".join),
    st.builds(
        Field, st.sampled_from(["a", "1", "2"]), st.sampled_from([None, "csv", "tsv", "jsonl"]), header=st.booleans()
    ),
)
def test_any_input_is_refused_or_kept(text, field):
    try:
        output = filtered(text, field, lines_in_block=2)
    except ParanormError:
        return
    assert output.replace("picture", "photo") == text


def test_records_span_blocks_and_jobs(run):
    Path("list.txt").write_text("photo => picture\n")
    lengths = [*random.Random(0).choices([0, 1, 3, 50], k=1000), 40_000, 1]
    template = "photo,text\r\n" + "".join(
        'photo,"@' + '\nphoto,""@""'.replace("photo", "@") * n + '"\r\n' for n in lengths
    )
    assert len(template) > BLOCK_BYTES
    Path("big.csv").write_text(template.replace("@", "photo"), newline="")
    for jobs in (1, 3):
        done = run("paranorm-filter", "big.csv", "--rules", "list.txt", "--field", "text", "--jobs", jobs)
        assert done.stdout == template.replace("@", "picture").encode()


def test_each_file_has_its_own_header(run):
    Path("list.txt").write_text("photo => picture\n")
    Path("a.csv").write_text("text,x\nphoto,photo")
    Path("b.tsv").write_text("x\ttext\nphoto\tphoto\n")
    done = run("paranorm-filter", "a.csv", "b.tsv", "--rules", "list.txt", "--field", "text")
    assert done.stdout == b"text,x\npicture,photo\nx\ttext\nphoto\tpicture\n"
