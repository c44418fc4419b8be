"""Each feature, on one small corpus that has a pair or a context to show it. The pivot translates word for word."""

import pytest

import paranorm
from paranorm.store.database import reading, writing
from paranorm.store.relations import Builder
from paranorm.store.weights import read_weights

COUCH, FALL, RUG, PHOTO = ("couch", "sofa"), ("fall", "autumn"), ("rug", "carpet"), ("photograph", "photo")
# A feature, a place where it is greater, and one where it is less. A place is a pair, a part, and that part's words.
CASES = [
    ("intercept", (COUCH, "pair"), (COUCH, "left")),
    ("translation_support", (COUCH, "pair"), (FALL, "pair")),
    ("translation_cosine", (PHOTO, "pair"), (FALL, "pair")),
    ("translation_concentration", (PHOTO, "pair"), (FALL, "pair")),
    ("substitution_probability", (COUCH, "pair"), (RUG, "pair")),
    ("few_corpora", (FALL, "pair"), (COUCH, "pair")),
    ("in_phrase_table", (RUG, "pair"), (FALL, "pair")),
    ("paraphrase_score", (COUCH, "pair"), (RUG, "pair")),
    ("respelling", (("tea pot", "teapot"), "pair"), (COUCH, "pair")),
    ("expansion", (("we 're", "we are"), "pair"), (COUCH, "pair")),
    ("complementizer", (("know that", "know"), "pair"), (COUCH, "pair")),
    ("clipping", (PHOTO, "pair"), (COUCH, "pair")),
    ("multiword", (("cell phone", "mobile"), "pair"), (("know that", "know"), "pair")),
    ("noun", (COUCH, "pair"), (("seldom", "rarely"), "pair")),
    ("adverb", (("seldom", "rarely"), "pair"), (COUCH, "pair")),
    ("other_pos", (("necessary", "required"), "pair"), (COUCH, "pair")),
    ("reviewed", (RUG, "pair"), (COUCH, "pair")),
    ("translation_overlap", (PHOTO, "pair"), (FALL, "pair")),
    ("low_cosine", (PHOTO, "pair"), (FALL, "pair")),
    ("minimal_pair_agreement", (COUCH, "pair"), (("know that", "know"), "pair")),
    ("sentence_pair_count", (COUCH, "pair"), (("know that", "know"), "pair")),
    ("unseen_synonym", (COUCH, "right"), (("tea pot", "teapot"), "right")),
    ("unseen_after_noun", (COUCH, "right"), (COUCH, "left")),
    ("unseen", (COUCH, "right"), (COUCH, "right", None, "today")),
    ("unseen_rate", (RUG, "right"), (COUCH, "right")),
    ("unseen_mismatches", (FALL, "right"), (COUCH, "right")),
    ("unseen_few_shared", (COUCH, "left"), (COUCH, "right")),
    ("fit", (FALL, "right", None, "today"), (FALL, "right", None, "asleep")),
    ("major_absent", (FALL, "right", None, "asleep"), (FALL, "right", None, "today")),
    ("far_mismatch", (RUG, "left", "the"), (COUCH, "left", "the")),
    ("common_neighbour", (COUCH, "left", "the"), (COUCH, "right", None, "today")),
    ("local_support", (FALL, "right", None, "today"), (FALL, "right", None, "asleep")),
    ("confirmed", (FALL, "right", None, "today"), (FALL, "right", None, "asleep")),
    ("joint_fit", (FALL, "both", "the", "today"), (FALL, "both", "the", "asleep")),
    ("jointly_seen", (FALL, "both", "the", "today"), (FALL, "both", "the", "asleep")),
]


@pytest.fixture(scope="module")
def db(tmp_path_factory, made_up):
    pairs = [COUCH, FALL, RUG, ("tea pot", "teapot"), PHOTO, ("cell phone", "mobile")]
    pairs += [("seldom", "rarely"), ("necessary", "required")]
    rows = [row for minor, major in pairs for row in made_up.synonyms(minor, major)]
    rows += made_up.rows("autumn", "autumn"[::-1], ("Dee", "Eve")) + made_up.rows("fall", "tomber", tails=["asleep"])
    rows += made_up.rows("mat", "carpet"[::-1], ("Ann",))
    rows += [(f"Dee beat the rug {tail}.", f"battre teprac x{tail}") for tail in ("hard", "twice", "outside")]
    rows += made_up.alike("We're {} {}.", "We are {} {}.") + made_up.alike("I know that he {} {}.", "I know he {} {}.")
    folder = tmp_path_factory.mktemp("features")
    files = {folder / "most.en-fr.tsv": rows, folder / "more.en-de.tsv": made_up.synonyms(*COUCH) + made_up.background}
    for path, content in files.items():
        path.write_text("".join(f"{sentence}\t{translation}\n" for sentence, translation in content))
    (folder / "review.txt").write_text("prefer rug => carpet\n")
    db = folder / "features.duckdb"
    paranorm.load(list(files), db=db, check=False)
    with writing(db) as connection:
        Builder(connection, {}).build("seed_candidates")
        for pair, score in ((COUCH, 0.9), (RUG, 0.4)):
            row = "('en', ?, ?, ?, 0.6, 0.4, 0.9, 60, ['fr'], ['x'])"
            connection.execute(f"INSERT INTO seed_candidates VALUES {row}", [*pair, score])
    paranorm.mine("en", db=db, review=folder / "review.txt")
    with reading(db) as connection:
        yield connection


def term(db, feature, pair, part, left=None, right=None):
    [(pair_id,)] = db.execute("SELECT pair_id FROM wording_pairs WHERE [minor, major] = ?", [list(pair)]).fetchall()
    query = """
        SELECT coalesce(sum(term), 0) FROM weighted_features
        WHERE task = 'rules' AND pair_id = ? AND part = ? AND feature = ?
            AND left_context IS NOT DISTINCT FROM ? AND right_context IS NOT DISTINCT FROM ?
    """
    return float(db.execute(query, [pair_id, part, feature, left, right]).fetchall()[0][0])


@pytest.mark.parametrize(("feature", "greater", "less"), CASES, ids=[case[0] for case in CASES])
def test_a_feature_moves_the_score_where_its_evidence_is(db, feature, greater, less):
    assert (term(db, feature, *greater) - term(db, feature, *less)) / read_weights("rules")[feature] > 0.01


def test_every_feature_has_a_weight_and_a_case(db):
    for task in ("rules", "variants", "keys"):
        query = "SELECT DISTINCT feature FROM feature_values WHERE task = ? AND NOT contains(feature, '=')"
        assert {feature for (feature,) in db.execute(query, [task]).fetchall()} <= set(read_weights(task))
    assert {name for name in read_weights("rules") if "=" not in name} == {case[0] for case in CASES}


def test_a_score_is_the_sum_of_its_terms(db):
    query = "SELECT score FROM context_scores WHERE minor = 'fall' AND left_context = 'the' AND right_context = 'today'"
    parts = [("pair",), ("left", "the"), ("right", None, "today"), ("both", "the", "today")]
    features = [*(case[0] for case in CASES), "pair=en: fall | autumn"]
    total = sum(term(db, feature, FALL, *part) for feature in features for part in parts)
    assert db.execute(query).fetchall() == [(pytest.approx(total),)]
