import math
import re

import pytest

import paranorm
from paranorm.review.why_not import why_not

pytestmark = pytest.mark.slow

SUBJECTS = ("Ann", "Bob", "Cyd", "Dee", "Eve", "Fay")


def rows(word, meaning, subjects=SUBJECTS):
    return [
        f"{who} {verb} the {word} today.\tx{who} x{verb} {meaning}\n" for who in subjects for verb in ("sold", "lost")
    ]


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("why")
    lines = rows("couch", "canape", SUBJECTS[:4]) + rows("settee", "canape", SUBJECTS[:3]) + rows("sofa", "canape")
    lines += rows("three", "nombre") + rows("seven", "nombre") + rows("rug", "tapis")[:1] + rows("carpet", "tapis")
    lines += rows("bench", "table", SUBJECTS[:2]) + rows("desk", "table") + rows("desk", "table", ["Gil", "Hal", "Ida"])
    lines += rows("bench", "banc", ["Gil", "Hal", "Ida", "Jo"])
    lines += [
        line for noun in ("horse", "piano", "ticket", "window", "apple", "river") for line in rows(noun, noun[::-1])
    ]
    (folder / "rows.en-fr.tsv").write_text("".join(lines))
    paranorm.load(folder / "rows.en-fr.tsv", db=folder / "why.duckdb", check=False)
    return folder / "why.duckdb"


def test_each_step_of_the_adaptive_method_is_named(loaded, run):
    paranorm.mine("en", db=loaded)
    for one, other, last_step in [
        ("horse", "piano", "Stopped at candidates"),
        ("rug", "carpet", "Stopped at the frequency filter: --min-support asks for 2"),
        ("seven", "three", "Stopped at screening, by a veto: changes a closed class"),
        ("desk", "bench", "Stopped at scoring: its best context, the [bench] today, has confidence 0."),
        ("Sofa", "couch", "Not stopped: it has 1 rule,"),
    ]:
        assert last_step in "\n".join(why_not(one, other, db=loaded))
    paranorm.mine("en", db=loaded, thresholds=paranorm.Thresholds(min_confidence=0.5))
    assert "settee has the standard sofa" in why_not("couch", "settee", db=loaded)[-1]
    run("paranorm", "block", "settee", "sofa", "--db", loaded)
    lines = run("paranorm", "explain", "--why-not", "settee", "sofa", "--db", loaded).stdout.decode().splitlines()
    assert lines[0].startswith("Candidates: 6 groups, 6 independent sentence pairs, 1 corpus")
    assert lines[-1].startswith("Stopped by a decision")


def test_the_paper_method_has_its_own_steps(loaded):
    assert "expression pairs" in str(paranorm.mine("en", db=loaded, method="paper"))
    assert why_not("rug", "carpet", db=loaded)[-1] == "Stopped at the frequency filter: --min-groups asks for 3."
    assert why_not("three", "seven", db=loaded)[-1].startswith("Not stopped")


def test_explain_shows_terms_that_add_up_to_the_confidence(loaded, run):
    paranorm.mine("en", db=loaded)
    text = run("paranorm", "explain", "Tom sold the couch today.", "--db", loaded).stdout.decode()
    terms = [float(term) for term in re.findall(r"^ +([-+]\d\.\d\d)  (?:pair|left|right|both)", text, re.M)]
    confidence = float(re.search(r"confidence (\S+);", text)[1])
    assert len(terms) > 10
    assert 1 / (1 + math.exp(-sum(terms))) == pytest.approx(confidence, abs=0.02)


def test_no_rules_come_with_a_reason_and_a_remedy(loaded, run):
    summary = paranorm.mine("en", db=loaded, thresholds=paranorm.Thresholds(min_confidence=1))
    [reason] = summary.reasons_for_few_rules()
    assert "paranorm variants" in reason
    stats = run("paranorm", "stats", "--db", loaded)
    assert b"confident in some context" in stats.stdout
    assert b"expression pairs" not in stats.stdout
    assert reason.encode() in stats.stderr


@pytest.mark.parametrize("arguments", [["couch"], ["couch", "couch"], ["couch", "sofa", "--rules", "en"]])
def test_a_wrong_call_is_refused(loaded, run, arguments):
    assert b"--why-not" in run("paranorm", "explain", "--why-not", *arguments, "--db", loaded, status=1).stderr
