import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import paranorm
from paranorm import Normalizer, Rule, RuleSet, read_rules
from paranorm.export.report.page import write_report
from paranorm.export.report.terms import select_term_content
from paranorm.export.selection import open_source, select
from paranorm.filter.decisions.file import Decision, read_decisions
from paranorm.filter.rules import Variant
from paranorm.review.decisions import record, undo
from paranorm.store.database import reading, records, writing

pytestmark = pytest.mark.slow

MARKUP = '</script><!--<script><img src=x onerror="document.title=1"><a href="x">$style</a>'
RULES = [
    Rule("sure", "settee", "sofa", confidence=0.9999, minor_frequency=900, pos="NOUN", method="adaptive"),
    Rule("wide", "check", "bill", "the", confidence=0.6, minor_frequency=900, pos="NOUN", method="adaptive"),
    Rule("rare", "check", "bill", "my", confidence=0.5, minor_frequency=2, pos="NOUN", method="adaptive"),
    Rule("verb", "begin", "start", confidence=0.9, minor_frequency=30, pos="VERB", method="adaptive"),
]
SOME = RuleSet(RULES, "en")
WITH_FAMILY = RuleSet(
    [*RULES, Rule("plural", "settees", "sofas", method="adaptive"), Rule("couch", "couch", "sofa", method="adaptive")],
    "en",
    variants=[
        Variant(1, "sofa", 9, True, forms=["sofas"]),
        Variant(1, "couch", 5),
        Variant(1, "settee", 2, forms=["settees"]),
    ],
)
FAMILY_TEXT = "a settee, two settees, a couch"
TERM_ROWS = [
    ("de", "folder", "Verzeichnis", 28, True, 0),
    ("de", "folder", "Ordner", 6, False, 4),
    ("de", "folder", "Mappe", 1, False, 1),
    ("de", "file", "Datei", 7, True, 0),
    ("fr", MARKUP, MARKUP, 30, True, 0),
]
SPECIAL_CHARACTERS = r" a, b => c # d; [e] \ // f -> g -- h → i"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def sample(root, tmp_path_factory):
    path = tmp_path_factory.mktemp("adaptive") / "sample.duckdb"
    paranorm.load([root / "db" / "sample.en-ja.tsv"], db=path)
    paranorm.mine("en", db=path)
    return path


@pytest.fixture(scope="module")
def browser(require):
    program = require(shutil.which("chromium"), "Debian's chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def show(browser):
    """Open a report offline. It may load nothing but itself, and may raise no error."""
    page = browser.new_page(offline=True, viewport={"width": 1280, "height": 800})
    page.set_default_timeout(120_000)
    faults, report = [], Path("report.html").absolute()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(report.as_uri()) or faults.append(request.url))

    def open_report(db=None, rules=None, **options):
        if db or rules:
            with open_source(db, rules) as connection, report.open("wb") as stream:
                write_report(select(connection, one_language=True, given=rules, **options), stream)
        page.goto(report.as_uri())
        return page

    yield open_report
    page.close()
    assert not faults


def texts(page, selector):
    return page.locator(selector).all_inner_texts()


def switch(page, view):
    page.click(f"#tabs a[href$={view}]")
    expect(page.locator("body")).to_have_attribute("data-view", view)


def saved(page, action=None):
    with page.expect_download() as download:
        (action or page.locator("#save").click)()
    download.value.save_as("decisions.txt")
    return read_decisions("decisions.txt")


def read_sentence_count(page, selector):
    return int(re.search(r"Changes the output for (\d+) sentence", page.inner_text(selector))[1])


def filter_corpus(db):
    with reading(db) as connection:
        rows = connection.execute("SELECT DISTINCT text FROM segments WHERE lang = 'en' ORDER BY text").fetchall()
    return Normalizer(read_rules(db, "en")).normalize_all([text for (text,) in rows])


def count_differences(before, after):
    return sum(old != new for old, new in zip(before, after, strict=True))


def create_terms(db, rows):
    """Each row is (lang, source_term, translation, message_count, is_usual, finding_count)."""
    with writing(db, create=True) as connection:
        connection.execute("""
            CREATE OR REPLACE TABLE terms (
                lang VARCHAR, source_term VARCHAR, translation VARCHAR, message_count BIGINT, is_usual BOOLEAN,
                finding_count BIGINT, source_lang VARCHAR DEFAULT 'en', term_message_count BIGINT DEFAULT 40)""")
        for row in rows:
            connection.execute("INSERT INTO terms VALUES (?, ?, ?, ?, ?, ?, DEFAULT, DEFAULT)", row)
    return db


def test_a_standard_is_picked_kept_saved_and_changes_what_the_page_said(run, sample, show):
    db = shutil.copy(sample, "paranorm.duckdb")
    run("paranorm", "report", "-o", "report.html")
    assert Path("report.html").stat().st_size < 2_000_000
    page = show()
    assert page.is_visible(".family.open")
    assert "same translation" in page.inner_text("#summary")
    page.fill("#search", "taxi")
    page.click(".wording:has-text('cab')")
    stated_count = read_sentence_count(page, ".family .effect")
    assert texts(page, ".change ins")[0].lower() == "cab"

    page.reload()
    assert texts(page, ".wording[aria-pressed=true] bdi") == ["cab"]
    assert saved(page) == [Decision("prefer", "taxi", "cab", "en")]
    before = filter_corpus(db)
    run("paranorm", "decisions", "--import", "decisions.txt")
    assert 0 < stated_count == count_differences(before, filter_corpus(db))


def test_keys_pick_exclude_and_undo(show):
    wordings = [(1, "log in"), (1, "sign in"), (1, "a, b => #c"), (2, "delete"), (2, "remove")]
    variants = [
        Variant(family, wording, 9 - place, place in (0, 3)) for place, (family, wording) in enumerate(wordings)
    ]
    page = show(rules=SOME._replace(variants=variants))
    page.keyboard.type("2j1")
    assert saved(page, lambda: page.keyboard.press("s")) == [
        Decision("prefer", "log in", "sign in", "en"),
        Decision("prefer", "a, b => #c", "sign in", "en"),
        Decision("prefer", "remove", "delete", "en"),
    ]
    page.keyboard.type("uk")
    page.locator(".trial input").last.click()
    page.keyboard.type("/1j")
    assert page.input_value("#search") == "1j"
    assert saved(page) == [Decision("prefer", "log in", "sign in", "en"), Decision("block", "a, b => #c", None, "en")]
    switch(page, "decisions")
    page.click(".choice button")
    assert page.is_disabled("#save")


def test_a_rule_is_blocked_alone_or_in_every_context(show):
    page, text = show(rules=SOME), "the check, my check, begin"
    page.click(".rule:has-text('begin') .block")
    page.fill("#search", "my check")
    page.keyboard.press("Enter")
    page.keyboard.press("b")
    saved(page)
    assert Normalizer(SOME, decisions="decisions.txt")(text) == "the bill, my check, begin"
    page.keyboard.type("uB")
    page.reload()
    page.click(".clear")
    assert sorted(texts(page, ".blocked .minor")) == ["begin", "check", "check"]
    saved(page)
    assert Normalizer(SOME, decisions="decisions.txt")(text) == text


def test_an_unticked_wording_is_not_rewritten_and_picks_no_standard(show):
    page = show(rules=WITH_FAMILY)
    page.click(".trial:has-text('settee') input")
    assert (texts(page, ".wording[aria-pressed=true]"), "Left as it is" in page.inner_text(".details")) == ([], True)
    assert {decision.action for decision in saved(page)} == {"block"}
    assert Normalizer(WITH_FAMILY, decisions="decisions.txt")(FAMILY_TEXT) == "a settee, two settees, a sofa"
    page.click(".wording:has-text('couch')")
    saved(page)
    assert Normalizer(WITH_FAMILY, decisions="decisions.txt")(FAMILY_TEXT) == FAMILY_TEXT


def test_a_rejected_family_has_no_rewrites_and_its_rules_show_as_blocked(show):
    page = show(rules=WITH_FAMILY)
    page.click(".reject")
    assert page.inner_text(".family .effect") == "Blocks 3 rules."
    saved(page)
    assert Normalizer(WITH_FAMILY, decisions="decisions.txt")(f"{FAMILY_TEXT}, begin") == f"{FAMILY_TEXT}, start"
    switch(page, "rules")
    assert sorted(texts(page, ".blocked .minor")) == ["couch", "settee", "settees"]


def test_unblocking_one_rule_of_a_wider_block_needs_confirmation(show):
    page, messages = show(rules=SOME), []
    page.fill("#search", "check")
    page.keyboard.press("Enter")
    page.keyboard.press("B")
    page.once("dialog", lambda dialog: (messages.append(dialog.message), dialog.dismiss()))
    page.locator(".line .block").first.click()
    assert ("in every context (2 rules)" in messages[0], page.locator(".blocked").count()) == (True, 2)
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator(".line .block").first.click()
    assert page.locator(".blocked").count() == 0


def test_imported_decisions_show_as_decided_and_can_be_undone(sample, show):
    db = shutil.copy(sample, "paranorm.duckdb")
    original = filter_corpus(db)
    page = show(db)
    page.click(".wording:has(bdi:text-is('cab'))")
    page.click(".family:has(bdi:text-is('photo')) .reject")
    switch(page, "rules")
    page.click(".rule:has-text('lift') .block")
    first_round = saved(page)
    record(first_round, db=db)
    decided = filter_corpus(db)

    page = show(db)
    assert (texts(page, ".wording[aria-pressed=true] bdi"), page.locator(".rejected").count()) == (["cab"], 1)
    assert page.is_disabled("#forget")
    assert saved(page) == first_round
    page.click(".rejected .reject")
    switch(page, "rules")
    page.click(".blocked:has-text('lift') .block")
    switch(page, "decisions")
    assert page.locator(".undone").count() == 2
    stated_count = read_sentence_count(page, ".choice:not(.undone)")
    second_round = saved(page)
    assert second_round == [Decision("prefer", "taxi", "cab", "en")]
    undo(map(int, page.inner_text("#undo-notice code").split()[2:]), db=db)
    record(second_round, db=db)
    assert filter_corpus(db) != decided
    assert count_differences(original, filter_corpus(db)) == stated_count

    switch(show(db), "decisions")
    assert (page.locator(".choice").count(), "undo" in page.inner_text("#commands")) == (1, False)


def test_a_search_without_matches_links_to_the_tab_that_has_some(show):
    page = show(rules=WITH_FAMILY)
    page.fill("#search", "begin")
    assert texts(page, ".search-link") == ["Show 1 matching rule"]
    page.click(".search-link")
    assert (texts(page, ".rule .minor"), page.input_value("#search")) == (["begin"], "begin")


def test_tab_moves_focus_out_of_a_row(show):
    page = show(rules=SOME)
    page.keyboard.press("j")
    for _ in range(page.locator(".open button").count() + 1):
        page.keyboard.press("Tab")
    expect(page.locator(".rule .line").nth(1)).to_be_focused(timeout=1000)


def test_terms_are_charted_and_decided_in_a_database_without_rules(run, show):
    db = create_terms("paranorm.duckdb", TERM_ROWS)
    assert b"3 terms" in run("paranorm", "report", "-o", "report.html").stderr
    page = show()
    assert [text.split()[0] for text in texts(page, "#tabs a:visible")] == ["Terms", "Decisions"]
    assert texts(page, "#consistency .locale, #consistency .value") == ["de", "87.5%", "fr", "100.0%"]
    page.click(".wording:has-text('Mappe')")
    page.click(".wording:has-text('Verzeichnis')")
    page.click(".translation:has-text('Ordner') [value=allow]")
    page.click(".translation:has-text('Mappe') [value=forbid]")
    page.click("#consistency .bar-row:has-text('fr')")
    assert page.inner_text("#count") == "1 of 3 terms"
    page.fill(".translation input", MARKUP + SPECIAL_CHARACTERS)
    page.click(".translation:has(input) [value=forbid]")
    assert MARKUP in page.inner_text(".wordings")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expected = [
        Decision("term", "folder", "Verzeichnis", "de"),
        Decision("allow", "folder", "Ordner", "de"),
        Decision("forbid", "folder", "Mappe", "de"),
        Decision("forbid", MARKUP, MARKUP + SPECIAL_CHARACTERS, "fr"),
    ]
    assert (saved(page), page.locator("img, main a").count()) == (expected, 0)

    record(expected, db=db)
    run("paranorm", "report", "-o", "report.html")
    page = show()
    assert texts(page, ".open .actions [aria-pressed=true]") == ["Required", "Allowed", "Forbidden"]
    assert ("Imported" in page.inner_text(".open .line"), page.is_disabled("#forget")) == (True, True)


def test_an_empty_or_absent_terms_relation_has_no_tab(sample, show):
    assert not show(rules=SOME).is_visible("#tabs a[href$=terms]")
    assert not show(create_terms(shutil.copy(sample, "empty.duckdb"), [])).is_visible("#tabs a[href$=terms]")


def test_many_terms_embed_mainly_those_that_vary_and_chart_all():
    with writing(create_terms("terms.duckdb", [])) as connection:
        connection.execute("""
            INSERT INTO terms
            SELECT 'l' || locale, 'term' || term, 'word' || rank, if(rank = 0, 9, 1), rank = 0, rank, 'en', 10
            FROM range(100) AS locales(locale), range(900) AS source_terms(term), range(2) AS ranks(rank)
            WHERE rank = 0 OR term >= 800""")
        content = select_term_content(connection)
    assert {(locale["term_count"], locale["consistency"]) for locale in content["locales"]} == {(900, 8100 / 8200)}
    assert (len(content["terms"]), {len(term[-1]) for term in content["terms"]}) == (6000, {2})


def test_a_browser_without_storage_says_so_and_still_saves(show):
    page = show(rules=SOME)
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })")
    page.reload()
    page.keyboard.type("jb")
    assert ("does not keep" in page.inner_text("#notices"), len(saved(page))) == (True, 1)


def test_a_chart_filters_in_sight_and_back_undoes_it(show):
    page = show(rules=SOME)
    page.locator("#reach circle", has_text="begin").click()
    assert (texts(page, ".rule .minor"), len(texts(page, ".chip"))) == (["begin"], 1)
    expect(page.locator(".rule")).to_be_in_viewport()
    page.fill("#search", "settee")
    assert texts(page, ".rule .minor") == ["settee"]
    page.click(".bar-row:has-text('NOUN')")
    assert (page.input_value("#search"), page.input_value("#pos"), page.inner_text("#count")) == (
        "",
        "NOUN",
        "3 of 4 rules",
    )
    page.go_back()
    expect(page.locator("#count")).to_have_text("1 of 4 rules")
    assert (page.input_value("#search"), page.input_value("#pos")) == ("settee", "")
    page.locator("#cuts rect", has_text="0.90 keeps 2 rules").click()
    assert (page.input_value("#confidence"), page.inner_text("#count")) == ("0.9", "2 of 4 rules")
    assert "%%" not in page.text_content("main")


def test_a_search_that_finds_nothing_names_the_filters_and_clears_them(show):
    page = show(rules=SOME)
    page.select_option("#pos", "VERB")
    page.fill("#search", "settee")
    assert texts(page, "#empty .chip") == ["Search: settee ×", "Part of speech: VERB ×"]
    page.click("#empty .clear")
    assert (page.inner_text("#count"), page.input_value("#search")) == ("4 rules", "")


def test_review_first_sorting_and_confidences(show):
    page = show(rules=SOME)
    page.click("#headings >> text=Confidence")
    assert texts(page, ".rule .confidence") == ["0.99", "0.90", "0.60", "0.50"]
    page.click("#risky")
    assert texts(page, ".rule .side")[::2] == ["the check"]


@pytest.mark.parametrize(
    ("options", "notice"),
    [
        ({"min_confidence": 0.8}, "2 of 4 rules, where confidence >= 0.8"),
        ({"where": "false"}, "0 of 4 rules, where false"),
    ],
)
def test_a_subset_says_so(show, options, notice):
    assert notice in show(rules=SOME, **options).inner_text("#notices")


def test_the_method_shows_the_steps_that_ran_where_they_are_stored(sample, show):
    db = shutil.copy(sample, "steps.duckdb")
    with writing(db) as connection:
        connection.execute("""
            CREATE OR REPLACE TABLE mining_steps AS
            FROM (VALUES ('en', 2, 'rules', 25), ('en', 1, 'sentences', 1500), ('ja', 1, 'sentences', 7))
                AS steps(lang, step_no, step, size)""")
    page = show(db)
    switch(page, "method")
    assert texts(page, "#funnel .value") == ["1,500", "25"]
    with writing(db) as connection:
        connection.execute("DROP TABLE mining_steps")
    switch(show(db), "method")
    assert not page.is_visible("#funnel")


def test_a_narrow_window_keeps_the_instructions_and_needs_no_horizontal_scrolling(sample, show):
    page = show(sample)
    page.set_viewport_size({"width": 360, "height": 700})
    for view in ("families", "decisions", "method", "rules"):
        switch(page, view)
        assert page.locator(".instructions:visible").count() == (view in ("families", "rules"))
        page.keyboard.type("j1")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.locator("#parts .bar-row").first.click()
    expect(page.locator(".rule").first).to_be_in_viewport()


def test_japanese_is_searched_as_running_text_and_opens_onto_its_evidence(mined, show):
    with reading(mined) as connection:
        query = "FROM rules JOIN rule_evidence USING (lang, rule_id) WHERE lang = 'ja' AND left_context <> '<s>'"
        rule = records(connection, f"{query} ORDER BY place, support DESC, rule_id")[0]
    page = show(mined, lang="ja")
    page.fill("#search", rule["left_context"] + rule["minor"])
    assert rule["minor"] in texts(page, ".rule mark.minor")
    page.fill("#search", rule["rule_id"])
    page.press(".rule .line", "Enter")
    example = page.locator(".example").first.locator("[lang]").all_inner_texts()
    assert example == [rule["minor_sentence"], rule["major_sentence"], rule["translation"]]
    page.locator(".rule .side").first.click()
    assert page.locator(".details").count() == 0


def test_corpus_text_stays_text(sample, show):
    db = shutil.copy(sample, "marked.duckdb")
    with writing(db) as connection:
        for change in (
            "rules SET minor = $1, pos = $1, right_context = $1, avoid_left = [$1]",
            "rule_evidence SET minor_sentence = $1, translation = $1",
            "variants SET wording = $1 WHERE is_standard",
            "variant_evidence SET sentence = $1, translation = $1",
            "segments SET text = text || ' ' || $1",
            "corpora SET name = $1",
        ):
            connection.execute(f"UPDATE {change}", [MARKUP])
    page = show(db, credit=MARKUP, where=f"minor = '{MARKUP}'")
    assert page.inner_text("header").count(MARKUP) == 2
    for view, keys in (("families", "1"), ("rules", "jb"), ("decisions", ""), ("method", "")):
        switch(page, view)
        page.keyboard.type(keys)
        assert MARKUP in page.inner_text("main")
        assert page.locator("img, main a").count() == 0
    preferred, blocked = saved(page)
    assert (preferred.major, blocked.action) == (MARKUP, "block")


def test_many_rules_are_paged(show):
    rules = [Rule(f"r{n}", f"w{n}", "n't", "do", support=n, minor_frequency=n + 1) for n in range(5_000)]
    page = show(rules=RuleSet(rules, "en"))
    assert page.locator("*").count() < 2000
    page.click("#next")
    assert (texts(page, ".rule .support")[0], page.inner_text("#page")) == ("4,949", "Page 2 of 100")
    page.keyboard.type("jk")
    assert page.inner_text(".open .support") == "4,950"
    page.fill("#search", "do w432")
    assert page.inner_text("#count") == "11 of 5,000 rules"
    page.fill("#search", "Don’t")
    assert page.inner_text("#count") == "5,000 of 5,000 rules"
