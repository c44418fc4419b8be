from pathlib import Path

import pytest

import paranorm
from paranorm.authored import find_lost_entry
from paranorm.errors import ParanormError
from paranorm.filter.decisions.file import format_decisions, parse_decisions, read_decisions
from paranorm.filter.decisions.glossary import format_glossary

GLOSSARY = """\
[de]
term folder => Ordner
allow folder => Verzeichnis
forbid folder => Mappe
term podcast => podcast
term -v => \\'+a & <b>\\; "c"\\, d
[pt-BR]
term folder => pasta
"""
FOLDER = "[de]\nterm folder => Ordner\n"
WEBLATE_TBX = """\
<?xml version="1.0"?>
<!DOCTYPE martif PUBLIC "ISO 12200:1999A//DTD MARTIF core (DXFcdV04)//EN" "TBXcdv04.dtd">
<martif type="TBX" xml:lang="en"><text><body>
<termEntry weblate-flags="terminology, forbidden">
  <langSet xml:lang="en"><tig><term>folder</term></tig></langSet>
  <langSet xml:lang="pt_BR"><tig><term>arquivo</term></tig></langSet></termEntry>
<termEntry><descrip>A directory.</descrip>
  <langSet xml:lang="en"><tig><term>folder</term></tig></langSet>
  <langSet xml:lang="pt_BR"><tig><term>pasta</term></tig></langSet></termEntry>
<termEntry weblate-flags="read-only">
  <langSet xml:lang="en"><tig><term>Git</term></tig></langSet>
  <langSet xml:lang="pt_BR"><tig><term/></tig></langSet></termEntry>
<termEntry><descrip type="Translation needed">No</descrip>
  <langSet xml:lang="en"><ntig><termGrp><term>SSH</term></termGrp></ntig></langSet></termEntry>
<termEntry>
  <langSet xml:lang="en"><tig><term>untranslated</term></tig></langSet>
  <langSet xml:lang="pt_BR"><tig><term/></tig></langSet></termEntry>
</body></text></martif>"""
TBX_3 = """\
<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="urn:min" xml:lang="en"><text><body><conceptEntry id="c1">
<langSec xml:lang="de">
  <termSec><term>Verzeichnis</term></termSec>
  <termSec><term>Ordner</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></termSec>
  <termSec><term>Mappe</term><min:administrativeStatus>supersededTerm-admn-sts</min:administrativeStatus></termSec>
</langSec>
<langSec xml:lang="en-US"><termSec><term>folder</term></termSec></langSec>
<langSec xml:lang="fr"><termSec><term>dossier</term></termSec></langSec>
</conceptEntry></body></text></tbx>"""
PAIR_TBX = (
    '<martif xml:lang="en"><termEntry><langSet xml:lang="{}"><tig><term>a</term></tig></langSet>'
    '<langSet xml:lang="{}"><tig><term>b</term></tig></langSet></termEntry></martif>'
)
WEBLATE_CSV = """\
"location","source","target","id","fuzzy","context","translator_comments","developer_comments"
"","'%s file'","'%s Datei'","","False","","",""
"","draft","Entwurf","","True","","",""
"","untranslated","","","False","","",""
"""


def test_several_translations_give_one_decision_each():
    text = format_decisions(parse_decisions("[de]\nforbid folder => Mappe, Akte", "test"))
    assert text == "[de]\nforbid folder => Mappe\nforbid folder => Akte\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("term a => b", "needs the language"),
        ("[de]\nterm a => b, c", "one translation"),
        ("[de]\nallow a", "a source term and its translation"),
        ("[de]\nforbid a =>", "a source term and its translation"),
    ],
)
def test_invalid_decision_is_an_error(text, message):
    with pytest.raises(ParanormError, match=message):
        parse_decisions(text, "test")


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.tbx",
            WEBLATE_TBX,
            "[pt-BR]\nforbid folder => arquivo\nterm folder => pasta\nterm Git => Git\nterm SSH => SSH\n",
        ),
        (
            "a.tbx",
            TBX_3.encode("utf-16"),
            "[de]\nallow folder => Verzeichnis\nterm folder => Ordner\nforbid folder => Mappe\n"
            "[fr]\nterm folder => dossier\n",
        ),
        ("en.tbx", PAIR_TBX.format("de", "en"), "[en]\nterm a => b\n"),
        ("fr.tbx", PAIR_TBX.format("en", "xx"), "[fr]\nterm a => b\n"),
        ("a.tbx", PAIR_TBX.format("en", "sr@latin"), "[sr-Latn]\nterm a => b\n"),
        ("app-glossary-de.csv", WEBLATE_CSV, "[de]\nterm %s file => %s Datei\n"),
        ("a.csv", "\ufeffTerms, 2026;;\r\n;;\r\nEnglish;Deutsch;Note\r\nfolder;Ordner;a, b\r\n", FOLDER),
        ("a.tsv", "en\tde\nfolder\tOrdner\n".encode("utf-16"), FOLDER),
        ("a.CSV", "sep=|\rID|en|de\r1|folder|Ordner\r".encode("utf-16-le"), FOLDER),
        ("a.csv", "id,en,de,fr\n1,folder,Ordner,\n", FOLDER),
        ("a.csv", "Target (German),Source (English)\nOrdner,folder\n", FOLDER),
        ("a.csv", "Term,Translation,Language\nfolder,Ordner,German\n", FOLDER),
        ("a.csv", "en,de,Forbidden\nfolder,Ordner,Mappe\n", f"{FOLDER}forbid folder => Mappe\n"),
        ("a.csv", "en,de,Do not translate\nGit,,yes\n", "[de]\nterm Git => Git\n"),
        ("a.csv", "en,id,no\na,b,c\n", "[id]\nterm a => b\n[no]\nterm a => c\n"),
        ("en-de.csv", "source,target\nfolder,Ordner\n", FOLDER),
        ("de/terms.csv", "source,target\nfolder,Ordner\n", FOLDER),
        ("terms_pt_BR (1).csv", "source,target\na,b\n", "[pt-BR]\nterm a => b\n"),
    ],
)
def test_glossary_layouts(write, name, content, expected):
    write({name: content})
    assert format_decisions(read_decisions(name)) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "folder,Ordner\n", "expected a header row"),
        ("a.csv", "source,target\na,b\n", "identifies the target language"),
        ("de-fr.csv", "source,target\na,b\n", "identifies the target language"),
        ("a.csv", "de,en,fr\na,b,c\n", "source language is ambiguous"),
        ("a.csv", "en,English,de\na,b,c\n", "two columns are in en"),
        ("a.csv", "en,de\na,b,c\n", "line 2: expected 2 cells"),
        ("a.csv", 'en,de\na,"b\n', "invalid quoting"),
        ("a.csv", "en,de\n,b\n", "no source term"),
        ("a.csv", "en,de,status\na,b,never\n", "unknown status 'never'"),
        ("a.csv", "en,de\nsize,Größe\n".encode("cp1252"), "neither UTF-8 nor UTF-16"),
        ("a.csv", b"PK\x03\x04", "workbook"),
        ("a.tbx", "<martif>", "cannot be parsed"),
        ("a.tbx", "<tmx/>", "found tmx"),
        ("a.tbx", PAIR_TBX.format("en", "en"), "all terms are in en"),
    ],
)
def test_ambiguous_or_invalid_glossary_is_an_error(write, name, content, message):
    write({name: content})
    with pytest.raises(ParanormError, match=message):
        read_decisions(name)


@pytest.mark.parametrize("suffix", [".tbx", ".csv", ".tsv"])
def test_round_trip(write, suffix):
    decisions = parse_decisions(GLOSSARY, "test")
    write({f"terms{suffix}": format_glossary(decisions, suffix, "en")})
    assert read_decisions(f"terms{suffix}") == decisions


def test_export_guards_formulas_and_keeps_the_later_term():
    text = format_glossary(parse_decisions("[de]\nterm @a => b\nterm @a => +c", "test"), ".csv", "en")
    assert text.splitlines()[1:] == ["'@a,'+c,en,de,preferred"]


def test_translate_toolkit_reads_exports():
    tbx = pytest.importorskip("translate.storage.tbx")
    csvl10n = pytest.importorskip("translate.storage.csvl10n")
    decisions = parse_decisions(GLOSSARY, "test")
    units = tbx.tbxfile.parsestring(format_glossary(decisions, ".tbx", "en").encode()).units
    assert [(unit.source, unit.target) for unit in units] == [decision[1:3] for decision in decisions]
    assert [unit.target for unit in units if unit.get_target_terms()[0].deprecated] == ["Mappe"]
    units = csvl10n.csvfile.parsestring(format_glossary(decisions, ".csv", "en").encode()).units
    assert [(unit.source, unit.target) for unit in units[:4]] == [decision[1:3] for decision in decisions[:4]]


@pytest.mark.slow
def test_database_stores_a_glossary_without_changing_rules(mined, run, write):
    write({"glossary.txt": GLOSSARY + "[en]\nforbid photo => picture\n", "terms.csv": "source,target\nfile,Datei\n"})
    rule_set = paranorm.read_rules()
    run("paranorm", "decisions", "--import", "glossary.txt")
    assert paranorm.read_rules() == rule_set
    run("paranorm", "undo")
    assert run("paranorm", "decisions", "--export", "-").stdout.decode() == GLOSSARY
    run("paranorm", "add", "settee", "sofa")  # needs no --lang, since only en has rules
    run("paranorm", "decisions", "--import", "terms.csv", "--lang", "de")
    assert b"Omitted 1 decision" in run("paranorm", "decisions", "--export", "all.tbx").stderr
    assert len(read_decisions("all.tbx")) == 7
    run("paranorm", "decisions", "--export", "all.tbx")
    assert b"would lose" in run("paranorm", "decisions", "--export", "all.tbx", "--lang", "de", status=1).stderr


def test_glossary_does_not_select_the_language_of_the_filter(run, write):
    write({"decisions.txt": f"add settee => sofa\n{FOLDER}", "de.csv": "en,de\na,b\n"})
    write({"README.md": "A settee.\n", "README.fr.md": "A settee.\n"})
    options = "--decisions", "decisions.txt", "--decisions", "de.csv"
    assert run("paranorm-filter", *options, "README.fr.md").stdout == b"A sofa.\n"


def test_glossary_decisions_are_protected_from_replacement(write):
    write({"decisions.txt": FOLDER, "new.txt": ""})
    assert find_lost_entry(Path("decisions.txt"), Path("new.txt"))
