"""Ridge logistic regression, and its cross-validation."""

import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from paranorm.training.labels import Label

type Vector = NDArray[np.float64]

_FOLD_COUNT = 5
_NEWTON_STEPS = 8
_PENALTY = 0.5
# A category, such as one term, rests on few labels.
_CATEGORY_PENALTY = 0.8


class Regression:
    """Labels that have no features take no part."""

    def __init__(self, labels: Sequence[Label]) -> None:
        labels = [label for label in labels if label.features]
        self.names = sorted({name for label in labels for name in label.features})
        # The categories of one kind exclude each other, so their block of the Hessian is diagonal.
        kinds = Counter(name.partition("=")[0] + "=" for name in self.names)
        self._is_exclusive = np.char.startswith(self.names, kinds.most_common(1)[0][0])
        self.outcomes = np.array([label.is_positive for label in labels], dtype=float)
        self._values, columns = np.zeros((len(labels), len(self.names))), {name: i for i, name in enumerate(self.names)}
        for row, label in zip(self._values, labels, strict=True):
            row[[columns[name] for name in label.features]] = list(label.features.values())
        self._penalties = np.array([_CATEGORY_PENALTY if "=" in name else _PENALTY for name in self.names])
        # The labels of one pair of wordings are alike, so they are held out together.
        pairs = (" ".join(sorted(label.item[:2])) for label in labels)
        self._folds = np.array([zlib.crc32(pair.encode()) % _FOLD_COUNT for pair in pairs])

    def fit_weights(self) -> dict[str, float]:
        weights = _fit_logistic(self._values, self.outcomes, self._penalties, self._is_exclusive)
        return dict(zip(self.names, weights.tolist(), strict=True))

    def predict_held_out(self, omitted_feature: str | None = None) -> Vector:
        """Return each label's probability under weights that were fitted without its pair."""
        columns = np.array([name != omitted_feature for name in self.names])
        values, scores = self._values[:, columns], np.zeros(len(self.outcomes))
        for fold in range(_FOLD_COUNT):
            is_held_out = self._folds == fold
            weights = _fit_logistic(
                values[~is_held_out], self.outcomes[~is_held_out], self._penalties[columns], self._is_exclusive[columns]
            )
            scores[is_held_out] = values[is_held_out] @ weights
        return _apply_logistic(scores)

    def measure_ablation_losses(self) -> dict[str, float]:
        """Return by how many nats the held-out loss grows without each feature that is no category."""
        loss = self._measure_loss(None)
        return {name: self._measure_loss(name) - loss for name in self.names if "=" not in name}

    def _measure_loss(self, omitted_feature: str | None) -> float:
        probabilities = self.predict_held_out(omitted_feature)
        return float(-np.log(np.where(self.outcomes == 1, probabilities, 1 - probabilities)).sum())


def _apply_logistic(scores: Vector) -> Vector:
    probabilities: Vector = 1 / (1 + np.exp(-scores))
    return probabilities


def _fit_logistic(values: Vector, outcomes: Vector, penalties: Vector, is_exclusive: NDArray[np.bool]) -> Vector:
    weights = np.zeros(values.shape[1])
    dense_values = values[:, ~is_exclusive]
    for _ in range(_NEWTON_STEPS):
        probabilities = _apply_logistic(values @ weights)
        variances = probabilities * (1 - probabilities)
        hessian = np.diag(variances @ values)
        hessian[~is_exclusive] = (dense_values.T * variances) @ values
        hessian[:, ~is_exclusive] = hessian[~is_exclusive].T
        hessian += np.diag(penalties)
        weights += np.linalg.solve(hessian, values.T @ (outcomes - probabilities) - penalties * weights)
    return weights
