import json
import pickle

import pytest

from paranorm import ParanormError, Rule, RuleSet
from paranorm.counts import counted
from paranorm.filter.compiled import format_compiled, parse_compiled
from paranorm.filter.rules import Variant

RULE = Rule("1", "photo", 'a,\\n"variants": {"columns"', avoid_left=[], avoid_right=[], pivots=[])
FULL = RuleSet([RULE], "en", "Credit", "version:1", [RULE._replace(major="b")], [Variant(1, "log in", 3, True)])


@pytest.mark.parametrize(
    "lay_out",
    [str, str.rstrip, lambda text: json.dumps(json.loads(text), indent=1), lambda text: json.dumps(json.loads(text))],
)
def test_every_section_is_read_back_in_any_layout(lay_out):
    read = parse_compiled(lay_out(format_compiled(FULL)), "file")
    assert format_compiled(pickle.loads(pickle.dumps(read))) == format_compiled(FULL)
    assert (read.signature, read.key_rules[0].major, read.variants[0].wording) == ("version:1", "b", "log in")


def test_a_section_is_parsed_only_when_it_is_read():
    read = parse_compiled(format_compiled(FULL).replace('"log in"', "log in"), "file")
    assert read.rules == [RULE]
    with pytest.raises(ParanormError, match="file is a damaged rule file"):
        list(read.variants)


def test_a_column_that_a_file_lacks_reads_as_if_its_default_had_been_written():
    text = json.dumps(json.loads(format_compiled(FULL)) | {"columns": Rule._fields[:3], "rules": [RULE[:3]]})
    assert parse_compiled(text, "file").rules == [RULE]


def test_a_file_that_ends_early_is_refused_at_once():
    text = format_compiled(FULL)
    for length in range(1, len(text) - 1):
        with pytest.raises(ParanormError):
            parse_compiled(text[:length], "file")


def test_counts_agree_with_their_nouns():
    counts = counted(1, "pair"), counted(1200, "key"), counted(0, "family"), counted(2, "corpus", "corpora")
    assert counts == ("1 pair", "1,200 keys", "0 families", "2 corpora")
