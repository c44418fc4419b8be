"""TMX, XLIFF, PO, MO, CoNLL-U and Tatoeba's exports."""

import shutil
import subprocess
from pathlib import Path

import pytest

from paranorm.corpus import lines
from paranorm.corpus.loading import load
from paranorm.errors import ParanormError
from paranorm.formats import xml_elements

needs_gettext = pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")


def tmx(*units, doctype=""):
    body = "".join(
        "<tu>" + "".join(f'<tuv xml:lang="{lang}"><seg>{text}</seg></tuv>' for lang, text in unit) + "</tu>"
        for unit in units
    )
    return f'<?xml version="1.0"?>{doctype}<tmx version="1.4"><header/><body>{body}</body></tmx>'


def test_tmx_codes_become_placeholders(loaded):
    text = '<bpt i="1">&lt;b></bpt>Go<ept i="1">&lt;/b></ept> <hi>now</hi>,<!-- note -->\n <ph>x<sub>y</sub></ph>'
    found = loaded("memory", tmx([("EN-US", text), ("de-DE", "Los")]).encode("utf-16"))
    assert found == [{"en": "{1}Go{2} now, {3}", "de": "Los"}]


@pytest.mark.parametrize("late", ["en-GB", "en"])
def test_a_second_variant_at_the_end_keeps_both_apart(loaded, monkeypatch, late):
    monkeypatch.setattr(xml_elements, "_CHUNK_BYTES", 100)
    monkeypatch.setattr("paranorm.corpus.unit_rows._BATCH_CHARACTERS", 100)
    units = [[("en-US", "Color"), ("de", "Farbe")]] * 5 + [[(late, "Colour"), ("de", "Farbe")]]
    assert loaded("x.tmx", tmx(*units), langs="en,de") == list(map(dict, units))


def test_a_second_translation_is_a_second_row(loaded):
    found = loaded("x.tmx", tmx([("en", "Hi"), ("de", "Hallo"), ("de", "Tag"), ("fr", "Salut")]), langs="de,en")
    assert found == [{"en": "Hi", "de": "Hallo"}, {"en": "Hi", "de": "Tag"}]


def test_entities_reach_no_other_file(loaded, write):
    other = write("other.txt", "private").absolute()
    dtd = write("other.dtd", '<!ENTITY e "private">').absolute()
    for doctype in (f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{other}">]>', f'<!DOCTYPE tmx SYSTEM "{dtd}">'):
        with pytest.raises(ParanormError, match="undefined entity"):
            loaded("x.tmx", tmx([("en", "a &e;"), ("de", "b")], doctype=doctype))
    own = '<!DOCTYPE tmx [<!ENTITY e "word">]>'
    assert loaded("x.tmx", tmx([("en", "a &e;"), ("de", "b")], doctype=own)) == [{"en": "a word", "de": "b"}]


def test_entities_cannot_grow_without_end(loaded):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(ParanormError, match="XML"):
        loaded("x.tmx", tmx([("en", "&e9;"), ("de", "b")], doctype=f'<!DOCTYPE tmx [<!ENTITY e0 "ha">{entities}]>'))


@pytest.mark.parametrize(
    ("declared", "encoding"), [("Shift_JIS", "sjis"), ("UTF-16", "utf-16"), ("UTF-16", "utf-8"), ("utf-8", "utf-8-sig")]
)
def test_xml_in_the_encoding_that_it_declares_or_plainly_has(loaded, declared, encoding):
    content = tmx([("en", "Table"), ("ja", "表です")]).replace('"1.0"', f'"1.0" encoding="{declared}"')
    assert loaded("x.tmx", content.encode(encoding)) == [{"en": "Table", "ja": "表です"}]


def test_xml_that_is_nested_without_end(loaded):
    deep = "<hi>" * 2000 + "</hi>" * 2000
    for content in (f"<tmx>{deep}</tmx>", tmx([("en", deep), ("de", "b")])):
        with pytest.raises(ParanormError, match="nested over 256 deep"):
            loaded("x.tmx", content)


def test_truncated_xml(loaded):
    with pytest.raises(ParanormError, match="truncated"):
        loaded("x.tmx", tmx([("en", "a"), ("de", "b")])[:-9])


def test_xliff_1(write, stored):
    content = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
    <file source-language="en-US" target-language="de"><body>
    <trans-unit><source>Go <g id="1">on</g><x id="2"/></source><target>Weiter</target>
      <alt-trans><target>Los</target></alt-trans></trans-unit>
    <trans-unit><source>a</source><target state="needs-review-translation">b</target></trans-unit>
    <trans-unit><source>c</source><target state="new">c</target></trans-unit>
    <group translate="no"><trans-unit><source>d</source><target>d</target></trans-unit></group>
    <trans-unit><source>Yes. No.</source>
      <seg-source><mrk mtype="seg" mid="1">Yes.</mrk> <mrk mtype="seg" mid="2">No.</mrk></seg-source>
      <target><mrk mtype="seg" mid="2">Nein.</mrk> <mrk mtype="seg" mid="1">Ja.</mrk></target></trans-unit>
    </body></file></xliff>"""
    (summary,) = load(write("x.sdlxliff", content))
    assert [(row["en"], row["de"]) for row in stored()] == [
        ("Go {1}on{2}{3}", "Weiter"),
        ("Yes.", "Ja."),
        ("No.", "Nein."),
    ]
    assert summary.skipped == {"fuzzy": 1, "empty or untranslated": 1, "marked not to be translated": 1}


def test_xliff_2(loaded):
    content = """<xliff version="2.1" xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="de"><file>
    <unit><segment state="final"><source><pc id="1">Go</pc></source><target><sm id="m"/>Los</target></segment>
    <ignorable><source>-</source><target>-</target></ignorable>
    <segment state="initial"><source>Stop</source><target>Stop</target></segment></unit></file></xliff>"""
    assert loaded("x.xlf", content) == [{"en": "{1}Go{2}", "de": "Los"}]


PO = r"""msgid ""
msgstr ""
"Language: de_DE\n"
"Content-Type: text/plain; charset=ISO-8859-1\n"

msgctxt "menu"
msgid "Open "
"\"it\"\n"
msgstr "Öffnen\n"

#, fuzzy
msgid "Shut"
msgstr "Auf"

msgid "Save"
msgstr ""

msgid "%d file"
msgid_plural "%d files"
msgstr[0] "%d Datei"
msgstr[1] "%d Dateien"

#~ msgid "Old"
#~ msgstr "Alt"
"""


@pytest.mark.parametrize("block", [30, 10_000])
def test_po(write, stored, monkeypatch, block):
    monkeypatch.setattr(lines, "BLOCK_BYTES", block)
    (summary,) = load(write("messages.po", PO.encode("latin-1")))
    expected = [('Open "it"', "Öffnen"), ("%d file", "%d Datei"), ("%d files", "%d Dateien")]
    assert [(row["en"], row["de"]) for row in stored()] == expected
    assert summary.skipped == {"fuzzy": 1, "obsolete": 1, "empty or untranslated": 1}


@pytest.mark.parametrize("block", [30, 10_000])
def test_a_fault_in_po_names_its_line(loaded, monkeypatch, block):
    monkeypatch.setattr(lines, "BLOCK_BYTES", block)
    with pytest.raises(ParanormError, match="not valid PO at line 16"):
        loaded("x.po", PO.replace('msgid "Save"\nmsgstr ""', 'msgid "Save"\nmsgstr "').encode("latin-1"))


@needs_gettext
@pytest.mark.parametrize("byte_order", ["little", "big"])
def test_mo_gives_the_rows_of_its_po(write, stored, byte_order):
    by_system = '#, c-format\nmsgid "%<PRIu64> of %d"\nmsgstr "%<PRIu64> von %Id"\n'
    write("x.po", (PO + by_system).encode("latin-1"))
    subprocess.run(["msgfmt", f"--endianness={byte_order}", "x.po", "-o", "compiled"], check=True)
    load("compiled")
    expected = [
        ("%d file", "%d Datei"),
        ("%d files", "%d Dateien"),
        ('Open "it"', "Öffnen"),
        ("%<PRIu64> of %d", "%<PRIu64> von %Id"),
    ]
    assert [(row["en"], row["de"]) for row in stored()] == expected
    whole = Path("compiled").read_bytes()
    for size in (0, 10, 60, len(whole) - 5):
        with pytest.raises(ParanormError, match="truncated"):
            load(write("x.mo", whole[:size]))


@needs_gettext
def test_installed_catalogs_load_as_msgunfmt_spells_them():
    paths = sorted(Path("/usr/share/locale").glob("[djr][eau]/LC_MESSAGES/[fgst]*.mo"))[::8]
    if not paths:
        pytest.skip("no catalogs are installed")
    for number, path in enumerate(paths):
        Path(str(number), *path.parts[-3:-1]).mkdir(parents=True)
        subprocess.run(["msgunfmt", path, "-o", Path(str(number), *path.parts[-3:-1], "x.po")], check=True)
    load(paths, check=False)
    assert [summary.already_loaded for summary in load(".", check=False)] == [True] * len(paths)


def conllu(*tokens, comments=""):
    return comments + "".join("{}\t{}\t_\t{}\t_\t_\t_\t_\t_\t_\n".format(*token.split()) for token in tokens) + "\n"


def test_conllu(write, stored):
    french = conllu("1-2 Du _", "1 De ADP", "2 le DET", "3 pain NOUN", comments="# text_en = Some bread\n")
    english = conllu("1-2 Don't _", "1 Do AUX", "2 n't PART", "2.1 go VERB", comments="# text = Don't\n")
    load([write("x.fr.conllu", french), write("x.en.conllu", english)])
    load("x.fr.conllu", langs="fr,en")
    assert stored() == [{"fr": "Du pain", "en": "Don't"}, {"fr": "Du pain", "en": "Some bread"}]
    assert stored("words")[0] == {"fr": "Du pain", "en": "Do n't"}
    assert stored("tags")[0] == {"fr": "ADP NOUN", "en": "AUX PART"}


def test_conllu_with_spaces_in_a_word_or_without_tags(loaded, stored):
    content = "# only a comment\n\n1\t10 000\t_\tNUM\n2\tans\t_\tNOUN\n\n\n" + conllu("1 Oui _", "2 . _")
    assert loaded("fr_x-ud-dev.conllu", content) == [{"fr": "10 000 ans"}, {"fr": "Oui."}]
    assert stored("tags") == [{"fr": "NUM NUM NOUN"}, {"fr": None}]


def test_tatoeba_exports(write, stored):
    sentences = write("s.csv", '1\teng\t"Hi\n2\tdeu\tHallo\n3\tdeu\tTag\n4\t\\N\t?\n5\tfra\tSalut\n6\tfra\tOui\n')
    links = write("l.csv", "1\t2\n2\t1\n3\t1\n2\t3\n1\t5\n1\t99\n99\t1\n")
    with pytest.raises(ParanormError, match=r"3 languages.*--langs"):
        load([links, sentences])
    (summary,) = load([links, sentences], langs="en,de")
    assert stored() == [{"en": '"Hi', "de": "Hallo"}, {"en": '"Hi', "de": "Tag"}]
    assert summary.skipped == {"linked to a missing sentence": 1, "not in the chosen languages": 2}
