"""After rewriting with a wide set of awkward rules, independent parsers see the same tree but for its text.

PARANORM_TEST_DOCUMENTS names one more folder to try, such as unpacked Debian or PyPI packages.
"""

import os
import random
import re
import shutil
from collections import Counter
from itertools import cycle, pairwise
from pathlib import Path

import pytest

from paranorm import Normalizer, Rule, RuleSet
from paranorm.check.revising import revise
from paranorm.filter.multilingual import NormalizerSet
from paranorm.formats.document import read_document
from paranorm.formats.registry import is_code
from tests.formats.references import BY_SUFFIX

FILES_OF_EACH_KIND = 120
MAX_FILE_BYTES = 60_000
STANDARDS = ["zq", "zq zq zq", "R&D", "zq < qz", 'the "zq"', "zq's", "zq*", "zq|qz", "zq_", "qé zq", "100% zq", "1. zq"]


def wide_rules(document, lang):
    """The commonest words and pairs of words of the file itself, code and all."""
    words = re.findall(r"[ァ-ー]{2,}|[一-龥]{2}|\b[^\W\d_]{2,}\b", document.source.lower())
    wordings = [" ".join(pair) for pair, _ in Counter(pairwise(words)).most_common(40)]
    wordings += [word for word, _ in Counter(words).most_common(60) if word not in ("the", "zq")][::2]
    rules = [Rule(str(at), *pair) for at, pair in enumerate(zip(wordings, cycle(STANDARDS), strict=False))]
    return Normalizer(RuleSet(rules, lang))


def rewritten_as_expected(path):
    """Whether the file's prose changed. Anything else that changes fails the test."""
    document = read_document(path)
    declared = re.search(r'"Language: ([a-z]{2})\b', document.source) if path.suffix == ".po" else None
    lang = declared[1] if declared else (document.path_locale and document.path_locale.locale) or "en"
    text, _ = revise(document, NormalizerSet(wide_rules(document, lang)))
    before, after = path.read_bytes(), document.encoding.encode(text)
    assert after.count(b"\n") == before.count(b"\n"), path
    (old_tree, old_prose), (new_tree, new_prose) = map(BY_SUFFIX[path.suffix], (before, after))
    assert new_tree == old_tree, path
    assert (new_prose != old_prose) == (after != before) or path.suffix == ".md", path
    return after != before


def sample(folder, suffix):
    paths = sorted(path for path in folder.rglob(f"*{suffix}") if path.is_file() and not is_code(path))
    paths = [path for path in paths if 0 < path.stat().st_size < MAX_FILE_BYTES]
    return random.Random(0).sample(paths, min(FILES_OF_EACH_KIND, len(paths)))


def test_the_manual(root):
    assert all(map(rewritten_as_expected, sample(root / "docs", ".md")[:5]))


@pytest.mark.parametrize("suffix", [".tmx", ".xlf"])
def test_files_of_translation_tools(shared, suffix):
    assert sum(map(rewritten_as_expected, sample(shared / "formats", suffix))) >= 4


@pytest.mark.skipif("PARANORM_TEST_DOCUMENTS" not in os.environ, reason="PARANORM_TEST_DOCUMENTS is not set")
@pytest.mark.parametrize("suffix", BY_SUFFIX)
def test_a_folder_of_other_files(suffix):
    paths = sample(Path(os.environ["PARANORM_TEST_DOCUMENTS"]), suffix)
    if not paths or (suffix == ".po" and not shutil.which("msgfmt")):
        pytest.skip(f"needs {suffix} files, and msgfmt for catalogs")
    changed = sum(map(rewritten_as_expected, paths))
    print(f"{suffix}: {changed} of {len(paths)} files changed")
    assert changed
