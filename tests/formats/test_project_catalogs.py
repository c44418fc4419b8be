"""Independent readers find the same units in the catalogs of real projects, before and after an awkward rewrite.

Each test takes a seeded sample of files. With PARANORM_TEST_ALL_CATALOGS set, it takes all of them.
"""

import json
import os
import random
import re
import tarfile
from collections import Counter
from contextlib import suppress
from itertools import cycle, pairwise

import javaproperties
import lxml.etree
import polib
import pyicumessageformat
import pytest
import yaml
from translate.storage import aresource, properties

from paranorm import Normalizer, Rule, RuleSet
from paranorm.check.revising import revise
from paranorm.filter.multilingual import NormalizerSet
from paranorm.formats.document import decode_document

pytestmark = pytest.mark.slow

SAMPLED_FILE_COUNT = 3
STANDARDS = [
    *("zq", "zq zq zq", "R&D", "zq < qz", 'the "zq"', "zq's", "zq*", "zq|qz", "qé zq", "100% zq", "1. zq"),
    *("zq: qz", "zq #1", "- zq", "zq, qz", "zq\\", "? zq", "= zq", "no", "zq]]", "語 zq"),
]
PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
PLACEHOLDER_OR_TAG = re.compile(
    r"%%|(%(?:\d+\$)?#@\w+@|%(?:\d+\$|\(\w+\))?[\d.]*l*[sdfu@]|%L?\d+|%L?n\b|%<\w+>"
    r"""|\{\s*\w*|\}|</?[a-z]\w*(?:\s+[\w-]+=(?:"[^"]*"|'[^']*'))*\s*/?>|&[a-z]{2,};)"""
)


def flatten_tree(value, key=""):
    """Yield the dotted key and the value of each leaf. A plural category is the last component of its key."""
    if isinstance(value, dict | list):
        for name, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from flatten_tree(child, f"{key}.{name}" if key else str(name))
    else:
        yield key, value


# Each reader returns the messages as (key, text), and the rest of the file's structure.


def read_json(data):
    """i18next appends the plural category to the key."""
    messages = dict(flatten_tree(json.loads(data)))
    plural_keys = {key.removesuffix("_other") for key in messages if key.endswith("_other")}
    split_keys = {f"{key}_{category}": f"{key}.{category}" for key in plural_keys for category in PLURAL_CATEGORIES}
    return [(split_keys.get(key, key), text) for key, text in messages.items()], None


def read_yaml(data):
    ((locale, spelled),) = yaml.load(data, yaml.CBaseLoader).items()
    (typed,) = yaml.load(data, yaml.CSafeLoader).values()
    leaves = list(zip(flatten_tree(spelled), flatten_tree(typed), strict=True))
    messages = [(key, text) for (key, text), (_, value) in leaves if isinstance(value, str) or text in ("Yes", "No")]
    return messages, (locale, [(key, type(value)) for _, (key, value) in leaves])


def read_properties(data):
    return javaproperties.loads(data.decode(), object_pairs_hook=list), None


def read_strings(data):
    units = properties.stringsutf8file.parsestring(data).units
    return [(unit.name, unit.source) for unit in units if unit.name], [unit.getnotes() for unit in units]


def read_xcstrings(data):
    catalog, messages = json.loads(data), []
    for key, entry in catalog["strings"].items():
        localizations = entry.get("localizations", {})
        if catalog["sourceLanguage"] not in localizations:
            messages.append((key, key))
        for path, text in flatten_tree(localizations):
            if match := re.search(r"(?:plural(\.\w+))?\.stringUnit\.value\Z", path):
                messages.append((key + (match[1] or ""), text))
    return messages, [leaf for leaf in flatten_tree(catalog) if not leaf[0].endswith(".value")]


def list_elements(root, translated_tags):
    return [(node.tag, node.items(), None if node.tag in translated_tags else node.text) for node in root.iter()]


def read_android(data):
    # aapt2 reads a backslash before a non-ASCII letter as that letter. translate-toolkit drops both.
    root, messages = lxml.etree.fromstring(re.sub(rb"(?<!\\)\\(?=[\xc0-\xff])", b"", data)), []
    decode_value = aresource.AndroidResourceUnit("name").get_xml_text_value
    for resource in root.iter("string", "plurals", "string-array"):
        if resource.tag == "string":
            messages.append((resource.get("name"), decode_value(resource)))
        for index, item in enumerate(resource.findall("item")):
            messages.append((f"{resource.get('name')}.{item.get('quantity', index)}", decode_value(item)))
    # aapt2 rejects an apostrophe that is neither escaped nor quoted.
    bare_apostrophe_count = len(re.findall(r"(?<!\\)'", "".join(root.itertext())))
    return messages, (list_elements(root, ("string", "item")), bare_apostrophe_count)


def read_qt(data):
    root, messages = lxml.etree.fromstring(data), []
    for message in root.iter("message"):
        key, forms = message.findtext("source"), message.findall("translation/numerusform")
        messages += [(f"{key}.{index}", form.text or "") for index, form in enumerate(forms)]
        messages += [] if forms else [(key, message.findtext("translation"))]
    return messages, list_elements(root, ("translation", "numerusform"))


def read_po(data):
    catalog, messages = polib.pofile(data.decode()), []
    for entry in catalog:
        messages += [(f"{entry.msgid}.{index}", text) for index, text in entry.msgstr_plural.items()]
        messages += [] if entry.msgid_plural else [(entry.msgid, entry.msgstr)]
    return messages, (catalog.metadata, [(entry.msgctxt, entry.flags, entry.obsolete) for entry in catalog])


CATALOGS = [
    ("mastodon", ".yml", "yaml", read_yaml),
    ("mastodon", ".json", "json", read_json),
    ("antennapod", ".xml", "android", read_android),
    ("qbittorrent", ".ts", "qt", read_qt),
    ("jellyfin", ".json", "json", read_json),
    ("jabref", ".properties", "properties", read_properties),
    ("zulip", ".json", "json", read_json),
    ("zulip", ".po", "po", read_po),
    ("iina", ".strings", "strings", read_strings),
    ("icecubes", ".xcstrings", "xcstrings", read_xcstrings),
]


def sample_files(archive_path, suffix):
    """Return the name and the content of each sampled member."""
    with tarfile.open(archive_path) as archive:
        members = [member for member in archive if member.isfile() and member.name.endswith(suffix)]
        if "PARANORM_TEST_ALL_CATALOGS" not in os.environ:
            members = random.Random(0).sample(members, min(SAMPLED_FILE_COUNT, len(members)))
        members.sort(key=lambda member: member.offset)
        return [(member.name, archive.extractfile(member).read()) for member in members]


def list_messages(units):
    return [(f"{unit.key}.{unit.plural}" if unit.plural else unit.key, unit.text) for unit in units]


def build_wide_normalizer(units, lang):
    """Build rules for the most frequent words and word pairs of `units`, including those in markup and placeholders."""
    text = " ".join(unit.text for unit in units).lower()
    words = re.findall(r"[ァ-ー]{2,}|[一-龥]{2}|\b[^\W\d_]{2,}\b", text)
    wordings = [" ".join(pair) for pair, _ in Counter(pairwise(words)).most_common(40)]
    wordings += [word for word, _ in Counter(words).most_common(80) if word not in ("the", "no")]
    rules = [Rule(str(index), *pair) for index, pair in enumerate(zip(wordings, cycle(STANDARDS), strict=False))]
    return Normalizer(RuleSet(rules, lang))


def list_icu_arguments(nodes):
    return [
        (
            node["name"],
            node.get("type"),
            {case: list_icu_arguments(each) for case, each in node.get("options", {}).items()},
        )
        for node in nodes
        if isinstance(node, dict)
    ]


def find_placeholders(text):
    matches = list(filter(None, PLACEHOLDER_OR_TAG.findall(text)))
    if re.search(r",\s*(?:plural|select)\s*,", text):
        with suppress(SyntaxError):
            arguments = list_icu_arguments(pyicumessageformat.Parser({"require_other": False}).parse(text))
            return [match for match in matches if match[0] != "{"], arguments
    return matches


def list_placeholders(messages):
    return [(key, find_placeholders(text)) for key, text in messages]


@pytest.mark.parametrize(("project", "suffix", "name", "read_reference"), CATALOGS)
def test_units_and_structure_match_an_independent_reader(shared, project, suffix, name, read_reference):
    counts = Counter()
    for path, data in sample_files(shared / "projects" / f"{project}.tar.xz", suffix):
        document = decode_document(data, name, f"/{project}/{path}")
        units = list(document.read_units(needs_spans=False))
        old_messages, old_structure = read_reference(data)
        assert list_messages(units) == old_messages, path
        counts.update(files=1, units=len(units))
        if not units:
            continue

        lang = "de" if name == "xcstrings" else units[0].locale or "en"
        normalizer = build_wide_normalizer([unit for unit in units if unit.locale in (lang, None)], lang)
        text, findings = revise(document, NormalizerSet(normalizer))
        new_data = document.encoding.encode(text)
        new_messages, new_structure = read_reference(new_data)
        assert new_data.count(b"\n") == data.count(b"\n"), path
        assert new_structure == old_structure, path
        assert list_placeholders(new_messages) == list_placeholders(old_messages), path
        new_units = decode_document(new_data, name, document.name).read_units(needs_spans=True)
        assert list_messages(new_units) == new_messages, path
        counts.update("reported" if finding.kept else "rewritten" for finding in findings)
    print(project, suffix, dict(counts))
    assert counts["rewritten"]
