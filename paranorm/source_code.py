"""Recognize source code and configuration by the name of its file."""

from fnmatch import fnmatchcase
from pathlib import PurePath

_CODE_SUFFIXES = frozenset(
    """
    py pyi pyx pxd ipynb c h cc cpp cxx hh hpp hxx m mm cs fs vb go rs zig java kt kts scala groovy gradle clj cljs
    swift dart js mjs cjs jsx ts mts cts tsx vue svelte astro php phtml rb erb pl pm lua r jl hs ml mli ex exs erl
    el lisp scm nim f f90 asm s tcl sh bash zsh fish ps1 bat cmd sql css scss sass less proto graphql cmake mk tf
    tfvars hcl nix bzl jsp cshtml diff patch toml yaml yml ini cfg conf config env properties lock xml xsd xsl xslt
    svg plist csproj sln resx ui jsonc json5 service desktop
    """.split()  # noqa: SIM905
)
_CODE_NAMES = (
    *("makefile", "gnumakefile", "dockerfile", "containerfile", "gemfile", "rakefile", "jenkinsfile", "justfile"),
    *("cmakelists.txt", "*requirements*.txt", "constraints*.txt", "robots.txt", ".env*", ".*rc", ".*ignore"),
    *("package.json", "package-lock.json", "composer.json", "[tj]sconfig*.json", "*.config.json", "*.schema.json"),
    *("*.rules.json", ".*.json", "manifest.json", "deno.json", "angular.json", "renovate.json", "launch.json"),
)


def is_code(path: PurePath) -> bool:
    """Return whether a file that no format takes as messages is source code or configuration."""
    return path.suffix[1:].lower() in _CODE_SUFFIXES or has_code_name(path)


def has_code_name(path: PurePath) -> bool:
    name = path.name.lower()
    is_requirements = path.parent.name == "requirements" and path.suffix == ".txt"
    return is_requirements or any(fnmatchcase(name, pattern) for pattern in _CODE_NAMES)
