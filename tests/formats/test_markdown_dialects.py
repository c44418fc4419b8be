"""In a template, «old»new» is a rewrite, ¤ is "folder" rewritten to "directory", and § is "folder" only reported.

Any other "folder" must be neither rewritten nor reported.
"""

import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paranorm import Normalizer, ParanormError, Rule, RuleSet, revise_text
from paranorm.formats.document import Document

STANDARDS = {"folder": "directory", "log in": "sign in", "brace": "a{b", "angle": "a<b", "statement": "a{% b"}
STANDARDS |= {"dollar": "$a$", "bring": "import", "shout": "!!! x", "mention": "a@b", "pipe": "a|b", "star": "a*"}
NORMALIZER = Normalizer(RuleSet([Rule(str(index), *pair) for index, pair in enumerate(STANDARDS.items())], "en"))
REWRITE = re.compile("«(.*?)»(.*?)»", re.DOTALL)


def assert_revision(format, template):
    for line_end in ("\n", "\r\n"):
        text = template.replace("¤", "«folder»directory»").replace("§", "folder").replace("\n", line_end)
        revised, findings = revise_text(REWRITE.sub(r"\1", text), NORMALIZER, format=format)
        assert revised == REWRITE.sub(r"\2", text)
        assert sum(bool(finding.kept) for finding in findings) == template.count("§")


@pytest.mark.parametrize(
    "template",
    [
        '!!! folder inline "A ¤"\n    «Log»Sign»\n    in.\n\n        folder\n\n    ¤\n\n¤\n\n    folder\n',
        '???+ note\n\n\t¤\n\n\t=== "§"\n\n\t\t¤\n\n\t\t```\n\t\tfolder\n\n\t\tfolder\n\t\t```\n\n\t=== "B"\n\t\t¤',
        '1. ¤\n\n    !!! tip ""\n        é ¤\n\n    ¤\n\n> !!! note\n>     ¤\n',
        "!!! note Not a title, § here\n    ¤",
        "```\n!!! note\n{{< mermaid >}}\n```\n\n    folder\n\n¤ `{% raw` ¤ `{{< /mermaid >}}` ¤",
        "/// note | A ¤\n    attrs: folder\n\n¤\n\n//// tab | §\n¤\n////\n\n    folder\n///\n¤",
        "/// folder\n§\n///\n\n/// html | div.folder\n§\n///\n¤",
        "::: folder\n    handler: folder\n\n    options:\n      - folder\n\n¤\n\n::: a.folder\n¤",
        '{* ../folder hl[1] *}\n¤\n\n{! folder !}\n\n--8<-- "folder"\n\n--8<--\nfolder\n\nfolder\n--8<--\n\n¤',
        "## A { #folder }\n\n[¤](a){ .a title='a > folder' } :material-folder-open: ++ctrl+folder++\n{: .folder }",
        "*[A]: folder\n\n¤\n:   «log»sign»\n    in\n\n    ¤\n\n        folder\n\n: log\n: in\n: ```\n  folder\n  ```",
        "!!! note\n    «angle»a&lt;b»",
        "<div markdown>\n«star»a&#42;»\n</div>",
    ],
)
def test_mkdocs(template):
    assert_revision("markdown", template)


@pytest.mark.parametrize(
    "template",
    [
        "````{note} A ¤\n:class: folder\n  folder\n\n¤\n```{code-block} c\nfolder\n```\n```\nfolder\n```\n¤\n````\n¤",
        "```{figure} folder\n---\nname: folder\n---\n¤\n```\n\n```{toctree}\nfolder\n```\n```{r}\nfolder\n```",
        "::::{tab-set}\n:::{tab-item} §\n:sync: folder\n¤\n:::\n:::{math}\nfolder\n\nfolder\n:::\n::::\n¤",
        ":::{folder} folder\n:a: folder\n§\n\n    §\n:::\n¤\n\n```{eval-rst}\n§\n```\n¤",
        "(folder)=\n¤ {ref}`folder` {py:func}`a <folder>`\n% folder\n\n% paranorm: ignore\nfolder\n\n:param folder: ¤",
        "% ¤",
        "::: tip A ¤\n¤\n:::\n::: mermaid\nfolder\n:::\n::: {.folder}\n¤\n:::\n<<< @/a folder",
        ':::image source="a folder":::\n\n:::zone pivot="a folder"\n¤\n:::zone-end',
    ],
)
def test_myst_and_containers(template):
    assert_revision("markdown", template)


@pytest.mark.parametrize(
    "template",
    [
        '{{% note folder %}}\n¤ {{< a\n\nb="folder >}}" >}} [¤]({{< ref "folder" >}})\n{{% /note %}}',
        "{{< tabs >}}\n{{< tab >}}\n¤\n{{< code-toggle >}}\nfolder\n\nfolder\n{{</ code-toggle >}}\n{{< /tab >}}",
        "{{< a />}}\n¤\n{{< a >}}\n§ {{< a >}}§{{< /a >}} §\n{{< /a >}}\n¤ {{< b >}}§{{< /b >}} ¤",
        "{{< a.inline >}}folder{{< /a.inline >}} {{</* folder */>}} ¤ {{< highlight go >}}folder{{< /highlight >}}",
        '{{% tab lang="go" %}}\n§\n{{% /tab %}}\n{{< details >}}\n\n    §\n{{< /details >}}\n\n    folder',
        "{% if a > folder %}\n¤\n{% else %}\n¤ {{ a | b: '}}', folder }}\n{% endif %}\n\n    folder",
        "{% raw %}\n¤ {{ folder }}\n```\n{% folder\n```\n{% endraw %}\n{% capture a %}§{% endcapture %}",
        "{% comment %}\nfolder\n\nfolder\n{% endcomment %}{# a\n\nfolder #} <%= a\n\nfolder %> ¤",
        "{# paranorm: off #}\nfolder\n\n{{/* paranorm: on */}}\n¤",
        "{% hint %}\n¤\n{% endhint %}\n{% callout %}\n¤\n{% /callout %}\n{% a %}\n§\n{% /a %}",
        "¤ {% § and\n§\n\n¤ {{ §\n\n§ }} ¤",
        "<div>\n{% for folder in a %}\n¤\n{% endfor %}\n</div>",
    ],
)
def test_template_tags(template):
    assert_revision("markdown", template)


@pytest.mark.parametrize("format", ["markdown", "mdx"])
@pytest.mark.parametrize(
    "template",
    [
        "¤ \\(folder\\) \\\\( a_1 folder \\\\) \\[ folder\n+ a^2 \\] $folder$ $a<b_{folder}$ ¤",
        "¤\n$$\nfolder\n\n- folder\n$$\n¤ $$ a\n- folder $$\n\n\\[\nfolder\n\nfolder\n\\]\n¤",
        "\\begin{a}\n\\begin{a}\nfolder\n\\end{a}\n\nfolder\n\\end{a}\n¤ \\begin{b} §\n\n¤",
        "¤ \\(see the § here\\) costs $5, or ¤ $6",
    ],
)
def test_math(format, template):
    assert_revision(format, template)


@pytest.mark.parametrize("format", ["markdown", "mdx"])
@pytest.mark.parametrize(
    "template",
    [
        "- a\n  ```\n  folder\n¤\n\n```\nfolder\n```\n¤",
        "> ```\n> folder\n\n¤\n\n- ```\n  folder\n  ```\n- ¤",
        "  ```\nfolder\n  ```\n¤\n\n````\n```\nfolder\n````\n¤\n~~~\nfolder",
    ],
)
def test_a_fence_ends_with_its_container(format, template):
    assert_revision(format, template)


@pytest.mark.parametrize(
    "template",
    [
        "---\na: folder\n---\nimport folder from 'a'\nexport const a = {\n\n  folder: `}\n\nfolder`};\n\n¤\nimport ¤",
        "é ¤ {a ? '}' : folder /* } */} {`${folder}`} {a.map(b => <p>don't (folder</p>)} \\{ ¤\n\n{a(/}/, folder)}",
        '<A b="folder > c" d={{e: [\n\n folder]}} {...folder}\n  f>\n\n      é «log»sign»\n      in\n\n</A>\n¤',
        "<>¤</> <A.B>¤</A.B> <a href='folder'>¤</a> <code>folder</code> <br/> a < ¤ <https://a/folder>",
        "<CodeBlock>\n\nfolder\n\n</CodeBlock>\n\n<pre><b>\n\nfolder\n\n</b></pre>\n\n<h2>§</h2>\n\n<code>\n\n¤",
        '<i className="material-icons">folder</i> <p translate="no">folder</p> <Translate>§</Translate> ¤',
        "1. ¤\n\n        ¤\n\n        ```js\n        folder\n\n        ```\n   log\n2. in\n\n>      ¤",
        ":::tip[A **¤**]{#folder}\n\n    ¤\n\n::::folder A §\n§\n::::\n:::\n\n## § {#folder}\n\n## A {/* #folder */}",
        "```mdx-code-block\nimport folder from 'a';\n```\n````mdx-code-block\n<A>¤\n```\nfolder\n```\n</A>\n````\n¤",
        "{/* paranorm: off */}\n\nfolder\n\n{/* paranorm: on */}\n¤ <!-- folder -->\n{/* paranorm: ignore */}\nfolder",
        "| ¤ | <b>¤</b> {folder} |\n|---|---|\n| `{` ¤ | «brace»a\\{b» «angle»a\\<b» |",
        "¤ <a b= §\n\n¤ {§\n\n§",
    ],
)
def test_mdx(template):
    assert_revision("mdx", template)


def test_a_link_label_is_only_reported():
    assert_revision("markdown", "¤ [§] [a\n§][] [`folder`] [a *§*] [!folder] [¤][folder]\n\n[folder]: a\n[a folder]: a")


def test_markdown_that_imports_from_docusaurus_is_mdx():
    assert_revision("markdown", "import A from '@theme/A';\n\n<A b={[\n\n{c: folder}]}>\n\n    ¤\n\n</A>")


@pytest.mark.parametrize(
    "template",
    [
        '¤ <mat-icon>folder</mat-icon> <v-icon>folder</v-icon> <i class="a material-symbols-outlined">folder</i>',
        '<span class="icon">§</span> <a class="icon">¤</a> <p translate>§</p><code-example>§</code-example>',
        "@if (a <b && folder(')')) { ¤ } @else if (folder) { <b>¤</b> } @else { ¤ } @let a = folder; ¤",
        "@for (folder of a; track folder) {\n ¤ } @empty { ¤ } @switch (folder) { @case (folder) { ¤ } }",
        "@model a folder\n@{ var a = folder <b; }\n@* folder *@ @A.B(1, folder)[a, folder] @(a + folder) ¤",
        "@foreach (var a in folder)\n{\n  var b = §;\n  <p>¤</p>\n}\nelse if (folder) { <p>¤</p> }",
        "@php\n$a = folder;\n@endphp @if($a > folder) ¤ @endif {!! a <b folder !!} {{-- folder --}}",
        "{#if a <b && folder}¤{:else}¤{/if} <a on:click={() => a > folder}>¤</a> {@html folder}",
        "{{#each folder}}¤{{/each}} {{{ folder }}} {{!-- }} folder --}} ¤",
        "{folder, plural, =0 {no ¤} other {<b>¤</b> {{ folder }} {a, select, folder {¤}}}} ¤",
        "<#if (a > folder)>¤</#if> ${a <b folder} #if (a > folder) ¤ {if $a <b folder}¤{/if} [(a folder)]",
        "<script>a = '{{'</script>¤<style>@if (a {}</style> ¤ a@b.example (¤) &#160;(¤) <!-- {% -->¤",
        "<box-with-icon>§</box-with-icon> ¤ <?php\n\necho §;",
        "¤ @if (§ <p>§</p>\n\n<p>¤",
    ],
)
def test_html_templates(template):
    assert_revision("html", template)


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "a statement"),
        ("markdown", "a dollar"),
        ("markdown", "shout"),
        ("markdown", "a|b\n-|-|-\nc|pipe"),
        ("mdx", "a dollar"),
        ("mdx", "bring a"),
        ("html", "a statement"),
        ("html", "@if (a) { a brace }"),
        ("html", "@if (a) { a mention }"),
    ],
)
def test_a_standard_that_would_become_syntax_is_only_reported(format, text):
    revised, [finding] = revise_text(text, NORMALIZER, format=format)
    assert revised == text
    assert finding.kept


FRAGMENTS = [
    *("{", "{{", "{% ", "{%a%}", "{{< a >}}", "{{< ", "{#", "{*", "{/*", '{"', "<a ", "<a b={", '<a b="', "<a>", "<%"),
    *("<!--", "<pre ", "\\(", "\\[\n", "\\begin{a}", "$$\n", "$", "`", "```{note}\n", ":::{a}\n", "::: a\n", ":::a["),
    *("/// note\n", '!!! a "', "!!! a\n    ", "--8<--\n", "- ```\na\n", "> ", "- ", ": ", ":a", "++a", "import (\n\n"),
    *("@if (", "@if (a) {\n", "@a.", "@{", "{a, select, b {", "<#a ", "[(", "{{% a %}}b{{% /a %}}", "a{b}", "\n", " "),
]


@settings(max_examples=1000)
@given(
    st.sampled_from(["markdown", "mdx", "html"]),
    st.lists(st.sampled_from([*FRAGMENTS, *'}>"é])\t', "%}", "\r\n", "```\n", ":::\n", " folder ", "log\nin"])),
)
def test_only_the_wording_changes_in_any_text(format, fragments):
    text = "".join(fragments)
    try:
        revised = revise_text(text, NORMALIZER, format=format).text
    except ParanormError:
        return
    assert revised.replace("directory", "folder").replace("sign", "log") == text


def measure_read_seconds(format, text):
    start = time.process_time()
    list(Document(text, format).read_prose())
    return time.process_time() - start


@pytest.mark.slow
@pytest.mark.parametrize("format", ["markdown", "mdx", "html"])
@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_time_is_linear_for_unclosed_and_nested_constructs(format, fragment):
    small, large = (measure_read_seconds(format, fragment * (size // len(fragment)) + "a") for size in (8000, 80000))
    assert large < 30 * small + 0.2
