import json
import pickle
from pathlib import Path

import pytest

import paranorm
from paranorm.check.revising import check_file
from paranorm.filter.compiled import format_compiled, parse_compiled
from paranorm.filter.decisions.file import parse_decisions
from paranorm.filter.rules import Rule, RuleSet
from paranorm.store.database import writing

pytestmark = pytest.mark.slow

TEXT = "The cab driver left the cab at the settee.\n"
REASON = "the rule is report-only"


def build_normalizer(decisions):
    return paranorm.Normalizer(RuleSet([Rule("r1", "cab", "taxi")], "en"), decisions=parse_decisions(decisions, "test"))


@pytest.mark.parametrize(
    ("decisions", "expected_text", "expected_reports"),
    [
        ("report settee => sofa", TEXT.replace("cab", "taxi"), ["sofa"]),
        ("report cab => car", TEXT, ["car", "car"]),
        ("report cab", TEXT, ["taxi", "taxi"]),
        ("report r1", TEXT, ["taxi", "taxi"]),
        ("report cab driver", TEXT.replace("cab at", "taxi at"), ["taxi"]),
        ("report cab\nblock cab", TEXT, []),
        ("report cab => car\nadd cab => van", TEXT.replace("cab", "van"), []),
        ("report cab\nadd cab driver => chauffeur", TEXT.replace("cab driver", "chauffeur"), ["taxi"]),
    ],
)
def test_report_only_rules_give_findings_without_rewriting(write, decisions, expected_text, expected_reports):
    write({"text.md": TEXT})
    normalizer = pickle.loads(pickle.dumps(build_normalizer(decisions)))
    assert normalizer(TEXT) == expected_text
    assert [each.standard for each in check_file("text.md", normalizer) if each.kept == REASON] == expected_reports


@pytest.mark.parametrize("options", [["--decisions", "decisions.txt"], []], ids=["file", "database"])
def test_commands_report_but_do_not_rewrite(run, write, options):
    write({"text.md": TEXT, "decisions.txt": "[en]\nreport settee => sofa\n"})
    if not options:
        assert b"report-only rules" in run("paranorm", "decisions", "--import", "decisions.txt").stderr
    assert run("paranorm-filter", *options, input=TEXT.encode()).stdout.decode() == TEXT
    assert b"settee" in run("paranorm-filter", *options, "--key", input=TEXT.encode()).stdout
    run("paranorm-filter", *options, "--in-place", "text.md")
    assert Path("text.md").read_text() == TEXT
    output = run("paranorm-filter", *options, "--check", "--strict", "--output-format=json", "text.md", status=1).stdout
    assert json.dumps(REASON).encode() in output


def test_snapshots_and_exports_of_a_database(mined, run, write):
    write({"text.md": TEXT, "decisions.txt": "[en]\nadd settee => sofa\nreport settee => sofa\n"})
    run("paranorm", "decisions", "--import", "decisions.txt")
    assert b"settee" not in run("paranorm", "export", "--format", "solr", "-o", "-").stdout
    with writing():
        assert REASON.encode() in run("paranorm-filter", "--check", "text.md").stdout
    run("paranorm", "undo", 1, 2)
    with writing():
        assert REASON.encode() not in run("paranorm-filter", "--check", "text.md").stdout


def test_compiled_file_keeps_report_rules_in_format_version_2():
    text = format_compiled(build_normalizer("report settee => sofa").rule_set)
    assert json.loads(text)["version"] == 2
    assert [rule.minor for rule in parse_compiled(text, "test").report_rules] == ["settee"]


def test_preference_is_reported_where_the_corpus_does_not_support_it(run, write):
    write({"d.txt": "prefer sick => ill\n", "a.md": "He was sick yesterday.\n\nI am sick of you.\n"})
    findings = paranorm.check_project("a.md", rules="en", decisions="d.txt", fix=True).findings
    assert Path("a.md").read_text() == "He was ill yesterday.\n\nI am sick of you.\n"
    assert [(each.line, each.severity) for each in findings] == [(1, "error"), (3, "warning")]
