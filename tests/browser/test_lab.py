"""The notebooks in JupyterLab: with no extension, under `make lab`, and for authors."""

import os
import re
import secrets
import subprocess
import sys
from contextlib import contextmanager

import nbformat
from course.notebooks.edition import Edition, read_book
from course.notebooks.install import FROM_WHEEL
from playwright.sync_api import expect
from sample_book import LESSON, write_sample_book
from viewport import expect_on_screen

OPTIONS = (
    "--no-browser --allow-root --ip=127.0.0.1 --LabApp.news_url=None "
    "--LabApp.extension_manager=readonly "
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
)
PATIENCE = 90_000


@contextmanager
def lab(browser, folder, command, file):
    """Run a Python command that starts JupyterLab, with none of the user's settings."""
    token = secrets.token_hex()
    home = {f"JUPYTER_{k}_DIR": str(folder / k) for k in ("CONFIG", "DATA", "RUNTIME")}
    with subprocess.Popen(
        [sys.executable, *command.split(), *OPTIONS.split()],
        cwd=folder,
        env=os.environ | home | {"JUPYTER_TOKEN": token},
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        # Tall enough that JupyterLab renders every cell of the lesson.
        page = browser.new_page(viewport={"width": 1200, "height": 2000})
        try:
            found = (re.search(r"http://127.0.0.1:\d+", line) for line in server.stderr)
            address = next(filter(None, found))[0]
            page.route(lambda url: not url.startswith(address), lambda r: r.abort())
            page.set_default_timeout(PATIENCE)
            page.goto(f"{address}/lab/tree/{file}?token={token}")
            page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
            yield page
        finally:
            page.close()
            server.terminate()
            server.communicate()


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.get_by_text(item, exact=True).click()


def assert_reads_well(page):
    notebook = page.locator(".jp-Notebook")
    choice = notebook.locator("details", has_text="The verdict")
    choice.locator("summary mjx-container").wait_for()
    for hidden in (":::", "The verdict", "SECRET", "def draw", "for tools", "$$"):
        assert hidden not in notebook.inner_text()
    assert "It costs $5 or $6" in notebook.inner_text()
    choice.locator("summary").click()
    expect(choice.locator("strong")).to_be_visible()


def test_a_notebook_reads_well_and_its_links_land_with_no_extension(browser, tmp_path):
    edition = Edition(read_book(write_sample_book(tmp_path)), FROM_WHEEL)
    for name, notebook in edition.notebooks().items():
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    with lab(browser, tmp_path, "-m jupyterlab --core-mode", "lesson.ipynb") as page:
        assert_reads_well(page)
        page.get_by_role("link", name="Stone").click()
        cited = page.get_by_role("heading", name="Stone 1974")
        expect_on_screen(cited, timeout=PATIENCE)
        expect(page.locator(".jp-Dialog")).to_have_count(0)


def test_the_lab_runs_and_saves_a_copy_and_leaves_the_source_alone(browser, tmp_path):
    write_sample_book(tmp_path)
    with lab(browser, tmp_path, "_ext/course_lab.py", "lesson.ipynb") as page:
        assert_reads_well(page)
        choose(page, "Run", "Run All Cells")
        page.locator(".jp-OutputArea", has_text="Not yet").wait_for()
        page.get_by_role("slider").press("ArrowRight")
        page.locator(".cv-caption", has_text="The slope is 2.").wait_for()
        assert "SECRET" not in page.locator(".jp-Notebook").inner_text()
        with page.expect_response(
            lambda r: r.request.method == "PUT" and "contents/lesson" in r.url
        ):
            page.keyboard.press("Control+s")
    assert (tmp_path / "chapters" / "lesson.md").read_text("utf-8") == LESSON

    copy = tmp_path / "my-notebooks" / "lesson.ipynb"
    assert "Not yet" in copy.read_text("utf-8")
    # What JupyterLab itself adds on saving must not count as the reader's change.
    (tmp_path / "chapters" / "lesson.md").write_text(f"{LESSON}\nA new ending.")
    again = [sys.executable, tmp_path / "_ext" / "course_lab.py", "--write-only"]
    subprocess.run(again, check=True)
    assert "A new ending." in copy.read_text("utf-8")


def test_an_author_can_open_a_source_as_a_notebook(browser, tmp_path):
    write_sample_book(tmp_path)
    with lab(browser, tmp_path, "_ext/course_lab.py --sources", "lesson.md") as page:
        page.locator(".jp-Notebook .myst").get_by_text(
            "Exercise 1: on paper"
        ).wait_for()
