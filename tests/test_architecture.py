"""Imports point one way, from cli/ toward text/."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "paranorm"
HELPERS = {path.stem for path in PACKAGE.glob("[!_]*.py")}
# Each may import the helpers, and those before it.
LAYERS = [
    "text",
    "formats",
    "filter",
    "check",
    "store",
    "corpus",
    "terminology",
    "paraphrases",
    "variants",
    "mining",
    "review",
    "export",
]
LAYERS += ["memory", "evaluation", "translation", "cli", "training"]


def imports_of(part):
    """Every module that a folder or module of the package imports, inside functions too."""
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def parts_used_by(part):
    return {name.split(".")[1] for name in imports_of(part) if name.startswith("paranorm.")} - {part}


def test_every_folder_has_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("part", LAYERS)
def test_a_layer_imports_only_those_below_it(part):
    assert parts_used_by(part) <= HELPERS | set(LAYERS[: LAYERS.index(part)])


def test_the_helpers_import_only_each_other_and_in_no_cycle():
    graph = {helper: parts_used_by(helper) for helper in HELPERS}
    assert set(TopologicalSorter(graph).static_order()) == HELPERS


def test_the_filter_imports_only_text():
    assert parts_used_by("filter") - HELPERS == {"text"}


def test_the_formats_import_only_text():
    assert parts_used_by("formats") - HELPERS == {"text"}


def test_only_the_commands_import_translation():
    assert [part for part in [*HELPERS, *LAYERS, "__init__"] if "translation" in parts_used_by(part)] == ["cli"]


@pytest.mark.parametrize("part", ["text", "filter", *sorted(HELPERS)])
def test_the_lowest_layers_know_no_database(part):
    assert not {name.split(".")[0] for name in imports_of(part)} & {"duckdb", "sqlglot"}


@pytest.mark.parametrize(
    ("module", "arguments"),
    [
        ("filter", ["--rules", "en"]),
        ("filter", ["--rules", "phrases.txt", "--decisions", "decisions.txt", "--field", "1", "--explain", "--stats"]),
        ("main", ["explain", "--rules", "phrases.txt", "A settee."]),
        ("main", ["--help"]),
    ],
)
def test_rule_files_need_no_duckdb(module, arguments):
    Path("phrases.txt").write_text("settee => sofa\n")
    Path("decisions.txt").write_text("add couch => sofa\n")
    script = f"import sys; sys.modules.update(duckdb=None, pyarrow=None); import paranorm.cli.{module} as m; m.main()"
    done = subprocess.run([sys.executable, "-c", script, *arguments], input=b"A settee.\tb\n", capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert done.stdout
