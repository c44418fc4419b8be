"""In a template, «old»new» is a rewrite and ¤ is "folder" that must become "directory". All else must stay."""

import re

import pytest

from paranorm import Normalizer, ParanormError, Rule, RuleSet, revise_text

WORDINGS = {
    "folder": "directory",
    "log in": "sign in",
    "web site": "website",
    "in order to": "to",
    "image": "picture",
    "tv": "tv set",
    "firstly": "1. First",
    "research": "R&D",
    "star": 'a*b_ <c> | "d"',
    "cannot": "can't",
    "percent": "%",
    "brace": "{",
    "cafe": "café",
    "表示": "ディスプレイ",
}
RULES = [Rule(str(at), *pair) for at, pair in enumerate(WORDINGS.items())]
NORMALIZER = Normalizer(RuleSet(RULES, "en"))
REWRITE = re.compile("«(.*?)»(.*?)»", re.DOTALL)


def check(format, template, normalizer=NORMALIZER):
    for line_end in ("\n", "\r\n"):
        text = template.replace("¤", "«folder»directory»").replace("\n", line_end)
        before, after = REWRITE.sub(r"\1", text), REWRITE.sub(r"\2", text)
        assert revise_text(before, normalizer, format=format).text == after
        assert all(finding.kept for finding in revise_text(after, normalizer, format=format).findings)


@pytest.mark.parametrize(
    "template",
    [
        "\ufeffé ¤ `folder` ``a`folder`` $folder$ <http://x/folder> http://x/folder\n\n~~~\nfolder\n~~~\n¤",
        "+++\na = 'folder'\n+++\n¤\n\n---\n¤\n\n---\n",
        "---\n\ntitle: folder\n---\n¤",
        "---\n\n¤\n\n---\n",
        "# folder\n\nfolder\n===\n\n¤\n",
        '[¤](folder "folder") [¤][folder] [folder] [folder][] [¤][other folder] ![¤](folder)\n\n'
        '[folder]: folder "folder"',
        "[[folder]] ¤[^folder] [a folder]\n\n[^folder]: ¤\n",
        '| ¤ | `folder` |\n|---|---|\n| log | in «star»a\\*b\\_ \\<c> \\| "d"» |\n',
        "- ¤\n  - [ ] log\n- in\n\n  ```\n  folder\n  ```\n1. ¤\n",
        "> - «log»sign» \n>   in, log  \n>   in\n\nlog\n\nin",
        "> [!NOTE]\n> ¤\n\n!!! folder\n    ¤\n\n:::folder\nfolder\n:::\n",
        "{% highlight sh %}\nls folder\n\nrm folder\n{% endhighlight %}\n\n{{< x folder >}} ¤",
        "A «web\nsite is»website\nis» here, a «web\nsite, and»website,\nand» a« web\nsite»\nwebsite».",
        "web\nsite\n",
        "We go «in order\nto see»to\nsee» it.",
        "a« web\nsite»\nwebsite» - x",
        "«An»A» **«image»picture»**, «an»a» [«image»picture»](x), *«log»sign»* in, web *site*, un*folder*",
        "firstly go, «firstly»1. First»\nfirstly",
        "«research»R&D» &amp; \\*¤\\* &copy; ¤",
        'a <code>folder</code> <b class="folder">¤</b> <kbd>\nfolder</kbd> <!-- folder --> ¤ <pre> folder\n\n¤',
        '<div title="folder">\n«research»R&amp;D»\n</div>\n\n<div translate="no">\n\nfolder\n\n</div>\n\n¤',
        "> <p class=a\n> folder>«log»sign»\n> in</p>\n\n<!--\n\nfolder\n\n-->",
        "a «tv»tv set» and a tv\nset",
        "画面の«表\n示»デ\nィスプレイ»です",
    ],
)
def test_markdown(template):
    check("markdown", template)


@pytest.mark.parametrize(
    "template",
    [
        "folder\n======\n\né *¤* **¤** `folder` `a folder`_ `folder <folder>`__ folder_ |folder| [folder]_ ¤\n",
        ".. _folder:\n\n.. folder\n   folder\n\n.. |x| replace:: folder\n\n.. [1] ¤\n",
        ":folder: folder\n\n* «log»sign»\n  in\n\n  ¤::\n\n      folder\n\n¤\n   ¤\n",
        ".. note:: «Log»Sign»\n   in.\n\n   .. code:: sh\n\n      folder\n\n"
        "   .. tip::\n      :class: folder\n\n      ¤\n",
        ".. figure:: folder\n   :alt: folder\n\n   ¤\n\n.. toctree::\n\n   folder\n\n.. odd:: folder\n\n   folder\n",
        ".. function:: f(folder)\n              g(folder)\n\n   ¤\n\n   :param folder: ¤\n   :type folder: folder\n",
        ".. versionadded:: 1.0 ¤\n   ¤\n\n.. glossary::\n\n   folder\n      ¤\n",
        "+--------+\n| folder |\n+--------+\n\n====== ==\nfolder a\n\nfolder b\n====== ==\n\n¤\n",
        "One ¤\n::\n\n  folder\n\n¤::\n\n  folder\nand more\n",
        "-d folder  ¤\n\n| ¤\n| log\n| in\n",
        'one «star»a\\*b\\_ <c> \\| "d"» and a «web\nsite is»website\nis» \\*¤',
    ],
)
def test_restructured_text(template):
    check("rst", template)


@pytest.mark.parametrize(
    "template",
    [
        '<!DOCTYPE html><title>¤</title><h1><b>folder</b></h1><a href="folder" title="a > folder">¤</a>',
        "<style>.folder {}</style><script>if (a<b) folder</script><textarea>folder</textarea><svg>folder</svg>¤",
        "<pre><b>folder</b></pre><code>folder</code>, <var>folder</var> <!-- folder --> ¤<sup>1</sup><br>¤",
        '<p translate=no>folder <i translate=yes>¤</i><p>¤ <span class="a notranslate">folder</span> ¤',
        '<html lang="en-GB">¤<p lang=de>folder<p>¤ <i lang="fr">folder</i><ul><li lang=de>folder<li>¤</ul>',
        "<p>«log»sign»\n    in, «log»sign»  in</p><p>log</p><p>in</p><td>log<td>in<p>log<br>in",
        "<p>«an»a» <em>«image»picture»</em> &amp; «research»R&amp;D»&nbsp;&folder; a < ¤",
        "<select><option>folder<option value=1>¤</select><my-button>¤</my-button>",
        "{% if a > folder %}¤{{ folder }} <?php $a->folder ?>",
        '{% blocktrans %}folder{% endblocktrans %} {% trans "a" %}¤',
        "<p>¤</i></div><b>¤",
    ],
)
def test_html(template):
    check("html", template)


@pytest.mark.parametrize(
    ("format", "template"),
    [
        (
            "srt",
            '1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<font face="folder">«Log»Sign»</font>\nin «research»R&D»\n\n',
        ),
        ("srt", "1\n00:00:01,000 --> 00:00:02,000\n- log\n- in ¤\n2\n00:00:03,000 --> 00:00:04,000\nweb\nsite"),
        (
            "vtt",
            "WEBVTT folder\n\nNOTE folder\n\nSTYLE\n::cue(folder) {}\n\nfolder\n00:01.000 --> 00:02.000 folder\n¤\n",
        ),
        ("vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n<v folder><c.folder>«research»R&amp;D»</c> <lang de>folder</lang>"),
        ("vtt", "WEBVTT\nLanguage: de\n\n00:01.000 --> 00:02.000\nfolder\n"),
    ],
)
def test_subtitles(format, template):
    check(format, template)


@pytest.mark.parametrize(
    "template",
    [
        '{"folder": {"folder": ["¤", 1.0E3, null]}, "a": "\\u00E9\\/\\ud83d\\ude00 ¤\\n¤"} // folder',
        '{"a": "\\u00e9 «cafe»caf\\u00e9»"}',
        '{"a": "«cafe»café» «star»a*b_ <c> | \\"d\\"»"}',
        '{"a": "{folder} {{folder}} %(folder)s $t(folder) @:folder <a href=\\"folder\\">¤</a> brace"}',
        '{"a": "{folder, select, folder {¤} other {{n, plural, =0 {no ¤} other {# {folder} ¤}}}} ¤"}',
        '{"a": "folder{n, plural, one {} other {s}}", "b": "{n, plural, one {folder} folder"}',
        '{"a": {"message": "¤ $folder$", "description": "folder", "placeholders": {"x": {"content": "folder"}}}}',
        '{"@@locale": "en", "a": "¤", "@a": {"description": "folder"}, "b": {"title": "¤", "description": "¤"}}',
        '{"@@locale": "de", "a": "folder"}',
    ],
)
def test_json(template):
    check("json", template)


@pytest.mark.parametrize(
    "template",
    [
        '# folder\n#: folder\n#| msgid "folder"\nmsgctxt "folder"\nmsgid "folder"\nmsgstr "¤\\n\\t\\"¤\\""',
        'msgid "a"\nmsgid_plural "folder"\nmsgstr[0] "¤"\nmsgstr[1] "¤"\n\n#~ msgid "b"\n#~ msgstr "folder"\n',
        'msgid "a"\nmsgstr ""\n"«log»sign» "\n"in, «fol»dir»"\n"«der»ectory», a «web »webs»"\n"«site»ite»"',
        '#, c-format\nmsgid "a"\nmsgstr "5 «percent»%%», % folder"\n\nmsgid "b"\nmsgstr "5 «percent»%»"',
        '#, java-format\nmsgid "a"\nmsgstr "{0} «cannot»can\'\'t»"\n\nmsgid "translator-credits"\nmsgstr "folder"',
        '#, python-brace-format\nmsgid "a"\nmsgstr "a brace «star»a*b_ <c> | \\"d\\"»"',
    ],
)
def test_po(template):
    check("po", f'msgid ""\nmsgstr ""\n"Language: en_GB\\n"\n"Language-Team: folder\\n"\n\n{template}')


XLIFF_1 = '<xliff version="1.2"><file source-language="de" target-language="en-US"><body>\n%s</body></file></xliff>'
XLIFF_2 = '<x:xliff xmlns:x="urn:x" version="2.0" srcLang="en" trgLang="de"><file id="folder">%s</file></x:xliff>'
TMX = '<!DOCTYPE tmx [<!ENTITY folder "folder">]><tmx><header><note>folder</note></header><body>%s</body></tmx>'


@pytest.mark.parametrize(
    ("format", "template"),
    [
        ("xliff", XLIFF_1 % "<trans-unit><source>folder</source><target>é ¤</target><note>folder</note></trans-unit>"),
        ("xliff", XLIFF_1 % "<trans-unit><target/><alt-trans><target>folder</target></alt-trans></trans-unit>"),
        ("xliff", XLIFF_1 % '<group translate="no"><trans-unit><target>folder</target></trans-unit></group>'),
        ("xliff", XLIFF_1 % '<trans-unit><target xml:lang="fr">folder</target></trans-unit>'),
        (
            "xliff",
            XLIFF_1 % '<trans-unit><target><g>¤</g><x/>¤ <mrk mtype="protected">folder</mrk></target></trans-unit>',
        ),
        ("xliff", XLIFF_1 % "<trans-unit><target><![CDATA[<b>«research»R&D»</b>]]></target></trans-unit>"),
        ("xliff", XLIFF_1 % "<trans-unit><target>\n  «log»sign»\n  in&#10;log&#10;in log\n\nin</target></trans-unit>"),
        ("xliff", XLIFF_2 % "<unit><segment><source><pc>¤</pc><ph/></source><target>folder</target></segment></unit>"),
        ("xliff", XLIFF_2 % "<unit><originalData><data>folder</data></originalData></unit>"),
        (
            "xliff",
            XLIFF_2 % '<unit><segment><source><sm id="1" translate="no"/>folder<em startRef="1"/> ¤ '
            '<mrk translate="no">folder</mrk></source></segment></unit>',
        ),
        (
            "tmx",
            TMX % '<tu><tuv lang="EN-US"><seg>¤ &folder;</seg></tuv><tuv xml:lang="de"><seg>folder</seg></tuv></tu>',
        ),
        (
            "tmx",
            TMX % '<tu><tuv xml:lang="en"><seg>«an»a» <bpt>&lt;a folder></bpt>«image»picture»<ept>folder</ept>, '
            "<bpt>&lt;code></bpt>folder<ept/> <hi>¤</hi><ept/>¤ <ph>folder<sub>folder</sub></ph></seg></tuv></tu>",
        ),
    ],
)
def test_translation_files(format, template):
    check(format, template)


@pytest.mark.parametrize(
    ("format", "template"),
    [
        ("markdown", "¤\n\n<!-- paranorm: off -->\nfolder\n\nfolder <!-- paranorm: on --> ¤\n"),
        ("markdown", "¤\nfolder <!-- paranorm: ignore --> folder\n¤\n\n<!-- paranorm: ignore -->\n\nfolder\n¤"),
        ("html", "<p>¤\n<!-- paranorm: ignore -->\nfolder\n¤</p><!--paranorm:off--><p>folder"),
        ("rst", ".. paranorm: ignore\n\nfolder\n¤\n\n.. paranorm: off\n\nfolder\n\n.. paranorm: on\n\n¤\n"),
        ("json", '{"a": "folder", // paranorm: ignore\n"b": "¤"}'),
        ("vtt", "WEBVTT\n\nNOTE paranorm: ignore\n\n00:01.0 --> 00:02.0\nfolder\n\n00:03.0 --> 00:04.0\n¤\n"),
        (
            "po",
            'msgid ""\nmsgstr "Language: en"\n\n# paranorm: ignore\nmsgid "a"\nmsgstr "folder"\n\nmsgid "b"\nmsgstr "¤"'
            '\n\n#. paranorm: off\nmsgid "c"\nmsgstr "folder"\n\n# paranorm: on\nmsgid "d"\nmsgstr "¤"\n',
        ),
        (
            "xliff",
            XLIFF_1 % "<!-- paranorm: ignore -->\n<trans-unit>\n<target>folder</target></trans-unit>"
            "<trans-unit><target>¤</target></trans-unit>",
        ),
        (
            "tmx",
            TMX % '<tu><!-- paranorm: ignore --><tuv lang="en"><seg>folder</seg></tuv></tu>'
            '<tu><tuv lang="en"><seg>¤</seg></tuv></tu>',
        ),
    ],
)
def test_a_comment_turns_it_off(format, template):
    check(format, template)


@pytest.mark.parametrize(
    ("format", "text", "reason"),
    [
        ("markdown", "# A folder", "heading"),
        ("markdown", "web *site*", "markup is in the way"),
        ("markdown", "web\nsite", "line end"),
        ("rst", "====== ==\nfolder a\n====== ==\n", "aligned"),
        ("po", 'msgid "A folder"\nmsgstr "Ein folder"', "msgid"),
    ],
)
def test_what_is_not_rewritten_is_reported_with_the_reason(format, text, reason):
    revised, [finding] = revise_text(text, NORMALIZER, format=format)
    assert revised == text
    assert reason in finding.kept


def test_a_finding_has_its_place_in_the_source():
    [first, second] = revise_text('{"é": "\\u00e9 folder",\n"b": "log in"}', NORMALIZER, format="json").findings
    assert first[1:] == (1, 15, 1, 21, "folder", "directory", "0", None)
    assert second[1:5] == (2, 7, 2, 13)
    [wrapped] = revise_text("> é **log\n> in**", NORMALIZER, format="markdown").findings
    assert wrapped[1:7] == (1, 7, 2, 5, "log in", "sign in")


def test_rewrites_that_build_on_each_other_are_one_finding():
    normalizer = Normalizer(RuleSet([Rule("1", "settee", "sofa"), Rule("2", "big sofa", "large couch")], "en"))
    revised, findings = revise_text("A big\nsettee, a settee.", normalizer, format="markdown")
    assert revised == "A large\ncouch, a sofa."
    assert [finding[5:8] for finding in findings] == [("big settee", "large couch", "1"), ("settee", "sofa", "1")]


def test_rules_without_a_language_do_not_guess_one_in_a_bilingual_file():
    normalizer = Normalizer(RuleSet(RULES))
    with pytest.raises(ParanormError, match="has de and en-US: name the rules' language"):
        check("xliff", XLIFF_1 % "<trans-unit><source>a</source><target>b</target></trans-unit>", normalizer)
    check("html", '<html lang="en">¤ <i lang="de">folder</i>', normalizer)


def test_a_catalog_that_names_no_language_is_taken_to_be_in_that_of_the_rules():
    check("po", 'msgid "folder"\nmsgstr "¤"', Normalizer(RuleSet(RULES, "de")))


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        ("json", '{"a": "b",\n"c" "d"}', "line 2: it is not valid JSON"),
        ("json", '["\\x"]', "line 1: it is not valid JSON"),
        ("json", "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("po", 'msgid "a"\nmsgstr "b"\n\nmsgid "c\n', "line 4: it is not valid PO"),
        ("xliff", "<xliff>\n<file>\n</xliff>", "line 3: it is not well-formed XML"),
        ("xliff", "<tmx/>", "not XLIFF"),
        ("tmx", "", "not well-formed"),
        ("docx", "", "no format"),
    ],
    ids=range(8),
)
def test_refusals(format, text, message):
    with pytest.raises(ParanormError, match=message):
        revise_text(text, NORMALIZER, format=format)
