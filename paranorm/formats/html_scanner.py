"""Mask the template syntax in an HTML file: Angular, Razor, Blade, Svelte, Smarty, FreeMarker, Velocity and ICU."""

import re

from paranorm.formats.html_expressions import BracketMatcher
from paranorm.formats.html_masking import MaskedSource
from paranorm.formats.html_templates import TemplateScanner

_KEYWORDS = (
    r"if|else[ ]?if|for|foreach|forelse|while|switch|case|defer|placeholder|loading|using|lock|catch|unless|isset"
    r"|can|cannot|include|extends|section|yield"
)
_TOKEN = re.compile(
    rf"""
    (?=[<@{{}}$\#\[\n])(?:
      (?P<raw_text> <(?P<element>(?i:script|style))(?=[\s>]) .*? (?:</(?i:(?P=element))|\Z) | <!--.*?(?:-->|\Z) )
    | (?P<icu> \{{\s*+[^\s{{}},][^{{}},\n]{{0,200}}+,\s*+(?:plural|select|selectordinal)\s*+, )
    | (?P<comment> @\* (?P<razor_text>(?:(?!@\*|\*@).)*+) \*@ | \{{\* (?P<smarty_text>(?:(?!\{{\*|\*\}}).)*+) \*\}}
      | <\#-- (?P<freemarker_text>(?:(?!<\#--|-->).)*+) --> )
    | (?P<statement>
        @php\b(?!\s*+\()(?:(?!@php\b|@endphp).)*+@endphp
      | @let\s++[\w$]++\s*+=(?:(?!@let\s)(?:"[^"\n]*+"|'[^'\n]*+'|[^;]))*+;
      | @(?<![^\n]@)(?:model|using(?![ ]*+\()|inject|page|inherits|implements|layout|namespace|attribute|typeparam
          |rendermode|addTagHelper|removeTagHelper)[ ][^\r\n]*+
      | </?[\#@][a-z](?:"[^"<]*+"|\([^()]*+\)|[^<>])*+>
      | \[\((?:(?!\[\(|\)\]).)*+\)\] )
    | (?P<expression>
        @(?<!\w@)(?:code\s*+|functions\s*+)?(?=\{{) | [$\#](?=\{{(?![{{%]))
      | (?=\{{(?:[\#:/@](?:if|else|each|await|then|catch|key|snippet|html|const|debug|render|attach)\b
                |[$!]|\.\.\.|/?(?:if|elseif|foreach)\b)) | (?<==)(?=\{{(?![{{%\#])) )
    | (?P<block> (?:@(?<!\w@)|\#(?<![\w&]\#)(?=(?:if|elseif|foreach|set)\b))(?:{_KEYWORDS}|set)\s*+(?=\()
      | @(?<!\w@)(?:else|empty|default|defer|placeholder|loading|error|try|do|section[ ]\w++)\s*+(?=\{{)
      | \}}\s*+(?:(?:else[ ]if|catch|while)\s*+(?=\()|(?:else|finally|catch)\s*+(?=\{{)) )
    | (?P<member> @(?<!\w@)(?:await[ ])?(?:[A-Za-z_]\w*+|(?=\()) )
    | (?P<tag> \{{[{{%\#] | <[%?] )
    | (?P<brace> [{{}}] )
    | (?P<code_line> \n[ \t]*+
        (?=(?P<code>[A-Za-z_][^\n]*(?:;(?<!&nbsp;)|\)[ ]*+\{{?)|case[ ][^\n]*:|//[^\n]*)\r?$) )
    )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_MEMBER_ACCESS = re.compile(r"(?:\??\.[A-Za-z_]\w*+)*+")
_BLOCK_OPENER = re.compile(r"\s*+\{(?![{%#])")
_ICU_SELECTOR = re.compile(r"\s*+(?:offset:\s*+\d++\s*+)?[^\s{}<>]++\s*+\{")
_ICU_END = re.compile(r"\s*+\}")


class HtmlScanner:
    def __init__(self, source: str) -> None:
        self._source = source
        self._masked = MaskedSource(source)
        self._templates = TemplateScanner(self._masked)
        self._brackets = BracketMatcher(source)
        # The kind of each open brace: "icu" for a branch, "block" for control flow, or "text".
        self._open_braces: list[str] = []

    def scan(self) -> MaskedSource:
        offset = 0
        while token := _TOKEN.search(self._source, offset):
            offset = self._scan_token(token)
        return self._masked

    def _scan_token(self, token: re.Match[str]) -> int:
        masked, (start, stop) = self._masked, token.span()
        match token.lastgroup:
            case "icu":
                return self._scan_icu_selector(start, stop)
            case "comment":
                text = token["razor_text"] or token["smarty_text"] or token["freemarker_text"] or ""
                return masked.mask_comment(start, stop, text)
            case "statement":
                return masked.mask(start, stop)
            case "expression":
                end = self._brackets.find_end(stop)
                return masked.mask(start, end) if end else masked.mark_unclosed(start, stop + 1)
            case "block":
                return self._scan_block_header(start, stop)
            case "member":
                return self._scan_member_chain(start, stop)
            case "tag":
                return self._templates.scan_tag(start) or stop
            case "brace":
                return self._scan_brace(start)
            case "code_line" if self._open_braces[-1:] == ["block"]:
                # Razor reads such a line as C#, and Angular as text.
                masked.read_only_spans.append(token.span("code"))
        return stop

    def _scan_block_header(self, start: int, stop: int) -> int:
        if self._source[start] == "}" and self._open_braces:
            self._open_braces.pop()
        if self._source[stop] == "(":
            if not (end := self._brackets.find_end(stop)):
                return self._masked.mark_unclosed(start, stop)
            stop = end
        if opener := _BLOCK_OPENER.match(self._source, stop):
            self._open_braces.append("block")
            stop = opener.end()
        return self._masked.mask(start, stop)

    def _scan_member_chain(self, start: int, stop: int) -> int:
        """Mask an implicit expression such as @Model.Items[0].Format("x")."""
        while members := _MEMBER_ACCESS.match(self._source, stop):
            stop = members.end()
            if not self._source.startswith(("(", "["), stop):
                break
            if not (end := self._brackets.find_end(stop)):
                return self._masked.mark_unclosed(start, stop)
            stop = end
        return self._masked.mask(start, stop)

    def _scan_brace(self, start: int) -> int:
        if self._source[start] == "{":
            self._open_braces.append("text")
        elif self._open_braces:
            kind = self._open_braces.pop()
            if kind == "icu":
                return self._scan_icu_selector(start, start + 1)
            if kind == "block":
                self._masked.mask(start, start + 1)
        return start + 1

    def _scan_icu_selector(self, start: int, stop: int) -> int:
        """Mask from `start` to the text of the next branch, or to the end of the message."""
        if selector := _ICU_SELECTOR.match(self._source, stop):
            self._open_braces.append("icu")
            return self._masked.mask(start, selector.end())
        end = _ICU_END.match(self._source, stop)
        return self._masked.mask(start, end.end()) if end else self._masked.mark_unclosed(start, stop)
