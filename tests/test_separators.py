import pytest

from paranorm.lists import comma_list
from paranorm.separators import MAX_ROWS_ABOVE_HEADER, find_header, guess_separator, places


@pytest.mark.parametrize(
    ("lines", "options", "separator"),
    [
        (["Yes, sir.;Oui, monsieur.", "No.;Non."], {}, ";"),
        (['"a;b",c', '"d;e",f'], {}, ","),
        (["a,b\tc", "d,e\tf"], {}, "\t"),
        (["Yes, sir.", "No, madam."], {"certain": True}, None),
        (["a;b,text", "c;d,e"], {"names": ["Text"]}, ","),
        (["a,b", '"' + "c" * 10**6, "d" * 10**6, "e" * 10**6], {}, ","),
        ([], {}, None),
    ],
)
def test_guessing(lines, options, separator):
    assert guess_separator(lines, **options) == separator


def test_a_header_is_near_the_top():
    rows = [["A title"], [""]] * MAX_ROWS_ABOVE_HEADER + [["id", " Source Text"]]
    assert find_header(rows, ["source_text", "ID"]) == len(rows) - 1
    assert find_header([["One more"], *rows], ["id"]) is None


def test_an_exact_name_outranks_a_loose_one():
    assert (places(["Text", "text"], "text"), places(["Text", "text"], "TEXT")) == ([1], [0, 1])


def test_comma_lists():
    assert [comma_list(value) for value in (" en, ja,", None, ["a,b", 2])] == [["en", "ja"], [], ["a,b", "2"]]
