"""The method of Shimohata and Sumita (2002), on the examples that they work through and on its edge cases."""

import pytest

import paranorm

PLACES = ["here", "there", "now", "today", "outside", "inside"]


def thrice(*patterns, times=3):
    return [[pattern.format(place) for pattern in patterns] for place in PLACES[:times]]


def test_a_pair_counts_once_per_group(corpus):
    group = ["Can I take a picture?", "May I take a picture?", "May I take a photo?", "Is it OK if I snap some shots?"]
    data = corpus.of_groups([group])
    data.mine()
    assert data.query("SELECT size FROM ss_groups") == [(4,)]
    assert data.query("SELECT count(*) FROM ss_pairs") == [(3,)]
    assert set(data.query("SELECT expression_a, expression_b, support FROM se_pairs")) == {
        ("<s> can I", "<s> may I", 1),
        ("a photo </s>", "a picture </s>", 1),
    }


def test_chains_form_one_cluster_under_the_most_frequent_expression(corpus):
    groups = [
        *thrice("Could you wait {}?", "Would you wait {}?"),
        *thrice("Would you stay {}?", "Can you stay {}?"),
        *thrice("Can you stop {}?", "Will you stop {}?"),
        ["Could you go away?"], ["Could you say more?"], ["Could you be quiet?"], ["Could you try again?"],
    ]  # fmt: skip
    data = corpus.of_groups(groups)
    data.mine()
    assert data.rules() == {("<s>", minor, "could", "you") for minor in ("would", "can", "will")}
    assert data.query("SELECT clusters, expressions FROM rule_stats") == [(1, 4)]
    assert data.normalize("Will you help? How will you?") == "Could you help? How will you?"


def test_photo_becomes_picture_and_never_the_reverse(corpus):
    data = corpus.of_groups(
        [*thrice("Take a photo for me {}.", "Take a picture for me {}."), ["Draw a picture for us."]]
    )
    data.mine()
    assert data.normalize("a photo for Ann, a picture for Bo") == "a picture for Ann, a picture for Bo"


def test_contractions_are_words_and_are_spelled_back(corpus):
    data = corpus.of_groups([*thrice("What's wrong {}?", "What is wrong {}?"), ["What’s wrong with it?"]])
    data.mine()
    assert data.rules() == {("what", "is", "'s", "wrong")}
    assert data.normalize("What is wrong?") == "What's wrong?"


def test_japanese_spellings_of_a_cold(corpus):
    endings = ["ひきました。", "ひいたようです。", "ひかないでね。"]
    groups = [[f"{cold}を{ending}" for cold in ("風邪", "カゼ")] for ending in endings] + [["風邪をうつされた。"]]
    data = corpus.of_groups(groups, "ja,en")
    data.mine("ja", tag=True)
    assert data.normalize("カゼを治す", "ja") == "風邪を治す"
    assert data.query("SELECT pos, percent FROM pos_stats") == [("NOUN", 100)]


def test_insertions_short_sentences_and_closing_punctuation_give_no_pairs(corpus):
    groups = thrice("Please sit down {}.", "Sit down {}.", "Sit down {}!") + thrice("Ticket, {}.", "Pass, {}.")
    data = corpus.of_groups(groups)
    data.mine()
    assert data.query("SELECT size FROM ss_groups") == [(2,)] * 3
    assert data.query("FROM se_pairs") == []


def test_hash_and_percent_signs_are_ordinary(corpus):
    data = corpus.of_groups([*thrice("Add 5% tip {}.", "Add 5% tax {}.", "Add # tax {}."), ["No 9% tax here at all."]])
    data.mine(min_groups=1)
    assert ("% tax here", "% tip here") in data.query("SELECT expression_a, expression_b FROM se_pairs")


def test_frequency_counts_every_loaded_pair_once(corpus):
    extra = [["Buy a cab for a cab for me."], ["Buy a cab for me."], ["Buy a cab for me."], ["a cab for"]]
    data = corpus.of_groups(thrice("Get a cab for me {}.", "Get a taxi for me {}.") + extra)
    data.mine()
    assert data.query("SELECT frequency_a, frequency_b, ratio FROM cooccurring_pairs") == [(7, 3, 1)]


@pytest.mark.parametrize(("others", "kept"), [(57, True), (58, False)])
def test_the_ratio_is_five_percent_of_the_minor_expression(corpus, others, kept):
    groups = thrice("Get a cab for me {}.", "Get a taxi for me {}.")
    data = corpus.of_groups(groups + [["Buy a cab for us."]] * others + [["Buy a taxi for us."]] * 200)
    data.mine()
    assert bool(data.rules()) == kept


def test_groups_never_mix_pivots(corpus):
    data = corpus([("Get a cab now.", "Taxi")], "en,de")
    data.load([("Get a taxi now.", "Taxi")], "en,fr")
    assert data.mine().groups == 0
    data.load([("Get a car now.", "Taxi")], "en,fr")
    assert data.mine().groups == 1
    assert data.mine(pivots=["de"]).groups == 0


def test_sentences_within_a_line_have_their_own_marks(corpus):
    data = corpus.of_groups([*thrice("Hello. May I sit {}?", "Hello. Can I sit {}?"), ["Can I see it?"]])
    data.mine()
    assert data.rules() == {("<s>", "may", "can", "I")}


def test_tagged_text_keeps_its_own_words_and_tags(corpus):
    rows = [
        (f"Get/VERB a/DET {word}/X {place}/ADV ./PUNCT", place)
        for place in ("here", "there", "now")
        for word in ("mini_cab", "taxi")
    ]
    data = corpus(rows, "en,fr", tagged="en")
    data.mine(tag=True, min_groups=1)
    assert data.query("SELECT DISTINCT minor, major, pos FROM rules") == [("taxi", "mini_cab", "X")]


def test_an_oversized_group_is_cut_and_reported(corpus):
    data = corpus.of_groups([[f"Thanks a lot w{number}x." for number in range(40)]])
    summary = data.mine(max_group_size=10)
    assert (summary.sentence_pairs, summary.unmatched_sentences) == (45, 30)
    assert "lost 30 sentences" in str(summary)


@pytest.mark.parametrize(
    ("groups", "reason"),
    [
        ([["One plain sentence."], ["Another plain sentence."]], "Only 0 of 2 sentences share a translation"),
        ([["It is all the same to me.", "Nobody here cares one bit about that."]], "differ in too many words"),
    ],
)
@pytest.mark.parametrize("method", ["paper", "adaptive"])
def test_few_rules_is_no_error_and_gets_a_reason(corpus, groups, reason, method):
    assert reason in str(corpus.of_groups(groups).mine(method=method))


def test_too_little_recurrence_is_named(corpus):
    summary = corpus.of_groups(thrice("Get a cab {}.", "Get a taxi {}.")).mine()
    assert "Few expression pairs recur. Load more text, or lower --min-groups." in str(summary)


def test_yield_is_near_that_of_the_plain_script(shared):
    paranorm.load(shared / "corpora/tatoeba.en-ja.train.tsv.gz")
    assert paranorm.mine("en", method="paper").rules == pytest.approx(805 - 374, rel=0.25)
