import json
import os
import random
from pathlib import Path

import pytest

import paranorm
from paranorm.terminology import locale_evidence

pytestmark = pytest.mark.usefixtures("sample_project")


@pytest.fixture
def cache_directory(tmp_path_factory, monkeypatch):
    directory = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(directory))
    return directory / "paranorm/check"


@pytest.mark.slow
def test_cached_findings_equal_uncached_ones_after_random_edits(cache_directory):
    generator, results = random.Random(1), set()
    for _ in range(12):
        path = generator.choice(sorted(Path("locales").iterdir()))
        messages = json.loads(path.read_text())
        changed, copied, deleted = generator.sample(sorted(messages), 3)
        messages[changed] = messages[copied]
        del messages[deleted]
        path.write_text(json.dumps(messages, ensure_ascii=False, indent=generator.choice((1, 2))))
        options = generator.choice([{}, {"langs": "de"}, {"select": ["inconsistent-term"]}, {"min_confidence": 0.2}])
        findings = paranorm.check_project(**options).findings
        assert findings == paranorm.check_project(**options, use_cache=False).findings
        results.add(tuple(findings))
    assert len(results) > 6


def test_only_the_changed_locale_is_aligned_again(cache_directory, monkeypatch):
    paranorm.check_project()
    path, aligned_langs, load_messages = Path("locales/de.json"), [], locale_evidence.load_messages
    path.write_text(path.read_text().replace("Verzeichnis", "Ordner"))

    def record_langs(connection, messages, source_lang, langs, reference_langs, cache):
        aligned_langs.append((langs, reference_langs))
        return load_messages(connection, messages, source_lang, langs, reference_langs, cache)

    monkeypatch.setattr(locale_evidence, "load_messages", record_langs)
    assert "Verzeichnis" not in {each.wording for each in paranorm.check_project().findings}
    assert aligned_langs == [(["de"], ["de"])]


def test_damaged_entries_are_misses_and_old_ones_are_deleted(cache_directory):
    expected = paranorm.check_project().findings
    for path in cache_directory.iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    (cache_directory / "old").touch()
    os.utime(cache_directory / "old", (0, 0))
    assert paranorm.check_project().findings == expected
    assert not (cache_directory / "old").exists()
    assert cache_directory.stat().st_mode & 0o777 == 0o700


def test_nothing_is_stored_on_request_or_where_others_have_access(cache_directory):
    paranorm.check_project(use_cache=False)
    assert not cache_directory.exists()
    cache_directory.mkdir(parents=True)
    cache_directory.chmod(0o755)
    assert paranorm.check_project().findings
    assert list(cache_directory.iterdir()) == []
