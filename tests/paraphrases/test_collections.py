import json
import random
from collections import Counter, defaultdict
from math import sqrt
from pathlib import Path

import pytest

from paranorm.errors import ParanormError
from paranorm.paraphrases.collections import Thresholds, build_paraphrases
from paranorm.paraphrases.lookup import look_up
from paranorm.paraphrases.moses import import_moses
from paranorm.store.database import records

pytestmark = pytest.mark.slow

UNSCORED = Thresholds(min_cos_sim=0, min_score=0, min_support=0)


@pytest.fixture
def build(connection, add_corpus):
    """Build English paraphrases from {pivot: {(phrase, translation): count}} and sentences."""

    def build(tables, text, thresholds=UNSCORED):
        for pivot, counts in tables.items():
            phrases, translations = totals(counts)
            Path("table").write_text(
                "".join(
                    f"{s} ||| {t} ||| {n / translations[t]} 1 {n / phrases[s]} 1 "
                    f"||| ||| {translations[t]} {phrases[s]} {n}\n"
                    for (s, t), n in counts.items()
                )
            )
            import_moses(connection, "table", ["en", pivot])
        add_corpus(connection, ["en"], [[line] for line in text])
        build_paraphrases(connection, thresholds=thresholds)
        return {(row["phrase"], row["paraphrase"]): row for row in records(connection, "FROM paraphrases")}

    return build


def test_more_pivots_than_the_bits_of_an_integer(build):
    pivots = [f"q{first}{second}" for first in "abcdefg" for second in "abcdefghij"]  # codes for private use
    pairs = build({pivot: {("boat", "s"): 5, ("ship", "s"): 5} for pivot in pivots}, ["a boat", "a ship"])
    assert pairs["boat", "ship"]["pivots"] == pivots


def totals(counts):
    phrases, translations = Counter(), Counter()
    for (phrase, translation), count in counts.items():
        phrases[phrase] += count
        translations[translation] += count
    return phrases, translations


def cosine(text, *phrases):
    vectors = defaultdict(Counter)
    for words in (["<s>", *line.split(), "</s>"] for line in set(text)):
        for at, word in enumerate(words):
            vectors[word].update(("left", *words[at - n : at]) for n in range(1, 5) if n <= at)
            vectors[word].update(("right", *words[at + 1 : at + 1 + n]) for n in range(1, 5) if at + n < len(words))
    a, b = (vectors[phrase] for phrase in phrases)
    return sum(a[key] * b[key] for key in a) / sqrt(sum(n * n for n in a.values()) * sum(n * n for n in b.values()))


@pytest.mark.parametrize("seed", range(2))
def test_piv_prob_and_cos_sim_follow_their_definitions(build, seed):
    chance, nouns = random.Random(seed), ["apple", "boat", "cat", "desk", "egg", "fork", "goat", "house"]
    tables = {
        pivot: {(chance.choice(nouns), chance.choice("stuvwx")): chance.randint(1, 9) ** 2 for _ in range(14)}
        for pivot in ("de", "fr")
    }
    text = [" ".join(chance.choices(nouns, k=chance.randint(1, 12))) for _ in range(40)]
    sums, languages = Counter(), Counter()
    for counts in tables.values():
        phrases, translations = totals(counts)
        languages.update(phrases.keys())
        for (one, t), n in counts.items():
            sums.update({(one, o): n / phrases[one] * m / translations[t] for (o, u), m in counts.items() if u == t})
    expected = {pair: total / languages[pair[0]] for pair, total in sums.items() if pair[0] != pair[1]}
    rows = build(tables, text, Thresholds(0.05, 0.5, 0, 0))
    seeds = {pair: row for pair, row in rows.items() if row["collection"] == "seed"}
    assert seeds.keys() == {pair for pair, p in expected.items() if p >= 0.05 and cosine(text, *pair) >= 0.5} != set()
    for pair, row in seeds.items():
        assert row["piv_prob"] == pytest.approx(expected[pair], rel=1e-5)
        assert row["reverse_piv_prob"] == pytest.approx(expected[pair[::-1]], rel=1e-5)
        assert row["cos_sim"] == pytest.approx(cosine(text, *pair), rel=1e-5)


def test_filters(build):
    plurals = [(noun, f"{noun}s") for noun in ("boat", "cat", "desk", "egg", "fork")]
    dropped = [("the house", "a house"), ("Tom", "Mary"), ("2 days", "3 days"), ("shop", "Shop"), *plurals]
    kept = [("film", "movie"), ("Kinkaku-ji", "Kinkakuji")]
    counts = {(phrase, f"t{at}"): 5 for at, pair in enumerate(dropped + kept) for phrase in pair}
    counts |= {("car", "auto"): 9, ("automobile", "auto"): 5, ("red automobile", "auto"): 1, ("car ,", "auto"): 9}
    rows = build({"fr": counts}, ["the house is a house"])
    assert rows.keys() == {way for pair in [*kept, ("car", "automobile")] for way in (pair, pair[::-1])}


def test_the_example_of_the_slides(connection, build):
    counts = {
        ("health issue", "problème de santé"): 2,
        ("health problem", "problème de santé"): 3,
        ("regional issue", "problème régional"): 2,
        ("regional problem", "problème régional"): 2,
        ("legal problem", "problème juridique"): 1,
    }
    text = [
        f"we face a {kind} {noun} today ."
        for kind in ("health", "regional", "legal", "social")
        for noun in ("issue", "problem")
    ]
    rows = build({"fr": counts}, [*text, *(f"this is no {line[10:]}" for line in text), "a tax issue ."], Thresholds())
    assert {pair[0]: (row["collection"], row["out_of_table"]) for pair, row in rows.items() if "issue" in pair[0]} == {
        "health issue": ("seed", False),
        "regional issue": ("seed", False),
        "legal issue": ("harvested", True),
        "social issue": ("harvested", False),
    }
    assert rows["legal issue", "legal problem"]["pattern"] == "X issue = X problem"
    assert rows["legal issue", "legal problem"]["support"] == 2
    (found,) = look_up(connection, " Health  issue")
    assert (found["paraphrase"], found["pivots"], found["translations"]) == (
        "health problem",
        ["fr"],
        ["problème de santé"],
    )
    assert found["piv_prob"] == pytest.approx(0.6)
    assert look_up(connection, "healthissue") == []
    steps = dict(connection.execute("SELECT step, size FROM paraphrase_steps").fetchall())
    assert (steps["seed"], steps["harvested"], steps["out-of-table"]) == (4, 4, 2)
    build_paraphrases(connection)
    assert len(records(connection, "FROM paraphrases")) == len(rows)


def test_a_pivot_with_thousands_of_phrases_stays_linear(connection, build):
    build({"fr": {(f"w{n}", "chose"): 1 for n in range(3000)}}, ["w1"])
    (size,) = connection.execute("SELECT size FROM paraphrase_steps WHERE step_no = 1").fetchone()
    assert 0 < size <= 2 * 30 * 3000


def test_an_imported_table_needs_text(connection):
    Path("table").write_text("a ||| x ||| 1 1 1 1\n")
    import_moses(connection, "table", ["en", "fr"])
    with pytest.raises(ParanormError, match="need text in en or fr"):
        build_paraphrases(connection)


def test_commands(run):
    pairs = [
        (f"{start} the {noun} {end}.", f"{anfang} den Film {ende}.")
        for noun in ("film", "movie")
        for start, anfang in (("We saw", "Wir sahen"), ("They made", "Sie machten"))
        for end, ende in (("today", "heute"), ("here", "hier"))
    ]
    Path("corpus.en-de.tsv").write_text("".join(f"{english}\t{german}\n" for english, german in pairs))
    Path("links").write_text("0-0 1-1 2-2 3-3 4-4 5-5\n" * len(pairs))
    run("paranorm", "load", "corpus.en-de.tsv", "--langs", "en,de")
    assert b"run paranorm align" in run("paranorm", "lookup", "film", status=1).stderr
    run("paranorm", "align", "--import", "links")
    assert b"already aligned" in run("paranorm", "align").stderr
    run("paranorm", "phrases", "--memory-limit", "500MB")
    run("paranorm", "phrases", "--export", "table", "--langs", "en,de")
    assert "\nfilm ||| Film ||| 0.5 0.5 1 1 ||| 0-0 ||| 8 4 4\n" in Path("table").read_text()
    assert b"also an input" in run("paranorm", "phrases", "--export", "paranorm.duckdb", status=1).stderr
    run("paranorm", "paraphrases", "--lang", "en")
    assert run("paranorm", "lookup", "film").stdout.splitlines()[2].startswith(b"movie")
    assert json.loads(run("paranorm", "lookup", "movie", "--format", "json").stdout)[0]["paraphrase"] == "film"
