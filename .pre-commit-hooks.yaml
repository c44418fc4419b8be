# All read paranorm.toml, or [tool.paranorm] in pyproject.toml.
- id: paranorm
  name: paranorm
  description: Check that documents and catalogs use the standard wording
  entry: paranorm-filter --check --allow-no-files
  language: python
  language_version: python3.14
  require_serial: true
  # The suffixes of paranorm/formats/registry.py. JSON, YAML, XML, .ts and .properties count only by their path.
  files: &documents >-
    (?ix)
    \.(md|markdown|mdown|mkd|mdx|rst|rest|html?|xhtml|srt|vtt|arb|pot?|xlf|(sdl|mq|m)?xliff|tmx|(xc)?strings)$
    | (^|/)(_?locales?|i18n|l10n|langs?|translations?|messages|strings)/([^/]+/)?[^/]+\.(json|ya?ml|properties|ts)$
    | (^|/)(en([-_][a-z]{2})?|messages|strings)\.(json|properties)$
    | (^|/)values(-[^/]+)?/[^/]+\.xml$
- id: paranorm-check
  name: paranorm check
  description: Check that translations and documents keep to the project's own terminology
  entry: paranorm check --allow-no-files
  language: python
  language_version: python3.14
  require_serial: true
  files: *documents
- id: paranorm-fix
  name: paranorm (fix)
  description: Rewrite documents and catalogs to the standard wording
  entry: paranorm-filter --in-place --allow-no-files
  language: python
  language_version: python3.14
  require_serial: true
  files: *documents
