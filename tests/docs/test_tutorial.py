"""The tutorial's second path, on real projects in place of its sample."""

import gzip
import shutil
import subprocess
from pathlib import Path

import pytest

from paranorm.formats import po_syntax as po
from tests.docs.pages import ROOT, examples
from tests.docs.test_examples import run_example

pytestmark = pytest.mark.slow


def write_catalog(corpus, lang):
    with gzip.open(corpus, "rt", encoding="utf-8", newline="\n") as rows:
        pairs = dict(row.rstrip("\n").split("\t") for row in rows)
    pairs = {"": f"Language: {lang}\nContent-Type: text/plain; charset=UTF-8\n"} | pairs
    entries = (f"msgid {po.quote_text(source)}\nmsgstr {po.quote_text(target)}\n\n" for source, target in pairs.items())
    Path(f"locale/{lang}.po").write_text("".join(entries), encoding="utf-8")


@pytest.mark.parametrize("project", ["pidgin", "geany"])
def test_catalogs_are_standardized_and_gated(shared, run, project):
    Path("locale").mkdir()
    for lang in ("de", "fr"):
        write_catalog(shared / f"corpora/software/dev/{project}.en-{lang}.tsv.gz", lang)
    german, french = Path("locale/de.po"), Path("locale/fr.po")
    old_german, old_french = german.read_bytes(), french.read_bytes()

    steps = list(examples(ROOT / "docs/tutorial.md"))
    sample = next(at for at, step in enumerate(steps) if "sample-locale" in step.code)
    for step in steps[sample + 1 :]:
        done = run_example(step)
        assert done.returncode == 0, f"{step.code}\n{done.stdout}"

    lines = zip(old_german.split(b"\n"), german.read_bytes().split(b"\n"), strict=True)
    changed = [old for old, new in lines if old != new]
    assert changed
    assert all(line.startswith(b"msgstr ") for line in changed)
    assert french.read_bytes() == old_french
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", "-c", "-o", "de.mo", german], check=True, capture_output=True)

    Path("paranorm.duckdb").unlink()
    german.write_bytes(old_german)
    assert b"[prefer-" in run("paranorm-filter", "--check", status=1).stdout
