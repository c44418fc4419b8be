"""The weights of every task's features, which bin/fit-weights writes to db/training/weights.tsv."""

from pathlib import Path

from paranorm.files import bundled


def get_weights_path() -> Path:
    return bundled("db") / "training/weights.tsv"


def read_weight_rows(*tasks: str) -> str:
    """Return the lines of `tasks`, as the parameter `weights` of feature_weights."""
    lines = get_weights_path().read_text(encoding="utf-8").splitlines()
    return "\n".join(line for line in lines if line.partition("\t")[0] in tasks)


def read_weights(task: str) -> dict[str, float]:
    rows = (line.split("\t") for line in read_weight_rows(task).splitlines())
    return {feature: float(weight) for _, feature, weight in rows}
