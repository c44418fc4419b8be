from pathlib import Path
from xml.etree import ElementTree

import polib
import pytest

CATALOG = r"""msgid ""
msgstr ""
"Language: de\n"
"Content-Type: text/plain; charset=ISO-8859-1\n"
"Plural-Forms: nplurals=2; plural=n != 1;\n"

#: main.c:1
#, c-format
msgctxt "menu"
msgid "copy %s to %d\n"
msgstr ""

msgid "Delete the folder"
msgstr ""

msgid "Save"
msgstr "Sichern"

#, fuzzy
msgid "save"
msgstr "Retten"

msgid "Unknown"
msgstr ""

msgid "..."
msgstr ""

msgid "%u file"
msgid_plural "%u files"
msgstr[0] ""
msgstr[1] ""

#~ msgid "_Save"
#~ msgstr ""
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.slow
def test_only_the_untranslated_entries_of_a_catalog_change(memory, run, line_end):
    Path("app.po").write_bytes(CATALOG.replace("\n", line_end).encode("latin-1"))
    done = run("paranorm", "match", "app.po")
    assert b"filled 3 of 5 untranslated entries" in done.stderr
    expected = (
        CATALOG.replace("#, c-format\n", '#, fuzzy, c-format\n#| msgid "Copy %s to %s"\n')
        .replace('%d\\n"\nmsgstr ""', '%d\\n"\nmsgstr "Nach %2$d: %1$s kopieren\\n"')
        .replace('msgid "Delete the folder"\nmsgstr ""', '#, fuzzy\nmsgid "Delete the folder"\nmsgstr "Ordner löschen"')
        .replace('msgid "%u file"\n', '#, fuzzy\nmsgid "%u file"\n')
        .replace('[0] ""\nmsgstr[1] ""', '[0] "%u Datei"\nmsgstr[1] "%u Dateien"')
    )
    assert done.stdout == expected.replace("\n", line_end).encode("latin-1")
    run("paranorm", "match", "app.po", "--in-place")
    assert Path("app.po").read_bytes() == done.stdout
    assert len(polib.pofile("app.po").fuzzy_entries()) == 4


def test_a_catalog_of_another_language_is_refused(memory, run):
    Path("app.po").write_text(CATALOG)
    assert b"has de, where fr" in run("paranorm", "match", "app.po", "--to", "fr", "--in-place", status=1).stderr
    assert Path("app.po").read_text() == CATALOG
    Path("bad.po").write_text('msgid "a')
    assert b"not valid PO" in run("paranorm", "match", "bad.po", "--to", "de", status=1).stderr


def test_xliff_1_gets_targets_that_need_review(memory, run):
    Path("app.xlf").write_text("""<x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:1.2" version="1.2">
<x:file source-language="en-US" target-language="de-DE"><x:body>
  <x:trans-unit id="1"><x:source>Save</x:source><x:note>A button</x:note></x:trans-unit>
  <x:trans-unit id="2"><x:source>Save</x:source><x:target state='new' xml:lang="de"/></x:trans-unit>
  <x:trans-unit id="3"><x:source>Save</x:source><x:target state="needs-translation">Save</x:target></x:trans-unit>
  <x:trans-unit id="4"><x:source>Save</x:source><x:target>Save</x:target></x:trans-unit>
  <x:group translate="no"><x:trans-unit id="5"><x:source>Save</x:source></x:trans-unit></x:group>
  <x:trans-unit id="6"><x:source>Press <x:g id="b">here</x:g> &amp; wait</x:source></x:trans-unit>
</x:body></x:file></x:xliff>""")
    run("paranorm", "match", "app.xlf", "-o", "out.xlf")
    units = ElementTree.parse("out.xlf").findall(".//{*}trans-unit")
    targets = [unit.find("{*}target") for unit in units]
    review = "needs-review-translation"
    assert [None if target is None else ("".join(target.itertext()), target.get("state")) for target in targets] == [
        *[("Speichern", review)] * 3,
        ("Save", None),
        None,
        ("Hier drücken & warten", review),
    ]
    assert [child.tag.partition("}")[2] for child in units[0]] == ["source", "target", "note"]
    assert targets[5].find("{*}g").text == "Hier"


def test_xliff_2_gets_targets_and_their_language(memory, run):
    Path("app.xliff").write_text("""<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en">
<file id="f"><unit id="1"><segment><source>Copy <ph id="1"/> to <ph id="2"/></source></segment>
<segment state="final"><source>Save</source><target/></segment></unit></file></xliff>""")
    root = ElementTree.fromstring(run("paranorm", "match", "app.xliff", "--to", "de").stdout)
    filled, final = root.findall(".//{*}segment")
    assert root.get("trgLang") == "de"
    assert (filled.get("state"), filled.get("subState")) == ("initial", "paranorm:needs-review")
    assert [code.get("id") for code in filled.find("{*}target")] == ["2", "1"]
    assert final.find("{*}target").text is None
