"""What a mining run replaces, reuses and leaves alone."""

import random
import sys

import pytest

from paranorm import ParanormError
from paranorm.text import chinese

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("method", ["paper", "adaptive"])
def test_row_order_and_threads_do_not_matter(corpus, sample_rows, method):
    results = []
    for threads in (1, 4):
        data = corpus(random.Random(threads).sample(sample_rows, len(sample_rows)), "en,ja")
        data.mine(method=method, tag=True, threads=threads)
        results.append([data.query(f"FROM {name} ORDER BY ALL") for name in ("rules", "rule_evidence", "clusters")])
    assert results[0] == results[1]
    assert all(results[0])


def test_matching_is_reused_until_its_input_changes(corpus, sample_rows):
    data = corpus(sample_rows, "en,ja")
    first, stricter = data.mine(), data.mine(min_groups=5, min_ratio=0.5)
    assert (first.reused_matching, stricter.reused_matching) == (False, True)
    assert 0 < stricter.rules < first.rules
    assert data.query("SELECT min(support) FROM frequent_pairs") == [(5,)]
    assert data.mine().rules == first.rules
    assert not data.mine(max_variants=2).reused_matching
    data.load([("One more row.", "もう一行。")], "en,ja")
    assert not data.mine(max_variants=2).reused_matching


def test_other_languages_are_left_alone(corpus, sample_rows):
    data = corpus(sample_rows, "en,ja")
    data.mine("ja", method="adaptive")
    queries = [f"FROM {name} WHERE lang = 'ja' ORDER BY ALL" for name in ("rules", "frequent_pairs", "part_scores")]
    before = list(map(data.query, queries))
    data.mine("en", method="adaptive")
    data.mine("en", min_groups=5)
    assert list(map(data.query, queries)) == before
    assert data.query("SELECT DISTINCT lang FROM wording_pairs") == [("ja",)]


def test_a_failed_run_keeps_the_earlier_rules(corpus, sample_rows, monkeypatch):
    data = corpus(sample_rows, "en,ja")
    data.mine()
    before = data.rules(), data.query("FROM mining_settings")
    monkeypatch.setattr("paranorm.mining.mine.publish_rules", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        data.mine(min_groups=9)
    assert (data.rules(), data.query("FROM mining_settings")) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lang": None}, "choose a language with --lang: en, fr"),
        ({"lang": "de"}, "no parallel text loaded in de, only in en, fr"),
        ({"pivots": ["ja"]}, "no translation of en in ja, only in fr"),
        ({"method": "best"}, "adaptive or paper"),
        ({"min_ratio": 5}, "between 0 and 1"),
    ],
)
def test_bad_requests_name_the_choices(corpus, options, message):
    with pytest.raises(ParanormError, match=message):
        corpus.of_groups([["One plain sentence."]]).mine(**options)


def test_chinese_is_mined_through_its_extra(corpus):
    groups = [[f"{who}想去{place}。" for place in ("洗手间", "厕所")] for who in ("我", "他", "我们")] + [
        ["谁去厕所？"]
    ]
    data = corpus.of_groups(groups, "zh,en")
    data.mine("zh")
    assert data.normalize("你也去洗手间。", "zh") == "你也去厕所。"


def test_a_missing_extra_is_named(corpus, monkeypatch):
    monkeypatch.setitem(sys.modules, "rjieba", None)
    for value in vars(chinese).values():
        getattr(value, "cache_clear", lambda: None)()
    with pytest.raises(ParanormError, match="needs the zh extra"):
        corpus.of_groups([["我想去厕所。"]], "zh,en").mine("zh")


def test_unspaced_text_without_a_segmenter_is_refused(corpus):
    with pytest.raises(ParanormError, match="--tokenized"):
        corpus.of_groups([["ห้องน้ำอยู่ที่ไหน"]], "th,en").mine("th")
