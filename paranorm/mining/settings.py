"""The settings of a mining run."""

from dataclasses import dataclass
from enum import StrEnum

from paranorm.errors import ParanormError


class Method(StrEnum):
    ADAPTIVE = "adaptive"
    PAPER = "paper"


@dataclass(frozen=True)
class Thresholds:
    """The mining_settings table describes each."""

    min_words: int = 3
    max_variants: int = 3
    max_group_size: int = 300
    min_groups: int = 3
    min_ratio: float = 0.05
    min_support: int = 2
    min_confidence: float = 0.9

    def __post_init__(self) -> None:
        for name in ("min_words", "max_variants", "max_group_size", "min_groups", "min_support"):
            if not 1 <= getattr(self, name) < 2**31:
                raise ParanormError(f"{name} must be a count of at least 1, not {getattr(self, name)}")
        for name in ("min_ratio", "min_confidence"):
            if not 0 <= getattr(self, name) <= 1:
                raise ParanormError(f"{name} must be between 0 and 1, not {getattr(self, name)}")
