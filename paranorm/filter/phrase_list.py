"""Solr-style phrase lists: `a, b => c` rewrites a and b to c, and `c, a, b` does the same.

A rule can name its context: `<s> unable to => <s> cannot`, or `the [check => bill] </s>` as explain prints it.
"""

import re

from paranorm.errors import ParanormError
from paranorm.filter.rules import Rule
from paranorm.text.boundaries import END, HEAD, join_words

_OPENING_QUOTES = "\"“„«「'‘`"
_SPECIAL = re.compile(
    rf"[\\,=\[]|(?<!\S)#|(?<=-)>|[→⇒]|^[{_OPENING_QUOTES}]|/(?=[/*])|;|(?<= )-(?=- )|(?<=<!)-"
    r"|(?<= )\(|(?<= )/(?= )|^[-*](?= )|(?<=\d)\.(?= )"
)
_ESCAPED = re.compile(r"\\.")
_PIECE = re.compile(r"\\(.)|(=>|,)|([^\\,=]+|.)")
_COMMENT = re.compile(r"^#|(?<!\S)#(?!\S)|(?<!\S)//|(?<![:/])//(?!\S)")
_FOREIGN_COMMENT = re.compile(r"(?<!\S)(?:/\*|<!--)|;(?!\S)|(?<!\S);|(?<=[^\s>,] )--(?= +[^\s=])")
# A whole phrase in quotes. A single quote may be an apostrophe.
_QUOTED_PHRASE = re.compile(
    r"""(?:^|(?<=,)|(?<==>))\s*("[^"]+"|“[^“”]+”|„[^“”]+[“”]|«[^«»]+»|「[^「」]+」|`[^`]+`|'[^']+'|‘[^‘’]+’)\s*(?=,|=>|$)"""
)
_ANY_QUOTE = re.compile(f"[{_OPENING_QUOTES}]")
_BRACKETED = re.compile(r"([^\[\]]*)\[([^\[\]]*=>[^\[\]]*)\]([^\[\]]*)")
_FALSE_ARROW = re.compile(r"[<=-]+=>+|=>>+|=\s+>|(?<!\S)=+(?!\S)")
_OTHER_ARROW = re.compile(r"-+>|[→⇒]")
_OTHER_SEPARATOR = re.compile(r"\S\s*([;=|>，、]|:\s)\s*\S")
_INNER_TAB = re.compile(r"[^\s,](?<!=>) *\t\s*(?!=>)[^\s,]")
_LIST_MARKER = re.compile(r"\s*(?:([-*]|\d+\.) +(?!=>)\S|(;))")
# A remark, an alternative or a comment after the standard.
_REMARK = re.compile(r"(?<=[^\s,]) +(\()[^()]*\)\s*$|(?<=\w) (/) \w|(?<=\w)(//)\w")
_UNSPACED_COMMENT = re.compile(r"=>.*[^\s,]\s+#[^\W\d]")


def parse_phrase_list(text: str, name: str) -> list[Rule]:
    rules: list[Rule] = []
    first_lone_phrase = 0
    for number, line in enumerate(map(without_comment, text.split("\n")), 1):
        if not line.strip() or (not rules and line.lower().split() == ["from", "=>", "to"]):  # a header
            continue
        try:
            rewrites = _rewrites(line)
            rules += [own_rule(f"line-{number}", minor, major) for minor, major in rewrites]
        except ParanormError as error:
            raise ParanormError(f"{name}, line {number}: {error}") from None
        if not rewrites:
            first_lone_phrase = first_lone_phrase or number
    if first_lone_phrase and not rules:
        raise ParanormError(f"{name}, line {first_lone_phrase}: expected a rule, such as photo => picture")
    return rules


def escape(phrase: str) -> str:
    """Spell a phrase so that a phrase list, a decisions file and Solr all read it as it is."""
    return _SPECIAL.sub(r"\\\g<0>", " ".join(phrase.split()))


def without_comment(line: str) -> str:
    comment = ("#" in line or "//" in line) and _COMMENT.search(_syntax(line))
    return line[: comment.start()] if comment else line


def split_sides(line: str) -> list[list[str]]:
    """The phrases on each side of =>, with escapes undone and any context outside brackets joined to each."""
    if _ANY_QUOTE.search(line):
        line = _remove_quotes(line)
    syntax = _syntax(line)
    _refuse_slips(syntax)
    if "[" not in syntax or not (bracketed := _BRACKETED.fullmatch(syntax)):
        return _split(line)
    left, inner, right = (line[slice(*bracketed.span(group))] for group in (1, 2, 3))
    left, right = (" ".join(_ESCAPED.sub(lambda found: found[0][1], side).split()) for side in (left, right))
    return [[join_words((left, phrase, right)) for phrase in side] for side in _split(inner)]


def split_marks(phrase: str) -> tuple[str | None, str, str | None]:
    """The mark of a sentence's head, the words, and the mark of its end."""
    words = phrase.removeprefix(HEAD).removesuffix(END).strip()
    if not words or HEAD in words or END in words:
        raise ParanormError(f"{HEAD} goes before the words of a phrase and {END} after them, unlike in {phrase!r}")
    return HEAD if phrase.startswith(HEAD) else None, words, END if phrase.endswith(END) else None


def own_rule(rule_id: str, minor: str, major: str) -> Rule:
    """A person's rule. The marks of `minor` tie it to the edges of a sentence; `major` may repeat them."""
    if "s>" not in minor and "s>" not in major:
        return Rule(rule_id, minor, major)
    head, words, end = split_marks(minor)
    major_head, major_words, major_end = split_marks(major)
    if (major_head and not head) or (major_end and not end):
        raise ParanormError(f"a sentence's edge is a condition: write it on both sides, not only in {major!r}")
    return Rule(rule_id, words, major_words, head, end)


def _rewrites(line: str) -> list[tuple[str, str]]:
    sides = split_sides(line)
    if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
        raise ParanormError("expected phrases on both sides of one =>")
    if len(sides) == 2:
        return [(minor, sides[1][0]) for minor in sides[0]]
    if len(sides[0]) < 2 and (other := _OTHER_SEPARATOR.search(_syntax(line))):
        raise ParanormError(f"separate phrases with => or commas, not {other[1].strip()!r}")
    return [(minor, sides[0][0]) for minor in sides[0][1:]]


def _remove_quotes(line: str) -> str:
    """Replace each quoted phrase by its escaped content. Raise where the quotes may be part of the phrase."""
    syntax = _syntax(line)
    matches = [match for match in _QUOTED_PHRASE.finditer(syntax) if "=>" not in match[1]]
    if not matches:
        return line
    has_unquoted_phrase = bool(_QUOTED_PHRASE.sub("", syntax).replace("=>", "").strip(", \t\r"))
    for match in reversed(matches):
        start, end = match.span(1)
        line = line[:start] + escape(_ESCAPED.sub(lambda pair: pair[0][1], line[start + 1 : end - 1])) + line[end:]
    phrases = [phrase for side in _split(line) for phrase in side]
    if len(set(phrases)) < len(phrases) or (has_unquoted_phrase and any(match[1][0] in "'‘`" for match in matches)):
        raise ParanormError(
            f"the quotes of {matches[0][1]} are ambiguous: remove them, or put a backslash before the opening one"
        )
    return line


def _syntax(line: str) -> str:
    """The line with its escaped characters blanked out, at the same offsets."""
    return _ESCAPED.sub("__", line) if "\\" in line else line


def _refuse_slips(syntax: str) -> None:
    """Read as written, these would put the slip into people's text, or match nothing."""
    plain = syntax.replace(HEAD, "_").replace(END, "_")
    if arrow := _FALSE_ARROW.search(plain) or ("=>" not in plain and _OTHER_ARROW.search(plain)):
        raise ParanormError(f"a rewrite is written with =>, not {arrow[0]} (a backslash makes a character literal)")
    if "=>" in plain and (marker := _FOREIGN_COMMENT.search(plain)):
        raise ParanormError(f"a comment starts with #, not {marker[0]} (a backslash makes a character literal)")
    if marker := _LIST_MARKER.match(plain):
        raise ParanormError(
            f"a rule cannot start with {marker[1] or marker[2]!r} (a backslash makes a character literal)"
        )
    left, _, right = plain.partition("=>")
    remark = _REMARK.search(right) if "(" in right or "/" in right else None
    if remark and (symbol := "".join(remark.groups(""))[0]) not in left:
        raise ParanormError(
            f"{right.strip()!r} would be written into the text: start a note with #, or put a backslash before {symbol}"
        )
    if "\t" in plain and _INNER_TAB.search(plain):
        raise ParanormError(r"separate phrases with => or commas, not '\t'")
    if "#" in plain and "#" not in plain.partition("=>")[0] and _UNSPACED_COMMENT.search(plain):
        raise ParanormError(r"a comment has a space after its #; for the character itself, write \#")


def _split(line: str) -> list[list[str]]:
    if "\\" not in line:
        sides = [side.split(",") for side in line.split("=>")]
    else:
        sides = [[""]]
        for escaped, separator, literal in _PIECE.findall(line):
            if separator == "=>":
                sides.append([""])
            elif separator:
                sides[-1].append("")
            else:
                sides[-1][-1] += escaped or literal
    return [[" ".join(words) for phrase in side if (words := phrase.split())] for side in sides]
