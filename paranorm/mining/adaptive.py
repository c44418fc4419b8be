"""Run the adaptive method: sql/evidence, then the features and the task of rules, of variants and of keys."""

from collections.abc import Sequence

from paranorm.files import StrPath
from paranorm.filter.decisions.swapping import usual_forms
from paranorm.filter.keys.keyer import Keyer
from paranorm.filter.rules import Rule, RuleSet
from paranorm.mining.word_classes import WordClasses, read_word_classes
from paranorm.store.functions import register_function
from paranorm.store.relations import Builder, set_parameters
from paranorm.store.rows import Connection, has_relation, records, scalar
from paranorm.store.weights import read_weight_rows
from paranorm.text.languages import sound
from paranorm.text.markup import strip_markup
from paranorm.text.profiles import entries, profile
from paranorm.text.spelling import build_spelling_key

MIN_KEY_CONFIDENCE = 0.75
_WORD_LISTS = ("in idioms", "optional links", "clause start", "determiners", "coordinators", "genitive markers")


def prepare_adaptive_method(
    connection: Connection, lang: str, class_files: Sequence[StrPath], review_decisions: list[list[str]]
) -> None:
    """Set the parameters and register the functions that sql/evidence, sql/model and sql/tasks read."""
    own, classes = profile(lang), read_word_classes(lang, class_files)
    # A language without key classes keeps all of its classes, which is stricter.
    has_key_classes = bool(own.section("key classes"))
    key_classes = read_word_classes(lang, class_files, "key classes" if has_key_classes else "classes")
    key_classes.members |= read_word_classes(lang, section="additional key classes").members
    numeral_lists = [
        words for _, name, words in entries(own.section("classes")) if name.endswith(("numeral", "ordinal"))
    ]
    set_parameters(
        connection,
        class_members=_list_members(classes),
        key_class_members=_list_members(key_classes),
        has_key_classes=has_key_classes,
        capitalized_nouns=classes.capitalized_nouns,
        little_inflection="little inflection" in own.settings,
        numerals=[word.rstrip("?") for words in numeral_lists for word in words.split()],
        review_decisions=review_decisions,
        weights=read_weight_rows("rules", "variants", "keys"),
        min_key_confidence=MIN_KEY_CONFIDENCE,
        **{name.replace(" ", "_"): sorted(own.words(name)) for name in _WORD_LISTS},
    )
    # Tables of an open transaction have no statistics, so the SQL gives its joins in the order to run them.
    connection.execute("SET disabled_optimizers = 'join_order'")
    forms = usual_forms(lang)
    connection.execute(
        "SET VARIABLE usual_forms = map(?::VARCHAR[], ?::VARCHAR[])", [list(forms), list(forms.values())]
    )
    get_spelling_key, fold_texts = build_spelling_key(lang), Keyer(RuleSet([], lang)).bare_words
    functions = {
        "sound": lambda texts: [sound(lang, text) for text in texts],
        "letters_of": lambda texts: list(map(get_spelling_key, texts)),
        "bare_words": lambda texts: fold_texts(list(map(strip_markup, texts))),
    }
    for name, function in functions.items():
        register_function(connection, name, function, ["VARCHAR"], "VARCHAR")


def build_adaptive_rules(builder: Builder) -> int:
    """Return how many of the scored pairs have evidence from a phrase table."""
    builder.append_rows("feature_values", "rule_features")
    builder.bind_input("method_rules", ["adaptive_rules"])
    builder.bind_input("method_steps", ["adaptive_steps"])
    builder.bind_input("method_evidence", ["whole_variations"])
    return int(scalar(builder.connection, "SELECT count(seed_score) FROM directed_pairs"))


def build_variants(builder: Builder) -> None:
    builder.append_rows("feature_values", "variant_features")
    builder.build("variants", "variant_swaps", "variant_evidence", "mined_synonyms", "synonyms")


def build_key_rules(builder: Builder, lang: str) -> None:
    builder.append_rows("feature_values", "key_features")
    builder.build("primary_key_rules")
    query = "SELECT minor AS rule_id, left_context, minor, major, right_context, confidence FROM primary_key_rules"
    keyer = Keyer(RuleSet([], lang, key_rules=[Rule(**row) for row in records(builder.connection, query)]))
    register_function(builder.connection, "apply_primary_rules", keyer.standard_wordings, ["VARCHAR"], "VARCHAR")
    builder.build("mined_key_rules", "key_rules")


def _list_members(classes: WordClasses) -> list[list[str]]:
    return [list(member) for member in sorted(classes.members)]


def has_unused_phrase_table(connection: Connection, lang: str) -> bool:
    """Whether the language has a phrase table that paranorm paraphrases has not turned into candidates yet."""

    def has_rows(relation: str, condition: str) -> bool:
        query = f"SELECT count(*) FROM {relation} WHERE {condition}"
        return has_relation(connection, relation) and bool(scalar(connection, query, [lang]))

    return has_rows("phrase_tables", "? IN (source_lang, target_lang)") and not has_rows("paraphrase_steps", "lang = ?")
