"""What the adaptive method makes of corpora that are built to show one thing."""

import itertools
import random
from pathlib import Path

import duckdb
import pytest

import paranorm
from paranorm.store.database import writing
from paranorm.store.definitions import definition
from paranorm.store.relations import Builder

pytestmark = pytest.mark.slow


@pytest.fixture
def mined(corpus, made_up):
    def mine(rows, monolingual=(), **options):
        data = corpus(rows + made_up.background)
        if monolingual:
            data.load(monolingual, "en")
        data.mine(method="adaptive", **options)
        return data

    return mine


def pairs(data):
    return {(minor, major) for _, minor, major, _ in data.rules()}


def varied(minor, major):
    """Both wordings beside many words, most of them seen once."""
    sides = [(f"{one}{other}y", f"{other}{one}s") for one, other in itertools.permutations("bcdfg", 2)]
    rows = [
        (f"Ann has {left} {word} {right}.", f"x{left} {major[::-1]} x{right}")
        for word in (minor, major)
        for left, right in sides
    ]
    return [*rows, (f"Bob has no {major}.", f"xbob {major[::-1]}")]


def test_context_is_dropped_where_there_is_text_to_show_that_it_does_not_matter(mined, made_up):
    data = mined(varied("couch", "sofa"), made_up.plenty_of_text)
    assert data.rules() == {(None, "couch", "sofa", None)}
    assert data.normalize("My old couch creaks.") == "My old sofa creaks."
    [(minor, major)] = data.query("SELECT minor_sentence, major_sentence FROM rule_evidence WHERE place = 1")
    assert minor.replace("couch", "sofa") == major != minor


def test_monolingual_text_shows_a_sense_that_the_translations_lack(mined, made_up):
    other_sense = [
        (f"{who} {modal} couch {what} gently.",)
        for who, modal, what in itertools.product(
            ("Ann", "Bob"), ("will", "must"), ("it", "them", "demands", "threats", "advice")
        )
    ]
    more_sofas = [
        (f"{who} has no sofa {when}.",) for who in ("Cyd", "Dee", "Eve", "Fay", "Gil") for when in made_up.TAILS
    ]
    data = mined(varied("couch", "sofa"), made_up.plenty_of_text + more_sofas)
    assert data.normalize("Go couch refusals.") == "Go sofa refusals."
    data = mined(varied("couch", "sofa"), made_up.plenty_of_text + more_sofas + other_sense)
    assert data.normalize("Go couch refusals.") == "Go couch refusals."


def test_a_clipped_word_is_not_written_out_before_its_full_stop(mined, made_up):
    data = mined(varied("max", "maximum"), made_up.plenty_of_text)
    assert data.normalize("Big max size (max. 4 bytes).") == "Big maximum size (max. 4 bytes)."


def test_another_sense_keeps_its_word(mined, made_up):
    data = mined(made_up.synonyms("couch", "sofa") + made_up.rows("couch", "patate", ("Ann",), tails=["potato"]))
    assert data.normalize("Eve sold the couch potato, then the couch today.") == (
        "Eve sold the couch potato, then the sofa today."
    )


def test_the_sample_corpus_gives_narrow_rules(root):
    paranorm.load(root / "db/sample.en-ja.tsv")
    paranorm.mine("en")
    rule_set = paranorm.read_rules()
    assert all(rule.left_context and rule.right_context for rule in rule_set.rules)
    normalize = paranorm.Normalizer(rule_set)
    assert normalize("I need a cab.") == "I need a taxi."
    for sentence in ("I really want to go.", "You should lift this bag.", "Please check the oil."):
        assert normalize(sentence) == sentence


def test_other_translations_outweigh_a_few_slips(mined, made_up):
    slips = made_up.rows("bench", "tafel", ("Ann",), tails=made_up.TAILS[:1])
    data = mined(made_up.rows("bench", "banc") + made_up.rows("counter", "tafel", ("Ann", "Bob", "Cyd")) + slips)
    assert data.query("SELECT minor, support FROM wording_pairs") == [("bench", 6)]
    assert not data.rules()


def test_one_sentence_pair_counts_once_however_often_it_is_translated(mined):
    rows = [(f"Ann found the {word} today.", f"sens {n}") for word in ("couch", "sofa") for n in range(9)]
    data = mined(rows)
    assert data.query("SELECT support, sentence_pairs FROM candidate_pairs") == [(9, 1)]
    assert data.query("FROM frequent_wordings") == []


def test_two_frequent_wordings_that_met_by_chance_do_not_cooccur(mined, made_up):
    subjects = [f"{one}{other}a".title() for one, other in itertools.permutations("bcdf", 2)]
    rows = made_up.rows("bench", "banc", subjects) + made_up.rows("counter", "tafel", subjects)
    data = mined(rows + made_up.rows("bench", "tafel", ("Bca",), tails=["today"])[:2], min_ratio=1)
    assert data.query("SELECT count(*) FROM wording_pairs") == [(1,)]
    assert data.query("FROM cooccurring_wordings") == []


def test_a_family_has_one_standard(mined, made_up):
    rows = (
        made_up.synonyms("settee", "sofa")
        + made_up.rows("couch", "sofa"[::-1])
        + made_up.rows("sofa", "afos", ("Dee",))
    )
    data = mined(rows, min_confidence=0.5)
    assert pairs(data) == {("settee", "sofa"), ("couch", "sofa")}
    assert set(data.query("SELECT cluster_id, standard FROM wording_clusters")) == {(1, "sofa")}


@pytest.mark.parametrize("seed", range(5))
def test_clusters_are_those_of_a_greedy_pass_over_the_links(seed):
    generator = random.Random(seed)
    links = sorted({tuple(generator.sample("abcdefghijklmnop", 2)) for _ in range(40)})
    generator.shuffle(links)
    standard_of = {}
    for minor, major in links:
        if minor not in standard_of and standard_of.get(major, major) == major:
            standard_of |= {minor: major, major: major}

    connection = duckdb.connect()
    connection.execute("""
        CREATE TABLE directed_pairs (pair_id INT, is_expansion BOOLEAN);
        CREATE TABLE confident_rules (
            pair_id INT, minor TEXT, major TEXT, minor_uses INT, score DOUBLE, left_context TEXT, right_context TEXT,
            major_uses INT
        )
    """)
    rows = [(place, *link, 100 - place) for place, link in enumerate(links)]
    connection.executemany("INSERT INTO confident_rules VALUES (?, ?, ?, ?, 0, NULL, NULL, 1)", rows)
    Builder(connection, {}).build("select_links", "star_conflicts_of")
    found = connection.execute(f"SELECT wording, standard FROM ({definition('wording_clusters').body})").fetchall()
    assert sorted(found) == sorted(standard_of.items())


def test_a_user_extends_the_classes(mined, made_up):
    Path("mine.txt").write_text("# furniture\neach seat: couch, sofa\n")
    assert not mined(made_up.synonyms("couch", "sofa"), class_files=["mine.txt"]).rules()
    Path("mine.txt").write_text("couch sofa\n")
    with pytest.raises(paranorm.ParanormError, match="line 1: expected a class"):
        mined(made_up.synonyms("couch", "sofa"), class_files=["mine.txt"])


def test_a_review_can_turn_a_pair_round_and_overrule_screening(mined, made_up):
    Path("review.txt").write_text("[en]\nprefer sofa => couch\nprefer whilst => while\n[fr]\nblock sofa => couch\n")
    data = mined(made_up.synonyms("couch", "sofa") + made_up.synonyms("whilst", "while"), review="review.txt")
    assert pairs(data) == {("sofa", "couch"), ("whilst", "while")}
    Path("review.txt").write_text("add settee => sofa\n")
    with pytest.raises(paranorm.ParanormError, match="only blocks or prefers pairs"):
        data.mine(method="adaptive", review="review.txt")


def test_a_language_without_classes_works(corpus, made_up):
    data = corpus(made_up.synonyms("couch", "sofa") + made_up.background, "fi,fr")
    data.mine("fi", method="adaptive")
    assert pairs(data) == {("couch", "sofa")}


def test_contractions_go_one_way_even_where_they_are_the_more_frequent(mined, made_up):
    rows = made_up.alike("We're {} {}.", "We are {} {}.") + made_up.alike("So we're {} {}.")
    rows += made_up.alike("I don't {} {}.", "I do not {} {}.") + made_up.alike("So I don't {} {}.")
    data = mined(rows)
    assert data.normalize("We're lost. I don't sold. I do not sold.") == "We are lost. I do not sold. I do not sold."


def test_a_phrase_table_gives_rules_where_no_sentences_share_a_translation(corpus, made_up):
    sofas = enumerate(made_up.synonyms("couch", "sofa"))
    data = corpus(
        [(sentence, f"{translation} {number}") for number, (sentence, translation) in sofas] + made_up.background
    )
    assert "--phrases" in str(data.mine(method="adaptive", min_confidence=0.7))
    with writing(data.db) as connection:
        Builder(connection, {}).build("seed_candidates")
        connection.execute(
            "INSERT INTO seed_candidates VALUES ('en', 'couch', 'sofa', 0.9, 0.6, 0.4, 0.9, 60, ['fr'], ['canape'])"
        )
    assert data.mine(method="adaptive", min_confidence=0.7).phrase_pairs == 1
    assert pairs(data) == {("couch", "sofa")}
    assert set(data.query("SELECT minor_sentence, translation FROM rule_evidence")) == {("couch", "canape")}


def test_a_block_reaches_the_synonyms(mined, made_up, run):
    data = mined(made_up.synonyms("couch", "sofa"))
    assert data.query("SELECT phrase_a, phrase_b FROM synonyms") == [("couch", "sofa")]
    run("paranorm", "block", "couch", "sofa", "--db", data.db)
    assert data.query("FROM synonyms") == []


def test_half_of_a_japanese_text_is_never_made_plain(corpus):
    nouns = ("学生", "先生", "医者", "歌手", "作家", "記者")
    rows = [
        (f"{who}は{noun}{end}。", f"x{n} x{m}")
        for n, who in enumerate(("彼", "父", "母"))
        for m, noun in enumerate(nouns)
        for end in ("です", "だ")
    ]
    data = corpus(rows, "ja,en")
    data.mine("ja", method="adaptive", min_confidence=0)
    assert data.query("SELECT count(*) FROM candidate_pairs") == [(1,)]
    assert not data.rules()
