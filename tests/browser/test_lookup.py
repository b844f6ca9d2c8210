"""Searching, following a link to a section or a term, and the phone's contents."""

import re
from urllib.parse import quote

import pytest
from book import AS_FILES, EXAMPLE, LAPTOP, PAGES, PHONE, built, skip_if_dropped
from playwright.sync_api import expect
from viewport import expect_on_screen

# The page that should come first, for the words that people use elsewhere.
FIRST = {
    "k-fold": ["k-fold", "K fold", "kfold", "out-of-fold", "OOF predictions"],
    "loocv": ["leave one out", "jackknife"],
    "pitfalls": [
        "feature selection",
        "data leakage",
        "how to avoid data leakage",
        "walk-forward",
        "backtest",
        "lookahead bias",
    ],
    "classification": ["imbalanced", "imbalanced data", "SMOTE", "R2", "cross entropy"],
    "training-optimism": [
        "generalisation error",
        "generalization error",
        "over-fitting",
        "Mallows’s",
    ],
    "nested": ["regularisation", "regularized", "winners curse", "standardization"],
    "dependent-data": ["stationary", "stationarity"],
    "validation-split": ["train/test split"],
    "one-split-is-not-enough": ["Monte Carlo"],
    "bootstrap": ["randomization test", "bootstr"],
}
# Is the element on the screen, with nothing on top of it?
IS_CLEAR = """element => {
  const box = element.getClientRects()[0];
  return [box.top + 3, box.bottom - 3].every(y =>
    element.contains(document.elementFromPoint(box.left + box.width / 2, y)));
}"""


@pytest.fixture(params=["server", "file"])
def base(request, site):
    return site if request.param == "server" else AS_FILES


@pytest.fixture(scope="module")
def search_page(visiting):
    with visiting() as visit:
        yield visit("search.html", base=AS_FILES)


def settle(page):
    page.wait_for_load_state()
    page.evaluate(
        """async () => {
          await window.MathJax?.startup?.promise;
          await new Promise(requestAnimationFrame);
          await document.fonts.ready;
          await new Promise(requestAnimationFrame);
        }"""
    )


def search(page, query):
    page.locator(".bd-search-container input").fill(query)
    return page.locator("#search-results a")


def first_pages(page, queries):
    return {
        query: re.search(r"([\w-]+)\.html", link.first.get_attribute("href"))[1]
        for query in queries
        if (link := search(page, query)).count()
    }


def follow(page, link):
    with page.expect_navigation():
        link.click()
    settle(page)


def marked(page):
    return {text.lower() for text in page.locator("mark").all_text_contents()}


@pytest.mark.parametrize(
    ("query", "chapter", "base"),
    [
        ("winner's curse", "nested", "file"),
        ("Mallows's", "training-optimism", "server"),
    ],
    indirect=["base"],
)
def test_a_result_lands_on_its_words_and_marks_no_others(visit, base, query, chapter):
    skip_if_dropped(chapter)
    page = visit(f"search.html?q={quote(query)}", base=base, viewport=PHONE)
    follow(page, page.locator("#search-results a").first)
    assert f"/{chapter}.html" in page.url
    assert {" ".join(m.split()) for m in marked(page)} == {
        query.lower().replace("'", "’")
    }
    assert page.locator("article mark").first.evaluate(IS_CLEAR)
    page.keyboard.press("Escape")
    assert not marked(page)


def test_the_words_used_elsewhere_find_the_right_page(search_page):
    wanted = {q: name for name, qs in FIRST.items() for q in qs if name in PAGES}
    assert first_pages(search_page, wanted) == wanted


def test_spellings_meet_and_different_words_do_not(search_page):
    same = """neighbours/neighbor colour/colors behavioural/behavioral centred/center
        modelling/modeled analyse/analyzing penalised/penalize grey/gray metres/meter
        licence/license optimisation/optimizer naïve/naive losses/loss biased/bias
        classes/class stratification/stratified"""
    different = "generalisation/generator optimism/optimal validation/valid four/for"
    for pairs, count in [(same, 1), (different, 2)]:
        for pair in pairs.split():
            keys = search_page.evaluate(
                "words => words.map(Words.key)", pair.split("/")
            )
            assert len(set(keys)) == count, pair


def test_odd_queries_find_nothing_and_stay_text(search_page):
    # The last stands in every explorer's frames, which are in a script.
    for query in ["(*[\\", "<img src=x onerror=qqq()>", "xmlns"]:
        assert search(search_page, query).count() == 0
        expect(search_page.get_by_role("status")).to_contain_text("Nothing found")
        expect(search_page.locator(".bd-search-container input")).to_have_value(query)


def words_of_last_reply(name):
    answer = built(name).select(".quiz details .sd-card-text")[-1]
    prose = max(answer.find_all(string=True, recursive=False), key=len)
    return " ".join(prose.split()[:8])


def test_a_sentence_finds_its_own_place_first(search_page):
    wanted = {words_of_last_reply(n): n for n in PAGES if built(n).select(".quiz")}
    assert first_pages(search_page, wanted) == wanted


def test_words_in_a_closed_box_are_brought_into_view(visit, base):
    query = words_of_last_reply(EXAMPLE)
    page = visit("search.html", base=base, viewport=PHONE)
    follow(page, search(page, query).first)
    assert page.locator("details mark").first.evaluate(IS_CLEAR)
    expect(page.locator(".quiz details[open]")).to_have_count(1)
    page.go_back()
    expect(page.locator(".bd-search-container input")).to_have_value(query)


def test_a_link_lands_below_the_header_after_the_maths_is_drawn(visit, base):
    skip_if_dropped("loocv")
    viewport = PHONE if base == AS_FILES else LAPTOP
    # The symbols above the terms are all maths. Safari does not anchor the scroll.
    page = visit("search.html", base=base, viewport=viewport)
    page.add_init_script(
        """const sheet = new CSSStyleSheet();
        sheet.replaceSync("* { overflow-anchor: none }");
        document.adoptedStyleSheets = [sheet];"""
    )
    page.goto(f"{base}chapters/glossary.html#leverage")
    for _ in range(2):
        settle(page)
        heading = page.locator(":target > :is(h2, h3)")
        assert heading.evaluate(IS_CLEAR) and heading.bounding_box()["y"] < 150
        if "glossary" in page.url:
            follow(page, page.locator(":target a.internal").last)
    page.go_back()
    expect_on_screen(page.locator("#leverage"))


def test_nothing_covers_the_query(visit):
    page = visit("search.html", base=AS_FILES)
    forms = [page.locator(".bd-search-container form")]
    page = visit("glossary", base=AS_FILES, viewport=PHONE)
    page.locator(".bd-header-article .search-button").click()
    forms.append(page.locator(".search-button__search-container form"))
    for form in forms:
        box = form.locator("input").bounding_box()
        for other in form.locator("> :not(input):visible").all():
            beside = other.bounding_box()
            assert (
                beside["x"] + beside["width"] <= box["x"]
                or beside["x"] >= box["x"] + box["width"]
            )


def test_a_phone_closes_its_contents_and_keeps_back_to_top_off_the_text(visit):
    page = visit("choosing-a-scheme", base=AS_FILES, viewport=PHONE, has_touch=True)
    page.locator(".bd-header-article .secondary-toggle").tap()
    link = page.locator(".bd-sidebar-secondary .toc-h2 > a").last
    link.tap()
    expect_on_screen(link, wanted=False)
    assert page.locator(":target > h2").evaluate(IS_CLEAR)

    page.mouse.wheel(0, -200)
    button = page.get_by_role("button", name="Back to top")
    expect(button).to_be_visible()
    box, header = (
        button.bounding_box(),
        page.locator(".bd-header-article").bounding_box(),
    )
    assert box["y"] + box["height"] <= header["y"] + header["height"]
    for other in page.locator(".bd-header-article button:visible").all():
        assert other.evaluate(IS_CLEAR)
    button.tap()
    page.wait_for_function("scrollY === 0")
