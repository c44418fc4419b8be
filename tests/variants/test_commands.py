import json
from pathlib import Path

import duckdb
import pytest

import paranorm
from paranorm.filter.decisions.applying import apply_decisions
from paranorm.filter.decisions.file import parse_decisions
from paranorm.filter.decisions.synonyms import Synonym, decide_synonyms
from paranorm.review.decisions import record

pytestmark = [pytest.mark.usefixtures("catalog"), pytest.mark.slow]


def query(sql):
    with duckdb.connect("paranorm.duckdb", read_only=True) as connection:
        return connection.execute(sql).fetchall()


def listed(run, *arguments):
    return json.loads(run("paranorm", "variants", "--format", "json", *arguments).stdout)


def test_families_have_no_inflections_opposites_or_numerals():
    families = query("SELECT list(wording ORDER BY NOT is_standard) FROM variants GROUP BY family ORDER BY ALL")
    assert [family for (family,) in families] == [
        ["cannot", "unable to"],
        ["color", "colour"],
        ["delete", "remove"],
        ["email", "e-mail"],
        ["image", "picture"],
    ]
    assert query("SELECT uses, forms FROM variants WHERE wording = 'remove'") == [(12, ["removed"])]
    assert query("SELECT DISTINCT family FROM variants ORDER BY ALL") == [(1,), (2,), (3,), (4,), (5,)]


def test_the_command_prints_the_relation(run):
    assert [tuple(row.values()) for row in listed(run)] == query("FROM variants ORDER BY family, NOT is_standard")
    table = run("paranorm", "variants", "--wording", "Removed").stdout.decode().splitlines()
    assert [line.split()[1:3] for line in table[2:]] == [["delete", "16"], ["remove", "12"]]


def test_translations_are_shared(run):
    rows = [row for row in listed(run, "--translations", "--wording", "remove") if row["example"] == 1]
    assert [row["wording"] for row in rows] == ["delete", "remove"]
    assert rows[0]["translation"] == rows[1]["translation"]
    assert rows[0]["sentence"].replace("delete", "remove") == rows[1]["sentence"]


def test_files_show_only_what_varies_in_them_with_a_pack_too(run):
    Path("docs").mkdir()
    Path("docs/a.md").write_text("Remove the picture.\n\nIt was removed. Run `delete image`.\n")
    Path("docs/b.txt").write_text("Now delete it.\n")
    run("paranorm", "export", "--format", "compiled", "-o", "pack.json")
    for source in ((), ("--rules", "pack.json")):
        assert [
            (row["wording"], row["uses"], row["is_standard"], row["places"]) for row in listed(run, "docs", *source)
        ] == [
            ("remove", 2, True, ["docs/a.md:1:1", "docs/a.md:3:8"]),
            ("delete", 1, False, ["docs/b.txt:1:5"]),
        ]
    assert listed(run, "docs/b.txt") == []


def test_a_draft_works_with_a_pack_and_a_database_and_is_never_replaced(run):
    text, expected = b"Unable to send a picture by e-mail.\n", b"Cannot send an image by email.\n"
    run("paranorm", "export", "--format", "compiled", "-o", "pack.json")
    run("paranorm", "variants", "--draft", "draft.txt")
    assert "prefer remove => delete  # delete 16, remove 12\n" in Path("draft.txt").read_text()
    assert run("paranorm-filter", "--rules", "pack.json", "--decisions", "draft.txt", input=text).stdout == expected
    run("paranorm", "decisions", "--import", "draft.txt")
    assert run("paranorm-filter", input=text).stdout == expected
    assert b"draft.txt exists" in run("paranorm", "variants", "--draft", "draft.txt", status=1).stderr


def test_prefer_says_what_it_covers_and_leaves(run):
    said = run("paranorm", "prefer", "cannot", "--over", "unable to").stderr.decode()
    assert 'covers 40 of 48 uses of "unable to"' in said
    assert "is unable to start." in said


@pytest.mark.parametrize(
    ("decisions", "text", "expected"),
    [
        ("prefer unable to => cannot", "Unable to open it.", "Cannot open it."),
        ("prefer unable to => cannot", "You were unable to open it.", "You were unable to open it."),
        ("prefer cannot => unable to", "Cannot open it. You cannot open it.", "Unable to open it. You cannot open it."),
        ("prefer delete => remove", "Delete it. It was deleted.", "Remove it. It was removed."),
        ("prefer deleted => removed", "It was deleted.", "It was removed."),
        ("prefer picture", "Open an image.", "Open a picture."),
        ("prefer remove\nprefer delete", "Remove it. Delete it.", "Delete it. Delete it."),
        ("prefer unable to\nprefer cannot", "He is unable to go. Unable to go.", "He is unable to go. Cannot go."),
        ("prefer colour\nblock color", "A color.", "A color."),
    ],
)
def test_a_chosen_standard_is_applied_with_grammar(decisions, text, expected):
    rule_set = apply_decisions(paranorm.read_rules(), parse_decisions(decisions, "file"))
    assert paranorm.Normalizer(rule_set)(text) == expected


@pytest.mark.parametrize(
    ("decisions", "gone", "new"),
    [
        ("block image => picture", {("picture", "image")}, set()),
        ("block Picture", {("picture", "image")}, set()),
        ("prefer picture", set(), set()),
        ("add photo => image", set(), {("photo", "image")}),
        ("add photo => image\nblock photo", set(), set()),
    ],
)
def test_synonyms_obey_decisions(decisions, gone, new):
    mined = set(query("SELECT phrase_a, phrase_b FROM synonyms"))
    assert ("picture", "image") in mined
    record(parse_decisions(decisions, "file"))
    assert set(query("SELECT phrase_a, phrase_b FROM synonyms")) == mined - gone | new


def test_a_rules_id_blocks_its_synonyms_and_no_others():
    pairs = [Synonym("photo", "picture"), Synonym("picture", "image"), Synonym("snapshot", "photo")]
    mined = paranorm.RuleSet([paranorm.Rule("r1", "picture", "photo", "a", method="adaptive")], "en")
    assert decide_synonyms(pairs, mined, parse_decisions("block r1\nblock snapshot => image", "file")) == pairs[1:]


@pytest.mark.parametrize("decision", [("prefer", "remove"), ("add", "delete", "remove")])
def test_nothing_proposes_to_undo_a_chosen_standard(run, decision):
    run("paranorm", *decision)
    run("paranorm", "export", "-o", "en.rules.json")
    Path("notes.txt").write_text("Delete the file.\nDelete the folder.\n")
    for arguments in [(), ("notes.txt", "--rules", "en.rules.json")]:
        draft = run("paranorm", "variants", "--wording", "delete", "--draft", "-", *arguments).stdout.decode()
        assert [str(each) for each in parse_decisions(draft, "draft")] == ["prefer delete => remove"]


@pytest.mark.parametrize("name", ["README", "strings.csv"])
def test_a_named_file_of_no_known_format_is_read_as_text(run, name):
    Path(name).write_text("Delete the file.\nRemove the folder.\n")
    assert [row["places"] for row in listed(run, name, name)] == [[f"{name}:1:1"], [f"{name}:2:1"]]


def test_a_named_binary_file_is_not_passed_over_in_silence(run):
    Path("notes.docx").write_bytes(b"PK\x03\x04\x00\x00")
    assert b"notes.docx is binary" in run("paranorm", "variants", "notes.docx", status=1).stderr
