"""Italian, Portuguese and Russian, which have a profile and no code."""

import pytest

from paranorm.mining.word_classes import read_word_classes
from paranorm.text.agreement import agreeing_form
from paranorm.text.boundaries import join_words
from paranorm.text.sentences import split_sentences
from paranorm.text.tokenizer import tokenizer


def test_italian_elisions_are_words():
    text = "Dov'è quest'anno l'amico dell'autore?"
    words = tokenizer("it")(text)
    assert words == "Dov' è quest' anno l' amico dell' autore ?"
    assert join_words(words.split()) == text


@pytest.mark.parametrize("first", ["Ecco il Dott. Rossi", "Veja a pág. 3 com a Dra. Silva", "Подробнее см. рис. 2"])
def test_an_abbreviation_ends_no_sentence(first):
    assert split_sentences(f"{first}. Ok.") == [first, "Ok"]


@pytest.mark.parametrize(
    ("lang", "word", "formerly", "following", "expected"),
    [
        ("it", "il", "guasto", "errore", "l'"),
        ("it", "del", "guasto", "sbaglio", "dello"),
        ("it", "una", "foto", "immagine", "un'"),
        ("it", "un'", "immagine", "foto", "una"),
        ("it", "degli", "errori", "guasti", "dei"),
        ("it", "ed", "eliminare", "cancellare", "e"),
        ("it", "e", "cancellare", "eliminare", "e"),
        ("it", "l'", "immagine", "foto", None),
        ("it", "lo", "scrive", "digita", None),
        ("ru", "о", "сбое", "ошибке", "об"),
        ("ru", "об", "ошибке", "её", "о"),
        ("ru", "с", "перечнем", "списком", "со"),
        ("pt", "a", "foto", "imagem", "a"),
    ],
)
def test_agreement(lang, word, formerly, following, expected):
    assert agreeing_form(lang, word, following, formerly) == expected


@pytest.mark.parametrize(
    ("lang", "apart", "together"),
    [
        ("it", ["tu voi", "lui lei", "del dal", "è era", "questo quello"], ["tra fra", "qui qua", "niente nulla"]),
        ("pt-BR", ["tu você", "ele ela", "é está", "este esse", "do no"], ["para pra", "conosco connosco"]),
        ("ru", ["ты вы", "был была", "мне меня", "здесь сюда", "в на"], ["здесь тут", "её ее", "о об"]),
    ],
)
def test_classes_keep_apart_what_a_pivot_hides(lang, apart, together):
    members = read_word_classes(lang).members

    def are_alike(pair):
        first, second = ({name for member, name in members if member == word} for word in pair.split())
        assert first and second
        return first == second

    assert not any(map(are_alike, apart))
    assert all(map(are_alike, together))
