"""Classify the content of directives, shortcodes and template blocks by their names."""

import re
from enum import Enum, auto


class Content(Enum):
    PROSE = auto()
    CODE = auto()
    # Reported, and never rewritten.
    UNKNOWN = auto()


def split_names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Directives whose argument is a title, or the first line of their content.
TITLED_NAMES = split_names(
    "abstract admonition alert aside attention bug callout card caution check danger details dropdown error example "
    "failure faq grid-item-card help hint important info list-table margin note notice question quote seealso "
    "sidebar spoiler success summary table tip todo toggle topic warn warning"
)
# Sites synchronize and link tabs by their labels.
TAB_NAMES = split_names("tab tab-item tabitem tabbed group-tab")
_PROSE_NAMES = (TITLED_NAMES | TAB_NAMES) | split_names(
    "accordion accordions admonitions badge banner blockquote button caption card-carousel cards center centered "
    "collapse column columns compound container define deprecated deprecated-in div epigraph exercise expand figure "
    "figure-caption grid grid-item highlights hlist lead new-in only pageinfo panel pull-quote pullquote rubric "
    "section solution step stepper steps tab-set table-caption tabs versionadded versionchanged versionremoved"
)
_CODE_NAMES = split_names(
    "asciimath autoattribute autoclass autodata autoexception autofunction automethod automodule autosummary bash "
    "bibliography blockdiag chart chartjs cmd code command comment console css currentmodule d2 diagram diff "
    "digraph doctest dot echarts equation gist goat graph graphviz highlight html include index ipython java "
    "javascript jinja js json julia jupyter-execute katex kbd kroki latex liquid literalinclude markmap math mathjax "
    "mermaid meta ojs php plantuml plot powershell pre prism prompt py python r raw rcpp ruby sass schema script "
    "scss sh shell snippet sourcecode sql stan style stylesheet svg syntax syntaxhighlighter terminal testcleanup "
    "testcode testoutput testsetup tex tikz toctree toml typescript uml vega wavedrom xml yaml"
)
_CODE_NAME_PATTERN = re.compile(r"^code(?![-_]?(?:group|tabs))|[-_](?:code|highlight|math|diagram)$|\.inline$")


def classify_content(name: str) -> Content:
    name = name.lower()
    if name in _PROSE_NAMES:
        return Content.PROSE
    return Content.CODE if name in _CODE_NAMES or _CODE_NAME_PATTERN.search(name) else Content.UNKNOWN
