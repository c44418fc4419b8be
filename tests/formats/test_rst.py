"""The reStructuredText reader, with docutils as the reference."""

import random
import re

import docutils.core
import pytest
from docutils import nodes

from paranorm import Normalizer, ParanormError, Rule, RuleSet, revise_text
from paranorm.formats.model import Hints
from paranorm.formats.prose import Prose
from paranorm.formats.rst import RST, get_inline_signature
from paranorm.formats.rst_inline import UNCLOSED, scan_inline
from tests.formats import references

DOCUTILS_SETTINGS = {"report_level": 5, "halt_level": 5, "syntax_highlight": "none", "doctitle_xform": False}
NUMBERED_WORD = re.compile(r"w\d+x")


def revise_rst(text, standard="directory"):
    return revise_text(text, Normalizer(RuleSet([Rule("0", "folder", standard)], "en")), format="rst")


def read_prose(text):
    return [item for item in RST.read(text, Hints()) if isinstance(item, Prose)]


def parse_with_docutils(text):
    return docutils.core.publish_doctree(text, settings_overrides=DOCUTILS_SETTINGS)


def build_nested_list(depth):
    return "".join(f"{'  ' * level}* folder\n\n" for level in range(depth))


@pytest.mark.parametrize(
    "prefix",
    [
        "Note : a colon",
        "a : b\n   definition",
        "*a `b |c [d ``e",
        "===== =====\nan unclosed table",
        "===== =====\nan unclosed table\n\nTitle\n=====",
        "+-----+\n| an unclosed table",
        "=====\nan overline only",
        ".. _target: https://example.org",
        "..",
    ],
)
def test_text_after_unusual_markup_is_rewritten(prefix):
    assert revise_rst(f"{prefix}\n\nThe folder.\n").text == f"{prefix}\n\nThe directory.\n"


@pytest.mark.parametrize(
    "template",
    [
        "a @ : type\n   the @\n",
        "``a : folder`` @\n   the @\n",
        "*\tthe @::\n\n\t\tfolder\n\n\tthe @\n",
        "the @::\n\n> folder\n> folder\n\nthe @\n",
        "the @\\::\n\n   the @\n",
        "..\n\n   the @\n\n   -- `a\n      folder`_ @\n",
        "__ folder\n\n.. _a: folder\n\n   the @\n",
        ".. epigraph:: the @\n",
        ".. note:: the @\n   :class: folder\n\n   the @\n",
        "--folder=folder\n   the @\n\n-f folder, --all  the @\n",
        "「``folder``」、@ :py:func:`folder` `folder`:sub: _`folder`\n",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_prose_is_rewritten(template, line_end):
    template = template.replace("\n", line_end)
    revised, findings = revise_rst(template.replace("@", "folder"))
    assert revised == template.replace("@", "directory")
    assert len(findings) == template.count("@")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("term : folder\n   definition\n", "classifier"),
        ("Run::\n   ls folder\n", "malformed"),
        ("Run::\n\nls folder\n", "malformed"),
        ("two ``folder``s\n", "malformed"),
        ("*see ``folder`` here*\n", "malformed"),
        (".. admonition:: A folder\n\n   text\n", "heading"),
        (".. glossary::\n\n   folder\n   other\n      text\n", "glossary"),
        (".. |name| replace:: a folder\n", "substitution"),
        (".. csv-table::\n\n   a, folder\n", "aligned"),
        (".. table::\n\n   == ======\n   a  folder\n   == ======\n", "aligned"),
        ("+---+---+\n| a misaligned folder |\n+---+---+\n", "aligned"),
        (f"+{'-' * 3000}+\n| folder |\n", "aligned"),
    ],
    ids=lambda value: value[:30],
)
def test_report_only_text(text, reason):
    revised, [finding] = revise_rst(text)
    assert revised == text
    assert reason in finding.kept


@pytest.mark.parametrize(
    "table",
    [
        "+------+-----+\n| 表示 | log |\n| b    | in  |\n+------+-----+\n",
        "==== ===\n表示 log\n     in\nb    c\n==== ===\n",
    ],
)
def test_a_wrapped_cell_is_one_text(table):
    assert "log in" in [prose.text for prose in read_prose(table)]


def test_nesting_limit():
    assert len(revise_rst(build_nested_list(50)).findings) == 50
    with pytest.raises(ParanormError, match=r"line 101: .* limit of 50 levels"):
        revise_rst(build_nested_list(130))


@pytest.mark.parametrize(
    ("before", "after", "is_equal"),
    [
        ("a *folder* ``b``", "a *(foo)* ``b``", True),
        ("a *folder*", "a *foo\\**", True),
        ("(*folder*)", "(*)foo*)", False),
        ("folder*a*", "foo-*a*", False),
        ("``a``folder", "``a``-foo", False),
    ],
)
def test_inline_signature(before, after, is_equal):
    assert (get_inline_signature(before) == get_inline_signature(after)) == is_equal


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("a folder*b* c\n", "foo-"),
        ("a (*folder*) c\n", ")foo"),
        ("folder here\n", "(a) foo"),
        ("a folder\n\n   quote\n", "foo::"),
        ("folder\n::\n\n   code\n", "fo"),
        ("folder\n   definition\n", "a : b"),
    ],
)
def test_a_replacement_that_changes_markup_is_not_written(text, standard):
    assert revise_rst(text, standard).text == text


def test_inline_constructs_match_docutils():
    generator = random.Random(0)
    tokens = [*"**``||_\\ ()'\"-:.«»（）、", "**", "``", "a", "a", "b", " ", " ", ":sub:", "[1]_"]
    tags = {"*": "emphasis", "**": "strong", "``": "literal"}
    texts = ["x " + "".join(generator.choices(tokens, k=12)) + " x" for _ in range(1000)]
    paragraphs = [node for node in parse_with_docutils("\n\n".join(texts)) if isinstance(node, nodes.paragraph)]
    for text, paragraph in zip(texts, paragraphs, strict=True):
        expected = [node.tagname for node in paragraph.children if node.tagname in tags.values()]
        constructs = list(scan_inline(text))
        assert [tags[kind] for _, _, kind in constructs if kind in tags] == expected, text
        unclosed_count = sum(kind == UNCLOSED for _, _, kind in constructs)
        assert unclosed_count <= len(list(paragraph.findall(nodes.problematic))), text


def generate_document(generator):
    """Return random lines, in which each word matches NUMBERED_WORD and is unique."""
    markers = ["", "", "", "", "* ", "- ", "#. ", "| ", ".. ", ".. note:: ", ".. [#] ", "-a  ", ">>> ", "-- "]
    texts = ["@", "@ @", "@ : @", "*@* @", "``@`` @", "@ ``@", "@ @::", "@ `@`", "::"]
    lines = [
        generator.choice(["", "", "", "  ", "   ", "     "])
        + generator.choice(markers)
        + generator.choice(texts)
        + generator.choice(["\n", "\n\n"])
        for _ in range(8)
    ]
    numbers = iter(range(100))
    return re.sub("@", lambda _: f"w{next(numbers)}x", "Start.\n\n" + "".join(lines))


def find_words(text_nodes):
    return {word for node in text_nodes for word in NUMBERED_WORD.findall(node.astext())}


@pytest.mark.parametrize("seed", range(3))
def test_random_documents_match_docutils(seed):
    generator = random.Random(seed)
    for _ in range(40):
        text = generate_document(generator)
        document = parse_with_docutils(text)
        for message in list(document.findall(nodes.system_message)):
            message.parent.remove(message)
        prose_nodes = (nodes.paragraph, nodes.emphasis, nodes.term, nodes.line, nodes.attribution)
        prose_words = find_words(node for node in document.findall(nodes.Text) if isinstance(node.parent, prose_nodes))
        code_nodes = (nodes.FixedTextElement, nodes.literal)
        code_words = find_words(document.findall(lambda node, kinds=code_nodes: isinstance(node, kinds)))
        words = {word for prose in read_prose(text) for word in NUMBERED_WORD.findall(prose.text)}
        assert prose_words <= words, text
        assert not code_words & words, text

        standards = ["(foo)", "foo-", "a*", "A. b", "b::", "x : y", "`", "z"]
        rules = [Rule(word, word, generator.choice(standards)) for word in sorted(words)]
        revised = revise_text(text, Normalizer(RuleSet(rules, "en")), format="rst").text
        assert references.rst(revised.encode())[0] == references.rst(text.encode())[0], text
