import pytest

from paranorm.text.messages import as_prose
from paranorm.text.tokenizer import marking_tokenizer


@pytest.mark.parametrize(
    ("message", "prose"),
    [
        ("_File", "File"),
        ("&Open a Copy...", "Open a Copy..."),
        ("Re_move all", "Remove all"),
        ("Save ~As", "Save As"),
        ("Do_n’t Keep", "Don’t Keep"),
        ("開く(_O)...", "開く..."),
        ("Copied %1$d of %(total)s to {name} on %2", "Copied %s of %s to %s on %s"),
        ("%-10.3lf in ${place} or $(ARG1)", "%s in %s or %s"),
    ],
)
def test_marks_go_and_placeholders_are_alike(message, prose):
    assert as_prose(message) == prose


@pytest.mark.parametrize(
    "text", ["user_name", "R&D costs", "Tom &amp; Ann", "50% done", "Set MAX_SIZE", "About ~5 days", "An _odd_ word"]
)
def test_other_signs_stay(text):
    assert as_prose(text) == text


@pytest.mark.parametrize(
    ("lang", "text", "marked"),
    [("en", "Na_me of '%1$s':", "<s> Name of ' %s </s>"), ("ja", "%dを開く(_O)", "<s> %s を 開く </s>")],
)
def test_a_placeholder_is_one_word(lang, text, marked):
    assert marking_tokenizer(lang)(text) == marked
