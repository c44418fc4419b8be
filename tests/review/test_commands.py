from pathlib import Path

import pytest

import paranorm
from paranorm.filter.compiled import format_compiled
from paranorm.store.database import writing

pytestmark = pytest.mark.slow

TEXT = "Could you take a photo of my baggage? Get a cab to the settee."


@pytest.fixture
def say(run):
    def command(*arguments, **options):
        done = run("paranorm", *arguments, **options)
        return (done.stdout + done.stderr).decode()

    return command


def normalized():
    return paranorm.Normalizer(paranorm.read_rules(lang="en"))(TEXT)


def test_decisions_take_effect_survive_mining_travel_and_are_undone(mined, say, run):
    Path("mined.json").write_text(format_compiled(paranorm.read_rules()))
    before = normalized()
    assert before == "Can you take a picture of my luggage? Get a taxi to the settee."
    [cab] = [rule for rule in paranorm.read_rules().rules if (rule.minor, rule.right_context) == ("cab", "to")]
    assert "[photo => picture] of" in say("block", "photo => picture")
    say("prefer", "could")
    say("add", "settee", "sofa")
    say("block", cab.rule_id)
    after = "Could you take a photo of my luggage? Get a cab to the sofa."
    assert normalized() == after
    with writing():
        assert run("paranorm-filter", input=TEXT.encode()).stdout.decode() == after
    assert "settee => settee, sofa" in say("export", "--format", "solr", "-o", "-")

    paranorm.mine("en", method="paper", tag=False)
    assert normalized() == after
    assert say("decisions").splitlines()[:2] == ["1\ten\tblock photo => picture", "2\ten\tprefer could"]

    say("decisions", "--export", "decisions.txt")
    assert paranorm.Normalizer("mined.json", decisions="decisions.txt")(TEXT) == after
    assert "Undid decision 4" in say("undo")
    say("undo", 1, 2, 3)
    assert normalized() == before
    for _ in range(2):
        say("decisions", "--import", "decisions.txt")
    assert normalized() == after
    assert len(say("decisions").splitlines()) == 4


def test_add_works_before_anything_is_loaded(root, say):
    assert "--lang" in say("add", "settee", "sofa", status=1)
    assert "no database" in say("block", "settee", "--lang", "en", status=1)
    assert not Path("paranorm.duckdb").exists()
    say("add", "settee, couch => sofa", "--lang", "EN")
    assert normalized() == TEXT.replace("settee", "sofa")
    paranorm.load(root / "db/sample.en-ja.tsv")
    paranorm.mine("en", method="paper", tag=False)
    assert normalized().endswith("a taxi to the sofa.")


def test_says_when_nothing_changes(mined, say):
    assert "changes nothing" in say("prefer", "picture")
    assert "changes nothing" in say("block", "zebra")
    assert "changes nothing" not in say("prefer", "photo", "--over", "picture")


def test_bad_requests_record_nothing(mined, say):
    Path("bad.txt").write_text("block photo\nallow cab\n")
    assert "bad.txt, line 2" in say("decisions", "--import", "bad.txt", status=1)
    assert "no decision to undo" in say("undo", status=1)
    say("block", "'; DROP TABLE rules; --")
    assert "no decision 7" in say("undo", 1, 7, status=1)
    assert "also an input" in say("decisions", "--export", "paranorm.duckdb", status=1)
    assert say("decisions") == "1\ten\tblock \\'\\; DROP TABLE rules\\; --\n"


def test_explain_shows_sentences_that_share_a_translation(mined, root, say):
    lines = say("explain", "Take a photo of me.").splitlines()
    assert lines[:4] == ["Take a photo of me.", "=> Take a picture of me.", "", '1. "photo" => "picture" at 7-12']
    assert "a [photo => picture] of" in lines[4]
    assert "support 4 groups" in lines[5]
    minor, major, translation = lines[6][5:], lines[7][5:], lines[8].partition("ja: ")[2]
    assert "photo" in minor and "picture" in major
    assert {f"{minor}\t{translation}", f"{major}\t{translation}"} <= {
        *(root / "db/sample.en-ja.tsv").read_text("utf-8").splitlines()
    }
    assert say("explain", "Nothing", "here") == "Nothing here\nNo rule applies.\n"


def test_explain_with_a_rule_file_has_figures_alone(mined, say):
    Path("mined.json").write_text(format_compiled(paranorm.read_rules()))
    shown = say("explain", "Take a photo of me.", "--rules", "mined.json")
    assert "support 4 groups" in shown
    assert "ja: " not in shown
    assert "no corpus sentences" in shown
