"""Find the end of a bracketed JavaScript or C# expression that is embedded in markup."""

import re

_TOKEN = re.compile(
    r"""
      [{}()\[\]`]
    | "(?:[^"\\\n]|\\.)*+"
    | '(?<!\w')(?:[^'\\\n]|\\.)*+'  # after a letter, it is an apostrophe in JSX text
    | /(?<![:\w]/)/[^\n]*+          # after a colon, it is a URL in JSX text
    | /(?<![\w*]/)\*(?s:.*?)(?:\*/|\Z)
    | /(?:(?<=[(=,]/)|(?<=[(=,:][ ]/))(?![>\s])(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.){0,80}+\]){1,200}+/
    | \\.
    """,
    re.VERBOSE,
)
_TEMPLATE_LITERAL_TOKEN = re.compile(r"\\.|`|\$\{", re.DOTALL)
_CLOSING_BRACKETS = {"{": "}", "(": ")", "[": "]"}
_MAX_FAILED_PASSES = 4


class BracketMatcher:
    def __init__(self, source: str) -> None:
        self._source = source
        self._failure_count = 0

    def find_end(self, start: int) -> int | None:
        """Return the offset after the bracket or backtick that closes the one at `start`, or None if there is none.

        A failure reads the rest of the source, so after _MAX_FAILED_PASSES of them every call returns None.
        """
        if self._failure_count >= _MAX_FAILED_PASSES:
            return None
        source, offset = self._source, start + 1
        # Only the outermost kind of bracket is counted: JSX text may have unbalanced parentheses.
        stack = [source[start]]
        while stack:
            is_literal = stack[-1] == "`"
            match = (_TEMPLATE_LITERAL_TOKEN if is_literal else _TOKEN).search(source, offset)
            if not match:
                self._failure_count += 1
                return None
            token, offset = match[0], match.end()
            if token == _CLOSING_BRACKETS.get(stack[-1], "`"):
                stack.pop()
            elif token in (stack[-1], "`", "${"):
                stack.append(token[-1])
        return offset
