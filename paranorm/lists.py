"""Lists that users write with commas, such as en,ja."""

from collections.abc import Iterable


def comma_list(value: str | Iterable[object] | None) -> list[str]:
    """The items, trimmed and without empty ones. Python callers may give them already apart."""
    items = value.split(",") if isinstance(value, str) else map(str, value or ())
    return [item.strip() for item in items if item.strip()]
