import io
import os
import shutil

import pytest

import paranorm
from paranorm.export import formats
from paranorm.export.selection import open_source, select
from paranorm.filter.rules import Rule, RuleSet


@pytest.fixture(scope="session")
def require():
    """Skip where a program is absent, or fail if $PARANORM_TEST_ALL_REFERENCES says that all are installed."""

    def check(found, package):
        if not found:
            (pytest.fail if os.environ.get("PARANORM_TEST_ALL_REFERENCES") else pytest.skip)(f"needs {package}")
        return found

    return check


@pytest.fixture(scope="session")
def mined(root, tmp_path_factory):
    path = tmp_path_factory.mktemp("mined") / "sample.duckdb"
    paranorm.load([root / "db" / "sample.en-ja.tsv"], db=path)
    paranorm.mine("en", db=path, method="paper")
    paranorm.mine("ja", db=path, method="paper")
    return path


@pytest.fixture
def db(mined):
    """A copy of the mined sample, where the commands look by default."""
    return shutil.copy(mined, "paranorm.duckdb")


@pytest.fixture(scope="session")
def export():
    """export(rules, format) gives the bytes and what was written. `corpus` is sentences of the rules' language."""

    def export_rules(rules, format_name, lang="en", corpus=(), **style):
        with open_source(None, RuleSet(rules, lang)) as connection:
            for text in corpus:
                connection.execute("INSERT INTO segments VALUES (1, 1, ?, ?, NULL, NULL)", [lang, text])
            stream = io.BytesIO()
            written = formats.write(select(connection, lang=lang), format_name, stream, formats.Style(**style))
        return stream.getvalue(), written

    return export_rules


@pytest.fixture(scope="session")
def awkward_rules():
    """Text that some format would read as syntax."""
    texts = [
        *["=1+1", "+49", "-ish", "@home", "'=x", "'s", "{=A1}", "https://example.org/", "007", "1e5", "TRUE", "NULL"],
        *["a,b;c", 'say "hi"', "tab\there", "back\\slash\\", "\\'); --", "$$ :name ?", "%s", "<r>x</r>", "<b>&amp;"],
        *["</script><!--", "下さい", "naïve 🙂", "a\u2028b"],
    ]
    return [Rule(f"r{n:02}", text, text + "!", avoid_left=[text], confidence=n / 32) for n, text in enumerate(texts)]
