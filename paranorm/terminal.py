"""Escape users' text for a terminal or a CI log, where control characters and some prefixes are commands."""

import re

_CONTROL_CHARACTER = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029]")
# GitHub Actions reads a line that starts with ::, or has ##[ anywhere. Azure Pipelines reads ##vso[.
_LOG_COMMAND = re.compile(r"\A(\s*:)(?=:)|(#)(?=#(?:vso)?\[)")


def escape_line(text: str) -> str:
    """Return `text` as one line that neither a terminal nor a CI runner interprets."""
    text = _CONTROL_CHARACTER.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
    return _LOG_COMMAND.sub("\\g<0>\\\\", text)
