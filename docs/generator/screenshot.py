"""Photograph the report of the sample corpus for the README: python -m docs.generator.screenshot

It needs Chromium and a Japanese font, such as Debian's fonts-ipaexfont-gothic.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import paranorm
from docs.generator.pages import DOCS
from paranorm.export.report.page import write_report
from paranorm.export.selection import select
from paranorm.files import bundled
from paranorm.store.database import reading


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        db, report = Path(folder, "sample.duckdb"), Path(folder, "report.html")
        paranorm.load([bundled("db") / "sample.en-ja.tsv"], db=db)
        paranorm.mine("en", db=db)
        with reading(db) as connection, report.open("wb") as stream:
            write_report(select(connection, lang="en"), stream)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1140, "height": 620}, offline=True)
        page.goto(report.as_uri())
        page.keyboard.type("1jj1")
        page.evaluate("document.activeElement.blur()")
        page.screenshot(path=DOCS / "report.png")


if __name__ == "__main__":
    main()
