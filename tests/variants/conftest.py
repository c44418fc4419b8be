"""A small catalog whose two pivots translate word for word, mined once."""

import itertools
import shutil

import pytest

import paranorm

MEANINGS = {
    "remove": "delete",
    "removed": "deleted",
    "picture": "image",
    "colour": "color",
    "e-mail": "email",
    "unable": "cannot",
}
UNTRANSLATED = {"to", "a", "an", "the", "is", "was"}
THINGS = ["track", "layer", "table", "branch", "window", "account", "filter", "printer"]
VERBS = ["open", "close", "print", "rename", "export", "copy", "load", "send"]


def sentences():
    for verb, thing in itertools.product(VERBS, THINGS):
        yield f"Cannot {verb} the {thing}."
        yield f"The {thing} cannot {verb} it."
    for verb, thing in itertools.product(VERBS, THINGS[:5]):
        yield f"Unable to {verb} the {thing}."
    for thing in THINGS:
        yield f"The {thing} is unable to start."
    for (verb, past), things in ((("delete", "deleted"), THINGS), (("remove", "removed"), THINGS[:6])):
        for thing in things:
            yield from (f"Please {verb} the {thing}.", f"You can {verb} this {thing}.", f"The {thing} was {past}.")
    for noun, verbs in (("an image", VERBS), ("a picture", VERBS[:6]), ("an email", VERBS), ("an e-mail", VERBS[:3])):
        for verb in verbs:
            yield from (f"Please {verb} {noun}.", f"You can {verb} {noun} later.")
    for word, things in (("color", THINGS), ("colour", THINGS[:3])):
        yield from (f"Choose the {word} of the {thing}." for thing in things)
    for word, thing in itertools.product(("top", "bottom", "two", "three", "2", "3"), THINGS):
        yield f"Move the {word} {thing}s."


def translate(sentence, pivot):
    words = (MEANINGS.get(word, word) for word in sentence.lower().rstrip(".").split() if word not in UNTRANSLATED)
    # As in real pivots, a plural and some numerals leave no trace.
    return " ".join(pivot + {"three": "two"}.get(word, word).rstrip("s")[::-1] for word in words)


@pytest.fixture(scope="session")
def catalog_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalog")
    for lang, pivot in (("fr", "x"), ("de", "y")):
        path = folder / f"catalog.en-{lang}.tsv"
        path.write_text("".join(f"{text}\t{translate(text, pivot)}\n" for text in sentences()))
        paranorm.load(path, db=folder / "paranorm.duckdb", check=False)
    paranorm.mine("en", db=folder / "paranorm.duckdb", tag=False)
    return folder


@pytest.fixture
def catalog(catalog_folder):
    shutil.copytree(catalog_folder, ".", dirs_exist_ok=True)
