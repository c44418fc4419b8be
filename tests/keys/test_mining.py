"""A corpus whose pivot hides much: each pair of sentences below shares its translation."""

from pathlib import Path

import duckdb
import pytest

import paranorm

THINGS = ["car", "house", "dog", "table", "garden", "boat", "chair", "window", "bridge", "horse", "tower", "field"]
SAME = [
    ("The {} is big.", "The {} is large."),
    ("The {} is big.", "The {} is huge."),
    ("We know the {} is here.", "We know that the {} is here."),
    ("Please return with the {}.", "Please hurry back with the {}."),
]
HIDDEN = [
    ("He sells the {}.", "She sells the {}."),
    ("They paint the {}.", "They painted the {}."),
    ("The {} is old.", "The {} was old."),
    ("Hide the {} now.", "Never hide the {} now."),
    ("Mount the {}.", "Unmount the {}."),
    ("Show two of the {}.", "Show three of the {}."),
    ("Show 4 of the {}.", "Show 5 of the {}."),
    ("Give Anna the {}.", "Give Berta the {}."),
    ("The {} is new.", "The {} is new?"),
    ("By the {} I call you.", "By the {} you call me."),
    ("Lend a {}.", "Borrow a {}."),
    ("Open a {}.", "Open the {}."),
    ("Wash the {}.", "Wash {}."),
    ("You may not have the {}.", "You cannot have the {}."),
    ("We can see the {}.", "We see the {}."),
    ("You must fix the {}.", "You should fix the {}."),
    ("Clean some of the {}.", "Clean all of the {}."),
    ("The {} draws 5 mW.", "The {} draws 5 MW."),
    ("Bring us the {}.", "Bring US the {}."),
]


def rows():
    for number, (one, other) in enumerate(SAME + HIDDEN):
        for thing in THINGS:
            yield from ((frame.format(thing), f"Satz {one} {thing}") for frame in (one, other))
        yield f"People call it by the name {number}.", f"Name {number}"
    for place, thing in enumerate(THINGS):
        yield f"They {thing}ed", f"Verb {thing}"  # shows that -ed is an ending
        # Each colour shares a translation with "dark", and never with the other.
        yield from ((f"A {colour} {thing} stood.", f"{colour} {thing}") for colour in ("black", "brown"))
        yield f"A dark {thing} stood.", f"black {thing}"
        yield f"A dark {thing} stood.", f"brown {thing}"
        yield f"A dark {thing} fell.", f"dunkel {thing}"
        # Twins that are seldom translated alike.
        yield from ((f"Take the {word} {thing}.", f"{word if place else ''} {thing}") for word in ("long", "wide"))


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    (folder / "made.en-de.tsv").write_text("".join(f"{source}\t{target}\n" for source, target in rows()))
    paranorm.load(folder / "made.en-de.tsv", db=folder / "keys.duckdb")
    paranorm.mine("en", db=folder / "keys.duckdb", tag=False)
    return folder / "keys.duckdb"


@pytest.fixture(scope="module")
def key(database):
    return paranorm.Normalizer(paranorm.read_rules(database)).key


@pytest.mark.parametrize(("one", "other"), [*SAME, ("A large {}", "A huge {}")])
def test_wordings_that_share_translations_share_a_key_in_new_sentences(key, one, other):
    assert key(one.format("lamp")) == key(other.format("lamp"))


@pytest.mark.parametrize(("one", "other"), HIDDEN)
def test_what_a_key_keeps_is_kept_though_the_pivot_hides_it(key, one, other):
    assert key(one.format("car")) != key(other.format("car"))


def test_twins_that_disagree_keep_wordings_apart(key):
    assert key("A long lamp") != key("A wide lamp")
    assert key("A black lamp") != key("A brown lamp")
    assert key("A dark lamp") in (key("A black lamp"), key("A brown lamp"))


def test_compiled_files_carry_the_keys_and_a_block_reaches_the_relation(database, key, run):
    Path("paranorm.duckdb").write_bytes(database.read_bytes())
    run("paranorm", "export", "--format", "compiled", "-o", "made.json")
    assert run("paranorm-filter", "--key", "--rules", "made.json", input=b"It's HUGE!\n").stdout == b"it is big\n"
    assert paranorm.Normalizer("made.json").key_signature == key.__self__.key_signature
    run("paranorm", "block", "big => huge")
    with duckdb.connect("paranorm.duckdb", read_only=True) as connection:
        assert connection.execute("SELECT minor FROM key_rules WHERE major = 'big'").fetchall() == [("large",)]
