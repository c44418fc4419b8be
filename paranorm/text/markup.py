"""Markup and ICU syntax in messages, which are not words."""

import html
import re

from paranorm.text.messages import STAND_IN

ICU_CHOICE = re.compile(r"\{\s*[\w.-]+\s*,\s*(?:plural|select|selectordinal)\s*,")
MARKUP_TAG = re.compile(
    r"""</?([A-Za-z0-9][\w:.-]*+)((?:\s++[\w:@.-]++(?:=(?:"[^"]*"|'[^']*'|[^\s<>"']*+))?)*+)\s*+(/?)>"""
)

_ICU_ARGUMENT = re.compile(r"\{\s*[\w.-]+\s*,\s*(?:number|date|time|duration|ordinal|spellout)\b[^{}]*\}")
_ANY_MARKUP = re.compile(r"[<&]|\{[^{}]*,|\$t\(")
_SEPARATING_TAG = re.compile(
    r"br|hr|p|div|[uod]l|li|d[td]|h[1-6]|t[rdh]|table|body|html|head|blockquote", re.IGNORECASE
)
_HIDDEN_CONTENT = re.compile(r"<(style|script)\b[^<>]*>[^<]*</\1>|<![^<>]*>", re.IGNORECASE)
_CODE_CONTENT = re.compile(r"<(code|kbd|tt|samp)\b[^<>]*>[^<]*</\1>|\$t\([^()]*\)", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")


def tokenize_icu(text: str) -> list[tuple[str, str]] | None:
    """Return the type and the text of each token, or None if `text` is not a valid ICU message."""
    from pyicumessageformat import Parser

    tokens: list[dict[str, str]] = []
    try:
        Parser({"require_other": False}).parse(text, tokens)
    except SyntaxError:
        return None
    pairs = [(token["type"], token["text"]) for token in tokens]
    return pairs if "".join(token for _, token in pairs) == text else None


def strip_markup(text: str) -> str:
    """Return the message as it is displayed: without tags, and with the `other` branch of each ICU choice."""
    if not _ANY_MARKUP.search(text):
        return text
    if ICU_CHOICE.search(text):
        text = _render_icu(text)
    text = _CODE_CONTENT.sub(STAND_IN, _HIDDEN_CONTENT.sub("", _ICU_ARGUMENT.sub(STAND_IN, text)))
    closed_names = {match[1] for match in MARKUP_TAG.finditer(text) if match[0][1] == "/"}

    def replace_tag(match: re.Match[str]) -> str:
        if _SEPARATING_TAG.fullmatch(match[1]):
            return " "
        # A lone <file> in a usage message is a word that its translators translate.
        return "" if match[1] in closed_names else STAND_IN if match[3] or "=" in match[2] else match[0]

    text = _ENTITY.sub(lambda match: html.unescape(match[0]), MARKUP_TAG.sub(replace_tag, text))
    return " ".join(text.split())


def _render_icu(text: str) -> str:
    from pyicumessageformat import Parser

    def render_nodes(nodes: list[str | dict[str, object]]) -> str:
        pieces = []
        for node in nodes:
            if isinstance(node, str):
                pieces.append(node)
            elif isinstance(options := node.get("options"), dict) and options:
                pieces.append(render_nodes(options.get("other") or list(options.values())[-1]))
            else:
                pieces.append(STAND_IN)
        return "".join(pieces)

    try:
        return render_nodes(Parser({"require_other": False}).parse(text))
    except SyntaxError:
        return STAND_IN
