"""The stages of work that store results, and which tables are whose."""

from typing import NamedTuple

from paranorm.store.definitions import Definition


class Stage(NamedTuple):
    """`scope` names the columns by which its tables hold several results. The texts take a scope's values."""

    name: str
    scope: tuple[str, ...]
    tables: tuple[str, ...]
    result: str
    command: str


_PAIR = ("source_lang", "target_lang")

MATCHING = Stage("matching", ("lang",), ("ss_members", "ss_pairs"), "the groups in {}", "mine --lang {}")
# Its tables are all those that no other stage has.
MINE = Stage("mine", ("lang",), (), "the evidence in {}", "mine --lang {}")
KEY_INDEX = Stage("key_index", ("lang",), ("sentence_keys",), "the index of {}", "match --lang {}")
TERMS = Stage("terms", (), ("terms",), "the list of terms", "mine")
WORDS = Stage("words", ("lang",), ("sentence_words", "capitalized_words"), "the words in {}", "align")
ALIGN = Stage("align", (*_PAIR, "aligner"), ("alignments",), "the alignment of {}-{}", "align --langs {},{}")
PHRASES = Stage(
    "phrases", _PAIR, ("phrase_pairs", "phrase_tables"), "the phrase table of {}-{}", "phrases --langs {},{}"
)
PARAPHRASES = Stage(
    "paraphrases",
    ("lang",),
    ("paraphrases", "seed_candidates", "paraphrase_steps"),
    "the paraphrase collection in {}",
    "paraphrases --lang {}",
)
AUGMENT = Stage(
    "augment",
    _PAIR,
    ("augmentations", "fabricated_pairs", "spelling_patterns", "substitutions", "phrase_bags"),
    "the augmented table of {}-{}",
    "augment --from {} --to {}",
)
LANGUAGE_MODEL = Stage("language_model", ("lang",), ("ngrams", "language_models"), "the language model of {}", "tune")
TUNE = Stage(
    "tune", (*_PAIR, "system"), ("tunings", "translation_weights"), "the tuning of {}-{}", "tune --from {} --to {}"
)

# Each after those that it is built from.
STAGES = {
    stage.name: stage
    for stage in (WORDS, ALIGN, PHRASES, PARAPHRASES, AUGMENT, LANGUAGE_MODEL, TUNE, MATCHING, MINE, KEY_INDEX, TERMS)
}
# Folders of sql/ whose relations no mining run owns.
NOT_MINED = ("core", "corpus", "phrases", "paraphrases", "translation", "memory", "evidence/terms", "tasks/terms")

_ACTIVITIES = {
    "words": "splitting the text into words",
    "groups": "comparing sentences that share a translation",
    "paper": "counting expressions",
    "wordings": "finding wordings",
    "translations": "comparing translations",
    **dict.fromkeys(("pairs", "contexts", "constraints", "model", "rules"), "weighing the evidence"),
    "keys": "finding the key rules",
    "results": "collecting the rules",
    "phrases": "counting phrases",
    "paraphrases": "comparing phrases",
    "translation": "preparing to translate",
}


def activity(relation: Definition) -> str:
    """What a user is told while the relation is built."""
    return _ACTIVITIES.get(relation.folder.name, f"finding {relation.folder.name}")


def stage_of(relation: Definition) -> Stage | None:
    name = "phrase_pairs" if relation.name == "phrase_table" else relation.name
    own = (stage for stage in STAGES.values() if name in stage.tables)
    return next(own, None if relation.area in NOT_MINED else MINE)
