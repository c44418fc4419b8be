"""Whatever the markup around and within a phrase, a rewrite changes the prose alone."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from paranorm import Normalizer, ParanormError, Rule, RuleSet, revise_text
from tests.formats import references

WORDINGS = {"aa": "xx", "aa bb": "yy", "bb cc": "xx yy zz", "cc aa": "aa", "bb aa": "1. xx", "cc cc": "x&y <z*"}
NORMALIZER = Normalizer(RuleSet([Rule(str(at), *pair) for at, pair in enumerate(WORDINGS.items())], "en"))
WORDS = st.sampled_from(["aa", "bb", "cc", "aa", "bb", "cc", "é,"])


def texts(wrappers, gaps):
    def spell(parts):
        return "".join(wrapper % " ".join(words) + gap for wrapper, words, gap in parts)

    part = st.tuples(
        st.sampled_from(["%s"] * 4 + wrappers), st.lists(WORDS, min_size=1, max_size=2), st.sampled_from(gaps)
    )
    return st.lists(part, min_size=1, max_size=8).map(spell)


def assert_same_tree(format, reference, text):
    revised = revise_text(text, NORMALIZER, format=format).text
    assert revised.count("\n") == text.count("\n")
    assert reference(revised.encode())[0] == reference(text.encode())[0]


@settings(max_examples=300)
@given(
    texts(
        ["*%s*", "**%s**", "`%s`", "[%s](aa)", "![%s](aa)", "<b>%s</b>", "\\*%s", "~~%s~~"],
        [" ", " ", "\n", "\n", "\r\n", "\n\n", "\n> ", "\n- ", "\n  ", "  \n", "\n# ", "\n\n    ", "\n===\n", ". "],
    )
)
def test_markdown(text):
    assert_same_tree("markdown", references.markdown, text)


@settings(max_examples=100)
@given(
    texts(
        ["*%s*", "**%s**", "``%s``", ":sub:`%s`", "`%s <aa>`__"],
        [
            " ",
            " ",
            "\n",
            "\n",
            "\n\n",
            "\n\n* ",
            "\n  ",
            "::\n\n  ",
            "\n::\n\n  ",
            "\n\n.. note:: ",
            "\n\n.. ",
            "\n\n| ",
            ". ",
        ],
    )
)
def test_restructured_text(text):
    assert_same_tree("rst", references.rst, text + "\n")


@given(
    texts(["<b>%s</b>", "<code>%s</code>", '<a title="aa">%s</a>'], [" ", "\n  ", "<p>", "<br>", "&amp;", "<h2>a</h2>"])
)
def test_html(text):
    assert_same_tree("html", references.html, f"<body>{text}")


@given(texts(["%s"], [" ", '"\n" ', ' "\n"', "\\n", '\\" ']))
def test_a_catalog_entry_reads_as_its_rewritten_text(strings):
    def value(field):
        return re.sub(r'"\n"', "", field).replace("\\n", "\n").replace('\\"', '"')

    head = 'msgid ""\nmsgstr "Language: en"\n\nmsgid "id"\nmsgstr "'
    revised = revise_text(f'{head}{strings}"', NORMALIZER, format="po").text
    assert value(revised[len(head) : -1]) == NORMALIZER(value(strings), whole=True)


@settings(max_examples=500)
@given(
    st.sampled_from(["markdown", "rst", "html", "srt", "vtt", "json", "po", "text"]),
    st.lists(
        st.sampled_from(
            [
                *"\n\r\t \\<>&*_`[]{}|#\"':-\0é\udcff\ufffc\ufeff",
                *("aa", " aa ", "bb ", "<!--", "<![", "&#0;", "&#x110000;", ".. note::", "0 --> 1\n", "<pre>", "\n\n"),
                *('msgid "a" msgstr "', '["', '"]', "{a, select, b {", "paranorm: ignore", "-->"),
            ]
        )
    ).map("".join),
)
def test_any_text_is_refused_or_keeps_its_lines(format, text):
    try:
        revised = revise_text(text, NORMALIZER, format=format).text
    except ParanormError:
        return
    assert revised.count("\n") == text.count("\n")
