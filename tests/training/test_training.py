import re

import numpy as np
import pytest

import paranorm
from paranorm.store.database import reading
from paranorm.store.definitions import definition
from paranorm.store.weights import read_weights
from paranorm.training.labels import Item, Label, Task, get_labels_path, read_labels, write_labels
from paranorm.training.measuring import measure_features
from paranorm.training.regression import Regression
from paranorm.training.sampling import draw_uses
from paranorm.training.term_labels import measure_term_features, read_projects


def apply_logistic(scores):
    return 1 / (1 + np.exp(-scores))


def compute_confidence(task, features):
    weights = read_weights(task)
    return apply_logistic(sum(value * weights.get(name, 0) for name, value in features.items()))


@pytest.mark.slow
@pytest.mark.parametrize("task", Task)
def test_labels_give_the_committed_weights(task):
    assert Regression(read_labels(get_labels_path(task))).fit_weights() == pytest.approx(read_weights(task), abs=0.002)


@pytest.mark.slow
def test_rule_confidence_is_calibrated_on_held_out_pairs():
    regression = Regression(read_labels(get_labels_path(Task.RULES)))
    confidences = regression.predict_held_out()
    band = (confidences > 0.93) & (confidences <= 0.97)
    assert band.sum() > 300
    assert regression.outcomes[band].mean() == pytest.approx(0.95, abs=0.025)


def test_every_variant_feature_has_a_weight():
    assert set(re.findall(r"'(\w+)':", definition("variant_features").body)) == set(read_weights("variants"))


def test_fit_recovers_the_weights_that_generated_the_labels():
    generator = np.random.default_rng(1)
    values, kinds = generator.normal(size=(5000, 2)), generator.integers(2, size=5000)
    is_safe = generator.random(5000) < apply_logistic(values @ [2, 0] + 2 * kinds - 1)
    labels = [
        Label("", "", Item(str(index), ""), "safe" if safe else "wrong", {"signal": x, "noise": y, f"kind={kind}": 1})
        for index, ((x, y), kind, safe) in enumerate(zip(values, kinds, is_safe, strict=True))
    ]
    regression = Regression(labels)
    assert regression.fit_weights() == pytest.approx({"signal": 2, "noise": 0, "kind=0": -1, "kind=1": 1}, abs=0.15)
    losses = regression.measure_ablation_losses()
    assert losses["signal"] > 500 > 3 > losses["noise"]


def test_label_file_keeps_any_word(tmp_path):
    labels = [
        Label("s", "en", Item("a b", "c", '" \\'), "safe", {"fit": -0.25, "pair=en: a = b": 1}),
        Label("s", "en", Item("d", "e", "<s> %s"), "wrong"),
    ]
    write_labels(tmp_path / "labels.tsv", labels)
    assert read_labels(tmp_path / "labels.tsv") == labels


def test_measured_features_give_the_confidence_that_mining_gave(root):
    paranorm.load(root / "db/sample.en-ja.tsv")
    paranorm.mine("en")
    rule_set = paranorm.read_rules()
    [rewrite] = paranorm.Normalizer(rule_set).explain("I need a cab.").rewrites
    key_rule = next(rule for rule in rule_set.key_rules if rule.minor == "cab")
    key_item = Item("cab", "taxi", f"{key_rule.left_context or ''} {key_rule.right_context or ''}")
    with reading() as connection:
        [use] = draw_uses(connection, "en", ["I need a cab.", "Nothing here varies."], read_weights("rules"), 5, 0)
        rule, vetoed = measure_features(connection, Task.RULES, "en", [use.item, Item("cab", "taxi", "yellow </s>")])
        [key] = measure_features(connection, Task.KEYS, "en", [key_item])
        [variant] = measure_features(connection, Task.VARIANTS, "en", [Item("cab", "taxi")])
        [(variant_confidence,)] = connection.execute(
            "SELECT confidence FROM variant_pairs WHERE wording = 'cab'"
        ).fetchall()
    assert (use.excerpt, vetoed) == ("I need a [cab => taxi].", {})
    confidences = [compute_confidence(*each) for each in (("rules", rule), ("keys", key), ("variants", variant))]
    assert confidences == pytest.approx([rewrite.rule.confidence, key_rule.confidence, variant_confidence], abs=1e-4)


def test_measured_term_features_give_the_confidence_of_the_finding(root):
    directory = root / "db/sample-project"
    [(_, messages)] = read_projects(directory, {"sample-project"})
    [features] = [
        each for (_, item), each in measure_term_features(messages, {"de"}).items() if item.wording == "Verzeichnis"
    ]
    [finding] = [each for each in paranorm.check_project(directory).findings if each.wording == "Verzeichnis"]
    assert compute_confidence("terms", features) == pytest.approx(finding.confidence, abs=0.006)
