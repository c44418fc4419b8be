"""The suite that every keyed and bilingual format inherits through SAMPLES, and each format's own cases."""

import random
import re
import time
from typing import NamedTuple

import javaproperties
import pytest
import yaml

from paranorm import Normalizer, Rule, RuleSet
from paranorm.check.revising import revise
from paranorm.errors import ParanormError
from paranorm.filter.multilingual import NormalizerSet
from paranorm.formats.document import decode_document
from paranorm.formats.model import State, Syntax
from paranorm.formats.registry import ENTRIES, Kind


class Sample(NamedTuple):
    """A German catalog. The first of its `entries` has the word "ordner" once, in the text "den ordner öffnen"."""

    path: str
    header: str
    entries: str
    footer: str
    comment_template: str
    # The key, plural category, state and text of each German unit.
    expected_units: list[tuple[str, str | None, str, str]]

    @property
    def source(self):
        return self.header + self.entries + self.footer

    def insert_comment(self, text):
        return self.header + self.comment_template.format(text) + self.entries + self.footer


XML_COMMENT = "<!-- {} -->\n"
OPEN_UNIT = ("open", None, "translated", "den ordner öffnen")
SAMPLES = {
    "json": Sample(
        "locales/de.json",
        "{\n",
        '"open": "den ordner öffnen",\n"menu": {"quote": "\\u00e4 ordner\\n\\"x\\"", "empty": ""},\n'
        '"n_one": "ordner", "n_other": "{{count}} ordner hier"\n',
        "}\n",
        "// {}\n",
        [
            OPEN_UNIT,
            ("menu.quote", None, "translated", 'ä ordner\n"x"'),
            ("menu.empty", None, "untranslated", ""),
            ("n", "one", "translated", "ordner"),
            ("n", "other", "translated", "{{count}} ordner hier"),
        ],
    ),
    "yaml": Sample(
        "locales/de.yml",
        "---\nde:\n",
        "  open: den ordner öffnen\n  no: ordner\n  single: 'wie geht''s, ordner hier'\n"
        '  double: "\\u00e4 ordner\\n\\\n    \\ weiter"\n  wrapped: mein\n    ordner\n    hier\n'
        "  literal: |\n    ordner hier\n      # eingerückt\n  folded: >-\n    mein\n    ordner\n\n    hier\n"
        "  list: [ordner hier, 3, ~, {a: mein ordner}]\n  symbol: :ordner\n  n:\n    one: !!str &x ordner\n"
        "    other: \"%{count} ordner\"\n  empty: ''\n",
        "",
        "  # {}\n",
        [
            OPEN_UNIT,
            ("no", None, "translated", "ordner"),
            ("single", None, "translated", "wie geht's, ordner hier"),
            ("double", None, "translated", "ä ordner\n weiter"),
            ("wrapped", None, "translated", "mein ordner hier"),
            ("literal", None, "translated", "ordner hier\n  # eingerückt\n"),
            ("folded", None, "translated", "mein ordner\nhier"),
            ("list.0", None, "translated", "ordner hier"),
            ("list.3.a", None, "translated", "mein ordner"),
            ("n", "one", "translated", "ordner"),
            ("n", "other", "translated", "%{count} ordner"),
            ("empty", None, "untranslated", ""),
        ],
    ),
    "properties": Sample(
        "messages_de.properties",
        "",
        "open = den ordner öffnen\na\\ b ordner \\u00e4\nwrapped: mein \\\n    ordner hier\n"
        "n={0} ordner, wie geht''s\nempty\n",
        "",
        "! {}\n",
        [
            OPEN_UNIT,
            ("a b", None, "translated", "ordner ä"),
            ("wrapped", None, "translated", "mein ordner hier"),
            ("n", None, "translated", "{0} ordner, wie geht''s"),
            ("empty", None, "untranslated", ""),
        ],
    ),
    "android": Sample(
        "res/values-de/strings.xml",
        '<?xml version="1.0" encoding="utf-8"?>\n<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">\n',
        '<string name="open">den ordner öffnen</string>\n'
        '<string name="wrapped">\n  mein\n  ordner\\n\\u00e4 &amp; geht\\\'s\n</string>\n'
        '<string name="quoted">"geht\'s  ordner "</string>\n<string name="cdata"><![CDATA[mein ordner]]></string>\n'
        '<string name="styled"><b>mein</b> ordner <xliff:g id="n">%1$s</xliff:g></string>\n'
        '<string name="fixed" translatable="false">ordner</string>\n'
        '<string-array name="list"><item>ordner</item><item>@string/ordner</item></string-array>\n'
        '<plurals name="n"><item quantity="one">mein ordner</item><item quantity="other">%d ordner</item></plurals>\n'
        '<string name="empty"/><color name="red">#f00</color>\n',
        "</resources>\n",
        XML_COMMENT,
        [
            OPEN_UNIT,
            ("wrapped", None, "translated", "mein ordner\nä & geht's"),
            ("quoted", None, "translated", "geht's  ordner "),
            ("cdata", None, "translated", "mein ordner"),
            ("styled", None, "translated", "<b>mein</b> ordner %1$s"),
            ("fixed", None, "untranslatable", "ordner"),
            ("list.0", None, "translated", "ordner"),
            ("list.1", None, "untranslatable", "@string/ordner"),
            ("n", "one", "translated", "mein ordner"),
            ("n", "other", "translated", "%d ordner"),
            ("empty", None, "untranslated", ""),
        ],
    ),
    "strings": Sample(
        "de.lproj/Localizable.strings",
        "",
        '"open" = "den ordner öffnen";\nbare.key = ordner;\n"a \\"b\\"" = "\\U00e4 ordner\\n\\101"; // note\n'
        '"n" = "%@ ordner";\n\'single\' = \'mein ordner\';\n"mein ordner";\n"empty" = "";\n',
        "",
        "/* {} */\n",
        [
            OPEN_UNIT,
            ("bare.key", None, "translated", "ordner"),
            ('a "b"', None, "translated", "ä ordner\nA"),
            ("n", None, "translated", "%@ ordner"),
            ("single", None, "translated", "mein ordner"),
            ("mein ordner", None, "translated", "mein ordner"),
            ("empty", None, "untranslated", ""),
        ],
    ),
    "xcstrings": Sample(
        "Localizable.xcstrings",
        '{"sourceLanguage": "en", "strings": {\n',
        '"open": {"localizations": {"de": {"stringUnit": {"state": "translated", "value": "den ordner öffnen"}}}},\n'
        '"n": {"localizations": {"de": {"variations": {"plural": {\n'
        '  "one": {"stringUnit": {"state": "needs_review", "value": "mein ordner"}},\n'
        '  "other": {"stringUnit": {"state": "translated", "value": "%lld ordner"}}}}}}},\n'
        '"old": {"extractionState": "stale", "localizations": {"de": {"stringUnit": {"value": "ordner"}}}},\n'
        '"fixed": {"shouldTranslate": false, "localizations": {"de": {"stringUnit": {"value": "ordner"}}}}\n',
        '}, "version": "1.0"}\n',
        "// {}\n",
        [
            OPEN_UNIT,
            ("n", "one", "unfinished", "mein ordner"),
            ("n", "other", "translated", "%lld ordner"),
            ("old", None, "obsolete", "ordner"),
            ("fixed", None, "untranslatable", "ordner"),
        ],
    ),
    "qt": Sample(
        "app_de.ts",
        '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n<TS version="2.1" language="de">\n'
        "<context><name>Main</name>\n",
        "<message><source>open</source><translation>den ordner öffnen</translation></message>\n"
        '<message numerus="yes"><source>n</source><translation type="unfinished">\n'
        "  <numerusform>ordner</numerusform>\n  <numerusform>%n ordner\nhier</numerusform></translation></message>\n"
        '<message id="bell"><source>x</source><translation><byte value="x7"/> ordner</translation></message>\n'
        '<message><source>v</source><translation variants="yes"><lengthvariant>mein ordner</lengthvariant>'
        "<lengthvariant>ordner</lengthvariant></translation></message>\n"
        '<message><source>old</source><translation type="vanished">ordner</translation></message>\n'
        '<message><source>empty</source><translation type="unfinished"/></message>\n',
        "</context>\n</TS>\n",
        XML_COMMENT,
        [
            OPEN_UNIT,
            ("n", "0", "unfinished", "ordner"),
            ("n", "1", "unfinished", "%n ordner\nhier"),
            ("bell", None, "translated", "\a ordner"),
            ("v", None, "translated", "mein ordner"),
            ("v.1", None, "translated", "ordner"),
            ("old", None, "obsolete", "ordner"),
            ("empty", None, "untranslated", ""),
        ],
    ),
    "po": Sample(
        "de.po",
        'msgid ""\nmsgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n',
        'msgid "open"\nmsgstr "den ordner öffnen"\n\n#, fuzzy, c-format\nmsgid "n"\nmsgid_plural "%d"\n'
        'msgstr[0] "ordner"\nmsgstr[1] ""\n"%d ordner "\n"hier"\n\n#~ msgid "old"\n#~ msgstr "ordner"\n',
        "",
        "# {}\n",
        [
            OPEN_UNIT,
            ("n", "0", "unfinished", "ordner"),
            ("n", "1", "unfinished", "%d ordner hier"),
            ("old", None, "obsolete", "ordner"),
        ],
    ),
    "xliff": Sample(
        "de.xlf",
        '<xliff version="1.2"><file source-language="en" target-language="de"><body>\n',
        '<trans-unit id="open"><source>open</source><target>den ordner öffnen</target></trans-unit>\n'
        '<trans-unit id="a" approved="yes"><source>a</source><target>ordner</target></trans-unit>\n'
        '<trans-unit id="b"><source>b</source><target><![CDATA[mein ordner]]></target></trans-unit>\n',
        "</body></file></xliff>\n",
        XML_COMMENT,
        [OPEN_UNIT, ("a", None, "approved", "ordner"), ("b", None, "translated", "mein ordner")],
    ),
    "tmx": Sample(
        "memory.tmx",
        '<tmx version="1.4"><header srclang="en"/><body>\n',
        '<tu><tuv xml:lang="en"><seg>open</seg></tuv><tuv xml:lang="de"><seg>den ordner öffnen</seg></tuv></tu>\n'
        '<tu><tuv xml:lang="en"><seg>b</seg></tuv><tuv xml:lang="de"><seg>ordner &amp; mehr</seg></tuv></tu>\n',
        "</body></tmx>\n",
        XML_COMMENT,
        [("1", None, "translated", "den ordner öffnen"), ("2", None, "translated", "ordner & mehr")],
    ),
}
REPLACEMENT_FRAGMENTS = [
    *"\\'\"&<>#:=%@?!*|,[]{}-`/;é語😀",
    *("zq", "zq", " zq", ": ", " #", "- ", "]]>", "\\n", "\\u", "*/", "no", "null", "12", "---", "&amp;"),
]

for_each_format = pytest.mark.parametrize("name", SAMPLES)


def open_document(name, content, path=None):
    data = content.encode() if isinstance(content, str) else content
    return decode_document(data, name, f"/project/{path or SAMPLES[name].path}")


def list_units(name, content, path=None, needs_spans=False):
    return list(open_document(name, content, path).read_units(needs_spans=needs_spans))


def describe_units(units):
    fields = ("key", "context", "locale", "plural", "state", "syntax", "source", "source_locale", "is_extra_form")
    return [(*(getattr(unit, field) for field in fields), unit.text) for unit in units]


def rewrite_content(name, content, wording, standard, path=None):
    """Return the new bytes and the findings."""
    document = open_document(name, content, path)
    text, findings = revise(document, NormalizerSet(Normalizer(RuleSet([Rule("1", wording, standard)], "de"))))
    return document.encoding.encode(text), findings


def test_every_catalog_format_has_a_sample():
    assert set(SAMPLES) == {entry.name for entry in ENTRIES if entry.kind is not Kind.DOCUMENT}


@for_each_format
def test_reads_the_expected_units(name):
    units = [unit for unit in list_units(name, SAMPLES[name].source) if unit.locale == "de"]
    assert [(unit.key, unit.plural, unit.state, unit.text) for unit in units] == SAMPLES[name].expected_units
    assert not any(unit.prose or unit.source_prose for unit in units)


@for_each_format
@pytest.mark.parametrize("needs_spans", [False, True])
def test_spans_bom_crlf_and_comments_do_not_change_the_units(name, needs_spans):
    sample = SAMPLES[name]
    expected = describe_units(list_units(name, sample.source))
    crlf_source = sample.source.replace("\n", "\r\n")
    for content in (sample.source, "\ufeff" + sample.source, crlf_source, sample.insert_comment('a "note" = 1')):
        assert describe_units(list_units(name, content, needs_spans=needs_spans)) == expected


@for_each_format
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_rewrite_keeps_bom_encoding_and_line_ends(name, encoding):
    def encode_source(source):
        return ("\ufeff" + source.replace("\n", "\r\n")).encode(encoding)

    source = SAMPLES[name].insert_comment("😀 ordner")
    expected = rewrite_content(name, source, "ordner", "pfad")[0].decode()
    assert "den pfad öffnen" in expected and "😀 ordner" in expected
    assert rewrite_content(name, encode_source(source), "ordner", "pfad")[0] == encode_source(expected)


@for_each_format
def test_duplicate_entries_are_all_read(name):
    sample = SAMPLES[name]
    separator = "," if sample.source.startswith("{") else "\n"
    units = list_units(name, sample.header + sample.entries + separator + sample.entries + sample.footer)
    assert [unit.text for unit in units] == [unit.text for unit in list_units(name, sample.source)] * 2


@for_each_format
def test_suppression_directives(name):
    sample = SAMPLES[name]
    findings = rewrite_content(name, sample.source, "ordner", "pfad")[1]
    assert not rewrite_content(name, sample.insert_comment("paranorm: off"), "ordner", "pfad")[1]
    data, remaining = rewrite_content(name, sample.insert_comment("paranorm: ignore"), "ordner", "pfad")
    assert "den ordner öffnen" in data.decode() and len(remaining) == len(findings) - 1


@for_each_format
def test_truncated_or_corrupt_input_is_read_or_refused_with_a_message(name):
    data = SAMPLES[name].insert_comment("note").encode()
    generator = random.Random(0)
    contents = [data[:length] for length in range(len(data))]
    for _ in range(300):
        offset, fragment = generator.randrange(len(data)), generator.choice([*REPLACEMENT_FRAGMENTS, "\n", "\r", "\1"])
        contents.append(data[:offset] + fragment.encode() + data[offset + generator.randrange(3) :])
    for content in contents:
        for read in (lambda document: document.read_units(needs_spans=False), lambda document: document.read_prose()):
            try:
                list(read(open_document(name, content)))
            except ParanormError as error:
                assert str(error)


@for_each_format
def test_replacements_read_back_as_intended_or_are_only_reported(name):
    source = SAMPLES[name].source
    old_units = list_units(name, source)
    unchanged_pattern = re.compile("[^\n]+".join(map(re.escape, source.split("ordner"))))
    generator = random.Random(0)
    standards = ["".join(generator.choices(REPLACEMENT_FRAGMENTS, k=generator.randint(2, 4))) for _ in range(150)]
    changed_count = 0
    for standard in [*REPLACEMENT_FRAGMENTS, *standards]:
        standard = " ".join(standard.split())
        data, findings = rewrite_content(name, source, "ordner", standard)
        assert unchanged_pattern.fullmatch(data.decode()), standard
        new_units = list_units(name, data)
        assert [(unit.key, unit.plural, unit.state) for unit in new_units] == [
            (unit.key, unit.plural, unit.state) for unit in old_units
        ], standard
        changed = [(old, new) for old, new in zip(old_units, new_units, strict=True) if old.text != new.text]
        assert len(changed) == sum(not finding.kept for finding in findings), standard
        for old, new in changed:
            expected, actual = old.text.replace("ordner", standard), new.text
            if old.syntax is Syntax.PRINTF:
                expected, actual = re.sub("%+", "%", expected), re.sub("%+", "%", actual)
            elif old.syntax is Syntax.JAVA:
                expected = old.text.replace("ordner", standard.replace("'", "''"))
            assert actual == expected
        changed_count += len(changed)
    assert changed_count > len(standards)


@for_each_format
def test_time_is_linear_in_the_entry_count(name):
    sample = SAMPLES[name]
    separator = "," if sample.source.startswith("{") else "\n"

    def measure_seconds(repeat_count):
        entries = separator.join([sample.comment_template.format("note") + sample.entries] * repeat_count)
        document = open_document(name, sample.header + entries + sample.footer)
        start = time.process_time()
        list(document.read_prose())
        return time.process_time() - start

    assert min(measure_seconds(600) for _ in range(2)) < 30 * max(measure_seconds(60), 0.005)


@pytest.mark.parametrize(
    ("name", "source", "wording", "standard", "expected"),
    [
        ("yaml", "a: den alten\n  ordner hier\n", "alten ordner", "neuen pfad", "a: den neuen\n  pfad hier\n"),
        ("yaml", "a: 'ordner'\n", "ordner", "geht's", "a: 'geht''s'\n"),
        ("yaml", "a: mein ordner\n", "ordner", "zq, qz", "a: mein zq, qz\n"),
        ("yaml", "a: [mein ordner]\n", "ordner", "zq, qz", None),
        ("yaml", "a: ordner\n", "ordner", "no", None),
        ("yaml", "a: yes\n", "yes", "ja", None),
        ("yaml", "a: &x ordner\nb: *x\n", "ordner", "pfad", "a: &x pfad\nb: *x\n"),
        ("yaml", "a_html: mein ordner\n", "ordner", "R&D", None),
        ("yaml", "a: '%d. %B um %H:%M'\ndate:\n  order: [um]\n", "um", "gegen", None),
        ("yaml", "- id: ordner\n  translation: ordner\n", "ordner", "pfad", "- id: ordner\n  translation: pfad\n"),
        ("yaml", "a: | # paranorm: ignore\n  x\n  ordner\nb: c\n", "ordner", "pfad", None),
        ("yaml", "a: |\n  # paranorm: off\nb: ordner\n", "ordner", "pfad", "a: |\n  # paranorm: off\nb: pfad\n"),
        ("properties", "a=\\u00C4 ordner\n", "ordner", "é😀", "a=\\u00C4 \\u00E9\\uD83D\\uDE00\n"),
        ("properties", "a=den alten \\\n  ordner\n", "alten ordner", "neuen pfad", "a=den neuen \\\n  pfad\n"),
        ("properties", "a={0,number,ordner} x\n", "ordner", "pfad", None),
        ("properties", "a=%0情報と\n", "情報", "1番", None),
        ("json", '{"a": "mein {ordner."}', "ordner", "pfad", None),
        ("properties", "a=%s ordner\n", "ordner", "100% pfad", None),
        ("strings", 'a = "%@ ordner";', "ordner", "100% pfad", None),
        ("strings", 'a = "%#@ordner@ ^[x](ordner: true)";', "ordner", "pfad", None),
        ("android", "ordner hier", "ordner", "@geht's", "\\@geht\\'s hier"),
        ("android", '<g id="a">ordner</g> ordner', "ordner", "pfad", '<g id="a">ordner</g> pfad'),
        ("android", "<![CDATA[<b>ordner</b>]]>", "ordner", "geht's", "<![CDATA[<b>geht\\'s</b>]]>"),
        ("android", "5% mehr ordner", "ordner", "100% pfad", None),
        ("qt", "ordner", "ordner", "geht's", "geht&apos;s"),
        ("qt", "&lt;style&gt;\nordner\n&lt;/style&gt;&lt;p\nordner&gt;", "ordner", "pfad", None),
    ],
)
def test_format_specific_rewrites(name, source, wording, standard, expected):
    """`expected` is None where the source must not change."""
    template = {
        "android": '<resources><string name="a">{}</string></resources>',
        "qt": '<TS language="de"><message><source>a</source><translation>{}</translation></message></TS>',
    }.get(name, "{}")
    data, _ = rewrite_content(name, template.format(source), wording, standard)
    assert data.decode() == template.format(expected or source)


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("yaml", "a: b\nc: 'd\n", "line 3: it is not valid YAML"),
        ("yaml", "a: ä\nb: \1\n", "line 2: it is not valid YAML"),
        ("yaml", b"a: b\nc: \xe4\n", "line 2: it is not valid UTF-8"),
        ("yaml", "a: &x [*x]\n", r"alias \*x is undefined or recursive"),
        ("yaml", "[" * 100_000, "nest"),
        ("yaml", "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "aliases expand"),
        ("properties", "a=b\nc=\\u12\n", "line 2: expected four hexadecimal digits"),
        ("strings", '"a" = "b"\n"c" = "d";', "line 2: .*expected ';', but found a string"),
        ("strings", '"a" = "b";\n/* note', "line 2: .*unterminated comment"),
        ("xcstrings", "[]", "not a string catalog"),
        ("android", "<layout/>", "root element is layout"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_errors_name_the_cause(name, source, cause):
    with pytest.raises(ParanormError, match=cause):
        list_units(name, source, needs_spans=True)


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("x/devise.ry.yml", "ry:\n  a: b\n", [("ry", "a")]),
        ("x/views.yml", "pt-BR:\n  a: b\nde:\n  a: c\n", [("pt-BR", "a"), ("de", "a")]),
        ("x/a.yml", "de:\n  a: b\n---\nfr:\n  a: c\n", [("de", "a"), ("fr", "a")]),
        ("locales/de.yml", "nav:\n  a: b\n", [("de", "nav.a")]),
        ("locales/de.yml", "id:\n  a: b\nmenu:\n  a: c\n", [("de", "id.a"), ("de", "menu.a")]),
        ("locales/de.yml", "de:\n  :a: b\n  c: !ruby/regexp /x/\n  d: ~\n  e: 1.5\n  f: true\n", [("de", "a")]),
    ],
)
def test_yaml_root_key_declares_the_locale(path, source, expected):
    assert [(unit.locale, unit.key) for unit in list_units("yaml", source, path)] == expected


def test_yaml_merge_keys_resolve_as_in_pyyaml():
    source = "a: &a {x: p, y: q}\nb: &b {y: r, z: s}\nc:\n  x: t\n  <<: [*a, *b]\nd: *b\n"
    expected = {f"{key}.{name}": text for key, group in yaml.safe_load(source).items() for name, text in group.items()}
    assert sorted((unit.key, unit.text) for unit in list_units("yaml", source)) == sorted(expected.items())


def test_yaml_prose_maps_to_the_source_in_every_scalar_style():
    generator = random.Random(0)
    fragments = ["ordner", "ordner", "ä😀", " ", " ", " ", "\n", "\n\n", "\t", "'", '"', "\\", ": ", " #", "  "]
    for _ in range(500):
        text = "".join(generator.choices(fragments, k=generator.randint(1, 20))).replace("ordner", " ordner ").strip()
        options = {"default_style": generator.choice([None, *"'\"|>"]), "allow_unicode": generator.random() < 0.5}
        source = yaml.dump({"a": {"b": text}}, width=20, **options)
        data, findings = rewrite_content("yaml", source, "ordner", "pfad")
        actual = yaml.safe_load(data)["a"]["b"]
        assert actual.replace("pfad", "ordner") == text
        assert actual.count("pfad") == len(findings), source


def test_properties_are_read_as_by_javaproperties():
    generator = random.Random(0)
    fragments = [*"ab=:#! \t\\\n", "\r\n", "\\\n", "\\u00e4", "\\n", "\\ud83d\\ude00"]
    for _ in range(2000):
        source = "k" + "".join(generator.choices(fragments, k=generator.randint(0, 12))).replace("\n\\", "\nk\\") + "\n"
        if not re.search(r"\n[ \t]*\\\r?\n|\\\\ud83d", source):  # Java's versions disagree on an empty first line
            expected = javaproperties.loads(source, object_pairs_hook=list)
            assert [(unit.key, unit.text) for unit in list_units("properties", source)] == expected, source


def test_properties_in_iso_8859_1_stay_in_it():
    padding = b"# note\n" * 5000
    data = padding + "a=ordner öffnen\n".encode("iso-8859-1")
    assert list_units("properties", data)[0].text == "ordner öffnen"
    expected = padding + "a=ä\\u20ac öffnen\n".encode("iso-8859-1")
    assert rewrite_content("properties", data, "ordner", "ä€")[0] == expected


def test_android_attributes():
    source = (
        '<resources xmlns:tools="http://schemas.android.com/tools" tools:locale="es">'
        '<string name="a" product="tablet">%s</string><string name="a" product="default" formatted="false">%s</string>'
        '<item type="string" name="b">\\@string/a</item><style name="c"><item name="d">e</item></style></resources>'
    )
    for needs_spans in (False, True):
        units = list_units("android", source, "res/values/strings.xml", needs_spans)
        assert [(unit.locale, unit.context, unit.syntax, unit.state, unit.text) for unit in units] == [
            ("es", "tablet", Syntax.PRINTF, State.TRANSLATED, "%s"),
            ("es", None, None, State.TRANSLATED, "%s"),
            ("es", None, None, State.TRANSLATED, "@string/a"),
        ]
    assert list_units("android", source)[0].locale == "de"


def test_xcstrings_devices_substitutions_and_implicit_source():
    source = """{"sourceLanguage": "en", "strings": {"Tap": {"localizations": {"de": {
        "variations": {"device": {"mac": {"stringUnit": {"value": "a"}}, "other": {"stringUnit": {"value": "b"}}}},
        "substitutions": {"n": {"variations": {"plural": {"one": {"stringUnit": {"value": "c"}}}}}}}}}}}"""
    units = list_units("xcstrings", source, needs_spans=True)
    assert [(unit.locale, unit.context, unit.plural, unit.text, bool(unit.prose)) for unit in units] == [
        ("en", None, None, "Tap", False),
        ("de", "device=mac", None, "a", True),
        ("de", None, None, "b", True),
        ("de", "substitution=n", "one", "c", True),
    ]
    assert {(unit.key, unit.source_locale) for unit in units} == {("Tap", "en")}


def test_qt_context_and_read_only_source():
    source = (
        '<TS language="fr" sourcelanguage="de"><context><name>Main</name><message numerus="yes"><source>ordner</source>'
        "<comment>menu</comment><translation><numerusform>a</numerusform><numerusform>b</numerusform></translation>"
        "</message></context></TS>"
    )
    units = list_units("qt", source, "app_fr.ts")
    assert [(unit.context, unit.source, unit.source_locale, unit.is_extra_form) for unit in units] == [
        ("Main|menu", "ordner", "de", True),
        ("Main|menu", "ordner", "de", False),
    ]
    data, findings = rewrite_content("qt", source, "ordner", "pfad", "app_fr.ts")
    assert data.decode() == source
    assert [finding.kept for finding in findings] == ["a source text is a key into the program"]
