"""After a rewrite with a wide set of awkward rules, each site's own parser gives the same tree but for its prose.

PARANORM_TEST_MDX names a directory where npm has installed the packages that `references.MDX_SCRIPT` imports.
PARANORM_TEST_HUGO names the hugo program, if that is not on the PATH.
"""

import os
import re
import shutil
import tarfile
from collections import Counter
from functools import partial
from itertools import cycle, pairwise

import pytest

from paranorm import Normalizer, Rule, RuleSet, revise_text
from paranorm.formats.document import Document
from tests.formats import references

pytestmark = pytest.mark.slow

STANDARDS = ["zq", "zq zq zq", "R&D", "zq < qz", 'the "zq"', "zq's", "zq*", "zq|qz", "zq_", "qé zq", "100% zq", "1. zq"]
STANDARDS += ["zq{qz", "{{zq", "{% zq", "zq<qz", "$zq$", ": zq", "::: zq", "!!! zq", "import zq", "zq]", "`zq"]
WORD = re.compile(r"[ァ-ー]{2,}|[一-龥]{2}|\b[^\W\d_]{2,}\b")
# Counts each Chinese or Japanese character as a word, since markup may split a run of them anywhere.
COUNTED_WORD = re.compile(r"[ぁ-ー一-龥]|[^\W\d_ぁ-ー一-龥]{2,}")


def read_pages(archive_path, suffix):
    with tarfile.open(archive_path) as archive:
        members = (member for member in archive if member.isfile() and member.name.endswith(suffix))
        return {member.name: archive.extractfile(member).read().decode() for member in members}


def rewrite_page(text, format):
    """Replace the most frequent words and word pairs of `text`, whether they occur in its prose or in its code."""
    words = WORD.findall(text.lower())
    wordings = [" ".join(pair) for pair, _ in Counter(pairwise(words)).most_common(40)]
    wordings += [word for word, _ in Counter(words).most_common(60) if word not in ("the", "import")]
    rules = [Rule(str(index), *pair) for index, pair in enumerate(zip(wordings, cycle(STANDARDS), strict=False))]
    return revise_text(text, Normalizer(RuleSet(rules, "en")), format=format).text if rules else text


def count_missing_words(text, format, rendered_prose):
    yielded_prose = " ".join(prose.text for prose, _ in Document(text, format).read_prose())
    return Counter(COUNTED_WORD.findall(rendered_prose)) - Counter(COUNTED_WORD.findall(yielded_prose))


def assert_site_keeps_structure(pages, format, parse_texts):
    texts = list(pages.values())
    rewritten_texts = [rewrite_page(text, format) for text in texts]
    results = list(parse_texts(texts + rewritten_texts))
    originals, rewritten = results[: len(texts)], results[len(texts) :]
    assert [name for name, old, new in zip(pages, originals, rewritten, strict=True) if old[0] != new[0]] == []
    changed_count = sum(old[1] != new[1] for old, new in zip(originals, rewritten, strict=True))
    word_count = sum(len(COUNTED_WORD.findall(prose)) for _, prose in originals)
    missing_count = sum(
        count_missing_words(text, format, prose).total() for text, (_, prose) in zip(texts, originals, strict=True)
    )
    print(f"{changed_count} of {len(texts)} pages changed; {missing_count} of {word_count} rendered words not yielded")
    assert changed_count > 0.7 * len(texts)
    assert missing_count < 0.02 * word_count


def test_fastapi_with_python_markdown(shared):
    pytest.importorskip("pymdownx")
    pages = read_pages(shared / "projects/fastapi-docs.tar.xz", ".md")
    assert_site_keeps_structure(pages, "markdown", references.parse_with_python_markdown)


def test_docusaurus_with_remark_mdx(shared):
    if not (directory := os.environ.get("PARANORM_TEST_MDX")) or not shutil.which("node"):
        pytest.skip("needs node and PARANORM_TEST_MDX")
    pages = read_pages(shared / "projects/docusaurus-docs.tar.xz", ".mdx")
    assert_site_keeps_structure(pages, "mdx", partial(references.parse_with_remark_mdx, package_directory=directory))


def test_hugo_with_hugo(shared):
    if not (program := shutil.which(os.environ.get("PARANORM_TEST_HUGO", "hugo"))):
        pytest.skip("needs hugo")
    pages = read_pages(shared / "projects/hugo-docs.tar.xz", ".md")
    parse_texts = partial(
        references.parse_with_hugo, program=program, code_shortcodes={"code-toggle", "highlight", "qr"}
    )
    assert_site_keeps_structure(pages, "markdown", parse_texts)
