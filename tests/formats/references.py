"""What independent parsers make of a file: its tree without the prose, and the prose."""

import json
import re
import subprocess
from pathlib import Path

import docutils.core
import lxml.etree
import lxml.html
from docutils import nodes
from docutils.parsers.rst import Directive, directives
from docutils.parsers.rst.directives.admonitions import Note
from markdown_it import MarkdownIt

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
CODE_ELEMENTS = {"code", "pre", "script", "style", "kbd", "samp", "tt", "var", "textarea", "svg", "math"}
HEADINGS = {f"h{level}" for level in range(1, 7)}
XML_CODES = {"ph", "bpt", "ept", "it", "ut", "note", "prop", "data", "alt-trans", "matches"}


def markdown(data):
    tree, prose = [], []
    environment = {}

    def visit(tokens, is_fixed):
        for token in tokens:
            is_fixed = token.type == "heading_open" or (is_fixed and token.type != "heading_close")
            if token.type in ("text", "softbreak") and not is_fixed:
                prose.append(token.content or " ")
                continue
            content = None if token.children is not None else token.content
            if token.type == "html_block":
                content = re.findall(r"<[^<>]*>", content)
            tree.append((token.type, token.tag, token.attrs, token.info, token.map, content))
            prose.append(" ")
            visit(token.children or [], is_fixed)

    visit(MARKDOWN.parse(data.decode("utf-8-sig", "replace"), environment), False)
    return [tree, environment], "".join(prose)


class _WithProse(Directive):
    """Stands in for those of Sphinx's directives that hold prose."""

    optional_arguments, final_argument_whitespace, has_content = 1, True, True

    def run(self):
        node = nodes.container(head=None if re.match("version|deprecated", self.name) else self.arguments)
        self.state.nested_parse(self.content, self.content_offset, node)
        return [node]


def rst(data):
    for name in ("seealso", "todo", "impl-detail"):
        directives.register_directive(name, Note)
    for name in SPHINX_DIRECTIVES:
        for domain in ("", "py:", "c:", "cpp:", "js:", "rst:", "std:"):
            directives.register_directive(domain + name, _WithProse)
    settings = {"report_level": 5, "halt_level": 5, "file_insertion_enabled": False, "syntax_highlight": "none"}
    document = docutils.core.publish_doctree(data.decode("utf-8-sig", "replace"), settings_overrides=settings)
    tree, prose = [], []

    def visit(node, is_fixed):
        if isinstance(node, nodes.Text):
            (tree if is_fixed else prose).append(" ".join(node.split()) if is_fixed else node + " ")
        elif isinstance(node, nodes.system_message):
            # An unknown directive's text is quoted in the message.
            tree.append([child.astext() for child in node.children if "Unknown directive" in node.astext()])
        else:
            tree.append((node.tagname, node.attributes))
            fixed_kinds = nodes.FixedTextElement, nodes.Inline, nodes.title, nodes.field_name, nodes.option_group
            is_fixed = is_fixed or (isinstance(node, fixed_kinds) and node.tagname not in ("emphasis", "strong"))
            for child in node.children:
                visit(child, is_fixed)
            tree.append("end")

    visit(document, False)
    return tree, "".join(prose)


SPHINX_DIRECTIVES = (
    *("versionadded", "versionchanged", "deprecated", "deprecated-removed", "only", "glossary", "hlist", "function"),
    *("class", "method", "classmethod", "staticmethod", "abstractmethod", "coroutinemethod", "attribute", "property"),
    *("exception", "data", "decorator", "module", "member", "macro", "type", "var", "struct", "enum", "option"),
    *("cmdoption", "envvar", "confval", "describe", "object"),
)


def _elements(root, fixed_names):
    tree, prose = [], []

    def visit(element, is_fixed):
        name = element.tag.rpartition("}")[2] if isinstance(element.tag, str) else None
        is_fixed = is_fixed or not name or name in fixed_names
        tree.append((name, element.values() if name else None))
        (tree if is_fixed else prose).append(element.text or "")
        for child in element:
            visit(child, is_fixed)
            (tree if is_fixed else prose).append(child.tail or "")
        tree.append("end")

    visit(root, False)
    return tree, " ".join(prose)


def html(data):
    return _elements(lxml.html.document_fromstring(data), CODE_ELEMENTS | HEADINGS)


def xml(data):
    return _elements(lxml.etree.fromstring(data, lxml.etree.XMLParser(resolve_entities=False)), XML_CODES)


def json_file(data):
    prose = []

    def visit(value):
        if isinstance(value, dict):
            return [(key, visit(inner)) for key, inner in value.items()]
        if isinstance(value, list):
            return list(map(visit, value))
        if isinstance(value, str):
            prose.append(value)
            return re.findall(r"[{}]|\{\s*\w+", value)
        return value

    return visit(json.loads(data)), " ".join(prose)


def po(data):
    """Whether msgfmt accepts the catalog, and all but its translations, as msgcat reads them."""
    checked = subprocess.run(["msgfmt", "-c", "-o", "-", "-"], input=data, capture_output=True)
    listed = subprocess.run(["msgcat", "--no-wrap", "-t", "UTF-8", "-"], input=data, capture_output=True).stdout
    translation = re.compile(rb'^msgstr.*\n(?:".*\n)*', re.MULTILINE)
    return (checked.returncode, translation.sub(b"", listed)), b"".join(translation.findall(listed)).decode()


FRONT_MATTER = re.compile(r"(?:---\n.*?\n---\n)?", re.DOTALL)
SHORTCODE_NAME = re.compile(r"\{\{[<%]\s*(/?)\s*([a-z][\w-]*)")
PYTHON_MARKDOWN_EXTENSIONS = [
    *("abbr", "admonition", "attr_list", "def_list", "footnotes", "md_in_html", "tables", "toc"),
    *(f"pymdownx.{name}" for name in ("superfences", "tilde", "blocks.admonition", "blocks.details", "blocks.tab")),
]
HUGO_CONFIGURATION = """
enableEmoji = true
disableKinds = ["home", "section", "taxonomy", "term", "rss", "sitemap"]
[markup.highlight]
codeFences = false
[markup.goldmark]
renderer.unsafe = true
parser.attribute.block = true
extensions.typographer.disable = true
"""
# Prints the tree without its prose, and the prose, for each text in the JSON array on standard input.
MDX_SCRIPT = """
import {json} from 'node:stream/consumers';
import {unified} from 'unified';
const names = ['parse', 'mdx', 'gfm', 'directive', 'frontmatter', 'math'].map(name => `remark-${name}`);
const plugins = await Promise.all([...names, '@slorber/remark-comment'].map(name => import(name)));
const parser = unified().use(plugins.map(plugin => plugin.default));
const omitted = new Set(['position', 'data', 'alt']);
function parse(text) {
  const tree = [], prose = [];
  function visit({children = [], ...node}, isFixed) {
    if (node.type === 'text' && !isFixed) return prose.push(node.value);
    tree.push(JSON.stringify(node, (key, value) => omitted.has(key) ? undefined : value));
    isFixed ||= node.type === 'heading' || /^(code|pre|kbd|CodeBlock)$/.test(node.name);
    children.forEach(child => visit(child, isFixed));
    tree.push('end');
  }
  visit(parser.parse(text), false);
  return [tree, prose.join(' ')];
}
console.log(JSON.stringify((await json(process.stdin)).map(parse)));
"""


def parse_rendered_page(page):
    """Return the tree and the prose of generated HTML. The alt text of an image is prose."""
    root = lxml.html.document_fromstring(f"<body><p></p>{page}")
    for image in root.iter("img"):
        image.attrib.pop("alt", None)
    return _elements(root, CODE_ELEMENTS | HEADINGS)


def parse_with_python_markdown(texts):
    """Return (tree, prose) for each text. Includes and Jinja tags, which plugins expand, are part of the tree."""
    from markdown import Markdown

    parser, plugin_syntax = Markdown(extensions=PYTHON_MARKDOWN_EXTENSIONS), re.compile(r"\{[*!%{].*?[*!%}]\}")
    for text in texts:
        front_matter = FRONT_MATTER.match(text)[0]
        body = re.sub(r"(?m)^::: .*\n(?:    .*\n)*", r"<pre>\g<0></pre>\n", text.removeprefix(front_matter))
        tree, prose = parse_rendered_page(parser.reset().convert(body))
        yield [front_matter, plugin_syntax.findall(text), tree], plugin_syntax.sub(" ", prose)


def parse_with_remark_mdx(texts, package_directory):
    """Return (tree, prose) for each text, after the preprocessing that Docusaurus applies."""

    def preprocess(text):
        text = re.sub(r"(?ms)^(`{3,4})mdx-code-block *\n(.*?)\n\1 *$", r"\2", text)
        text = re.sub(r"(?m)^(#+ .*)\{#", r"\1\\{#", text)
        return re.sub(r"(?m)^([ >]*:{3,}[\w-]+) +(\S.*)", r"\1[\2]", text)

    command, texts = ["node", "--input-type=module", "--eval", MDX_SCRIPT], list(map(preprocess, texts))
    result = subprocess.run(command, input=json.dumps(texts).encode(), cwd=package_directory, capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
    return json.loads(result.stdout)


def parse_with_hugo(texts, program, code_shortcodes):
    """Return (tree, prose) for each text, from a site in ./site whose shortcodes output their parameters."""
    tags = {tag for text in texts for tag in SHORTCODE_NAME.findall(text)}
    files = {"hugo.toml": HUGO_CONFIGURATION, "layouts/single.html": "{{ .Content }}"}
    for _, name in tags:
        inner = "<pre>{{ .Inner | htmlEscape }}</pre>" if name in code_shortcodes else "{{ .Inner | markdownify }}"
        template = f"<code>{name} {{{{ .Params | jsonify }}}}</code>"
        files[f"layouts/_shortcodes/{name}.html"] = template + (inner if ("/", name) in tags else "")
    files |= {f"content/{index}.md": FRONT_MATTER.sub("---\n---\n", text, count=1) for index, text in enumerate(texts)}
    for name, content in files.items():
        Path("site", name).parent.mkdir(parents=True, exist_ok=True)
        Path("site", name).write_text(content, encoding="utf-8")
    result = subprocess.run([program, "--source", "site"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    for index, text in enumerate(texts):
        page = Path(f"site/public/{index}/index.html")
        tree, prose = parse_rendered_page(page.read_text(encoding="utf-8") if page.exists() else "")
        yield [FRONT_MATTER.match(text)[0], tree], prose


BY_SUFFIX = {".md": markdown, ".rst": rst, ".html": html, ".json": json_file, ".po": po, ".tmx": xml, ".xlf": xml}
