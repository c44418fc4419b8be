"""Put the report's data, style and scripts into one page."""

import base64
import hashlib
from importlib.resources import files
from string import Template
from typing import IO, NamedTuple

import orjson

from paranorm.export.report.content import report_content
from paranorm.export.selection import Selection

_SCRIPTS = ("common.js", "choices.js", "families.js", "rules.js", "terms.js", "charts.js", "main.js")


class ReportCounts(NamedTuple):
    family_count: int
    rule_count: int
    term_count: int


def write_report(selection: Selection, stream: IO[bytes]) -> ReportCounts:
    content, details = report_content(selection)
    script = "\n".join(map(_asset, _SCRIPTS))
    page = Template(_asset("page.html")).substitute(
        script=script,
        # The page may run this script and no other, and may fetch nothing.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=_asset("style.css"),
        content=_inert_json(content),
        # A line for each rule and family, which is parsed only when it is opened.
        details="".join(f"\n{_inert_json(key)}{_inert_json(value)}" for key, value in details.items()) + "\n",
    )
    stream.write(page.encode())
    return ReportCounts(len(content["families"]), len(content["rules"]), len(content["terms"]))


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _inert_json(value: object) -> str:
    """Without a <, no text can end its script element."""
    return orjson.dumps(value, default=list).decode().replace("<", "\\u003c")
