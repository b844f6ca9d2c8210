"""A result waits for its prompt, unless the reader is looking something up."""

from book import LAPTOP, built
from playwright.sync_api import expect
from viewport import expect_on_screen


def shown(page):
    return page.locator(".cv-result > .cell:last-of-type").evaluate_all(
        "cells => cells.map(cell => cell.checkVisibility())"
    )


def test_a_result_waits_for_a_choice_a_guess_or_a_skip(visit):
    page = visit("loocv")
    stored = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    choice, guess, skipped = page.locator(".predict").all()
    assert shown(page) == [False, False, False]
    expect(page.locator("img.cv-figure").first).to_be_visible()

    button = choice.get_by_role("button").nth(1)
    button.press("Enter")
    assert shown(page) == [True, False, False]
    expect(page.locator(".cv-result").first).to_be_focused()
    expect(page.locator(".cv-answer")).to_contain_text(button.text_content())

    guess.get_by_role("textbox").press("Enter")
    assert shown(page) == [True, False, False]
    page.keyboard.type("<b>2%\n")
    expect(page.locator(".cv-answer").last).to_have_text("You predicted: <b>2%")

    skipped.get_by_role("switch").press("Space")
    assert shown(page) == [True, True, True]
    choice.get_by_role("switch").press("Space")
    assert shown(page) == [True, True, False]
    skipped.get_by_role("button", name="Skip").click()
    assert shown(page) == [True, True, True]

    assert page.evaluate("JSON.stringify([localStorage, sessionStorage])") == stored
    assert page.context.cookies() == []


def test_nothing_is_hidden_in_print_or_from_someone_who_looks_a_thing_up(visit):
    page = visit("loocv", viewport=LAPTOP)
    everything = [True, True, True]
    page.emulate_media(media="print")
    assert shown(page) == everything
    page.emulate_media(media="screen")
    assert not any(shown(page))

    page.locator(".bd-toc-nav a[href='#takeaways']").click()
    assert shown(page) == everything
    expect_on_screen(page.locator("#takeaways > h2"))
    page.reload()
    assert shown(page) == everything

    visit("search.html?q=leverage", tab=page)
    with page.expect_navigation():
        page.locator("#search-results a[href*='loocv.html']").first.click()
    assert shown(page) == everything


def test_the_html_hides_nothing_and_holds_starters_but_no_checks():
    article = built("loocv").article
    assert not article.select("[hidden], .cv-result, .tag_check, .tag_mistake")
    assert article.select("section > .tag_starter")
    assert article.select("details .tag_aside")
