"""How large input may be."""

from paranorm.errors import ParanormError

# A row with a longer text is skipped and counted.
MAX_TEXT_CHARACTERS = 50_000
# A longer line, or other record, is refused, since it must be held in memory to be read at all.
MAX_RECORD_BYTES = 16 * 2**20
# A workbook is read whole. This is its size unpacked.
MAX_WORKBOOK_BYTES = 2**30
# So is a compiled gettext catalog.
MAX_COMPILED_CATALOG_BYTES = 2**28


def check_record_size(size: int, record: str = "line") -> None:
    if size > MAX_RECORD_BYTES:
        raise ParanormError(f"one {record} is over the limit of {MAX_RECORD_BYTES >> 20} MB: split it into sentences")
