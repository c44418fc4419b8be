from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from paranorm.mining.dp_matching import dp_match


def marked(words):
    return " ".join(["<s>", *words, "</s>"])


def spans(a, b, max_variants=3):
    differences = dp_match(marked(a.split()), marked(b.split()), max_variants=max_variants)
    return differences and [difference[:4] for difference in differences]


def test_each_difference_has_one_common_word_on_either_side():
    assert spans("can I take a photo", "may I take a picture") == [
        ("<s>", "can", "may", "I"),
        ("a", "photo", "picture", "</s>"),
    ]


def test_variants_may_differ_in_length():
    assert spans("anything cheaper", "anything less expensive") == [("anything", "cheaper", "less expensive", "</s>")]


def test_three_variant_words_pass_and_four_do_not():
    assert spans("a x b y c z", "a p b q c r")
    assert spans("a x b y c z", "a p b q c r s") is None


def test_a_word_is_its_form_and_its_tag():
    [difference] = dp_match("<s> a b c </s>", "<s> a b d </s>", "<s> X N N </s>", "<s> X V N </s>", max_variants=3)
    assert difference == ("a", "b c", "b d", "</s>", "N N", "V N")


@cache
def edit_distance(a, b):
    if not a or not b:
        return len(a) + len(b)
    return min(edit_distance(a[1:], b) + 1, edit_distance(a, b[1:]) + 1, edit_distance(a[1:], b[1:]) + (a[0] != b[0]))


words = st.lists(st.sampled_from(["a", "b", "cc", "#", "%"]), min_size=1, max_size=7).map(tuple)


@given(words, words)
def test_the_differences_are_a_shortest_edit_script(a, b):
    differences = dp_match(marked(a), marked(b), max_variants=7)
    assert sum(max(len(d.words_a.split()), len(d.words_b.split())) for d in differences) == edit_distance(a, b)
    for d in differences:
        assert " ".join([d.left_context, *d.words_a.split(), d.right_context]) in marked(a)
        assert " ".join([d.left_context, *d.words_b.split(), d.right_context]) in marked(b)


def test_text_that_continues_after_the_other_ends_differs_by_an_insertion():
    [difference] = dp_match("<s> go </s>", "<s> go </s> <s> now </s>", max_variants=3)
    assert difference[:4] == ("go", "", "</s> <s> now", "</s>")
