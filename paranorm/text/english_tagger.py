"""Universal POS tags for English tokens: each word's usual tag, then rules keyed on function words."""

from collections.abc import Iterable, Sequence

from paranorm.text.english_words import is_noun_or_verb, usual_tag

_PENN_TAGS = {
    "ADJ": "JJ JJR JJS",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD LS",
    "PART": "POS TO",
    "PRON": "PRP PRP$ WP WP$ EX",
    "PROPN": "NNP NNPS",
    "PUNCT": ". , : ( ) \" `` ''",
    "SYM": "SYM $ #",
    "VERB": "VB VBD VBG VBN VBP VBZ",
}
PENN_TO_UNIVERSAL = {penn: upos for upos, tags in _PENN_TAGS.items() for penn in tags.split()}

# Words whose universal tag does not follow from their Penn tag.
_FUNCTION_WORDS = {
    "AUX": "be am is are was were been being 'm 're 've 'll 'd ca wo sha cannot",
    "INTJ": "please",
    "PART": "not n't",
    "PRON": "i mine yours hers ours theirs none something anything nothing everything "
    "someone anyone everyone somebody anybody nobody everybody",
    "SCONJ": "if because whether although though while unless whereas",
}
_FIXED = {word: upos for upos, words in _FUNCTION_WORDS.items() for word in words.split()}

_SUBJECTS = frozenset({"i", "you", "he", "she", "it", "we", "they"})
_ONLY_SUBJECTS = _SUBJECTS - {"you", "it"}
_ARTICLES = frozenset({"a", "an", "the", "my", "your", "his", "its", "our", "their"})
_OBJECT_STARTS = _ARTICLES | {"me", "him", "her", "us", "them", "it"}
_HAVE = frozenset({"have", "has", "had", "having"})
_DO = frozenset({"do", "does", "did"})
_DETERMINERS = frozenset({"this", "that", "these", "those", "which", "what"})
_HOSTS_OF_IS = _SUBJECTS | {"that", "there", "here", "what", "who", "where", "when", "why", "how"}
_AMBIGUOUS = _HAVE | _DO | _DETERMINERS | {"to", "'s", "there", "like"}
_NOMINAL = ("NN", "JJ", "CD")


def tag(sentences: Iterable[Sequence[str]]) -> list[list[str]]:
    """Return one UPOS tag for each token. Clitics must be split the Penn way ("ca", "n't")."""
    tagged = []
    for tokens in sentences:
        words, penn = [token.lower() for token in tokens], list(map(usual_tag, tokens))
        if tokens:
            penn[0] = usual_tag(tokens[0], is_first=True)
        _settle_nouns_and_verbs(words, penn)
        tagged.append(universal_tags(words, penn))
    return tagged


def _settle_nouns_and_verbs(words: list[str], penn: list[str]) -> None:
    """Correct `penn` where a neighbour rules out a word's usual reading: "I book", "a visit"."""
    for at, current in enumerate(penn):
        before, before_tag = (words[at - 1], penn[at - 1]) if at else ("", "")
        if current in ("VB", "VBZ"):
            if before in _ARTICLES or (current == "VB" and before_tag in ("JJ", "IN") and before not in _FIXED):
                penn[at] = "NN"
        elif current in ("NN", "NNS") and words[at] not in _FIXED:
            after = words[at + 1] if at + 1 < len(words) else ""
            invites_verb = current == "NN" and before in ("", "to", "please")
            if (
                before in _ONLY_SUBJECTS
                or (invites_verb and after in _OBJECT_STARTS)
                or (current == "NN" and _follows_modal(words, penn, at))
                or (
                    is_noun_or_verb(words[at])
                    and before_tag not in ("JJ", "IN", "DT", "PRP$", "CD")
                    and ((invites_verb and before) or before in _SUBJECTS or before == "who" or after in _OBJECT_STARTS)
                )
            ):
                penn[at] = "VB" if current == "NN" else "VBZ"


def _follows_modal(words: list[str], penn: list[str], at: int) -> bool:
    """Whether the word at `at` stands where "can", "can you" or "don't" needs a verb."""
    back = at - 1
    while back >= 0 and (words[back] in _SUBJECTS or words[back] in ("not", "n't")):
        back -= 1
    return back >= 0 and (penn[back] == "MD" or (words[back] in _DO and back < at - 1))


def universal_tags(words: list[str], penn: list[str]) -> list[str]:
    return [
        _in_context(words, penn, at) if word in _AMBIGUOUS else _FIXED.get(word) or PENN_TO_UNIVERSAL.get(penn[at], "X")
        for at, word in enumerate(words)
    ]


def _in_context(words: list[str], penn: list[str], at: int) -> str:
    """Return the tag of a function word that has several."""
    word, before = words[at], words[at - 1] if at else ""
    after, after_tag = (words[at + 1], penn[at + 1]) if at + 1 < len(words) else ("", "")
    if word == "to":
        return "PART" if after_tag in ("VB", "VBP") else "ADP"
    if word == "'s":
        if before == "let":
            return "PRON"
        return "AUX" if before in _HOSTS_OF_IS or after in _ARTICLES or penn[at] == "VBZ" else "PART"
    if word == "there":
        return "PRON" if after == "'s" or "AUX" in (_FIXED.get(before), _FIXED.get(after)) else "ADV"
    if word == "like":
        return "VERB" if before in _ONLY_SUBJECTS or before == "to" or _follows_modal(words, penn, at) else "ADP"
    if word in _DETERMINERS:
        if after_tag.startswith(_NOMINAL):
            return "DET"
        return "SCONJ" if word == "that" and at and (after in _SUBJECTS or after in _ARTICLES) else "PRON"
    # "Have" and "do" are auxiliaries when a verb follows, perhaps beyond a subject and adverbs.
    if after in ("not", "n't") or after in _ONLY_SUBJECTS or (word in _DO and not at and after != "it"):
        return "AUX"
    ahead = next((following for following in penn[at + 1 : at + 5] if following not in ("RB", "PRP")), "")
    return "AUX" if ahead in (("VBN", "VBD") if word in _HAVE else ("VB", "VBP")) else "VERB"
