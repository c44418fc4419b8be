"""PO is read as gettext reads it."""

import gettext
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paranorm.formats import po_syntax as po

needs_gettext = pytest.mark.skipif(not shutil.which("msgcat"), reason="gettext is not installed")
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
ODD = (
    HEADER
    + r"""#checked
#| msgid "Before"
msgid "a" "b"

"c" msgstr "Caf\xc3\xa9 \303" "\266 \"x\"\t\\"
#,c-format,fuzzy
msgctxt "" msgid "guess" msgstr "geraten"

#, fuzzy
#~| msgid "Older"
#~ msgid "Old"
#~ msgstr ""
#~ "Alt"
  msgid"one"msgid_plural"many"
msgstr [ 0 ] "ein\
s"
msgstr[1] "vie"
"le"
# the end"""
)


def messages(text):
    return [(e.context, e.msgid, e.msgid_plural, e.translations, e.fuzzy, e.obsolete) for e in po.parse_entries(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_odd_but_valid_syntax(line_end):
    assert messages("\ufeff" + ODD.replace("\n", line_end))[1:] == [
        (None, "abc", None, ['Café ö "x"\t\\'], False, False),
        ("", "guess", None, ["geraten"], True, False),
        (None, "Old", None, ["Alt"], True, True),
        (None, "one", "many", ["eins", "viele"], False, False),
    ]


@needs_gettext
def test_msgcat_reads_the_odd_syntax_alike():
    tidy = subprocess.run(["msgcat", "-"], input=ODD.encode(), capture_output=True, check=True).stdout.decode()
    assert sorted(messages(tidy), key=str) == sorted(messages(ODD), key=str)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('msgid "a"\nmsgstr "b\n', 4),
        ('msgid "a"\nmsgstr "b"\n"c\\q"\n', 5),
        ('\nmsgid "a"\n\nmsgid "b"\nmsgstr "c"\n', 4),
        ('msgid "a"\nmsgstr[0] "b"\n', 3),
        ('msgid "a"\nmsgstr "b"\n<<<<<<< HEAD\n', 5),
        ('msgid "a"\nmsgstr "\\351"\n', 3),
    ],
)
def test_what_gettext_refuses_is_refused(text, line):
    with pytest.raises(po.PoError) as caught:
        messages(HEADER + text)
    assert caught.value.line == line
    if shutil.which("msgcat"):
        recode = ["msgcat", "--to-code=ISO-8859-1", "-"]
        assert subprocess.run(recode, input=(HEADER + text).encode(), capture_output=True).returncode


@needs_gettext
@settings(max_examples=15)
@given(st.lists(st.text('ab #~"\\\n\t\aé語', max_size=40).map("<{}>".format), min_size=1, max_size=20, unique=True))
def test_texts_come_back_however_msgcat_wraps_and_escapes_them(texts):
    written = HEADER + "".join(f"msgid {po.quote_text(text)}\nmsgstr {po.quote_text(text[::-1])}\n" for text in texts)
    command = ["msgcat", "--escape", "--indent", "--width=25", "-"]
    wrapped = subprocess.run(command, input=written.encode(), capture_output=True, check=True).stdout.decode()
    _, *entries = po.parse_entries(wrapped)
    assert [(entry.msgid, *entry.translations) for entry in entries] == [(text, text[::-1]) for text in texts]
    for entry in entries:
        assert "".join(text for _, _, text in po.split_field(wrapped, entry.spans["msgid"])) == entry.msgid


@needs_gettext
@pytest.mark.parametrize("lang", ["de", "ja", "ru", "ar"])
def test_installed_catalogs_agree_with_pythons_gettext(lang):
    paths = [path for path in sorted(Path("/usr/share/locale", lang).glob("*/*.mo")) if path.stat().st_size < 2**17]
    if not paths:
        pytest.skip("no catalogs are installed")
    for path in paths[:4]:
        text = subprocess.run(["msgunfmt", path], capture_output=True, check=True).stdout
        recode = ["msgcat", "--width=40", "--to-code=UTF-8", "--force-po", "-"]
        text = subprocess.run(recode, input=text, capture_output=True, check=True).stdout.decode()
        with path.open("rb") as file:
            reference = gettext.GNUTranslations(file)
        for entry in po.parse_entries(text):
            if entry.msgid and "<PRI" not in entry.msgid and "%I" not in "".join(entry.translations):
                key = entry.msgid if entry.context is None else f"{entry.context}\4{entry.msgid}"
                assert reference.gettext(key) in entry.translations


def test_spans_are_the_strings_of_each_field():
    *_, entry = po.parse_entries(ODD)
    spans = {name: ODD[start:end] for name, (start, end) in entry.spans.items()}
    assert spans == {"msgid": '"one"', "msgid_plural": '"many"', "msgstr[0]": '"ein\\\ns"', "msgstr[1]": '"vie"\n"le"'}


@pytest.mark.parametrize(
    ("comments", "expected"),
    [
        ("", "#, fuzzy\n"),
        ("#, c-format\n", "#, fuzzy, c-format\n"),
        ("#,fuzzy\n", "#,fuzzy\n"),
        ('# note\n#| msgid "b"\n', '# note\n#, fuzzy\n#| msgid "b"\n'),
    ],
)
def test_marking_as_fuzzy(comments, expected):
    text = f'{HEADER}\n{comments}msgid "a"\nmsgstr ""\n'
    start, end, replacement = po.build_fuzzy_edit(text, list(po.parse_entries(text))[1])
    assert text[:start] + replacement + text[end:] == f'{HEADER}\n{expected}msgid "a"\nmsgstr ""\n'


@pytest.mark.parametrize(
    ("rule", "count", "forms"),
    [
        ("0", 1, (None, 0)),
        ("0", 2, (None, 0)),
        ("(n > 1)", 2, (0, 1)),
        ("n==1", 2, (1, 0)),
        ("n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2", 3, (0, 2)),
        ("n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5", 6, (1, 4)),
        ("EXPRESSION", 2, (0, 1)),
        ("n/0", 2, (0, 1)),
    ],
)
def test_plural_forms(rule, count, forms):
    assert po.find_main_forms({"plural-forms": f"nplurals={count}; plural={rule};"}) == forms


def test_a_charset_that_is_wrapped_or_only_a_placeholder():
    assert po.find_charset(b'msgstr "A: b\\nContent-Type: text/plain; char"\n"set=EUC-JP\\n"') == "EUC-JP"
    assert po.find_charset(b'"Content-Type: text/plain; charset=CHARSET\\n"') is None
