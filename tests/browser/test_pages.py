"""Every page of the site, as a reader meets it.

Loading is the slow part, so the tests share two loads of each page: from a file on a
laptop with the dark theme, and from a server on a phone with the light one.
"""

import gzip
import re
from functools import cache, partial
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from accessibility import serious_faults
from book import AS_FILES, EXAMPLE, LAPTOP, OPEN_EVERYTHING, PAGES, PHONE, SITE, source
from chapter_shape import PROMPT
from playwright.sync_api import expect
from viewport import expect_on_screen

ON_A_LAPTOP = {
    "base": AS_FILES,
    "color_scheme": "dark",
    "viewport": LAPTOP,
}
ON_A_PHONE = {"color_scheme": "light", "viewport": PHONE}
# Of every frame of every figure, the smallest type as it appears on the screen.
SMALLEST_TYPE = """image => {
  const frames = image.closest('.cv-explorer')?.querySelector('script').textContent;
  const svgs = frames ? Object.values(JSON.parse(frames)).map(frame => frame[0])
                      : [atob(image.src.split(',')[1])];
  return Math.min(...svgs.map(svg => {
    const width = svg.match(/viewBox="0 0 ([\\d.]+)/)[1];
    const sizes = [...svg.matchAll(/<text [^>]*?font-size: ([\\d.]+)px/g)];
    return Math.min(...sizes.map(size => size[1])) * image.clientWidth / width;
  }));
}"""
# With the longest of its captions, and the header that stays on top of the page.
HEIGHT_NEEDED = """explorer => {
  const caption = explorer.querySelector('.cv-caption');
  const frames = JSON.parse(explorer.querySelector('script').textContent);
  const showing = caption.textContent;
  const heights = Object.values(frames).map(([, words]) => {
    caption.textContent = words;
    return explorer.offsetHeight;
  });
  caption.textContent = showing;
  const header = document.querySelector('.bd-header-article');
  return header.offsetHeight + Math.max(...heights);
}"""
TOO_WIDE = """blocks => blocks
  .filter(block => block.scrollWidth > block.clientWidth + 1)
  .map(block => block.innerText)"""
# Are the drawing, however its address is encoded, and the caption both different
# from when this last ran? The alt text must be the caption.
IS_NEW_FRAME = """async explorer => {
  const image = explorer.querySelector('img');
  await image.decode();
  const data = image.src.slice(image.src.indexOf(',') + 1);
  const svg = image.src.includes(';base64,') ? atob(data) : unescape(data);
  const caption = explorer.querySelector('.cv-caption').textContent;
  const before = explorer.lastFrame;
  explorer.lastFrame = { svg, caption };
  return svg !== before?.svg && caption !== before?.caption && image.alt === caption;
}"""


@pytest.fixture(scope="class")
def device(request, visiting):
    """The test class's one tab. A script error on any page fails its last test."""
    requests, options = [], request.cls.options | {"reduced_motion": "reduce"}
    with visiting() as visit:
        tab = visit("search.html", on_request=lambda r: requests.append(r), **options)
        load = partial(visit, tab=tab, **options)
        yield SimpleNamespace(load=load, requests=requests)


@pytest.fixture(scope="class", params=PAGES)
def shown(request, device):
    """A page on that device, with every box open."""
    device.requests.clear()
    page = device.load(request.param)
    first_load = {sent.url for sent in device.requests}
    theme = request.cls.options["color_scheme"]
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    page.evaluate(OPEN_EVERYTHING)
    text = source(request.param).read_text(encoding="utf-8")
    return SimpleNamespace(page=page, text=text, first_load=first_load)


@cache
def size_sent(path):
    return len(gzip.compress((SITE / path).read_bytes(), 6))


class OnEitherDevice:
    def test_maths_and_figures_show(self, shown):
        page, formulas = shown.page, shown.page.locator("article .math")
        assert formulas.count() or "$$" not in shown.text
        expect(formulas.filter(has_not=page.locator("mjx-container"))).to_have_count(0)
        expect(page.locator("mjx-merror, mjx-mtext[style*=red]")).to_have_count(0)
        for width, alt in page.locator("article img").evaluate_all(
            "images => images.map(image => [image.naturalWidth, image.alt])"
        ):
            assert width > 0 and len(alt.split()) >= 8, alt

    def test_axe_finds_nothing_serious(self, shown):
        assert serious_faults(shown.page) == []


class TestOnALaptop(OnEitherDevice):
    options = ON_A_LAPTOP

    def test_each_prompt_has_a_result_and_each_explorer_fits(self, shown):
        prompts = len(PROMPT.findall(shown.text))
        expect(shown.page.locator(".cv-result")).to_have_count(prompts)
        for explorer in shown.page.locator(".cv-explorer").all():
            assert explorer.evaluate(HEIGHT_NEEDED) <= LAPTOP["height"]
            for slider in explorer.get_by_role("slider").all():
                assert int(slider.get_attribute("max")) + 1 >= 5, "Too few positions."

    def test_every_control_answers_the_keyboard_and_the_mouse(self, shown):
        explorers = shown.page.locator(".cv-explorer").all()
        assert len(explorers) == shown.text.count("Explorer(")
        press = shown.page.keyboard.press
        for explorer in explorers:
            # A handle spares a search of the page at every step.
            changed = partial(explorer.element_handle().evaluate, IS_NEW_FRAME)
            for slider in explorer.get_by_role("slider").element_handles():
                label = slider.evaluate("s => s.labels[0].textContent")
                texts = slider.evaluate("s => JSON.parse(s.dataset.texts)")
                slider.press("Home")
                changed()
                for text in texts[1:]:
                    press("ArrowRight")
                    assert changed(), f"{label} = {text}"
                    assert slider.get_attribute("aria-valuetext") == f"{label} = {text}"
                slider.click(position={"x": 5, "y": 16})
                assert changed(), label
            for group in explorer.get_by_role("radiogroup").all():
                name = group.locator("> span").text_content()
                expect(group).to_have_accessible_name(name)
                group.locator(":checked").focus()
                changed()
                for _ in group.get_by_role("radio").all():
                    press("ArrowRight")
                    assert changed(), name
                group.locator("input:not(:checked)").first.click()
                assert changed(), name


class TestOnAPhone(OnEitherDevice):
    options = ON_A_PHONE

    def test_the_first_load_is_light(self, shown, site):
        paths = [urlsplit(url.removeprefix(site)).path for url in shown.first_load]
        assert 0 < sum(map(size_sent, paths)) <= 1_500_000

    def test_the_page_fits_and_its_figures_are_legible(self, shown):
        width = shown.page.evaluate("document.documentElement.scrollWidth")
        assert width <= PHONE["width"]
        for image in shown.page.locator("img.cv-figure").all():
            assert 8.5 <= image.evaluate(SMALLEST_TYPE) < 30, image.get_attribute("alt")

    def test_code_and_what_it_prints_need_no_scrolling(self, shown):
        blocks = shown.page.locator("article :is(pre, .output.text_html)")
        assert blocks.evaluate_all(TOO_WIDE) == []

    def test_the_menu_opens(self, shown):
        link = shown.page.locator(".bd-sidebar-primary .bd-sidenav a").first
        expect_on_screen(link, wanted=False)
        shown.page.locator(".bd-header-article .primary-toggle").click()
        expect_on_screen(link)


def test_axe_sees_one_faint_word_among_thousands(visit):
    page = visit(EXAMPLE, reduced_motion="reduce")  # Boxes would fade in.
    page.evaluate(OPEN_EVERYTHING)
    word = page.locator("article pre span.n").get_by_text(re.compile(r"\w\w")).last
    word.evaluate("word => word.style.color = '#ccc'")
    assert [fault[0] for fault in serious_faults(page)] == ["color-contrast"]
